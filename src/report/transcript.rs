//! A student's table as it was read, with its wrong cells and the points of each row.

use super::feedback::Feedback;
use super::{NOTHING, Notation, listed, or_nothing, sum};
use crate::answer::cell::Cell;
use crate::answer::item::Item;
use crate::document::{Document, NO_BREAK, Table, Text, TextRole};
use crate::engine::trace::Listing;
use crate::judge::transcript::{ReadContent, TranscriptRow};
use crate::judge::{Mark, Place, Transcript};

/// The most rows, entries in a cell and letters of a text that are shown whole.
const MOST_ROWS: usize = 200;
const MOST_ENTRIES: usize = 60;
const LONGEST_TEXT: usize = 200;

impl Feedback<'_> {
    pub(super) fn add_transcripts(self, document: &mut Document, mark: &Mark) {
        let lang = self.lang;
        let written: Vec<_> = mark
            .transcripts
            .iter()
            .filter(|table| !lines(table).is_empty())
            .collect();
        if written.is_empty() {
            return;
        }
        document.paragraph(lang.as_it_was_read().marked(TextRole::New));
        for transcript in written.iter().take(MOST_ROWS) {
            let mut header = self.headings(transcript);
            header.push(lang.points_heading());
            let row = |line: &&TranscriptRow| {
                [self.cells(transcript, line), vec![self.line_points(line)]].concat()
            };
            document.table(listed(
                header,
                &Listing::of(lines(transcript), MOST_ROWS),
                row,
            ));
        }
        if written
            .iter()
            .flat_map(|table| &table.lines)
            .any(|line| !line.wrong.is_empty())
        {
            document.paragraph(lang.wrong_cells_are_marked());
        }
    }

    /// The same with no points, for a right table.
    pub(super) fn plain_table(self, transcript: &Transcript) -> Table {
        let lines = Listing::of(lines(transcript), MOST_ROWS);
        listed(self.headings(transcript), &lines, |line| {
            self.cells(transcript, line)
        })
    }

    fn headings(self, transcript: &Transcript) -> Vec<Text> {
        let lang = self.lang;
        let heading = |&place: &Place| match (place, transcript.memory) {
            (Place::Reached, Some(memory)) => self.memory(memory),
            _ => self.place(place),
        };
        let mut headings: Vec<_> = transcript.columns.iter().map(heading).collect();
        if is_numbered(transcript) {
            let is_of_turns =
                self.search().is_some() && !transcript.columns.contains(&Place::Bound);
            headings.insert(0, if is_of_turns { lang.turn() } else { lang.row() });
        }
        headings
    }

    fn cells(self, transcript: &Transcript, line: &TranscriptRow) -> Vec<Text> {
        let cell = |(place, content): (&Place, &ReadContent)| match line.wrong.contains(place) {
            true => (Text::word("≠ ") + self.content(content)).marked(TextRole::Wrong),
            false => self.content(content),
        };
        let mut cells: Vec<_> = transcript
            .columns
            .iter()
            .zip(&line.cells)
            .map(cell)
            .collect();
        if is_numbered(transcript) {
            cells.insert(0, or_nothing(line.turn));
        }
        cells
    }

    fn line_points(self, line: &TranscriptRow) -> Text {
        match (line.work.points(), line.work.called_for) {
            (0.0, 0) => NOTHING.into(),
            (points, most) => Text::word(
                self.lang
                    .points_of(sum::number(self.lang, points), most)
                    .to_string(),
            ),
        }
    }

    fn content(self, content: &ReadContent) -> Text {
        match content {
            ReadContent::Blank => Text::default(),
            ReadContent::Entries(cell) => self
                .search()
                .map(|search| entries(search.notation, cell))
                .unwrap_or_default(),
            ReadContent::Number(number) => self.lang.decimal(number).into(),
            ReadContent::Margin(margin) => self.margin(*margin),
            ReadContent::YesOrNo(yes) => self.lang.yes_or_no(*yes),
            ReadContent::Text(text) => text.chars().take(LONGEST_TEXT).collect::<String>().into(),
        }
    }
}

fn lines(transcript: &Transcript) -> Vec<&TranscriptRow> {
    transcript
        .lines
        .iter()
        .filter(|line| !line.cells.is_empty())
        .collect()
}

fn is_numbered(transcript: &Transcript) -> bool {
    transcript
        .lines
        .first()
        .is_some_and(|line| line.turn.is_some())
}

fn entries(notation: Notation, cell: &Cell) -> Text {
    let items = Listing::of(&cell.items, MOST_ENTRIES);
    let listed = notation.list(items.with_gap(), notation.separator(), |item| {
        entry(notation, item)
    });
    match (listed.is_empty(), cell.is_partial) {
        (true, true) => "…".into(),
        (false, true) => listed + notation.separator() + "…",
        (true, false) if !cell.is_blank => NOTHING.into(),
        _ => listed,
    }
}

/// `F 9`, `F (g=9, f=11)`, and then what else was understood of it.
fn entry(notation: Notation, item: &Item) -> Text {
    const MOST_NUMBERS: usize = 4;
    let (lang, numbers) = (notation.lang, &item.numbers);
    let mut text = notation.state(item.state);
    let mut details: Vec<Text> = Vec::new();
    match numbers.bare[..] {
        [only] if numbers.labelled.is_empty() => text = notation.valued(item.state, only),
        _ => details.extend(
            numbers
                .bare
                .iter()
                .take(MOST_NUMBERS)
                .map(|&number| notation.number(number).into()),
        ),
    }
    for &(priority, number) in numbers.labelled.iter().take(MOST_NUMBERS) {
        details.push(notation.equation(priority.letter(), number));
    }
    details.extend(
        item.parent
            .map(|parent| lang.via_parent(notation.state(parent))),
    );
    if item.struck {
        details.push(lang.struck_out());
    }
    if details.is_empty() {
        text
    } else {
        text + NO_BREAK + "(" + Text::join(details, notation.separator()) + ")"
    }
}
