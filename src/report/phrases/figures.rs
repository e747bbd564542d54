//! The words of figures and of the player.

super::phrases! {
    start() { "start", "départ" }
    is_expanded() { "expanded", "développé" }
    is_waiting() { "frontier", "frontière" }
    is_unreached() { "not reached or dropped", "non atteint ou écarté" }
    is_refused() { "refused", "écarté" }
    is_just_popped() { "just popped", "vient de sortir" }
    is_path() { "path", "chemin" }
    is_repeat() { "repeated state", "état répété" }
    is_new_wall() { "newly blocked", "nouvellement bloqué" }
    turn_skipped(turn) { "Turn {turn} is skipped.", "Le tour {turn} est sauté." }
    turns_skipped(from, to) { "Turns {from} to {to} are skipped.", "Les tours {from} à {to} sont sautés." }
    turns_of_rounds_skipped() {
        "Each row is a whole round, whose turns are skipped.", "Chaque ligne est une itération entière, dont les tours sont sautés.",
    }
    too_many_frames(most) { "No more than {most} turns can be played.", "On ne peut pas animer plus de {most} tours." }
    tree_too_large(most, last) {
        "The tree has more than {most} nodes, too many to draw. It can be drawn up to turn {last}.",
        "L’arbre a plus de {most} nœuds, trop pour être dessiné. Il peut l’être jusqu’au tour {last}.",
    }
    in_place() { "Tinted tiles are in their place.", "Les tuiles teintées sont à leur place." }
    picture_is_here() { "[A picture, which only the file itself shows.]", "[Une image, que seul le fichier montre.]" }
    log_scale(what) { "{what} (log scale)", "{what} (échelle logarithmique)" }
    temperature() { "Temperature $T$", "Température $T$" }
    is_run() { "lines run in this turn", "lignes exécutées à ce tour" }
    is_tree_of_paths() { "paths from the start", "chemins depuis le départ" }
    tile_distances() { "In each corner, the tile’s distance to its place.", "Dans chaque coin, la distance de la tuile à sa place." }
    tile_sums(misplaced, sum) {
        "Misplaced tiles: {misplaced}. Sum of the distances: {sum}.", "Tuiles mal placées : {misplaced}. Somme des distances : {sum}."
    }
    landscape() { "$h$ along the climb", "$h$ le long du parcours" }
    state_at_hand() { "current state", "état courant" }
    its_best_neighbour() { "its best neighbour", "son meilleur voisin" }
    ends_in_a_hollow(what) { "{what}: it ends in a local minimum", "{what} : il finit dans un minimum local" }
    ends_on_a_plateau(what) { "{what}: it ends on a plateau", "{what} : il finit sur un plateau" }
    odds_of_a_rise() { "Probability of accepting a rise of $ΔE$", "Probabilité d’accepter une hausse de $ΔE$" }
}
