//! `[rules]` and `[rules.ALGORITHM]`.

use super::fault::{Fault, Result};
use super::value::{Field, Value};
use crate::engine::MAX_DEPTH;
use crate::keyword::{Keyword, canonical};
use crate::rules::{Algorithm, Choices, Layer, Planner, Rule};

const KEYS: [&str; 8] =
    ["preset", "successors", "ties", "goal-test", "count-goal", "duplicates", "first-depth", "blocked-cells"];

pub fn read(value: Value) -> Result<Choices> {
    let mut choices = Choices::default();
    for field in value.table("[rules] on a line, then ties = \"fifo\"")?.fields {
        let Some(table) = field.value.as_table() else {
            add(&mut choices.general, &field)?;
            continue;
        };
        let name = field.value.key;
        let (algorithm, planner) = (Algorithm::named(name), Planner::from_word(name));
        if algorithm.is_none() && planner.is_none() {
            return Err(Fault::unknown("algorithm", name, Algorithm::words().chain(Planner::words())).at(field.place));
        }
        table.allow(&KEYS)?;
        let mut layer = Layer::default();
        for field in table.fields {
            add(&mut layer, &field)?;
            if !layer
                .rules
                .iter()
                .all(|rule| algorithm.map_or(rule.bears_on_planners(), |algorithm| rule.bears_on(algorithm)))
            {
                return Err(Fault::new(format!("`{}` has no effect on {name}", field.value.key), "remove this line")
                    .at(field.place));
            }
        }
        choices.specific.extend(algorithm.map(|algorithm| (algorithm, layer.clone())));
        choices.of_planners.extend(planner.map(|planner| (planner, layer)));
    }
    Ok(choices)
}

fn add(layer: &mut Layer, field: &Field) -> Result<()> {
    if canonical(field.value.key) == "preset" {
        layer.preset = Some(field.value.keyword()?);
    } else {
        layer.rules.push(rule(field)?);
    }
    Ok(())
}

fn rule(field: &Field) -> Result<Rule> {
    let value = field.value;
    match canonical(value.key).as_str() {
        "successors" => value.keyword().map(Rule::Successors),
        "ties" => value.keyword().map(Rule::Ties),
        "goal-test" => value.keyword().map(Rule::GoalTest),
        "count-goal" => value.boolean().map(Rule::CountGoal),
        "duplicates" => value.keyword().map(Rule::Duplicates),
        "first-depth" => value.integer(0..=MAX_DEPTH).map(Rule::FirstDepth),
        "blocked-cells" => value.keyword().map(Rule::BlockedCells),
        _ => Err(field.strayed().unwrap_or_else(|| Fault::unknown("rule", value.key, KEYS).at(field.place.clone()))),
    }
}
