//! What stands around the steps: an opening, remarks and the result.

use super::cells::Hand;
use super::claims::{Claim, Place, plain};
use super::container::Block;
use super::dice::Dice;
use super::maps::{Names, State, Tenths, decimal};
use super::notation::Author;
use super::words::{Words, fill};
use super::work::{Algorithm, Node, Slip, Work};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Statement {
    Absent,
    QuestionMark,
    PathAlone,
    TwoLabels,
    OneLine,
    PathBelowItsLabel,
    Sentence,
    Arrow,
}

pub fn opening(work: &Work, words: &Words, dice: &mut Dice) -> Vec<Block> {
    let map = work.map;
    let mut blocks = Vec::new();
    if dice.one_in(3, "an opening that names states") {
        let neighbours =
            Vec::from_iter(map.roads[map.start].iter().map(|road| &*map.names[road.0])).join(", ");
        let values = [
            ("start", &*map.names[map.start]),
            ("goal", &map.names[map.goal]),
            ("neighbours", &neighbours),
        ];
        blocks.push(Block::Text(fill(&words["intro"], &values)));
    }
    let is_informed = matches!(work.algorithm, Algorithm::Greedy | Algorithm::Astar);
    if is_informed && dice.one_in(6, "the table of h, copied") {
        let rows = map
            .names
            .iter()
            .zip(&map.h)
            .map(|(name, &h)| vec![name.clone(), copied(h)])
            .collect();
        blocks.push(Block::Table(
            Some(vec![words["state"].to_owned(), "h".to_owned()]),
            rows,
        ));
    }
    blocks
}

fn copied(h: Tenths) -> String {
    Claim {
        kind: "copied h".to_owned(),
        is_number: true,
        right: decimal(h),
        wrong: decimal(h + 10),
        rival: decimal(h + 10),
    }
    .marked()
}

/// The answers to the questions before and after the search's, in a report on several.
pub fn report(work: &Work, words: &Words) -> [Vec<Block>; 2] {
    let map = work.map;
    let values = [
        ("start", &*map.names[map.start]),
        ("goal", &map.names[map.goal]),
        ("count", &map.names.len().to_string()),
        ("h", &decimal(map.h[map.start])),
    ];
    let answer = |number: usize, key: &str| {
        [
            Block::Title(format!("Question {number}")),
            Block::Text(fill(&words[key], &values)),
        ]
    };
    let sizes = [["2", "3", "15"], ["3", "4", "121"], ["10", "2", "111"]];
    let row = |cells: [&str; 3]| cells.map(str::to_owned).to_vec();
    let sizes = Block::Table(
        Some(row(["b", "d", "1 + b + … + b^d"])),
        sizes.map(row).to_vec(),
    );
    [
        [
            &answer(1, "model")[..],
            &[Block::Title("Question 2".to_owned())],
        ]
        .concat(),
        [&answer(3, "estimate")[..], &answer(4, "growth"), &[sizes]].concat(),
    ]
}

fn stated_cost(hand: &Hand, cost: Tenths) -> String {
    let end = Node {
        g: cost,
        ..hand.work.end().clone()
    };
    let mut place = Place::outside("result");
    // The costs at which the goal waited before.
    place.rivals = hand
        .work
        .turns
        .iter()
        .flat_map(|turn| turn.replaced.clone())
        .collect();
    hand.notation.cost(&end, &place)
}

/// None if the result should be wrong, and no wrong one was found.
pub fn result(hand: &Hand, author: Author, dice: &mut Dice) -> Option<Vec<Block>> {
    use Statement::*;
    let (work, words) = (hand.work, &hand.words);
    let (mut path, mut cost) = (work.end().path.clone(), work.end().g);
    let other = work
        .map
        .stroll(dice)
        .filter(|other| other.0 != path && other.1 != cost);
    let mut statements = vec![TwoLabels, TwoLabels, OneLine, Sentence, Sentence, Arrow];
    match work.slip {
        Slip::Cost => cost += dice.any(&[10, 20, -10]),
        Slip::Path => {
            (path, cost) = other.clone()?;
            statements.extend([PathAlone, PathBelowItsLabel]);
        }
        _ => statements.extend([
            PathAlone,
            PathBelowItsLabel,
            Absent,
            Absent,
            Absent,
            QuestionMark,
        ]),
    }
    if author == Author::Program {
        return Some(printed(hand, &path, cost, dice));
    }
    let statement = dice.pick("result", &statements);
    let mut blocks = Vec::new();
    let is_stated = !matches!(statement, Absent | QuestionMark);
    if let Some((path, cost)) = other
        && is_stated
        && work.slip == Slip::None
        && dice.one_in(5, "a rejected path before the result")
    {
        let values = [
            (
                "path",
                &*plain(&hand.notation.path(&path, &Place::outside("remark"))),
            ),
            ("cost", &hand.notation.number(cost)),
        ];
        blocks.push(Block::Text(fill(&words["rejected"], &values)));
    }
    blocks.extend(stated(hand, statement, &path, cost, dice));
    if dice.one_in(5, "a closing remark that names states") {
        let [other, goal] = [work.turns[work.last()].closed[1], work.map.goal]
            .map(|state| hand.notation.name(state));
        blocks.push(Block::Text(fill(
            &words["outro"],
            &[("other", other), ("goal", goal)],
        )));
    }
    Some(blocks)
}

fn stated(
    hand: &Hand,
    statement: Statement,
    path: &[State],
    cost: Tenths,
    dice: &mut Dice,
) -> Option<Block> {
    let (words, notation) = (&hand.words, &hand.notation);
    let shapes: &[_] = match hand.work.map.kind {
        Names::Letters => &["arrows", "arrows", "arrows", "commas", "spaces", "one word"],
        Names::Numbers => &["arrows"],
        _ => &["arrows", "arrows", "commas"],
    };
    if statement == Statement::Absent {
        return None;
    }
    let place = &Place::outside("result");
    let path = match dice.pick("result's path", shapes) {
        "commas" => notation.steps(path, place).join(", "),
        "spaces" => notation.steps(path, place).join(" "),
        "one word" => notation.steps(path, place).concat(),
        _ => notation.path(path, place),
    };
    let (label, cost_label, cost) = (&words["result"], &words["cost"], stated_cost(hand, cost));
    Some(Block::Lines(match statement {
        Statement::Absent | Statement::QuestionMark => vec![format!("{label} : ?")],
        Statement::PathAlone => vec![format!("{label}: {path}")],
        Statement::TwoLabels => vec![
            format!("{label} : {path}"),
            format!("{cost_label} : {cost}"),
        ],
        Statement::OneLine => vec![format!("{label} = {path} ; {cost_label} = {cost}")],
        Statement::PathBelowItsLabel => vec![format!("{label} :"), path],
        Statement::Sentence => vec![fill(&words["found"], &[("path", &path), ("cost", &cost)])],
        Statement::Arrow => vec![format!("⇒ {path} ({cost_label} {cost})")],
    }))
}

fn printed(hand: &Hand, path: &[State], cost: Tenths, dice: &mut Dice) -> Vec<Block> {
    let shapes = [
        "result: ({path}, {cost})",
        "Solution found: {path} cost={cost}",
        "best path {path}, total {cost}",
    ];
    let steps = hand.notation.steps(path, &Place::outside("result"));
    let values = [
        ("path", &*hand.notation.names(steps)),
        ("cost", &stated_cost(hand, cost)),
    ];
    vec![Block::Code(vec![fill(
        dice.pick("result", &shapes),
        &values,
    )])]
}
