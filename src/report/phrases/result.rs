//! What stands above and below a table.

use crate::base::lang::Lang;
use crate::document::Text;
use crate::engine::Limit;

super::phrases! {
    weighted_astar(weight) { "Weighted A* ({weight})", "A* pondéré ({weight})" }
    from_to(algorithm, start, goal) { "{algorithm} from {start} to {goal}", "{algorithm} de {start} à {goal}" }
    from_only(algorithm, start) { "{algorithm} from {start}", "{algorithm} depuis {start}" }
    or() { " or ", " ou " }
    heuristic() { "Heuristic", "Heuristique" }

    result() { "Result", "Résultat" }
    algorithm() { "Algorithm", "Algorithme" }
    path() { "Path", "Chemin" }
    cost() { "Cost", "Coût" }
    nodes_expanded() { "Nodes expanded", "Nœuds développés" }
    largest_frontier() { "Largest frontier", "Taille maximale de la frontière" }
    not_cheapest(cost, path) {
        "This path is not the cheapest: the optimum is {cost}, by {path}.",
        "Ce chemin n’est pas le moins cher : l’optimum est {cost}, par {path}.",
    }
    no_path() { "No path: the search ended without reaching a goal.", "Aucun chemin : la recherche s’est terminée sans atteindre de but." }
    wrong_parity() {
        "No path: no sequence of moves turns this board into the goal, as the parity of its inversions shows with no search.",
        "Aucun chemin : aucune suite de coups ne mène de cet état au but, ce que la parité des inversions montre sans recherche.",
    }
    moves_of_blank() { "Moves of the blank", "Coups de la case vide" }

    grid_legend() {
        "S start, G goal, # wall, * path, o expanded, + frontier",
        "S départ, G but, # mur, * chemin, o développé, + frontière",
    }
    traversed() { "There is no goal: the traversal is complete.", "Il n’y a pas de but : le parcours est terminé." }
    cutoff() {
        "No path within the depth limit; there may be one deeper.",
        "Aucun chemin dans la limite de profondeur ; il peut en exister un plus profond.",
    }
    stopped(reason) { "The search was stopped before its end: {reason}.", "La recherche a été arrêtée avant la fin : {reason}." }
    limit_of_expansions() { "it reached the limit on expansions", "elle a atteint la limite de nœuds développés" }
    limit_of_effort() { "it reached the limit on successors examined", "elle a atteint la limite de successeurs examinés" }
    limit_of_memory() { "it reached the limit on memory", "elle a atteint la limite de mémoire" }
    limit_of_cost() { "a path costs too much to be added up exactly", "un chemin coûte trop cher pour une somme exacte" }
    may_circle() {
        "These rules let a state come back on its own path, so the search can go round a cycle for ever.",
        "Ces règles laissent un état revenir sur son propre chemin : la recherche peut tourner sans fin dans un cycle.",
    }
    shortened(range, all, tsv) {
        "This run is long, so only part of it is shown. {range} shows chosen turns in full, {all} shows them all, and {tsv} never shortens.",
        "Cette exécution est longue : seule une partie est montrée. {range} montre des tours en entier, {all} les montre tous, et {tsv} n’abrège rien.",
    }
    only_the_beginning(range) { "Only the beginning is shown. {range} shows other turns.", "Seul le début est montré. {range} montre d’autres tours." }
}

impl Lang {
    pub fn limit(self, limit: Limit) -> Text {
        match limit {
            Limit::Expansions => self.limit_of_expansions(),
            Limit::Effort => self.limit_of_effort(),
            Limit::Memory => self.limit_of_memory(),
            Limit::Cost => self.limit_of_cost(),
        }
    }
}
