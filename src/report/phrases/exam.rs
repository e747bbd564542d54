//! Sheets, keys, and what a problem is good for.

use crate::base::lang::Lang;
use crate::document::Text;
use crate::study::exercise::Requirement;
use crate::study::exercise::review::Symptom;

super::phrases! {
    sheet_title(code) { "Variant {code}", "Sujet {code}" }
    key_title(code) { "Key to variant {code}", "Corrigé du sujet {code}" }
    your_name() { "Name", "Nom" }
    statement(start, goal) {
        "Search the map from {start} to {goal}. Each road goes both ways, at the cost written beside it.",
        "Cherchez sur la carte un chemin de {start} à {goal}. Chaque route est à double sens, et porte son coût.",
    }
    one_way_statement(start, goal) {
        "Search the map from {start} to {goal}. Each road goes the way of its arrow, at the cost written beside it.",
        "Cherchez sur la carte un chemin de {start} à {goal}. Chaque route suit sa flèche, et porte son coût.",
    }
    search_between(start, goal) { "Search from {start} to {goal}.", "Cherchez un chemin de {start} à {goal}." }
    moves_in_order(moves) { "The moves are, in order: {moves}.", "Les déplacements sont, dans l’ordre : {moves}." }
    search_from(start) { "Search from {start}.", "Menez la recherche depuis {start}." }
    climb_statement(size, start) {
        "There are {size} queens, one in each column. A state gives their rows, from 0, and $h$ counts the pairs that attack each other. A neighbour moves one queen in its column. Climb from {start} until no neighbour is better; among equals, take the first by column, then by row.",
        "Il y a {size} reines, une par colonne. Un état donne leurs lignes, à partir de 0, et $h$ compte les paires qui s’attaquent. Un voisin déplace une reine dans sa colonne. Partez de {start}, jusqu’à ce qu’aucun voisin ne soit meilleur ; à égalité, prenez le premier dans l’ordre colonne, ligne.",
    }
    question(id) { "Question {id}", "Question {id}" }
    h_is_beside() { "The estimate $h$ stands beside each place.", "L’estimation $h$ figure à côté de chaque lieu." }
    how_to_fill(code) {
        "Fill in one row per turn; a table has more rows than you need. If you hand in a file, keep the code {code} in it or in its name.",
        "Remplissez une ligne par tour ; chaque table a plus de lignes qu’il n’en faut. Si vous rendez un fichier, gardez le code {code} dans son texte ou dans son nom.",
    }
    how_to_conclude(code) {
        "Only the result is asked for. If you hand in a file, keep the code {code} in it or in its name.",
        "Seul le résultat est demandé. Si vous rendez un fichier, gardez le code {code} dans son texte ou dans son nom.",
    }
    conventions() { "Conventions", "Conventions" }
    any_ties() { "ties go to the node of your choice", "à égalité, priorité au nœud de votre choix" }
    any_order() { "successors in the order of your choice", "successeurs dans l’ordre de votre choix" }
    how_to_stack() { "Push the successors so that the first of them leaves first.", "Empilez les successeurs de sorte que le premier d’entre eux sorte en premier." }
    how_to_choose() {
        "For each turn, choose the node that leaves the frontier. After the last turn, choose – and write 0 for any number.",
        "Pour chaque tour, choisissez le nœud qui sort de la frontière. Après le dernier tour, choisissez – et écrivez 0 pour tout nombre.",
    }
    open_question() { "Open question", "Question ouverte" }
    your_answer() { "Answer", "Réponse" }
    keep_the_code(code) {
        "If you hand in a file, keep the code {code} in it or in its name.",
        "Si vous rendez un fichier, gardez le code {code} dans son texte ou dans son nom.",
    }
    comment_heading() { "Comment", "Commentaire" }
    result_is_worth(points) { "Result: {points}", "Résultat : {points}" }
    shows_at_turn() { "From turn", "Dès le tour" }
    given_to() { "Given to", "Donné à" }
    how_to_verify() {
        "Check the heuristic $h$. Fill in the tables: $h*$ is the cost of a cheapest path to the goal, and a margin is negative where the condition fails. Then give each verdict, by yes or no.",
        "Vérifiez l’heuristique $h$. Remplissez les tables : $h*$ est le coût d’un plus court chemin jusqu’au but, et une marge est négative là où la condition échoue. Donnez ensuite chaque verdict, par oui ou non.",
    }
    asks_if_admissible() { "Is h admissible?", "h est-elle admissible ?" }
    asks_if_consistent() { "Is h consistent?", "h est-elle consistante ?" }
    exam() { "Exam", "Examen" }
    no_variant() {
        "No code of this exam is in the file or in its name: add the sheet’s code to the name.",
        "Aucun code de cet examen ne figure dans le fichier ni dans son nom : ajoutez le code du sujet au nom.",
    }
    several_variants(codes) { "It bears several codes, {codes}: keep the right one.", "Il porte plusieurs codes, {codes} : gardez le bon." }

    as_an_exercise() { "As an exercise", "En tant qu’exercice" }
    property() { "Property", "Propriété" }
    meaning() { "Meaning", "Sens" }
    has_no_ties() { "no two entries of a heap share a priority", "deux entrées d’un tas n’ont jamais la même priorité" }
    has_tie() { "the rule for ties decides a turn", "la règle d’égalité décide d’un tour" }
    has_update() { "UCS and A* each find a cheaper path to a state in the frontier", "UCS et A* trouvent chacun un chemin moins cher vers un état de la frontière" }
    has_reopening() { "A* expands a state again", "A* développe un état à nouveau" }
    bfs_misses() { "BFS misses the optimum", "BFS manque l’optimum" }
    greedy_misses() { "greedy search misses the optimum", "la recherche gloutonne manque l’optimum" }
    astar_saves() { "A* expands fewer nodes than UCS", "A* développe moins de nœuds qu’UCS" }
    only_admissible() { "$h$ admissible, not consistent", "$h$ admissible, non consistante" }
    overestimates() { "$h$ overestimates", "$h$ surestime" }
    exposes_mistakes() { "an early goal test and a missing update each change the cost", "un test du but précoce et une mise à jour oubliée changent chacun le coût" }
    mistake_heading() { "Mistake", "Erreur" }
    changes_result() { "changes the path", "change le chemin" }
    changes_table() { "shows in the table", "se voit dans la table" }
    goes_unseen() { "goes unseen", "ne se voit pas" }
}

impl Lang {
    pub fn worth(self, points: f64) -> Text {
        let is_plural = if self == Self::Fr {
            points >= 2.0
        } else {
            points != 1.0
        };
        Text::word(format!(
            "{} point{}",
            self.decimal(points),
            if is_plural { "s" } else { "" }
        ))
    }

    pub fn requirement(self, requirement: Requirement) -> Text {
        match requirement {
            Requirement::NoTies => self.has_no_ties(),
            Requirement::Tie => self.has_tie(),
            Requirement::Update => self.has_update(),
            Requirement::Reopening => self.has_reopening(),
            Requirement::BfsTrap => self.bfs_misses(),
            Requirement::GreedyTrap => self.greedy_misses(),
            Requirement::AstarSaves => self.astar_saves(),
            Requirement::Consistent => self.if_consistent(),
            Requirement::Inconsistent => self.only_admissible(),
            Requirement::Inadmissible => self.overestimates(),
            Requirement::ExposesMistakes => self.exposes_mistakes(),
        }
    }

    pub fn sign(self, sign: Symptom) -> Text {
        match sign {
            Symptom::Result => self.changes_result(),
            Symptom::TableOnly => self.changes_table(),
            Symptom::None => self.goes_unseen(),
        }
    }
}
