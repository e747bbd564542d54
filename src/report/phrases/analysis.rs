//! The reports of `heuristic`, `compare`, `info` and `growth`.

super::phrases! {
    yes() { "yes", "oui" }
    no() { "no", "non" }
    state() { "State", "État" }
    place() { "Place", "Lieu" }
    edge() { "Edge", "Arête" }
    arc() { "Edge", "Arc" }
    road() { "Road", "Route" }

    audit_of(name) { "Heuristic {name}", "Heuristique {name}" }
    audit_title() { "Checking the heuristic", "Vérification de l’heuristique" }
    admissibility() { "Admissibility", "Admissibilité" }
    consistency() { "Consistency", "Consistance" }
    expanded_nodes() { "What UCS and A* expand", "Ce que développent UCS et A*" }
    shortest_path_to(goal) { "Shortest path to {goal}", "Plus court chemin vers {goal}" }
    shortest_path() { "Shortest path to a goal", "Plus court chemin vers un but" }
    margin() { "Margin", "Marge" }
    popped_by(algorithm) { "Popped by {algorithm}", "Sorti par {algorithm}" }
    feminine_popped_by(algorithm) { "Popped by {algorithm}", "Sortie par {algorithm}" }
    expanded_by(algorithm) { "Expanded by {algorithm}", "Développé par {algorithm}" }
    feminine_expanded_by(algorithm) { "Expanded by {algorithm}", "Développée par {algorithm}" }
    and_by(algorithm) { "by {algorithm}", "par {algorithm}" }
    margin_row() { "margin", "marge" }
    as_a_tree(name) { "{name} (tree)", "{name} (arbre)" }
    stack_with_limits(limits) { "stack, limit {limits}", "pile, limite {limits}" }
    frontier_kind() { "Frontier", "Frontière" }
    is_complete() { "Complete", "Complet" }
    optimal_in_cost() { "Optimal (cost)", "Optimal (coût)" }
    time_and_space() { "Time; space", "Temps ; espace" }
    simple_path() { "Path with no cycle", "Chemin sans cycle" }
    idem() { "the same", "idem" }
    and_nodes(cost) { "{cost}; nodes", "{cost} ; nœuds" }
    is_admissible(states) { "Admissible: $h≤h*$ in every state ({states} checked).", "Admissible : $h≤h*$ en chaque état ({states} vérifiés)." }
    not_admissible(count, states) { "Not admissible: $h>h*$ in {count} of {states} states.", "Non admissible. États où $h>h*$ : {count} sur {states}." }
    is_consistent(edges) {
        "Consistent: $h$ never falls by more than the cost of an edge ({edges} checked).",
        "Consistante : $h$ ne baisse jamais de plus que le coût d’une arête ({edges} vérifiées).",
    }
    not_consistent(count, edges) {
        "Not consistent: $h$ falls too fast on {count} of {edges} edges.",
        "Non consistante. Arêtes où $h$ baisse trop vite : {count} sur {edges}.",
    }
    goal_is_not_zero() { "Not consistent: $h$ must be 0 at a goal.", "Non consistante : $h$ doit valoir 0 en un but." }
    mend_state(state, sum, range) { "{state}: {sum}. To mend it, take {range}.", "{state} : {sum}. Pour y remédier, prendre {range}." }
    mend_edge(from, to, sum, ranges) { "From {from} to {to}: {sum}. To mend it, take {ranges}.", "De {from} à {to} : {sum}. Pour y remédier, prendre {ranges}." }
    and_others_too() { "; other edges then need mending too", " ; d’autres arêtes seront alors à reprendre" }
    too_large_to_check(most) {
        "This space has more than {most} states, too many to check: nothing is claimed about the heuristic.",
        "Cet espace compte plus de {most} états, trop pour les vérifier : rien n’est affirmé sur l’heuristique.",
    }
    dominance() { "Dominance", "Dominance" }
    dominates(first, second) { "{first} dominates {second}.", "{first} domine {second}." }
    are_equal(first, second) { "{first} and {second} are equal in every state.", "{first} et {second} sont égales en chaque état." }
    higher_but_inadmissible(first, second) {
        "{first} is never below {second}, but dominance is only between admissible heuristics.",
        "{first} n’est jamais sous {second}, mais la dominance ne concerne que des heuristiques admissibles.",
    }
    neither_dominates(first, here, second, there) {
        "Neither dominates: {first} is higher at {here}, and {second} at {there}.",
        "Aucune ne domine : {first} est plus grande en {here}, et {second} en {there}.",
    }
    max_dominates() { "Their maximum dominates both.", "Leur maximum les domine toutes deux." }
    at_the_start(state, h, h_star) { "At the start, {state}: {h}, and {h_star}.", "Au départ, {state} : {h}, et {h_star}." }

    comparison() { "Comparison", "Comparaison" }
    path_found() { "Path returned", "Chemin rendu" }
    steps() { "Steps", "Étapes" }
    nodes_popped() { "Nodes popped", "Nœuds sortis" }
    order_expanded() { "Order of expansion", "Ordre de développement" }
    order_popped() { "Order of popping", "Ordre de sortie" }
    queue() { "queue", "file" }
    stack() { "stack", "pile" }
    under_every_preset(task) { "{task}, under every preset", "{task}, selon chaque convention" }
    first_departure() { "First turn that differs", "Premier tour différent" }
    none() { "none", "aucun" }
    none_up_to(turn) { "none up to {turn}", "aucun jusqu’à {turn}" }
    priority_of(key) { "priority {key}", "priorité {key}" }
    using(algorithm, heuristic) { "{algorithm} with {heuristic}", "{algorithm} avec {heuristic}" }
    complete() { "Complete", "Complet" }
    optimal() { "Optimal (cost)", "Optimal (coût)" }
    time() { "Time", "Temps" }
    space() { "Space", "Espace" }
    if_consistent() { "$h$ consistent", "$h$ consistante" }
    mean_expanded(runs, seed) {
        "Mean number of nodes expanded, on at most {runs} boards at each distance $d$ from the goal (seed {seed}).",
        "Nombre moyen de nœuds développés, sur au plus {runs} états à chaque distance $d$ du but (graine {seed}).",
    }
    mean_expanded_on_all() {
        "Mean number of nodes expanded, on all the boards at each distance $d$ from the goal.",
        "Nombre moyen de nœuds développés, sur tous les états à chaque distance $d$ du but.",
    }
    effective_branching() { "Effective branching factor $b*$", "Facteur de branchement effectif $b*$" }

    facts() { "The problem in numbers", "Le problème en chiffres" }
    quantity() { "Quantity", "Grandeur" }
    value() { "Value", "Valeur" }
    states() { "States", "États" }
    edges() { "Edges", "Arêtes" }
    arcs() { "One-way edges", "Arcs" }
    branching() { "$b$, the most successors of a state", "$b$, le plus grand nombre de successeurs" }
    mean_branching() { "Mean number of successors", "Nombre moyen de successeurs" }
    shallowest() { "$d$, the steps of the shallowest solution", "$d$, les étapes de la solution la moins profonde" }
    longest() { "$m$, the steps of the longest path with no cycle", "$m$, les étapes du plus long chemin sans cycle" }
    optimal_cost() { "$C*$, the optimal cost", "$C*$, le coût optimal" }
    least_cost() { "$ε$, the least cost of a step", "$ε$, le plus petit coût d’une étape" }
    ucs_bound() { "Bound on UCS, $b^(1+⌊C*/ε⌋)$", "Borne d’UCS, $b^(1+⌊C*/ε⌋)$" }
    not_computed() { "not computed: past the budget", "non calculé : budget dépassé" }
    simple_paths() { "Paths with no cycle", "Chemins sans cycle" }
    neighbours() { "Neighbours of a state", "Voisins d’un état" }

    growth() { "The size of a uniform tree", "La taille d’un arbre uniforme" }
    growth_on(b, rate, size) {
        "BFS down to level $d$, with {b}, {rate} nodes a second and {size} a node.",
        "BFS jusqu’au niveau $d$, avec {b}, {rate} nœuds par seconde et {size} par nœud.",
    }
    memory() { "Memory", "Mémoire" }
    ids_against_bfs() { "Nodes expanded by IDS and by BFS", "Nœuds développés par IDS et par BFS" }
    stack_holds(depth, nodes) { "At depth {depth}, DFS holds at most {nodes} nodes.", "À la profondeur {depth}, DFS garde au plus {nodes} nœuds." }
    time_units() { "µs ms s min h days years", "µs ms s min h jours ans" }
    memory_units() { "B kB MB GB TB PB EB", "o ko Mo Go To Po Eo" }
}
