//! Finding the answers on a page, the text around each, and what is left unread.

mod captions;
mod orders;
mod rounds;
mod statement;
mod stretches;

use self::orders::orders;
use self::statement::{is_of_heuristic, is_of_roads};
use self::stretches::with_steps;
use super::chain::Sentence;
use super::lexicon::Lexicon;
use super::shape::table::Table;
use super::shape::{self, Line, Part};
use super::{Section, Unreadable, boards, shorthand, title};
use crate::mark::page::{Block, Content, Page, Spot};

const MAX_LINES: usize = 20_000;
/// So many blocks of a page are read in two ways.
const MOST_BLOCKS: usize = 2000;

/// What a student's file says.
#[derive(Clone, Debug, Default)]
pub struct Script {
    /// The tables, and the steps that stand for one, in reading order.
    pub sections: Vec<Section>,
    /// The lines that could be an order of expansion.
    pub orders: Vec<Section>,
    pub leftovers: Vec<Leftover>,
}

/// What may be work, and was not read as such.
#[derive(Clone, Debug)]
pub struct Leftover {
    pub kind: Kind,
    pub at: Spot,
    /// How many sections come before it.
    pub after: usize,
    /// A title that names a search stands between the last of those and it.
    pub announces: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Picture,
    Drawing,
    /// A table of lists, or of things that are no states.
    Table,
    /// A line that names several states.
    Line,
}

enum Piece {
    Line(Line),
    Section(Box<Section>),
    /// Steps that only say what leaves. Their lines stay, since they may be remarks on a table.
    Pops(Box<Section>),
    Leftover(Kind, Spot),
}

impl Script {
    /// Where typed lines may or may not be a table, the reading that shows more of a search is taken.
    pub fn read(page: &Page, lexicon: &Lexicon) -> Result<Self, Unreadable> {
        if page.blocks.len() > MAX_LINES {
            return Err(Unreadable::TooLarge);
        }
        let plain =
            shorthand::written_out(page, lexicon).or_else(|| boards::on_one_line(page, lexicon));
        let page = plain.as_ref().unwrap_or(page);
        let tabled = Self::read_as(page, &[], lexicon)?;
        let is_unproven = |block: &Block| {
            matches!(block.content, Content::Guess(..))
                && !tabled.sections.iter().any(|section| {
                    section.at.as_ref() == Some(&block.at) && section.is_whole(lexicon)
                })
        };
        let untabled: Vec<_> = (0..page.blocks.len())
            .take(MOST_BLOCKS)
            .filter(|&index| is_unproven(&page.blocks[index]))
            .collect();
        if untabled.is_empty() {
            return Ok(tabled);
        }
        let lined = Self::read_as(page, &untabled, lexicon)?;
        let shown = |script: &Self| {
            script
                .sections
                .iter()
                .map(|section| section.extent(lexicon))
                .sum::<usize>()
        };
        let is_better = shown(&lined) > shown(&tabled)
            || (shown(&lined) == shown(&tabled)
                && lined.sections.len() <= tabled.sections.len()
                && shown(&lined) > 0
                && lined.leftovers.len() <= tabled.leftovers.len());
        Ok(if is_better { lined } else { tabled })
    }

    fn read_as(page: &Page, untabled: &[usize], lexicon: &Lexicon) -> Result<Self, Unreadable> {
        let mut pieces = Vec::new();
        for part in shape::parts(page, untabled, lexicon)? {
            match part {
                Part::Line(line) => pieces.push(Piece::Line(line)),
                Part::Table(table) => pieces.extend(table_pieces(&table, lexicon)),
                Part::Picture(at) => pieces.push(Piece::Leftover(Kind::Picture, at)),
                Part::Drawing(at) => pieces.push(Piece::Leftover(Kind::Drawing, at)),
            }
        }
        let mut pieces = with_steps(rounds::with_rounds(pieces, lexicon), lexicon);
        captions::raise(&mut pieces, lexicon);
        let mut script = Self {
            orders: orders(&pieces, lexicon),
            ..Self::default()
        };
        script.gather(pieces, lexicon);
        Ok(script)
    }

    fn gather(&mut self, pieces: Vec<Piece>, lexicon: &Lexicon) {
        let (mut lines, mut summary): (Vec<String>, Vec<(usize, String)>) = Default::default();
        // How many of `lines` are still about the last section.
        let mut own = None;
        for piece in pieces {
            let after = self.sections.len();
            match piece {
                Piece::Line(Line { text, at, .. }) => {
                    let chains = Sentence::read(&text, lexicon).chains;
                    let has_path = chains.iter().any(|chain| {
                        chain.states.len() > 2
                            && (chain.is_whole(lexicon) || chain.is_backwards(lexicon))
                    });
                    let states = || chains.iter().flat_map(|chain| &chain.states);
                    let may_end_step = lines.len() < 2
                        && self.sections.last().is_some_and(|last| last.is_of_steps)
                        && states()
                            .any(|&state| !lexicon.is_goal(state) && !lexicon.is_start(state));
                    if title::is_title(&text) && !has_path {
                        own = own.or(Some(lines.len()));
                    } else if has_path && title::algorithm(&text).is_some() {
                        summary.push((after, text.clone()));
                    } else if !has_path && (states().count() > 2 || may_end_step) {
                        self.leftovers.push(Leftover {
                            kind: Kind::Line,
                            at,
                            after,
                            announces: own.is_some() || title::algorithm(&text).is_some(),
                        });
                    }
                    lines.push(text);
                }
                Piece::Leftover(kind, at) => self.leftovers.push(Leftover {
                    kind,
                    at,
                    after,
                    announces: own.is_some(),
                }),
                Piece::Pops(_) => {}
                Piece::Section(section)
                    if own.is_none()
                        && self
                            .sections
                            .last()
                            .is_some_and(|table| section.retells(table, lexicon)) =>
                {
                    self.leftovers.extend(section.at.map(|at| Leftover {
                        kind: Kind::Line,
                        at,
                        after,
                        announces: false,
                    }));
                }
                Piece::Section(section) => {
                    let own_above = self.close(&lines, own.take());
                    self.sections.push(Section {
                        above: std::mem::take(&mut lines),
                        own_above,
                        ..*section
                    });
                }
            }
        }
        let taken = self.close(&lines, own);
        let mut strays = vec![(lines.split_off(taken), self.sections.len())];
        for (index, section) in self.sections.iter_mut().enumerate() {
            let is_named =
                |line: &String| title::is_title(line) && title::algorithm(line).is_some();
            let own = section
                .above
                .iter()
                .rposition(is_named)
                .unwrap_or(0)
                .max(section.own_above);
            strays.push((section.above[section.own_above..own].to_vec(), index));
            section.own_above = own;
        }
        strays
            .iter()
            .take(20)
            .for_each(|(lines, above)| self.share_out(lines, *above));
        // A result may follow a lesser table that comments on the answer.
        for index in (1..self.sections.len()).rev() {
            let lesser = &self.sections[index];
            if lesser.layout.is_some()
                && !lesser.has_frontier()
                && lesser.own_above == lesser.above.len()
            {
                let below = lesser.below.iter().take(100).cloned().collect::<Vec<_>>();
                self.sections[index - 1].below.extend(below);
            }
        }
        // A line that names its search gives that one's result, wherever it stands.
        for (index, section) in self.sections.iter_mut().enumerate().take(100) {
            let elsewhere = summary
                .iter()
                .take(20)
                .filter(|(after, text)| *after > index && !section.below.contains(text));
            section.below.splice(
                ..0,
                elsewhere.map(|(_, text)| text.clone()).collect::<Vec<_>>(),
            );
        }
    }

    /// A title with no table under it may come back to give the result of a table that stands elsewhere,
    /// or be the caption of the last of the sections `above` it.
    fn share_out(&mut self, lines: &[String], above: usize) {
        for group in lines.chunk_by(|_, next| !title::is_title(next)).take(20) {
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
    fn close(&mut self, lines: &[String], title: Option<usize>) -> usize {
        let Some(last) = self.sections.last_mut() else {
            return 0;
        };
        let taken = title.unwrap_or(lines.len());
        last.below.extend_from_slice(&lines[..taken]);
        taken
    }
}

/// A table that is no answer may still hold steps or a result, as lines do.
fn table_pieces(table: &Table, lexicon: &Lexicon) -> Vec<Piece> {
    if is_of_heuristic(table, lexicon) || is_of_roads(table, lexicon) {
        return Vec::new();
    }
    let sections = Section::read(table, lexicon);
    if !sections.is_empty() {
        return sections
            .into_iter()
            .map(|section| Piece::Section(section.into()))
            .collect();
    }
    let slots = || table.rows.iter().flatten();
    let has_lists = slots()
        .filter(|slot| {
            slot.cell.runs().count() > 1
                || slot
                    .cell
                    .strangers
                    .iter()
                    .any(|stranger| stranger.is_like_entry)
        })
        .count()
        > 2;
    let lines = table.lines().map(|text| {
        Piece::Line(Line {
            at: table.at.clone(),
            text,
            fields: None,
        })
    });
    let leftover = if has_lists || table.distances.is_some() {
        Some(Piece::Leftover(Kind::Table, table.at.clone()))
    } else {
        None
    };
    leftover.into_iter().chain(lines).collect()
}
