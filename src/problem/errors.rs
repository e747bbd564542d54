//! What can be wrong with a problem of any kind.

use crate::base::diagnostic::diagnostics;
use crate::base::message::messages;

messages! {
    unknown_heuristic() { "unknown heuristic", "heuristique inconnue" }
    the_heuristic(name) { "the heuristic {name}", "l’heuristique {name}" }
    first_line() { "\"graph\" as the first line", "\"graph\" en première ligne" }
}

diagnostics! {
    wall(cell) { "{cell} is a wall", "{cell} est un mur" => "choose a free cell", "choisissez une case libre" }
    no_start() {
        "the problem has no start", "le problème n’a pas de départ"
        => "add start = … to the file, or use --from", "ajoutez start = … au fichier, ou utilisez --from"
    }
    needs_goal(what) {
        "{what} needs a goal", "il faut un but pour {what}"
        => "add goal = … to the file, or use --to", "ajoutez goal = … au fichier, ou utilisez --to"
    }
    marked_elsewhere(sign) {
        "the map has its {sign} elsewhere", "la carte a son {sign} ailleurs"
        => "keep one of the two", "ne gardez que l’un des deux"
    }
    covered(cell) {
        "a wall covers {cell}, which the map marks S or G", "un mur couvre {cell}, que la carte marque S ou G"
        => "remove that wall", "retirez ce mur"
    }
    no_path() {
        "queens are placed by local search, with no path", "les reines se placent par recherche locale, sans chemin"
        => "use hill-climbing, annealing or compare", "utilisez hill-climbing, annealing ou compare"
    }
    not_queens(kind) {
        "hill climbing is marked on queens only, and this problem is a {kind}",
        "le hill climbing ne se corrige que sur des reines, et ce problème est de type {kind}"
        => "print the key with `search hill-climbing`; what some courses call hill climbing on a graph is dfs --successors by-h",
        "imprimez le corrigé avec `search hill-climbing` ; ce que certains cours appellent hill climbing sur un graphe est dfs --successors by-h"
    }

    values_under_name() {
        "`heuristic` names a heuristic, and holds no values", "`heuristic` nomme une heuristique, sans donner de valeurs"
        => "put the values under [heuristics.h]", "mettez les valeurs sous [heuristics.h]"
    }
    unnamed_table() {
        "a table of estimates needs a name", "une table d’estimations doit porter un nom"
        => "put the values under [heuristics.h]", "mettez les valeurs sous [heuristics.h]"
    }
    two_estimates(state) {
        "`{state}` has two values of h", "`{state}` a deux valeurs de h" => "keep one", "n’en gardez qu’une"
    }
    wrong_metric(metric, kind, known) {
        "the heuristic {metric} is not for a {kind}", "l’heuristique {metric} ne convient pas au type {kind}"
        => "use one of: {known}", "choisissez parmi : {known}"
    }
    other_goal(table, goals) {
        "the heuristic table `{table}` was not made for the goal {goals}",
        "la table d’heuristique `{table}` n’est pas faite pour le but {goals}"
        => "search to the file's goal, or use ucs, or choose another --heuristic",
        "cherchez le but du fichier, utilisez ucs, ou choisissez une autre --heuristic"
    }
    missing_estimates(table, states, first) {
        "the heuristic table `{table}` has no value for {states}",
        "la table d’heuristique `{table}` n’a pas de valeur pour {states}"
        => "add \"{first}\" = … to it", "ajoutez-y \"{first}\" = …"
    }
    too_many_goals(metric, most) {
        "the heuristic {metric} takes at most {most} goals", "l’heuristique {metric} accepte au plus {most} buts"
        => "use --heuristic zero", "utilisez --heuristic zero"
    }
    malformed_heuristic(typed) {
        "cannot read the heuristic `{typed}`", "l’heuristique `{typed}` est illisible"
        => "write it like max(a,b)", "écrivez par exemple max(a,b)"
    }
    malformed_estimate(typed) {
        "cannot read --h {typed}", "--h {typed} est illisible"
        => "write it like --h Rufisque=230", "écrivez par exemple --h Rufisque=230"
    }
    no_heuristic() {
        "this search needs a heuristic, and the problem has none",
        "cette recherche demande une heuristique, et le problème n’en a pas"
        => "add a table under [heuristics.h], or use --heuristic with haversine, euclidean or zero",
        "ajoutez une table sous [heuristics.h], ou utilisez --heuristic avec haversine, euclidean ou zero"
    }
    several_heuristics(names) {
        "the problem has several heuristics: {names}", "le problème a plusieurs heuristiques : {names}"
        => "choose one with --heuristic, or with heuristic = … in the file",
        "choisissez-en une avec --heuristic, ou avec heuristic = … dans le fichier"
    }
    no_distance() {
        "D* Lite needs distances to the robot, which a table does not give",
        "D* Lite demande des distances au robot, qu’une table ne donne pas"
        => "use --heuristic with a distance, or with zero", "utilisez --heuristic avec une distance, ou avec zero"
    }

    idle_sight() {
        "`sight` has no effect without `hidden`", "`sight` est sans effet sans `hidden`"
        => "add hidden = […], the walls that the robot does not know of",
        "ajoutez hidden = […], les murs que le robot ignore"
    }
    changes_and_hidden() {
        "a robot either follows `[[changes]]` or finds `hidden` walls",
        "un robot suit des `[[changes]]` ou découvre des murs `hidden`, pas les deux"
        => "keep one of the two", "ne gardez que l’un des deux"
    }
    too_many_changes(most) {
        "there are more than {most} changes", "il y a plus de {most} changements"
        => "put several cells in one change", "groupez plusieurs cases dans un changement"
    }
    blocks_and_opens(state) {
        "this change both blocks and opens {state}", "ce changement bloque et ouvre à la fois {state}"
        => "make it two changes", "faites-en deux changements"
    }
    no_new_cost(example) {
        "this edge has no cost", "cette arête n’a pas de coût" => "write it like {example}", "écrivez par exemple {example}"
    }
    not_neighbours() {
        "no move joins these two cells", "aucun déplacement ne relie ces deux cases"
        => "name two cells that are side by side", "donnez deux cases voisines"
    }
    cuts_nothing(from, to) {
        "this change cuts {from} to {to}, which is not an edge", "ce changement coupe de {from} à {to}, qui n’est pas une arête"
        => "name the two ends of an edge, in its direction", "donnez les deux bouts d’une arête, dans son sens"
    }
}
