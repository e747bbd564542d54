//! `[rules]` and `[rules.ALGORITHM]`.

use super::fault::{Fault, Result};
use super::value::{Field, Value};
use crate::keyword::{Keyword, canonical};
use crate::rules::{Algorithm, Choices, Planner, Rule};

const KEYS: [&str; 6] = ["successors", "ties", "goal-test", "count-goal", "duplicates", "blocked-cells"];

pub fn read(value: Value) -> Result<Choices> {
    let mut choices = Choices::default();
    for field in value.table("[rules] on a line, then ties = \"fifo\"")?.fields {
        let Some(table) = field.value.as_table() else {
            choices.general.push(rule(&field)?);
            continue;
        };
        let name = field.value.key;
        let (algorithm, planner) = (Algorithm::named(name), Planner::from_word(name));
        if algorithm.is_none() && planner.is_none() {
            return Err(Fault::unknown("algorithm", name, Algorithm::words().chain(Planner::words())).at(field.place));
        }
        table.allow(&KEYS)?;
        for field in table.fields {
            let rule = rule(&field)?;
            if !algorithm.map_or(rule.bears_on_planners(), |algorithm| rule.bears_on(algorithm)) {
                return Err(
                    Fault::new(format!("`{}` has no effect on {name}", rule.key()), "remove this line").at(field.place)
                );
            }
            choices.specific.extend(algorithm.map(|algorithm| (algorithm, rule)));
            choices.of_planners.extend(planner.map(|planner| (planner, rule)));
        }
    }
    Ok(choices)
}

fn rule(field: &Field) -> Result<Rule> {
    let value = field.value;
    match canonical(value.key).as_str() {
        "successors" => value.keyword().map(Rule::Successors),
        "ties" => value.keyword().map(Rule::Ties),
        "goal-test" => value.keyword().map(Rule::GoalTest),
        "count-goal" => value.boolean().map(Rule::CountGoal),
        "duplicates" => value.keyword().map(Rule::Duplicates),
        "blocked-cells" => value.keyword().map(Rule::BlockedCells),
        _ => Err(field.strayed().unwrap_or_else(|| Fault::unknown("rule", value.key, KEYS).at(field.place.clone()))),
    }
}
