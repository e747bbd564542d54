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

/// The numbers of each element `name` whose tag holds `look`.
fn shapes<const N: usize>(svg: &str, name: &str, look: &str, keys: [&str; N]) -> Vec<[f64; N]> {
    let tags = svg
        .split('<')
        .filter(|tag| tag.starts_with(name) && tag.contains(look));
    let number = |tag: &str, key: &str| {
        let (_, rest) = tag.split_once(&format!(" {key}=\"")).unwrap();
        rest.split('"').next().unwrap().parse().unwrap()
    };
    tags.map(|tag| keys.map(|key| number(tag, key))).collect()
}

/// The lines of code that have a bar beside them.
fn marked(line: &str) -> Vec<String> {
    let svg = run(&format!("{line} --code --lang en --format svg")).ok();
    let bars = shapes(&svg, "rect", "width=\"5\" height=\"19\"", ["y"]);
    let code = shapes(&svg, "text", "monospace", ["x", "y"]);
    let is_marked = |&(_, x, y): &(String, f64, f64)| {
        code.contains(&[x, y]) && bars.iter().any(|&[top]| (top..top + 19.0).contains(&y))
    };
    labels(&svg)
        .into_iter()
        .filter(is_marked)
        .map(|label| label.0)
        .collect()
}

#[test]
fn the_code_marks_the_lines_of_the_turn() {
    let has = |line: &str, code: &str| marked(line).iter().any(|text| text.contains(code));
    assert_eq!(
        marked("bfs senegal --turns 0"),
        ["frontier = Queue([start])", "reached = {start}"]
    );
    // In the lecture, Mbour adds two towns in turn 2 of BFS, and none in turn 4 of UCS.
    assert!(
        has("bfs senegal --turns 0..2", "frontier.add")
            && !has("bfs senegal --turns 0..2", "return")
    );
    assert!(
        has("ucs senegal --turns 4", "best.get") && !has("ucs senegal --turns 4", "frontier.add")
    );
    assert_eq!(
        marked("astar senegal"),
        [
            "while frontier:",
            "n = frontier.pop_least(g + h)",
            "if is_goal(n):",
            "return path(n)"
        ]
    );
    assert!(
        has("dls senegal --depth 1", "return None") && marked("bfs senegal --blank").is_empty()
    );
}

#[test]
fn the_code_follows_the_rules() {
    assert!(marked("bfs senegal --goal-test generation").contains(&"return path(s)".to_owned()));
    assert!(words("ucs senegal --code --preset cs188").contains(&"if n in développés:".to_owned()));
    assert!(
        run("ids senegal --code --format html")
            .ok()
            .contains("for limite in count(0):")
    );
    run("bfs senegal --code").refused(&["--code"]);
    run("rbfs senegal --code --format svg").refused(&["--code"]);
}

#[test]
fn the_tiles_of_the_lecture_are_10_moves_from_their_places() {
    let svg = run("astar taquin --format svg").ok();
    let small = shapes(
        &svg,
        "text",
        "font-size=\"12\" fill=\"#1a4f8f\"",
        ["x", "y"],
    );
    let distances = labels(&svg)
        .into_iter()
        .filter(|label| small.contains(&[label.1, label.2]));
    let first_board = distances
        .take(8)
        .map(|label| label.0.parse::<u32>().unwrap());
    assert_eq!(first_board.sum::<u32>(), 10);
    assert!(
        !run("astar taquin --blank --format svg")
            .ok()
            .contains("#1a4f8f")
    );
}

#[test]
fn a_climb_and_the_odds_of_a_rise_have_their_curves() {
    assert!(
        words("hill-climbing queens8 --lang en")
            .iter()
            .any(|word| word.contains("along the climb"))
    );
    // At T = 2, a rise of 1 is accepted with e^-0.5 = 0.607. The axis goes from 0 to 0.7 in 260 pixels.
    let svg = run("cooling --delta 1 --format svg").ok();
    let dots = shapes(&svg, "circle", "", ["cy"]);
    assert!(((dots[0][0] - dots[20][0]) / 260.0 * 0.7 - 0.607).abs() < 0.001);
}

#[test]
fn with_no_goal_the_paths_to_every_state_are_marked() {
    let problem = "kind = 'graph'\nstart = 'S'\nedges = [['S', 'A', 1], ['S', 'B', 5], ['A', 'B', 1], ['S', 'C', 1]]";
    let svg = run_on(problem, "ucs - --format svg").ok();
    let labels = labels(&svg);
    let name = |x: f64, y: f64| {
        let is_there = |label: &&(String, f64, f64)| (label.1 - x).hypot(label.2 - y) < 6.0;
        labels
            .iter()
            .find(is_there)
            .map_or("", |label| &label.0)
            .to_owned()
    };
    let thick = shapes(&svg, "line", "stroke-width=\"5\"", ["x1", "y1", "x2", "y2"]);
    let edges: Vec<_> = thick
        .iter()
        .map(|&[a, b, c, d]| name(a, b) + &name(c, d))
        .collect();
    // The first is the legend's.
    assert_eq!(edges, ["", "SA", "AB", "SC"]);
}

#[test]
fn an_h_is_framed_and_no_label_hides_a_node() {
    for line in [
        "astar cheikh",
        "astar romania",
        "bfs hanoi",
        "bfs jugs",
        "bfs missionaries",
    ] {
        let svg = run(&format!("{line} --format svg")).ok();
        let boxes = shapes(
            &svg,
            "rect x",
            "fill=\"#ffffff\"",
            ["x", "y", "width", "height"],
        );
        let is_in = |[x, y]: [f64; 2], reach: f64| {
            boxes.iter().any(|&[left, top, width, height]| {
                (x - x.clamp(left, left + width)).hypot(y - y.clamp(top, top + height)) <= reach
            })
        };
        for node in shapes(&svg, "circle", "r=\"15\"", ["cx", "cy"]) {
            assert!(!is_in(node, 14.0), "{line}: {node:?}");
        }
        for (text, x, y) in labels(&svg)
            .into_iter()
            .filter(|_| line.starts_with("astar"))
        {
            assert_eq!(is_in([x, y], 0.0), text.starts_with("h="), "{line}: {text}");
        }
    }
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
