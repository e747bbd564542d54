//! Local search.

super::phrases! {
    hill_climbing() { "hill climbing", "hill climbing" }
    annealing() { "simulated annealing", "recuit simulé" }
    with_sideways(method, most) { "{method}, at most {most} sideways moves in a row", "{method}, au plus {most} pas latéraux consécutifs" }
    with_restarts(method) { "{method}, with random restarts", "{method}, avec redémarrages aléatoires" }
    seed() { "Seed", "Graine" }
    step() { "Step", "Pas" }
    step_count() { "Steps", "Pas" }
    step_number(number) { "Step {number}.", "Pas {number}." }
    step_by_step() { "Step by step", "Pas à pas" }
    start_heading() { "Start", "Lancer" }
    starts() { "Starts", "Lancers" }
    best_neighbour() { "Best neighbour", "Meilleur voisin" }
    improvement() { "Improvement", "Amélioration" }
    no_stop() { "no: stop", "non : arrêt" }
    no_sideways() { "no: sideways move", "non : pas latéral" }
    solution() { "solution", "solution" }
    move_drawn() { "Move drawn", "Coup tiré" }
    probability() { "Probability", "Probabilité" }
    draw() { "Draw", "Tirage" }
    decision() { "Decision", "Décision" }
    accepted() { "accepted", "accepté" }
    rejected() { "refused", "refusé" }
    neighbours_at(step, state) { "Neighbours at step {step}: {state}", "Voisins au pas {step} : {state}" }
    column_number(column) { "col.\u{a0}{column}", "col.\u{a0}{column}" }
    row_number(row) { "row\u{a0}{row}", "ligne\u{a0}{row}" }
    queen() { "Q", "R" }
    final_state() { "Final state", "État final" }
    solved() { "It is a solution: no two queens attack each other.", "C’est une solution : aucune reine n’en attaque une autre." }
    stuck() { "It is not a solution.", "Ce n’est pas une solution." }
    never_solvable(size) { "{size} queens have no solution, so no restart can succeed.", "{size} reines n’ont aucune solution : aucun redémarrage ne peut réussir." }
    uphill_moves() { "Uphill moves accepted", "Hausses acceptées" }
    highest_h() { "Highest $h$", "Plus grand $h$" }
    limit_of_neighbours() { "it reached the limit on neighbours evaluated", "elle a atteint la limite de voisins évalués" }

    best_is(h, count, best) {
        "Here {h}. The best neighbours have {best}; there are {count}.",
        "Ici {h}. Les meilleurs voisins ont {best} ; il y en a {count}.",
    }
    first_goes(column, row) {
        "The first, by column then row, moves the queen of column {column} to row {row}.",
        "Le premier, par colonne puis ligne, met la reine de la colonne {column} sur la ligne {row}.",
    }
    drawn_goes(column, row) {
        "The neighbour drawn moves the queen of column {column} to row {row}.",
        "Le voisin tiré met la reine de la colonne {column} sur la ligne {row}.",
    }
    first_is(neighbour) { "The first of them is {neighbour}.", "Le premier d’entre eux est {neighbour}." }
    drawn_is(neighbour) { "The neighbour drawn is {neighbour}.", "Le voisin tiré est {neighbour}." }
    no_neighbour() { "no neighbour: stop", "aucun voisin : arrêt" }
    at_a_dead_end() { "This state has no neighbour, so the search stops.", "Cet état n’a pas de voisin : la recherche s’arrête." }
    is_a_goal_state() { "It is a goal.", "C’est un but." }
    no_goal_in_reach() { "No goal can be reached, so no restart can succeed.", "Aucun but n’est accessible : aucun redémarrage ne peut réussir." }
    on_a_plateau() { "None is better: this is a plateau, and the climb stops.", "Aucun ne fait mieux : c’est un plateau, et la descente s’arrête." }
    at_a_local_minimum() { "All are worse: this is a local minimum, and the climb stops.", "Tous font pire : c’est un minimum local, et la descente s’arrête." }
    no_rise(rise) { "As {rise}, $h$ does not rise: it is accepted.", "Comme {rise}, $h$ ne monte pas : il est accepté." }
    rise_decided(rise, chance, draw, decision) {
        "As {rise}, its probability is {chance}; the draw is {draw}: it is {decision}.",
        "Comme {rise}, sa probabilité vaut {chance} ; le tirage donne {draw} : il est {decision}.",
    }
    out_of_steps() { "The steps have run out.", "Le nombre de pas est épuisé." }

    variant() { "Variant", "Variante" }
    successes() { "Successes", "Succès" }
    rate() { "Rate", "Taux" }
    per_success() { "Mean, per success", "En moyenne, par succès" }
    expected_starts() { "Expected starts, $1/p$", "Lancers attendus, $1/p$" }
    so_many_steps(count) { "{count} steps", "{count} pas" }
    so_many_starts(count) { "{count} starts", "{count} lancers" }
    random_starts(count, seed) { "{count} random starts (seed {seed})", "{count} départs tirés au hasard (graine {seed})" }
    all_starts(count) { "all {count} starts", "les {count} départs possibles" }
    local_guarantees() {
        "Local search is neither complete nor optimal, and keeps one state: its space is $O(1)$.",
        "La recherche locale n’est ni complète ni optimale, et ne garde qu’un état : son espace est en $O(1)$.",
    }

    cooling() { "Probability of accepting a rise of $h$", "Probabilité d’accepter une hausse de $h$" }
    falls_below(schedule, value, step) { "With {schedule}, $T$ falls below {value} at step {step}.", "Avec {schedule}, $T$ passe sous {value} au pas {step}." }
    never_below(schedule, value) { "With {schedule}, $T$ never falls below {value}.", "Avec {schedule}, $T$ ne passe jamais sous {value}." }
}
