//! A space as the lecture lays a problem out: states, a start, actions, results,
//! costs and a goal test.

use super::{Notation, or_nothing};
use crate::base::lang::Lang;
use crate::document::{Document, Table, Text};
use crate::problem::World;
use crate::problem::space::{Schema, Statement};

/// Adds nothing, unless the problem is a space.
pub fn add(document: &mut Document, notation: Notation) {
    let World::Space(space) = &*notation.problem.space else {
        return;
    };
    let (lang, statement) = (notation.lang, &*space.statement);
    let components = components(notation, statement);
    document.table(Table::new([lang.component(), lang.in_this_problem()], components).aside());
    let header = [
        lang.action(),
        lang.applies_if(),
        lang.action_result(),
        notation.cost_heading(),
    ];
    let actions = statement.actions.iter().map(|schema| action(lang, schema));
    document.table(Table::new(header, actions).aside());
    document.paragraph(lang.when_an_action_applies());
}

fn components(notation: Notation, statement: &Statement) -> Vec<Vec<Text>> {
    let (lang, problem) = (notation.lang, notation.problem);
    let mut rows = Vec::new();
    let mut add = |name: Text, value: Text| rows.push(vec![name, value]);
    if !statement.constants.is_empty() {
        add(lang.constants(), equations(lang, &statement.constants, "="));
    }
    let variables = statement
        .variables
        .iter()
        .map(|(name, domain, length)| match length {
            Some(length) => lang.list_in(name.as_str(), *length, domain.as_str()),
            None => lang.lies_in(name.as_str(), domain.as_str()),
        });
    add(
        lang.set_of_states(),
        Text::join(variables, lang.semicolon()),
    );
    for (name, test) in &statement.constraints {
        add(lang.constraint(name.as_str()), test.as_str().into());
    }
    add(lang.initial_state(), notation.state(problem.start));
    add(lang.goal_test(), or_nothing(notation.goal()));
    for (name, h) in &statement.heuristics {
        add(lang.heuristic_named(name.as_str()), h.as_str().into());
    }
    rows
}

fn action(lang: Lang, schema: &Schema) -> Vec<Text> {
    let parameters = schema
        .parameters
        .iter()
        .map(|(name, domain)| lang.lies_in(name.as_str(), domain.as_str()));
    let french = schema.french_name.as_deref().filter(|_| lang == Lang::Fr);
    let name = french.unwrap_or(&schema.name);
    let name = match Text::join(parameters, ", ") {
        parameters if parameters.is_empty() => name.into(),
        parameters => lang.for_each(name, parameters),
    };
    let conditions = schema.conditions.iter().map(|(name, test)| match name {
        Some(name) => lang.labelled(name.as_str(), test.as_str()),
        None => test.as_str().into(),
    });
    vec![
        name,
        Text::join(conditions, lang.semicolon()).or(lang.always()),
        equations(lang, &schema.effects, "←"),
        schema.cost.as_str().into(),
    ]
}

fn equations(lang: Lang, pairs: &[(String, String)], sign: &str) -> Text {
    let equation = |(name, value): &(String, String)| format!("{name} {sign} {value}").into();
    Text::join(pairs.iter().map(equation), lang.semicolon())
}
