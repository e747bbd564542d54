//! What can be wrong with a space, apart from the faults of a formula itself.

use crate::base::diagnostic::diagnostics;
use crate::base::message::messages;

/// An example of a condition that has a name.
pub const NAMED: &str = "when.free = \"s not in at\"";

messages! {
    in_state(cause, values) { "{cause}, when {values}", "{cause}, quand {values}" }
    in_action(cause, action) { "{cause}, in the action `{action}`", "{cause}, dans l’action `{action}`" }
    unknown_variable() { "unknown variable", "variable inconnue" }
    unknown_parameter() { "unknown parameter", "paramètre inconnu" }
    unknown_condition() { "no constraint or condition is named", "aucune contrainte ni condition ne s’appelle" }
    a_formula() { "a formula in quotes", "une formule entre guillemets" }
    a_domain() { "a range or a list of values", "un intervalle ou une liste de valeurs" }
    a_constant() { "a number or a list", "un nombre ou une liste" }
    name_conditions(example) {
        "give names to the conditions first, as in {example}", "nommez d’abord les conditions, comme dans {example}"
    }
    declare_parameter(example) { "declare it in the action, as in {example}", "déclarez-le dans l’action, comme dans {example}" }
    partial_goal(example) {
        "give every variable a value, or write a condition such as goal = \"{example}\"",
        "donnez une valeur à chaque variable, ou écrivez une condition comme goal = \"{example}\""
    }
    add_formula() {
        "add a formula under [heuristics], or use --heuristic with relax(…) or zero",
        "ajoutez une formule sous [heuristics], ou utilisez --heuristic avec relax(…) ou zero"
    }
}

diagnostics! {
    not_a_word(name) {
        "`{name}` cannot be used in a formula", "`{name}` ne peut pas servir dans une formule"
        => "use letters, digits and _, start with a letter, and avoid Python's own words",
        "utilisez des lettres, des chiffres et _, commencez par une lettre, et évitez les mots de Python"
    }
    taken(name) {
        "the name `{name}` is already in use", "le nom `{name}` est déjà pris" => "choose another", "choisissez-en un autre"
    }
    none_listed(key, example) {
        "`{key}` is empty", "`{key}` est vide" => "write it like {example}", "écrivez par exemple {example}"
    }
    empty_range(low, high) {
        "the range {low}..{high} is empty", "l’intervalle {low}..{high} est vide"
        => "put the lower end first", "mettez d’abord la plus petite borne"
    }
    not_a_domain(found) {
        "a domain is a range or a list, not {found}", "un domaine est un intervalle ou une liste, et non {found}"
        => "write it like \"0..4\" or [\"left\", \"right\"]", "écrivez par exemple \"0..4\" ou [\"gauche\", \"droite\"]"
    }
    not_a_value(found) {
        "a variable holds whole numbers or names, not {found}", "une variable contient des entiers ou des noms, et non {found}"
        => "count in a smaller unit; for a list, give `length` and `values`",
        "comptez dans une unité plus petite ; pour une liste, donnez `length` et `values`"
    }
    value_twice(value) {
        "the value {value} is listed twice", "la valeur {value} figure deux fois" => "keep one", "n’en gardez qu’une"
    }
    separator_in_name(name) {
        "the name `{name}` holds a comma or a bracket, which set the values of a state apart",
        "le nom `{name}` contient une virgule ou une parenthèse, qui séparent les valeurs d’un état"
        => "remove it", "retirez-la"
    }
    too_many_values(most) {
        "this list has more than {most} values", "cette liste a plus de {most} valeurs"
        => "use a range, such as \"0..5000\"", "utilisez un intervalle, comme \"0..5000\""
    }
    bad_length(found) {
        "a length is a whole number from 1, not {found}", "une longueur est un entier à partir de 1, et non {found}"
        => "write it like length = 3", "écrivez par exemple length = 3"
    }
    state_too_large(parts, bits) {
        "a state holds at most {parts} values, in {bits} bits", "un état contient au plus {parts} valeurs, sur {bits} bits"
        => "use fewer variables or smaller domains: 2 values take 1 bit, 4 take 2, and 1,024 take 10",
        "réduisez les variables ou leurs domaines : 2 valeurs prennent 1 bit, 4 en prennent 2, et 1 024 en prennent 10"
    }
    too_many_actions(most) {
        "with their parameters, there are more than {most} actions", "avec leurs paramètres, il y a plus de {most} actions"
        => "narrow the ranges under `for`", "réduisez les intervalles de `for`"
    }
    too_many_parameters(most) {
        "an action has at most {most} parameters", "une action a au plus {most} paramètres"
        => "split it into several actions", "découpez-la en plusieurs actions"
    }
    no_action() {
        "this `for` gives no action at all", "ce `for` ne donne aucune action"
        => "put the lower end of each range first", "mettez d’abord la plus petite borne de chaque intervalle"
    }
    not_a_target(example) {
        "`then` changes a variable, or one item of a list", "`then` change une variable, ou un élément d’une liste"
        => "write it like {example}", "écrivez par exemple {example}"
    }
    not_a_list(variable) {
        "`{variable}` is not a list", "`{variable}` n’est pas une liste" => "remove the [brackets]", "retirez les [crochets]"
    }
    no_value(variable) {
        "this state has no value for `{variable}`", "cet état n’a pas de valeur pour `{variable}`"
        => "add {variable} = …", "ajoutez {variable} = …"
    }
    outside_domain(variable, value, domain) {
        "`{variable}` cannot take {value}", "`{variable}` ne peut pas prendre {value}"
        => "give it a value in {domain}, or widen its domain", "donnez-lui une valeur dans {domain}, ou élargissez son domaine"
    }
    not_a_state(typed, variables, example) {
        "`{typed}` is not a state", "`{typed}` n’est pas un état"
        => "give the values of {variables}, as in {example}", "donnez les valeurs de {variables}, comme dans {example}"
    }
    breaks(state, constraint) {
        "{state} breaks the constraint `{constraint}`", "{state} viole la contrainte `{constraint}`"
        => "choose another state, or mend the constraint", "choisissez un autre état, ou corrigez la contrainte"
    }
    unknown_value(name) {
        "no variable, constant or parameter has the value '{name}'", "aucune variable, constante ou paramètre n’a la valeur '{name}'"
        => "check its spelling", "vérifiez son orthographe"
    }
    fixed_goal() {
        "this goal does not depend on the state", "ce but ne dépend pas de l’état"
        => "write a condition on the variables, such as \"x == 4\"", "écrivez une condition sur les variables, comme \"x == 4\""
    }
    other_goal(heuristic, goal) {
        "the heuristic `{heuristic}` is not 0 at {goal}, so it was not made for that goal",
        "l’heuristique `{heuristic}` n’est pas nulle en {goal} : elle n’est pas faite pour ce but"
        => "search to the file's goal, or use --heuristic with relax(…) or zero",
        "cherchez le but du fichier, ou utilisez --heuristic avec relax(…) ou zero"
    }

    fraction(variable, number) {
        "`{variable}` cannot take the fraction {number}", "`{variable}` ne peut pas prendre la fraction {number}"
        => "divide with // to round down, or rule this case out with `when`",
        "divisez avec // pour arrondir par défaut, ou écartez ce cas par `when`"
    }
    other_length(variable, length, found) {
        "`{variable}` is a list of {length}, and cannot take {found}",
        "`{variable}` est une liste de longueur {length}, et ne peut pas prendre {found}"
        => "give {length} values, or change one item with \"{variable}[i]\"",
        "donnez {length} valeurs, ou changez un élément avec \"{variable}[i]\""
    }
    two_values(target) {
        "{target} is given two different values", "{target} reçoit deux valeurs différentes"
        => "rule this case out, as with when = \"i != j\"", "écartez ce cas, par exemple avec when = \"i != j\""
    }
    too_much_work(most) {
        "the formulas have taken {most} steps in all", "les formules ont demandé {most} opérations en tout"
        => "shorten them, guide the search with a heuristic, or raise --max-expansions",
        "raccourcissez-les, guidez la recherche par une heuristique, ou augmentez --max-expansions"
    }
    too_many_states(most) {
        "this needs every state that the start can reach, and there are more than {most}, or ten times as many moves",
        "il faut ici tous les états accessibles, et il y en a plus de {most}, ou dix fois plus de transitions"
        => "narrow the domains, or use a search that goes forwards, such as bfs or astar",
        "réduisez les domaines, ou utilisez une recherche en avant, comme bfs ou astar"
    }
    relaxation_too_large(name, most) {
        "solving {name} takes more than {most} states", "résoudre {name} demande plus de {most} états"
        => "try a smaller problem, or write the heuristic as a formula", "essayez un problème plus petit, ou écrivez l’heuristique en formule"
    }
}
