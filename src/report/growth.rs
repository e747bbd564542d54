//! The report of `search growth`.

use crate::base::lang::Lang;
use crate::document::{Document, NO_BREAK, Table, Text};
use crate::study::growth::{Growth, LargeCount, Machine};

/// A year is 365.25 days.
const SECONDS: [f64; 7] = [1e-6, 1e-3, 1.0, 60.0, 3600.0, 86_400.0, 31_557_600.0];
const BYTES: [f64; 7] = [1.0, 1e3, 1e6, 1e9, 1e12, 1e15, 1e18];
/// A longer count is easier to read as a power of ten.
pub const FULL_DIGITS: u32 = 9;

/// `trees` holds those of one branching factor together.
pub fn document(lang: Lang, trees: &[Growth], machine: Machine) -> Document {
    let mut document = Document::new(lang, lang.growth());
    let bytes = |log10| measure(lang, log10, BYTES, &lang.memory_units());
    for group in trees.chunk_by(|a, b| a.b == b.b) {
        let row = |tree: &Growth| {
            let (seconds, memory) = (tree.log10_seconds(machine), tree.log10_bytes(machine));
            let time = measure(lang, seconds, SECONDS, &lang.time_units());
            vec![tree.d.into(), size(lang, tree.bfs, 6), time, bytes(memory)]
        };
        let b = Text::math(format!("b={}", group[0].b));
        let rate = lang.count(machine.nodes_per_second as u64);
        document.paragraph(lang.growth_on(b, rate, bytes(machine.bytes_per_node.log10())));
        document.table(Table::new(
            [Text::math("d"), lang.nodes(), lang.time(), lang.memory()],
            group.iter().map(row),
        ));
        document.list(
            group
                .last()
                .map(|tree| lang.stack_holds(tree.d, lang.count(tree.stack()))),
        );
    }
    let row = |tree: &Growth| {
        vec![
            tree.b.into(),
            tree.d.into(),
            size(lang, tree.bfs, FULL_DIGITS),
            size(lang, tree.ids, FULL_DIGITS),
            lang.fixed(tree.ratio(), 2).into(),
        ]
    };
    document.heading(lang.ids_against_bfs());
    document.table(Table::new(
        [
            Text::math("b"),
            Text::math("d"),
            "BFS".into(),
            "IDS".into(),
            "IDS / BFS".into(),
        ],
        trees.iter().map(row),
    ));
    document
}

/// Written in full up to so many digits.
pub fn size(lang: Lang, size: LargeCount, digits: u32) -> Text {
    size.exact
        .filter(|&exact| exact < 10u128.pow(digits))
        .map_or_else(|| lang.three_figures(size.log10), |exact| lang.count(exact))
}

/// In the largest unit that is not above it.
fn measure(lang: Lang, log10: f64, units: [f64; 7], names: &Text) -> Text {
    let unit = units
        .iter()
        .rposition(|unit| unit.log10() <= log10 + 1e-9)
        .unwrap_or(0);
    lang.three_figures(log10 - units[unit].log10())
        + NO_BREAK
        + names.to_string().split(' ').nth(unit).unwrap_or_default()
}
