//! The questions of a practice.

super::phrases! {
    which_leaves(turn) { "Turn {turn}. Which node leaves?", "Tour {turn}. Quel nœud sort ?" }
    queue_from_head() { "The queue, from its head:", "La file, à partir de la tête :" }
    stack_from_bottom() { "The stack, with its top last:", "La pile, le sommet en dernier :" }
    heap_by_age() { "The frontier, in order of entry:", "La frontière, dans l’ordre d’entrée :" }
    what_enters(node) { "{node} leaves. What enters the frontier?", "{node} sort. Qu’est-ce qui entre dans la frontière ?" }
    pick_any_order() {
        "Pick each successor that enters, or whose entry changes.",
        "Choisissez chaque successeur qui entre, ou dont l’entrée change.",
    }
    pick_in_order(rule) {
        "Pick those that enter, in the order in which they will leave ({rule}).",
        "Choisissez ceux qui entrent, dans l’ordre où ils sortiront ({rule}).",
    }
    pick_first_to_leave(rule) {
        "The order is wrong. Pick first the one that will leave first ({rule}).",
        "L’ordre est faux. Choisissez d’abord celui qui sortira le premier ({rule}).",
    }
    order_to_pick() { "Pick them in this order", "Choisissez-les dans cet ordre" }
    another_path() {
        "This is not the path that is returned. Follow the parents back from the goal, then pick the states from the start.",
        "Ce n’est pas le chemin rendu. Remontez les parents depuis le but, puis choisissez les états à partir du départ.",
    }
    another_cost() {
        "The path is right, but its cost is not. Add up the costs of its moves.",
        "Le chemin est juste, mais pas son coût. Additionnez les coûts de ses déplacements.",
    }
    move_costs(cost) { "cost {cost}", "coût {cost}" }
    known_at(g) { "known {g}", "connu à {g}" }
    which_limit() { "What is the limit of the next round?", "Quelle est la limite de l’itération suivante ?" }
    which_threshold() { "What is the threshold of the next round?", "Quel est le seuil de l’itération suivante ?" }
    which_result() { "Which path is returned, and at what cost?", "Quel chemin est rendu, et pour quel coût ?" }
    pick_the_path() { "Pick its states, from the start to the goal.", "Choisissez ses états, du départ au but." }
    rules_in_force() { "Rules", "Règles" }
    your_mark(mark) { "Your mark: {mark}", "Votre note : {mark}" }
    first_tries_count() {
        "It is that of your first try at each question, scored as on paper.",
        "C’est celle de votre premier essai à chaque question, noté comme sur papier.",
    }
}
