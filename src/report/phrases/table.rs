//! The headings and the few words of a turn table.

super::phrases! {
    turn() { "Turn", "Tour" }
    popped() { "Popped", "Sort" }
    popped_from_queue() { "Leaves the queue", "Sort de la file" }
    popped_with_g() { "Popped ($g$)", "Sort ($g$)" }
    queue_after() { "Queue after the turn (head on the left)", "File après le tour (tête à gauche)" }
    stack_after() { "Stack after the turn (top on the right)", "Pile après le tour (sommet à droite)" }
    heap_after(key) { "Heap after the turn, by increasing {key}", "Tas après le tour, par {key} croissant" }
    with(heading, key) { "{heading}, with {key}", "{heading}, avec {key}" }
    reached() { "Reached", "Atteints" }
    reached_with_the_best_g() { "Reached, with the best known $g$", "Atteints, avec le meilleur $g$ connu" }
    reached_best_g() { "Reached, best known $g$", "Atteints, meilleur $g$ connu" }
    expanded_states() { "Expanded states", "États développés" }
    path_of_popped() { "Path of the popped node", "Chemin du nœud sorti" }
    children_that_enter() { "Children that enter", "Enfants qui entrent" }
    depth_of_popped() { "Depth", "Profondeur" }
    parent_of_popped() { "Parent", "Parent" }
    state_chosen() { "State chosen", "Sommet choisi" }
    way_to(state, cost, path) { "{state}: {cost}, by {path}", "{state} : {cost}, par {path}" }
    ways_from(start) { "The way from {start} to each state", "Le chemin de {start} à chaque état" }
    read_both_ways(states, edges) { "Graph read: {states} states and {edges} edges, both ways.", "Graphe lu : {states} états et {edges} arêtes, à double sens." }
    read_one_way(states, edges) { "Graph read: {states} states and {edges} edges, one way.", "Graphe lu : {states} états et {edges} arcs, à sens unique." }
    only_news(heading) { "{heading} (+: added or improved)", "{heading} (+ : ajouts et mises à jour)" }
    same() { "same", "idem" }
    beam_after() { "Beam after the turn, by level, then by increasing $h$", "Faisceau après le tour, par niveau, puis par $h$ croissant" }
    f_limit() { "Limit on $f$", "Limite sur $f$" }
    successors_with_f() { "Successors, with $f$", "Successeurs, avec $f$" }
    backed_up() { "Backed-up $f$", "Valeurs de $f$ remontées" }
    side() { "Side", "Sens" }
    forward() { "forward", "avant" }
    backward() { "backward", "arrière" }
    forward_heap() { "Forward heap, by increasing $g$", "Tas avant, par $g$ croissant" }
    backward_heap() { "Backward heap, by increasing $g$", "Tas arrière, par $g$ croissant" }
    best_meeting() { "Best meeting", "Meilleure rencontre" }
    goal() { "goal", "but" }
    empty() { "empty", "vide" }
    others(count) { "… ({count} more)", "… ({count} autres)" }

    limit_heading() { "Limit\u{a0}$ℓ$", "Limite\u{a0}$ℓ$" }
    threshold_heading() { "Threshold", "Seuil" }
    nodes() { "Nodes", "Nœuds" }
    nodes_in_order() { "Nodes popped, in order", "Nœuds sortis, dans l’ordre" }
    total() { "total", "total" }
    path_returned(path, cost) { "path returned: {path}, {cost}", "chemin rendu : {path}, {cost}" }
    path_returned_for(path, cost) { "path returned: {path} (cost: {cost})", "chemin rendu : {path} (coût : {cost})" }
    no_path_returned() { "no path", "aucun chemin" }
    stopped_briefly() { "stopped before the end", "arrêt avant la fin" }
    round_with_limit(limit) { "Limit {limit}", "Limite {limit}" }
    round_with_threshold(threshold) { "Threshold {threshold}", "Seuil {threshold}" }
}
