//! Finding the answers in a file, and the text around each.

mod captions;
mod orders;
mod rounds;
mod statement;
mod stretches;

use std::cmp::Reverse;

use self::orders::orders;
use self::statement::{is_of_heuristic, is_of_roads};
use self::stretches::with_steps;
use super::chain::{Chain, Sentence};
use super::lexicon::Lexicon;
use super::shape::table::AnswerTable;
use super::shape::{self, LineOrTable, TextLine};
use super::{Section, Unreadable, boards, letters, saved, shorthand, title};
use crate::answer::fragment::Fragment;
use crate::answer::passage::{Passage, Passages};
use crate::files::{Block, Body, Content};
use crate::problem::State;

const MAX_LINES: usize = 20_000;
/// Only the first blocks of a file are read both as tables and as lines.
const MOST_BLOCKS: usize = 2000;
/// The most titles with no table under them that are matched to a table elsewhere.
const MOST_STRAYS: usize = 20;

/// What a student's file says.
#[derive(Clone, Debug, Default)]
pub struct Script {
    /// The tables, and the steps that stand for one, in reading order.
    pub sections: Vec<Section>,
    /// The lines that could be an order of expansion.
    pub orders: Vec<Section>,
    /// The results that stand under a title with no table.
    pub results: Vec<Section>,
    /// All that the file holds, read or not.
    pub passages: Vec<Passage>,
    /// The short names that were written out in it.
    pub guesses: Vec<(String, State)>,
}

#[expect(clippy::large_enum_variant, reason = "nearly every piece is a line")]
enum ScriptPiece {
    Line(TextLine),
    Section(Box<Section>),
}

impl ScriptPiece {
    fn line(&self) -> Option<&TextLine> {
        match self {
            Self::Line(line) => Some(line),
            Self::Section(_) => None,
        }
    }
}

impl Script {
    pub fn read(body: &Body, lexicon: &Lexicon) -> Result<Self, Unreadable> {
        if body.blocks.len() > MAX_LINES {
            return Err(Unreadable::TooLarge);
        }
        if let Some(document) = body.data() {
            let sections = saved::sections(document, lexicon)?.into_iter();
            let (results, sections) = sections.partition(Section::is_result);
            return Ok(Self {
                sections,
                results,
                ..Self::default()
            });
        }
        let labelled = letters::as_labels(body, lexicon);
        let body = labelled.as_ref().unwrap_or(body);
        if let Some((body, guesses)) = shorthand::written_out(body, lexicon) {
            return Ok(Self {
                guesses,
                ..Self::of_plain(&body, lexicon)?
            });
        }
        Self::of_plain(
            boards::on_one_line(body, lexicon).as_ref().unwrap_or(body),
            lexicon,
        )
    }

    /// Where typed lines may or may not be a table, the reading that shows more of a search is taken.
    fn of_plain(body: &Body, lexicon: &Lexicon) -> Result<Self, Unreadable> {
        let tabled = Self::read_as(body, &[], lexicon)?;
        // The blocks of a page or of a notebook's cell share one location, so steps there prove nothing.
        let is_unproven = |block: &Block| {
            matches!(block.content, Content::Guess(..))
                && !tabled.sections.iter().any(|section| {
                    section.at.as_ref() == Some(&block.at)
                        && !section.is_of_steps
                        && section.is_whole(lexicon)
                })
        };
        let untabled: Vec<_> = (0..body.blocks.len())
            .take(MOST_BLOCKS)
            .filter(|&index| is_unproven(&body.blocks[index]))
            .collect();
        if untabled.is_empty() {
            return Ok(tabled);
        }
        let lined = Self::read_as(body, &untabled, lexicon)?;
        // Of two that show as much, the one in fewer pieces.
        let rank = |script: &Self| {
            let sizes = script.sections.iter().map(|section| section.size(lexicon));
            (sizes.sum::<usize>(), Reverse(script.sections.len()))
        };
        let is_better = rank(&lined).0 > 0 && rank(&lined) >= rank(&tabled);
        Ok(if is_better { lined } else { tabled })
    }

    /// All that may be an answer.
    pub fn candidates(&self) -> impl Iterator<Item = &Section> {
        self.sections
            .iter()
            .chain(&self.orders)
            .chain(&self.results)
    }

    fn read_as(body: &Body, untabled: &[usize], lexicon: &Lexicon) -> Result<Self, Unreadable> {
        let (mut pieces, mut passages) = (Vec::new(), Passages::default());
        for part in shape::parts(body, untabled, lexicon, &mut passages)? {
            match part {
                LineOrTable::Line(line) => pieces.push(ScriptPiece::Line(line)),
                LineOrTable::Table(table) => pieces.extend(table_pieces(&table, lexicon)),
            }
        }
        let mut pieces = with_steps(rounds::with_rounds(pieces, lexicon), lexicon);
        captions::raise(&mut pieces, lexicon);
        let mut script = Self {
            orders: orders(&pieces, lexicon),
            results: results(&pieces, lexicon),
            passages: passages.all,
            ..Self::default()
        };
        script.gather(pieces, lexicon);
        let all = [
            &mut script.sections,
            &mut script.orders,
            &mut script.results,
        ];
        for section in all.into_iter().flatten() {
            section.span = section.find_span();
        }
        Ok(script)
    }

    /// Gives each section the lines above and below it.
    fn gather(&mut self, pieces: Vec<ScriptPiece>, lexicon: &Lexicon) {
        // The lines since the last section, and the first title among them.
        let (mut lines, mut title) = (Vec::new(), None);
        for piece in pieces {
            let last = self.sections.last().filter(|_| title.is_none());
            match piece {
                ScriptPiece::Line(TextLine { text, .. }) => {
                    if title::is_title(&text) && !has_path(&text, lexicon) {
                        title.get_or_insert(lines.len());
                    }
                    lines.push(text);
                }
                ScriptPiece::Section(section)
                    if last.is_some_and(|last| section.retells(last, lexicon)) => {}
                ScriptPiece::Section(section) => {
                    let own_above = self.close(&lines, title.take());
                    self.sections.push(Section {
                        above: std::mem::take(&mut lines),
                        own_above,
                        ..*section
                    });
                }
            }
        }
        let taken = self.close(&lines, title);
        // The lines that no section has, each with how many sections stand above them.
        let mut strays = vec![(lines.split_off(taken), self.sections.len())];
        let names_search =
            |line: &Fragment| title::is_title(line) && title::algorithm(line).is_some();
        for (index, section) in self.sections.iter_mut().enumerate() {
            let own = section
                .above
                .iter()
                .rposition(names_search)
                .unwrap_or(0)
                .max(section.own_above);
            strays.push((section.above[section.own_above..own].to_vec(), index));
            section.own_above = own;
        }
        for (lines, above) in strays.iter().take(MOST_STRAYS) {
            self.share_out(lines, *above);
        }
    }

    /// A title with no table under it may come back to give the result of a table that stands elsewhere,
    /// or be the caption of the last of the sections `above` it.
    fn share_out(&mut self, lines: &[Fragment], above: usize) {
        for group in lines
            .chunk_by(|_, next| !title::is_title(next))
            .take(MOST_STRAYS)
        {
            let Some(named) = title::algorithm(&group[0]) else {
                continue;
            };
            let is_named = |section: &&mut Section| {
                title::announced(&section.above[section.own_above..]) == Some(named)
            };
            if let Some(section) = self.sections.iter_mut().rev().find(is_named) {
                section.below.extend_from_slice(&group[1..]);
            } else if let Some(last) = self.sections[..above].last_mut() {
                last.below.extend_from_slice(group);
            }
        }
    }

    /// Gives the last section the lines under it, up to a title, and says how many it took.
    fn close(&mut self, lines: &[Fragment], title: Option<usize>) -> usize {
        let Some(last) = self.sections.last_mut() else {
            return 0;
        };
        let taken = title.unwrap_or(lines.len());
        last.below.extend_from_slice(&lines[..taken]);
        taken
    }
}

/// A table that is no answer may still hold steps or a result, as lines do.
fn table_pieces(table: &AnswerTable, lexicon: &Lexicon) -> Vec<ScriptPiece> {
    if is_of_heuristic(table, lexicon) || is_of_roads(table, lexicon) {
        return Vec::new();
    }
    let sections = Section::read(table, lexicon);
    if !sections.is_empty() {
        return sections
            .into_iter()
            .map(|section| ScriptPiece::Section(section.into()))
            .collect();
    }

    let line = |text| ScriptPiece::Line(TextLine::new(table.at.clone(), text));
    table.lines().map(line).collect()
}

fn has_path(line: &Fragment, lexicon: &Lexicon) -> bool {
    let is_path = |chain: &Chain| {
        chain.states.len() > 2 && (chain.is_whole(lexicon) || chain.is_backwards(lexicon))
    };
    Sentence::read(line, lexicon).chains.iter().any(is_path)
}

/// From one title to the next, lines that give a path and stand by no table.
fn results(pieces: &[ScriptPiece], lexicon: &Lexicon) -> Vec<Section> {
    let is_title = |piece: &ScriptPiece| piece.line().is_some_and(TextLine::is_title);
    let result = |stretch: &[ScriptPiece]| {
        let lines: Vec<&TextLine> = stretch
            .iter()
            .map(ScriptPiece::line)
            .collect::<Option<_>>()?;
        let path = lines
            .iter()
            .position(|line| has_path(&line.text, lexicon))?;
        let texts = |lines: &[&TextLine]| lines.iter().map(|line| line.text.clone()).collect();
        Some(Section {
            at: Some(lines[path].at.clone()),
            above: texts(&lines[..path.max(1)]),
            below: texts(&lines[path..]),
            ..Section::default()
        })
    };
    pieces
        .chunk_by(|_, next| !is_title(next))
        .filter_map(result)
        .collect()
}
