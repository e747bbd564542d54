//! Every format holds the same cells, and users' text stays text.

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::support::{AWKWARD, run, run_on};

fn sheet(text: &str, delimiter: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .from_reader(text.as_bytes());
    reader
        .records()
        .flat_map(|record| {
            record
                .unwrap()
                .iter()
                .map(str::to_owned)
                .collect::<Vec<_>>()
        })
        .collect()
}

fn awkward(format: &str) -> String {
    run_on(AWKWARD, &format!("ucs - --format {format}")).ok()
}

#[test]
fn a_markdown_parser_sees_the_cells_and_no_markup_but_bold() {
    let markdown = awkward("markdown");
    let (mut cells, mut in_table) = (Vec::<String>::new(), false);
    for event in Parser::new_ext(
        &markdown,
        Options::all() - Options::ENABLE_SMART_PUNCTUATION,
    ) {
        match event {
            Event::Start(Tag::TableCell) => (in_table, _) = (true, cells.push(String::new())),
            Event::End(pulldown_cmark::TagEnd::Table) => in_table = false,
            Event::Text(text) if in_table => cells.last_mut().unwrap().push_str(&text),
            Event::InlineHtml(_)
            | Event::Code(_)
            | Event::InlineMath(_)
            | Event::Start(Tag::Emphasis | Tag::Link { .. }) => panic!("{event:?}"),
            _ => {}
        }
    }
    let expected: Vec<_> = sheet(&awkward("tsv"), b'\t')
        .iter()
        .map(|cell| cell.trim_start_matches('\'').to_owned())
        .collect();
    assert_eq!(cells, expected);
}

#[test]
fn a_spreadsheet_runs_no_cell() {
    let cells = sheet(&awkward("csv"), b';');
    assert_eq!(cells, sheet(&awkward("tsv"), b'\t'));
    assert!(
        cells.iter().any(|cell| cell.starts_with("'=SUM"))
            && !cells.iter().any(|cell| cell.starts_with('='))
    );
    assert!(
        run("bfs cheikh --lang en --format csv")
            .ok()
            .starts_with("\u{feff}Turn,Popped,")
    );
}

#[test]
fn html_escapes_names_and_styles_each_cell() {
    let page = awkward("html");
    assert!(page.contains("&lt;i&gt;x&lt;/i&gt;") && !page.contains("<b>R"));
    assert_eq!(
        page.matches("<td").count(),
        page.matches("<td style=\"border:1px solid").count()
    );
}

#[test]
fn piped_text_has_no_colour_or_stray_spaces() {
    let text = run("astar senegal --explain").ok();
    assert!(!text.contains(['\u{1b}', '\r', '\u{a0}']) && !text.contains(" \n"));
}

#[test]
fn a_blank_table_gives_nothing_away() {
    for line in [
        "bfs senegal --blank",
        "idastar senegal --blank",
        "ids senegal --blank --turns all",
    ] {
        let text = run(line).ok();
        assert!(
            !["199", "251", "Mbour", "175"]
                .iter()
                .any(|answer| text.contains(answer)),
            "{text}"
        );
    }
}

#[test]
fn chosen_turns_and_rounds() {
    let turns = |line: &str| {
        run(line)
            .ok()
            .lines()
            .skip(1)
            .map(|row| row.split('\t').next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        turns("ucs senegal --turns 3..5 --format tsv"),
        ["3", "4", "5"]
    );
    assert_eq!(
        run("ids senegal --turns all")
            .ok()
            .matches("Pile après le tour")
            .count(),
        4
    );
}
