//! The layouts that tell the steps one by one, with no choice of columns.

use super::cells::{Hand, Part};
use super::claims::Place;
use super::container::{Block, Row};
use super::dice::Dice;
use super::words::fill;
use super::work::{Algorithm, Node, Turn};

pub fn order(hand: &Hand, dice: &mut Dice) -> Block {
    let name = |(number, turn): (usize, &Turn)| {
        let place = Place::new(hand.work, Part::Popped, number);
        Some(hand.notation.state(turn.popped.as_ref()?.state, &place))
    };
    let names = Vec::from_iter(hand.work.turns.iter().enumerate().filter_map(name));
    let order = names.join(dice.pick("separator", &[", ", ", ", " ", " → ", " - ", "; "]));
    Block::Text(format!("{} : {order}", &hand.words["order"]))
}

pub fn bare_lines(hand: &Hand, dice: &mut Dice) -> Block {
    let shapes = [
        "{n}. {popped} : {frontier}",
        "{popped} => {frontier}",
        "{n}) {popped} ⟶ {frontier}",
    ];
    let shape = dice.pick("bare line", &shapes);
    Block::Lines(
        (1..=hand.work.last())
            .map(|turn| told(hand, shape, turn))
            .collect(),
    )
}

fn told(hand: &Hand, template: &str, turn: usize) -> String {
    let [popped, frontier, children] = [Part::Popped, Part::Frontier, Part::Children]
        .map(|part| hand.cell(part, turn).unwrap_or_default());
    fill(
        template,
        &[
            ("n", &turn.to_string()),
            ("popped", &popped),
            ("frontier", &frontier),
            ("children", &children),
        ],
    )
}

pub fn sentences(hand: &Hand, dice: &mut Dice) -> Vec<Block> {
    let names_children = dice.one_in(3, "sentences that name the children");
    let sentence = |turn: usize| {
        let adds = names_children && !hand.work.turns[turn].children.is_empty();
        told(
            hand,
            &hand.words[if adds { "adding" } else { "turn" }],
            turn,
        )
    };
    let sentences: Vec<_> = (1..=hand.work.last()).map(sentence).collect();
    match dice.pick(
        "sentences",
        &["bullets", "lines", "paragraphs", "one paragraph"],
    ) {
        "bullets" => vec![Block::Bullets(sentences)],
        "lines" => vec![Block::Lines(sentences)],
        "paragraphs" => sentences.into_iter().map(Block::Text).collect(),
        _ => vec![Block::Text(sentences.join(" "))],
    }
}

pub fn tables_of_entries(hand: &Hand, dice: &mut Dice) -> Vec<Block> {
    let (words, notation) = (&hand.words, &hand.notation);
    let mut columns = vec![(&words["state"], "{s}")];
    if hand.work.algorithm == Algorithm::Astar && dice.one_in(2, "g and h for each entry") {
        columns.extend([("g", "{g}"), ("h", "{h}")]);
    }
    if hand.work.algorithm.has_heap() {
        columns.push((notation.letter(), "{n}"));
    }
    if columns.len() == 1 || dice.one_in(2, "an origin for each entry") {
        columns.push(dice.any(&[(&words["parent"], "{p}"), (&words["path"], "{path}")]));
    }
    let heading = Row::from_iter(columns.iter().map(|column| column.0.to_owned()));
    let mut blocks = Vec::new();
    for (number, turn) in hand.work.turns.iter().enumerate() {
        let [pop, place] =
            [Part::Popped, Part::Frontier].map(|part| Place::new(hand.work, part, number));
        let row = |node: &Node| {
            columns
                .iter()
                .map(|column| notation.node(column.1, node, &place))
                .collect()
        };
        let event = match &turn.popped {
            Some(node) => format!("{} {}", &words["popped"], notation.state(node.state, &pop)),
            None => words["start"].to_owned(),
        };
        blocks.push(Block::Title(format!(
            "{} {number} : {event}",
            &words["step"]
        )));
        blocks.push(match &hand.waiting(number)[..] {
            [] => Block::Text(format!("{} : {}", &words["frontier"], &words["empty"])),
            nodes => Block::Table(Some(heading.clone()), nodes.iter().map(row).collect()),
        });
    }
    blocks
}

/// A row for the node that leaves, then one for those that enter.
pub fn half_turns(hand: &Hand) -> Option<Block> {
    let (work, words, notation) = (hand.work, &hand.words, &hand.notation);
    let mut rows = vec![vec![
        words["start"].to_owned(),
        hand.cell(Part::Frontier, 0)?,
    ]];
    for (number, turn) in work.turns.iter().enumerate().skip(1) {
        let event = |part| {
            Some(format!(
                "{} {}",
                hand.heading(part),
                hand.cell(part, number)?
            ))
        };
        let mut left = hand.waiting(number - 1);
        left.retain(|node| Some(node) != turn.popped.as_ref());
        let left = hand.entries(
            notation.entry,
            &left,
            &Place::new(work, Part::Frontier, number),
        );
        rows.push(vec![event(Part::Popped)?, notation.list(&left)]);
        if !turn.children.is_empty() {
            rows.push(vec![
                event(Part::Children)?,
                hand.cell(Part::Frontier, number)?,
            ]);
        }
    }
    let heading = vec![words["step"].to_owned(), hand.heading(Part::Frontier)];
    Some(Block::Table(Some(heading), rows))
}
