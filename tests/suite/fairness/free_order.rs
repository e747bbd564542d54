//! `--any-ties` on a queue or a stack, against a search of our own that shuffles its successors.

use std::collections::VecDeque;

use serde_json::json;

use super::once::scores;
use crate::styles::dice::Dice;
use crate::support::{assert_holds, graph, mark};

const NAMES: [char; 7] = ['S', 'A', 'B', 'C', 'D', 'E', 'G'];
const GOAL: usize = NAMES.len() - 1;

/// Each pop, with the frontier after it from its oldest entry.
type Turns = Vec<(usize, Vec<usize>)>;

fn search(
    roads: &[[usize; 2]],
    is_queue: bool,
    limit: usize,
    dice: &mut Dice,
) -> (Turns, Option<Vec<usize>>) {
    let (mut frontier, mut reached, mut turns) = (VecDeque::from([vec![0]]), vec![0], Vec::new());
    while let Some(path) = if is_queue {
        frontier.pop_front()
    } else {
        frontier.pop_back()
    } {
        let state = path[path.len() - 1];
        let ends = roads.iter().filter(|road| road.contains(&state));
        let mut children: Vec<_> = ends.map(|road| road[0] + road[1] - state).collect();
        let known = if is_queue { &reached } else { &path };
        children.retain(|child| state != GOAL && path.len() <= limit && !known.contains(child));
        dice.shuffle(&mut children);
        reached.extend(&children);
        frontier.extend(children.iter().map(|&child| [&path[..], &[child]].concat()));
        turns.push((
            state,
            frontier.iter().map(|path| path[path.len() - 1]).collect(),
        ));
        if state == GOAL {
            return (turns, Some(path));
        }
    }
    (turns, None)
}

fn list(states: impl IntoIterator<Item = usize>) -> String {
    let names: Vec<_> = states
        .into_iter()
        .map(|state| NAMES[state].to_string())
        .collect();
    if names.is_empty() {
        "empty".to_owned()
    } else {
        names.join(", ")
    }
}

fn table(turns: &Turns, heading: &str) -> String {
    let rows = (1..).zip(turns).map(|(turn, (pop, frontier))| {
        format!(
            "| {turn} | {} | {} |\n",
            NAMES[*pop],
            list(frontier.clone())
        )
    });
    format!(
        "| Turn | Popped | {heading} |\n|-|-|-|\n{}\n",
        rows.collect::<String>()
    )
}

fn order(turns: &Turns) -> String {
    list(turns.iter().map(|turn| turn.0))
}

fn result(path: Option<Vec<usize>>) -> String {
    path.map_or(String::new(), |path| {
        format!(
            "\n\nPath: {}\nCost: {}\n",
            list(path.clone()),
            path.len() - 1
        )
    })
}

#[test]
fn every_order_of_successors_is_right() {
    let mut dice = Dice::new(3);
    for _ in 0..8 {
        let mut roads: Vec<_> = (1..=GOAL)
            .map(|to| [to - 1 - dice.below(to.min(3)), to])
            .collect();
        roads.extend((2..=GOAL).map(|to| [to - 1 - dice.below(to.min(4)), to]));
        roads.sort_unstable();
        roads.dedup();
        let edges: Vec<_> = roads
            .iter()
            .map(|&[a, b]| format!("{} {} 1", NAMES[a], NAMES[b]))
            .collect();
        let problem = graph(false, &edges.join(", "), "");
        let all_right = |exercise: &str, answers: &[String]| {
            let marks = scores(&problem, &format!("{exercise} --any-ties"), answers);
            for (mark, answer) in marks.into_iter().zip(answers) {
                assert_eq!(mark, Some(1.0), "{exercise}\n{problem}\n{answer}");
            }
        };
        for (algorithm, heading, limit) in [
            ("bfs", "Queue", 99),
            ("dfs", "Stack (top on the right)", 99),
            ("dls --depth 3", "Stack (top on the right)", 3),
        ] {
            let (mut tables, mut orders) = (Vec::new(), Vec::new());
            for _ in 0..6 {
                let (turns, path) = search(&roads, algorithm == "bfs", limit, &mut dice);
                tables.push(table(&turns, heading) + &result(path.clone()));
                orders.push(format!(
                    "Order of expansion: {}{}",
                    order(&turns),
                    result(path)
                ));
            }
            all_right(&format!("{algorithm} --columns popped,frontier"), &tables);
            all_right(&format!("{algorithm} --columns popped"), &orders);
        }
        let mut answers = Vec::new();
        for _ in 0..6 {
            let (mut rows, mut tables) = (
                "| Limit | Nodes popped, in order |\n|-|-|\n".to_owned(),
                String::new(),
            );
            for limit in 0.. {
                let (turns, path) = search(&roads, false, limit, &mut dice);
                rows += &format!("| {limit} | {} |\n", order(&turns));
                tables += &format!(
                    "Limit {limit}\n\n{}",
                    table(&turns, "Stack (top on the right)")
                );
                if path.is_some() {
                    answers.extend([rows + &result(path.clone()), tables + &result(path)]);
                    break;
                }
            }
        }
        all_right("ids", &answers);
    }
}

#[test]
fn only_the_order_of_siblings_is_free() {
    for (exercise, answer, turn) in [
        // C is no sibling of L.
        ("bfs --columns popped", "Ordre : P, M, C, L, F, O", 3),
        ("dfs --columns popped", "Ordre : P, M, L, O", 3),
        // A queue that is written has settled its order.
        (
            "bfs --columns popped,frontier",
            "Tour|Sort|File (tête à gauche)\n1|P|M, L\n2|M|L, F, C\n3|L|C, F, O\n4|C|F, O\n5|F|O\n6|O|vide",
            3,
        ),
        (
            "bfs --columns popped,frontier",
            "Tour|Sort|File (tête à gauche)\n1|P|M, L\n2|M|L, F, C\n3|L|F, C, O\n4|C|F, O\n5|F|O\n6|O|vide",
            4,
        ),
    ] {
        let found = mark(&format!("{exercise} cheikh --any-ties"), answer);
        assert_holds(
            &found,
            json!({"verdict": "wrong", "first_wrong_turn": turn}),
        );
    }
    let answer = "Ordre : P, M, F, O\n\nChemin : P-L-O\nCoût : 15";
    let found = mark("dfs cheikh --any-ties --columns popped", answer);
    assert_holds(&found, json!({"findings": [{"column": "path"}]}));
}
