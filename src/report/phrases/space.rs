//! Spaces, and the actions of any problem.

super::phrases! {
    actions() { "Actions", "Actions" }
    action() { "Action", "Action" }
    until(algorithm, start, test) { "{algorithm} from {start} until {test}", "{algorithm} de {start} jusqu’à {test}" }
    search_until(start, test) { "Search from {start} for a state where {test}.", "Cherchez, depuis {start}, un état où {test}." }
    component() { "Component", "Composant" }
    in_this_problem() { "In this problem", "Dans ce problème" }
    constants() { "Constants", "Constantes" }
    set_of_states() { "States, $S$", "États, $S$" }
    constraint(name) { "Constraint {name}", "Contrainte {name}" }
    initial_state() { "Initial state", "État initial" }
    goal_test() { "Goal test, IsGoal(s)", "Test du but, EstBut(s)" }
    heuristic_named(name) { "Heuristic {name}", "Heuristique {name}" }
    applies_if() { "In Actions(s) if", "Dans Actions(s) si" }
    action_result() { "Result(s, a)", "Résultat(s, a)" }
    always() { "always", "toujours" }
    lies_in(variable, domain) { "{variable} in {domain}", "{variable} dans {domain}" }
    list_in(variable, length, domain) { "{variable}, {length} values in {domain}", "{variable}, {length} valeurs dans {domain}" }
    for_each(action, parameters) { "{action}, for {parameters}", "{action}, pour {parameters}" }
    when_an_action_applies() {
        "An action does not apply if its result leaves a domain, breaks a constraint or changes nothing.",
        "Une action ne s’applique pas si son résultat sort d’un domaine, viole une contrainte ou ne change rien.",
    }
    states_that_exist() { "States that exist", "États possibles" }
    reachable_states() { "States that the start can reach", "États accessibles" }
    too_many_to_count() { "too many to count", "trop pour les compter" }
    differ_at(state, first, first_h, second, second_h) {
        "They differ at {state}, where {first} gives {first_h} and {second} gives {second_h}.",
        "Elles diffèrent en {state}, où {first} vaut {first_h} et {second} vaut {second_h}.",
    }
}
