//! The student's page: their table, the sum of their mark, and the right answer.

super::phrases! {
    as_it_was_read() { "Your answer, as it was read", "Votre réponse, telle qu’elle a été lue" }
    wrong_cells_are_marked() { "A wrong cell is marked ≠.", "Une case fausse est marquée ≠." }
    what_is_wrong() { "What is wrong", "Ce qui est faux" }
    how_it_adds_up() { "How the mark adds up", "Le calcul de la note" }
    the_right_answer() { "The right answer", "La bonne réponse" }
    via_parent(parent) { "via {parent}", "via {parent}" }
    struck_out() { "struck out", "barré" }
    points_heading() { "Points", "Points" }
    points_of(points, most) { "{points} of {most}", "{points} sur {most}" }
    sum_item() { "What counts", "Ce qui compte" }
    sum_working() { "Working", "Calcul" }
    sum_amount() { "Amount", "Valeur" }

    right_pops() { "Nodes popped in their turn", "Nœuds sortis à leur tour" }
    right_moves() { "Right states", "États justes" }
    right_entries() { "Entries rightly added or improved", "Entrées justes, ajoutées ou améliorées" }
    right_values() { "Right numbers and conclusions", "Nombres et conclusions justes" }
    faulty_entries() {
        "Entries invented, changed, dropped or left out, and rows repeated or past the end",
        "Entrées inventées, altérées, perdues ou oubliées, et lignes en trop",
    }
    extra_rows() { "Rows repeated or past the end", "Lignes en trop" }
    waived_faults() { "Given back: omissions never cost the frontier more than it earns", "Rendu : les oublis ne coûtent jamais à la frontière plus qu’elle ne rapporte" }
    bad_cells() { "Other cells that are wrong or empty", "Autres cases fausses ou vides" }
    bad_cells_and_pops() { "Other wrong or empty cells, and pops of invented entries", "Autres cases fausses ou vides, et sorties d’entrées inventées" }
    table_points() { "Points of the table", "Points de la table" }
    out_of_own_work() { "out of the work that your rows call for", "sur le travail que vos lignes demandent" }
    out_of_right_work() { "out of the work of the right table", "sur le travail de la bonne table" }
    table_share() { "The table", "La table" }
    result_share() { "The result", "Le résultat" }
    result_is_not_right() { "wrong or missing", "faux ou absent" }
    result_follows_a_slip() { "wrong, but it follows from your table: half", "faux, mais conforme à votre table : la moitié" }
    result_follows_the_rule() { "not the right one, but it follows from your table", "pas le bon, mais conforme à votre table" }
    result_is_half_right() { "only the path or only the cost is right: half", "seul le chemin ou seul le coût est juste : la moitié" }
    no_table() { "missing", "absente" }
    price_of(mistake) { "The price of a mistaken rule: {mistake}", "Le prix d’une règle erronée : {mistake}" }
    whole_mark() { "The mark", "La note" }
    at_least_zero() { "never below 0", "jamais moins de 0" }
    scored_under(mistake) {
        "Your answer follows one mistaken rule throughout: {mistake}. It is scored as if that rule were right, and then loses the rule’s price, once.",
        "Votre réponse suit d’un bout à l’autre une règle erronée : {mistake}. Elle est notée comme si cette règle était la bonne, puis en perd le prix, une seule fois.",
    }
}
