//! The sentences of `--explain`.

super::phrases! {
    turn_by_turn() { "Turn by turn", "Tour par tour" }
    turn_number(number) { "Turn {number}.", "Tour {number}." }
    starts_with(state) { "The frontier starts with {state} alone.", "La frontière ne contient d’abord que {state}." }
    leaves_queue(state) { "{state} leaves, being at the head of the queue.", "{state} sort : c’est la tête de la file." }
    leaves_stack(state) { "{state} leaves, being on top of the stack.", "{state} sort : c’est le sommet de la pile." }
    leaves_heap(state, value) { "{state} leaves, with the smallest priority, {value}.", "{state} sort, avec la plus petite priorité, {value}." }
    tied_with(others, rule) { "It ties with {others}; {rule}.", "Même priorité que {others} ; {rule}." }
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
    frontier_is_empty() { "The frontier is empty.", "La frontière est vide." }
}
