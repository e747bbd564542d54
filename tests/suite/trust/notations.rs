//! One search, worked out on paper, in every combination of some names, notations and layouts.

use super::marks::{assert_not_surely_right, assert_surely_right};
use crate::support::{mark_on, run_on};

type Names = [&'static str; 6];

const NAMES: [Names; 4] = [
    ["P", "M", "L", "C", "F", "O"],
    ["a", "b", "c", "f", "g", "h"],
    [
        "Le Havre",
        "Saint-Malo",
        "La Rochelle",
        "Le Mans",
        "Aix-les-Bains",
        "Pont-l'Abbé",
    ],
    ["Start", "Goal", "End", "Stop", "Home", "Work"],
];

const ROADS: [(usize, usize, u32); 7] = [
    (0, 1, 3),
    (0, 2, 7),
    (1, 3, 3),
    (1, 4, 10),
    (3, 4, 3),
    (2, 5, 8),
    (4, 5, 2),
];

/// A state, its g and its parent.
type Entry = (usize, u32, usize);

/// The turns of UCS: the pop, its g, and the frontier.
const TURNS: [(usize, u32, &[Entry]); 6] = [
    (0, 0, &[(1, 3, 0), (2, 7, 0)]),
    (1, 3, &[(3, 6, 1), (2, 7, 0), (4, 13, 1)]),
    (3, 6, &[(2, 7, 0), (4, 9, 3)]),
    (2, 7, &[(4, 9, 3), (5, 15, 2)]),
    (4, 9, &[(5, 11, 4)]),
    (5, 11, &[]),
];

const NOTATIONS: [&str; 6] = [
    "{g} {state}",
    "({g}) {state}",
    "{state} {g} desde {parent}",
    "{state} [{g}, {parent}]",
    "{state}({g}) [{parent}]",
    "{state}:{g}",
];

fn map(names: Names) -> String {
    let edges =
        ROADS.map(|(from, to, cost)| format!("[{:?}, {:?}, {cost}]", names[from], names[to]));
    format!(
        "kind = 'graph'\nstart = {:?}\ngoal = {:?}\nedges = [{}]",
        names[0],
        names[5],
        edges.join(", ")
    )
}

/// As a table, and as a block of lines for each turn.
fn answers(names: Names, notation: &str) -> [String; 2] {
    let entry = |&(state, g, parent): &Entry| {
        notation
            .replace("{state}", names[state])
            .replace("{g}", &g.to_string())
            .replace("{parent}", names[parent])
    };
    let (mut table, mut blocks) = (
        "Paso\tActual\tg\tAbiertos\tCerrados\n".to_owned(),
        String::new(),
    );
    let mut closed = Vec::new();
    for (turn, (popped, g, frontier)) in (1..).zip(TURNS) {
        closed.push(names[popped]);
        let open = match frontier {
            [] => "-".to_owned(),
            _ => Vec::from_iter(frontier.iter().map(entry)).join(", "),
        };
        let (popped, closed) = (names[popped], closed.join(", "));
        table += &format!("{turn}\t{popped}\t{g}\t{open}\t{closed}\n");
        blocks += &format!(
            "Paso: {turn}\nActual: {popped}\ng: {g}\nAbiertos: {open}\nCerrados: {closed}\n\n"
        );
    }
    [table, blocks]
}

#[test]
fn each_is_surely_right_until_a_value_is_false() {
    for names in NAMES {
        for answer in NOTATIONS
            .iter()
            .flat_map(|notation| answers(names, notation))
        {
            println!("{answer}");
            let check = |answer: &str| mark_on(&map(names), "ucs p.toml", answer);
            assert_surely_right(&check(&answer));
            assert_not_surely_right(&check(&answer.replace("15", "16")));
        }
    }
}

#[test]
fn a_printed_table_is_sure_whatever_its_names() {
    for map in NAMES.map(map) {
        for format in ["markdown", "json"] {
            let table = run_on(&map, &format!("ucs - --format {format} --lang en")).ok();
            assert_surely_right(&mark_on(&map, "ucs p.toml", table));
        }
    }
}

#[test]
fn a_parent_that_is_a_number_has_its_own_place() {
    let names = ["1", "2", "4", "5", "8", "12"];
    let [table, _] = answers(names, "{state}({g}) [{parent}]");
    let check = |answer: &str| mark_on(&map(names), "ucs p.toml", answer);
    assert_surely_right(&check(&table));
    // Its depth is 2, but the brackets of this column hold parents.
    assert_not_surely_right(&check(&table.replace("12(15) [4]", "12(15) [2]")));
}

#[test]
fn a_word_that_may_be_a_short_name_is_doubted() {
    let names = ["Paris", "Metz", "Lyon", "Caen", "Foix", "Orly"];
    let [table, _] = answers(names, "{state} {g}");
    let check = |path: &str| {
        mark_on(
            &map(names),
            "ucs p.toml",
            format!("{table}\nCamino: {path}\n"),
        )
    };
    assert_surely_right(&check("Pa → Me → Ca → Fo → Or"));
    assert_not_surely_right(&check("Ly或Pa → Me → Ca → Fo → Or"));
}
