//! Figures, read back with an XML parser.

use proptest::prelude::*;
use quick_xml::events::Event;

use crate::support::{AWKWARD, graph, run, run_on, seeded};

/// The labels of a well-formed SVG, each with its x and y.
fn labels(svg: &str) -> Vec<(String, f64, f64)> {
    let (mut reader, mut labels) = (quick_xml::Reader::from_str(svg), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) if tag.name().as_ref() == "text" => {
                let number = |key: &str| {
                    tag.try_get_attribute(key)
                        .unwrap()
                        .unwrap()
                        .value
                        .parse()
                        .unwrap()
                };
                let raw = reader.read_text(tag.name()).unwrap();
                labels.push((
                    quick_xml::escape::unescape(&raw).unwrap().into_owned(),
                    number("x"),
                    number("y"),
                ));
            }
            Event::Eof => return labels,
            _ => {}
        }
    }
}

fn words(line: &str) -> Vec<String> {
    labels(&run(&format!("{line} --format svg")).ok())
        .into_iter()
        .map(|(text, ..)| text)
        .collect()
}

#[test]
fn every_kind_of_figure_says_what_the_lecture_says() {
    for (line, expected) in [
        ("astar senegal", "Diourbel"),
        ("astar cheikh --tree", "f=11"),
        ("astar taquin", "8"),
        ("hill-climbing queens4", "h="),
        ("annealing queens8", "T"),
        ("heuristic senegal", "199"),
        ("compare taquin --depths 4,8 --runs 3", "manhattan"),
        ("growth", "10"),
        ("lpastar corridor", "S"),
    ] {
        let words = words(line);
        assert!(
            words.iter().any(|word| word.contains(expected)),
            "{line}: {words:?}"
        );
    }
}

#[test]
fn a_turn_numbers_the_states_expanded_so_far_and_a_statement_none() {
    let has = |line: &str, rank: &str| words(line).iter().any(|word| word == rank);
    assert!(has("ucs senegal --turns 0..3", "3") && !has("ucs senegal --turns 0..3", "4"));
    assert!(has("ucs senegal", "8") && !has("ucs senegal --blank", "1"));
}

#[test]
fn coordinates_put_north_up_and_east_right() {
    let labels = labels(&run("ucs senegal --format svg").ok());
    let at = |name: &str| {
        labels
            .iter()
            .find(|label| label.0 == name)
            .map(|&(_, x, y)| (x, y))
            .unwrap()
    };
    assert!(at("Dakar").0 < at("Touba").0 && at("Louga").1 < at("Mbour").1);
}

#[test]
fn names_stay_text() {
    let labels = labels(&run_on(AWKWARD, "ucs - --format svg").ok());
    for name in ["<i>x</i>", "q\"u`o~t^e--s", "\\input{x}"] {
        assert!(labels.iter().any(|label| label.0 == name), "{name}");
    }
}

#[test]
fn a_graph_too_large_to_read_is_refused() {
    let chain: Vec<_> = (0..300)
        .map(|node| format!("N{node} N{} 1", node + 1))
        .collect();
    let ran = run_on(
        &graph(
            false,
            &format!("S N0 1, {}, N300 G 1", chain.join(", ")),
            "",
        ),
        "bfs - --format svg",
    );
    assert!(
        ran.exit >= 2 && ran.out.is_empty() && ran.err.contains("200"),
        "{}",
        ran.err
    );
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn with_no_coordinates_no_label_covers_another(
        parents in prop::collection::vec(0..100usize, 4..19),
        extra in prop::collection::vec((0..100usize, 0..100usize), 0..5),
        directed: bool,
    ) {
        let name = |node: usize| char::from(b"SGABCDEFHIJKLMNOPQRT"[node]);
        let nodes = parents.len() + 1;
        let tree = parents.iter().enumerate().map(|(node, parent)| (parent % (node + 1), node + 1));
        let mut pairs: Vec<_> = tree.chain(extra.iter().map(|(a, b)| (a % nodes, b % nodes))).filter(|(a, b)| a < b).collect();
        pairs.sort();
        pairs.dedup();
        let edges: Vec<_> = pairs.iter().map(|&(a, b)| format!("{} {} {}", name(a), name(b), 10 + a + b)).collect();
        let draw = || run_on(&graph(directed, &edges.join(", "), ""), "ucs - --blank --format svg").ok();
        let mut labels = labels(&draw());
        labels.dedup();
        prop_assert!(labels.len() >= nodes + pairs.len());
        for (index, a) in labels.iter().enumerate() {
            for b in &labels[..index] {
                // A digit of the 13-point font is about 7 wide and 10 high.
                let reach = 3.5 * (a.0.chars().count() + b.0.chars().count()) as f64;
                prop_assert!((a.1 - b.1).abs() > reach || (a.2 - b.2).abs() > 10.0, "{a:?} {b:?}");
            }
        }
        prop_assert_eq!(draw(), draw());
    }
}
