//! Answers that start from what the product prints: its tables, its keys and its sheets.

use std::fs;
use std::path::{Path, PathBuf};

use super::drafts::Draft;
use super::files::Format;
use crate::styles::claims::{Claim, false_state};
use crate::styles::container::{Block, Container, Row};
use crate::styles::dice::Dice;
use crate::styles::maps::{self, Map, Names, State};
use crate::support::run_in;

/// `MAP` is one of the writer's.
const TABLES: [&str; 14] = [
    "ids MAP",
    "idastar MAP",
    "rbfs MAP",
    "bidirectional MAP",
    "heuristic MAP",
    "hill-climbing queens4 --from 0,0,0,0",
    "hill-climbing queens4",
    "astar robot --to 3,2",
    "astar taquin --from '1 2 3 / 0 4 6 / 7 5 8'",
    "bfs jugs --to '(3, 0)'",
    "ucs vacuum",
    "dls MAP --depth 3",
    "beam MAP --width 2",
    "astar MAP",
];

const EXAM: &str =
    "bfs,dfs,ucs,greedy,astar,ids,idastar,rbfs,bidirectional,heuristic,hill-climbing";

/// One of the product's tables, typed again in any format. Each kind comes in its turn.
pub fn table(room: &Path, maps: &[Map], turn: usize, dice: &mut Dice) -> Draft {
    let layout = TABLES[turn % TABLES.len()];
    // Their names and numbers are told apart by sight, and their runs are short.
    let fits =
        |map: &&Map| map.kind == Names::Letters && !map.has_decimals() || map.label == "senegal";
    let map = dice.any(&Vec::from_iter(maps.iter().filter(fits)));
    let exercise = layout.replace("MAP", &format!("{}.toml", map.label));
    let line = format!(
        "{exercise} --format markdown --lang {}",
        dice.any(&["fr", "en"])
    );
    let blocks = parse(&run_in(room, &line, b"").out);
    assert!(!blocks.is_empty(), "search {line} prints nothing");
    let map = layout.contains("MAP").then_some(map);
    let names = map.map_or_else(|| popped_states(&blocks), |map| map.names.clone());
    let mut marker = Marker {
        names,
        map,
        previous: None,
    };
    Draft {
        exercise,
        layout: layout.to_owned(),
        style: vec![line],
        format: Format::draw(Container::for_tables(dice), dice),
        blocks: blocks.iter().map(|block| marker.block(block)).collect(),
        is_right: true,
    }
}

/// A generated sheet, filled in from its key.
pub fn sheet(room: &Path, dice: &mut Dice) -> Draft {
    let seed = dice.below(1_000_000);
    let exam = format!("sheet-{seed}");
    let questions = dice.any(&["ucs,greedy", "astar,dfs", "heuristic,bfs", "idastar"]);
    let language = dice.any(&["fr", "en"]);
    let line = format!(
        "generate {questions} --count 1 --seed {seed} --format markdown --lang {language} --out {exam}"
    );
    run_in(room, &line, b"").ok();
    let read = |name, extension| {
        fs::read_to_string(&files(&room.join(&exam).join(name), extension)[0]).unwrap()
    };
    let problem = read("problems", "toml");
    let map = maps::parse(
        &exam,
        Names::Letters,
        problem.split("[exam]").next().unwrap().to_owned(),
    );
    let mut marker = Marker {
        names: map.names.clone(),
        map: Some(&map),
        previous: None,
    };
    let blocks = parse(&filled(&read("sheets", "md"), &read("keys", "md")));
    Draft {
        blocks: blocks.iter().map(|block| marker.block(block)).collect(),
        exercise: exam,
        layout: "filled sheet".to_owned(),
        style: vec![line],
        format: Format::Typed(Container::Markdown),
        is_right: true,
    }
}

/// An exam's keys in each format, its sheets with the keys' rows in them, and each kind of table as printed.
pub fn keys_and_sheets(room: &Path, dice: &mut Dice) -> Vec<Draft> {
    let as_printed = |exercise: &str, layout: &str, extension, bytes| Draft {
        exercise: exercise.to_owned(),
        layout: layout.to_owned(),
        style: Vec::new(),
        format: Format::AsPrinted(extension, bytes),
        blocks: Vec::new(),
        is_right: true,
    };
    let mut drafts = Vec::new();
    let formats = [
        ("markdown", "md"),
        ("markdown", "md"),
        ("html", "html"),
        ("docx", "docx"),
        ("latex", "tex"),
        ("typst", "typ"),
    ];
    let first_language = dice.below(2);
    for (number, (format, extension)) in formats.into_iter().enumerate() {
        let (exam, seed) = (format!("exam-{number}"), dice.below(1_000_000));
        let language = ["fr", "en"][(first_language + number) % 2];
        let line = format!(
            "generate {EXAM} --count 1 --seed {seed} --format {format} --lang {language} --out {exam}"
        );
        run_in(room, &line, b"").ok();
        let [keys, sheets] =
            ["keys", "sheets"].map(|name| files(&room.join(&exam).join(name), extension));
        for (key, sheet) in keys.iter().zip(sheets) {
            drafts.push(as_printed(&exam, "key", extension, fs::read(key).unwrap()));
            if format == "markdown" {
                let [sheet, key] = [&sheet, key].map(|file| fs::read_to_string(file).unwrap());
                // A student's copy of a key would share its code.
                let exercise = format!("{exam}/");
                drafts.push(as_printed(
                    &exercise,
                    "filled sheet",
                    extension,
                    filled(&sheet, &key).into(),
                ));
            }
        }
    }
    for layout in TABLES {
        let exercise = layout.replace("MAP", dice.any(&["cheikh", "senegal"]));
        let mut extensions = ["txt", "md", "html", "tex", "typ", "csv", "docx", "xlsx"];
        dice.shuffle(&mut extensions);
        for &extension in &extensions[..2] {
            let file = format!("table-{}.{extension}", drafts.len());
            run_in(
                room,
                &format!("{exercise} --lang {} -o {file}", dice.any(&["fr", "en"])),
                b"",
            );
            drafts.push(as_printed(
                &exercise,
                layout,
                extension,
                fs::read(room.join(file)).unwrap(),
            ));
        }
    }
    drafts
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::from_iter(folder.read_dir().unwrap().map(|file| file.unwrap().path()));
    files.retain(|file| file.extension().is_some_and(|own| own == extension));
    files.sort();
    files
}

/// The sheet with the key's rows over its own, and the key's lines in place of those with a blank.
fn filled(sheet: &str, key: &str) -> String {
    let question = |(sheet, key): (&str, &str)| {
        let mut tables = key.split("\n\n").filter(|part| part.starts_with('|'));
        let line = |line: &str| {
            let label = line.split_once("\\_").map(|(label, _)| label);
            let answer = label.and_then(|label| key.lines().find(|line| line.starts_with(label)));
            answer.unwrap_or(line).to_owned()
        };
        let part = |part: &str| {
            let mut lines = Vec::from_iter(part.lines().map(line));
            if part.starts_with('|') {
                let rows = tables
                    .next()
                    .unwrap()
                    .lines()
                    .skip(2)
                    .filter(|row| !row.starts_with("| total"));
                let rows = Vec::from_iter(rows.map(str::to_owned));
                lines.splice(2..lines.len().min(2 + rows.len()), rows);
            }
            lines.join("\n")
        };
        Vec::from_iter(sheet.split("\n\n").map(part)).join("\n\n")
    };
    Vec::from_iter(sheet.split("\n### ").zip(key.split("\n### ")).map(question)).join("\n\n### ")
}

/// The product's Markdown, less its bold type and its drawings.
fn parse(markdown: &str) -> Vec<Block> {
    let text = |text: &str| text.replace("**", "").replace('\\', "").trim().to_owned();
    let row = |line: &str| Row::from_iter(line[1..line.len() - 1].split(" | ").map(text));
    let block = |part: &str| {
        let mut lines = part.lines();
        Some(match part.chars().next()? {
            '`' => return None,
            '#' => Block::Title(text(part.trim_start_matches('#'))),
            '|' => Block::Table(lines.next().map(row), lines.skip(1).map(row).collect()),
            '-' => Block::Bullets(lines.map(|line| text(&line[1..])).collect()),
            _ => Block::Text(text(part)),
        })
    };
    markdown.split("\n\n").filter_map(block).collect()
}

/// The tuples or boards in the second column of the first table, from the start on.
fn popped_states(blocks: &[Block]) -> Vec<String> {
    let Some(Block::Table(_, rows)) = blocks
        .iter()
        .find(|block| matches!(block, Block::Table(..)))
    else {
        panic!("no table")
    };
    let state = |row: &Row| {
        row[1]
            .split(" (")
            .next()
            .unwrap()
            .split_inclusive(')')
            .next()
            .unwrap()
            .to_owned()
    };
    rows.iter()
        .map(state)
        .filter(|state| state != "–")
        .collect()
}

/// Finds the claims in printed text.
struct Marker<'a> {
    names: Vec<String>,
    map: Option<&'a Map>,
    previous: Option<State>,
}

impl Marker<'_> {
    fn block(&mut self, block: &Block) -> Block {
        match block {
            Block::Table(Some(heading), rows) => {
                // A turn's number, or a row's on a board, claims nothing.
                let is_label =
                    |heading: &str| ["Turn", "Tour", "Step", "Étape", "Pas", ""].contains(&heading);
                let mut cell = |(cell, heading): (&String, &String)| {
                    if is_label(heading) {
                        cell.clone()
                    } else {
                        self.text(heading, cell)
                    }
                };
                let rows = rows
                    .iter()
                    .map(|row| row.iter().zip(heading).map(&mut cell).collect());
                Block::Table(Some(heading.clone()), rows.collect())
            }
            Block::Bullets(_) => block.map(&mut |line| match line.split_once(':') {
                Some((label, rest)) => format!("{label}:{}", self.text(label, rest)),
                None => line.to_owned(),
            }),
            _ => block.clone(),
        }
    }

    fn text(&mut self, label: &str, text: &str) -> String {
        let label = label.split([',', '(']).next().unwrap().trim();
        let (mut marked, mut rest) = (String::new(), text);
        while let Some(first) = rest.chars().next() {
            let stands = |name: &String| {
                rest.strip_prefix(name)
                    .is_some_and(|after| !after.starts_with(char::is_alphanumeric))
            };
            let state = self.names.iter().position(stands);
            let word = rest
                .split(|letter: char| !letter.is_alphanumeric())
                .next()
                .unwrap();
            let length = state.map_or(word.len().max(first.len_utf8()), |state| {
                self.names[state].len()
            });
            let (right, after) = rest.split_at(length);
            let wrong = match state {
                Some(state) => self.false_name(state, text),
                // One more could be another way to count.
                None => right
                    .parse::<u32>()
                    .ok()
                    .map(|number| (number + 3).to_string()),
            };
            let claim = |wrong: String| Claim {
                kind: format!(
                    "{label}: {}",
                    if state.is_some() { "state" } else { "number" }
                ),
                is_number: state.is_none(),
                right: right.to_owned(),
                rival: wrong.clone(),
                wrong,
            };
            marked += &wrong.map_or(right.to_owned(), |wrong| claim(wrong).marked());
            rest = after;
        }
        marked
    }

    /// A state that does not follow the one before, so that it is neither a tie nor another path.
    fn false_name(&mut self, state: State, text: &str) -> Option<String> {
        let previous = self.previous.replace(state);
        let wrong = match self.map {
            Some(map) => false_state(self.names.len(), state, |other| {
                text.contains(&self.names[other])
                    || previous.is_some_and(|from| map.leads(from, other))
            })?,
            // No search comes back to its start, or starts at its end.
            None if state == 0 => self.names.len() - 1,
            None => 0,
        };
        Some(self.names[wrong].clone())
    }
}
