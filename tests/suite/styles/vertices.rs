//! Dijkstra's table, with a column for each vertex.

use super::cells::{Hand, Part};
use super::claims::Place;
use super::container::{Block, Row};
use super::dice::Dice;
use super::maps::{Names, State};
use super::work::{Algorithm, find};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    /// The vertex whose edges the row follows.
    First,
    /// The vertex that is chosen from the row.
    Last,
}

pub fn table(hand: &Hand, dice: &mut Dice) -> Option<Block> {
    let (work, notation) = (hand.work, &hand.notation);
    let map = work.map;
    if work.algorithm != Algorithm::Ucs || work.pops_a_state_twice() || map.names.len() > 12 {
        return None;
    }
    let entries = [
        "{n}",
        "{n}({p})",
        "{n} ({p})",
        "{n}{_p}",
        "{n}/{p}",
        "({n}; {p})",
    ];
    let choices = if matches!(map.kind, Names::Numbers | Names::Cells) {
        1
    } else {
        entries.len()
    };
    let entry = dice.pick("vertex's cell", &entries[..choices]);
    let settled = dice.pick("settled vertex", &["|", "X", "–", "•", "", "its value"]);
    let infinity = dice.pick("infinity", &["∞", "∞", "+∞", "inf"]);
    let cell = |number: usize, state: State| match find(&work.turns[number].reached, state) {
        None => infinity.to_owned(),
        Some(_) if work.turns[number].closed.contains(&state) && settled != "its value" => {
            settled.to_owned()
        }
        Some(_) if state == map.start => "0".to_owned(),
        Some(node) => notation.node(entry, node, &Place::new(work, Part::Reached, number)),
    };
    let mut states = Vec::from_iter(0..map.names.len());
    if dice.below(2) == 0 {
        states.sort_by_key(|&state| (state != map.start, state == map.goal));
    }
    let chosen = dice.any(&["{s}", "{s}({n})"]);
    let choice = dice.pick("chosen vertex", &[Choice::First, Choice::Last]);
    let line = |mut cells: Row, label: String| {
        cells.insert(
            if choice == Choice::First {
                0
            } else {
                cells.len()
            },
            label,
        );
        cells
    };
    let row = |number: usize| {
        let turn = number + usize::from(choice == Choice::Last);
        let popped = &work.turns.get(turn)?.popped;
        let label = popped
            .as_ref()
            .map_or(hand.words["start"].to_owned(), |node| {
                notation.node(chosen, node, &Place::new(work, Part::Popped, turn))
            });
        Some(line(
            states.iter().map(|&state| cell(number, state)).collect(),
            label,
        ))
    };
    let names = states
        .iter()
        .map(|&state| notation.name(state).to_owned())
        .collect();
    let heading = line(names, hand.words["popped"].to_owned());
    Some(Block::Table(
        Some(heading),
        (0..=work.last()).filter_map(row).collect(),
    ))
}
