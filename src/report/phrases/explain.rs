//! The sentences of `--explain`.

super::phrases! {
    turn_by_turn() { "Turn by turn", "Tour par tour" }
    turn_number(number) { "Turn {number}.", "Tour {number}." }
    starts_with(state) { "The frontier starts with {state} alone.", "La frontière ne contient d’abord que {state}." }
    leaves_queue(state) { "{state} leaves, being at the head of the queue.", "{state} sort : c’est la tête de la file." }
    leaves_stack(state) { "{state} leaves, being on top of the stack.", "{state} sort : c’est le sommet de la pile." }
    leaves_heap(state, value) { "{state} leaves, with the smallest priority, {value}.", "{state} sort, avec la plus petite valeur, {value}." }
    tied_with(others, rule) { "It ties with {others}; {rule}.", "Même valeur pour {others} ; {rule}." }
    is_the_goal() { "It is a goal: the search stops.", "C’est un but : la recherche s’arrête." }
    goal_generated(state) {
        "{state} is a goal, and is tested as soon as it is generated: the search stops.",
        "{state} est un but, testé dès sa génération : la recherche s’arrête.",
    }
    skipped(state) { "{state} is skipped, its state being already expanded.", "On ignore {state} : son état est déjà développé." }
    at_limit() { "It is at the depth limit, so it gets no successors.", "Ce nœud est à la profondeur limite : il n’a pas de successeurs." }
    closes_cycle() { "It repeats a state of its own path, so it gets no successors.", "Ce nœud répète un état de son chemin : il n’a pas de successeurs." }
    no_successors() { "It has no successors.", "Ce nœud n’a aucun successeur." }
    enters(child) { "{child} enters.", "{child} entre." }
    improves(child, known) { "{child} beats the known {known}: its entry is updated.", "{child} fait mieux que {known} : mise à jour." }
    improves_beside(child, known) {
        "{child} beats the known {known} and enters; the outdated entry stays.",
        "{child} fait mieux que {known} et entre ; l’entrée périmée reste.",
    }
    reopens(child, known) {
        "{child} beats the known {known}: though already expanded, it enters again.",
        "{child} fait mieux que {known} : cet état, déjà développé, entre à nouveau.",
    }
    refused(child, reason) { "{child} is refused: {reason}.", "On écarte {child} : {reason}." }
    is_parent() { "it is the parent", "c’est le parent" }
    on_path() { "already on the path", "déjà sur le chemin" }
    already_reached() { "already reached", "déjà atteint" }
    already_expanded() { "already expanded", "déjà développé" }
    not_cheaper(known) { "no cheaper than the known {known}", "pas mieux que {known}, déjà connu" }
    over_threshold(threshold) { "above the threshold {threshold}", "au-dessus du seuil {threshold}" }
    leaves_beam(state, value) { "{state} leaves, being the best that is left of its level, {value}.", "{state} sort : c’est le meilleur qui reste de son niveau, {value}." }
    pruned(state, width) { "{state} is dropped: it is not among the {width} best of its level.", "On élague {state} : il n’est pas parmi les {width} meilleurs de son niveau." }
    is_followed(node, limit) {
        "{node} is the best of its siblings. Its limit, the best alternative, is {limit}.",
        "{node} est le meilleur de ses frères. Sa limite, la meilleure autre piste, vaut {limit}.",
    }
    inherits(value) { "Its $f$ is raised to its parent’s, {value}.", "Son $f$ est relevé à celui de son parent, {value}." }
    backs_up(state, value) {
        "The best child of {state} is beyond the limit: the search turns back, and {state} keeps {value}.",
        "Le meilleur fils de {state} dépasse la limite : on revient en arrière, et {state} garde {value}.",
    }
    backs_up_dead_end(state) { "Nothing is left below {state}, which keeps $∞$.", "Il ne reste rien sous {state}, qui garde $∞$." }
    starts_at_both_ends() { "One search starts from the start, and the other from the goal, against the edges.", "Une recherche part du départ, l’autre du but, à rebours des arêtes." }
    leaves_side(node, side) { "{node} has the smallest $g$ of both heaps, and leaves on the {side} side.", "{node} a le plus petit $g$ des deux tas, et sort du côté {side}." }
    meets_at(state, cost) { "The best meeting is at {state}, for {cost} in all.", "La meilleure rencontre est en {state}, pour {cost} en tout." }
    may_do_better(test) { "The two heads add up to less, {test}: a cheaper path may remain.", "La somme des deux têtes est plus petite, {test} : un chemin moins cher reste possible." }
    cannot_do_better(test) {
        "The search stops: the two heads cost at least the best meeting, {test}.",
        "La recherche s’arrête : les deux têtes coûtent au moins la meilleure rencontre, {test}.",
    }
    one_side_is_empty() { "The search stops: one of the heaps is empty.", "La recherche s’arrête : l’un des tas est vide." }
    frontier_is_empty() { "The frontier is empty.", "La frontière est vide." }
}
