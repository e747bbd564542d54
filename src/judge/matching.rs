//! Which table answers which exercise: by the text above it, else by its headings, else by its content, else by order.

use crate::answer::doubt::Cause;
use crate::answer::heading::{Role, Structure};
use crate::answer::{Section, title};
use crate::engine::Priority;
use crate::engine::rules::Algorithm;

/// A table, or a bare order of expansion, in one of a student's files.
pub struct Candidate<'a> {
    pub file: usize,
    pub section: &'a Section,
    /// What the text above it announces, or else the file's name.
    pub label: Option<Algorithm>,
    /// The label of the table above, where no title comes between.
    pub inherited: Option<Algorithm>,
}

/// How much of an answer a candidate holds. A lesser one beside a greater one is a comment on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    BlankForm,
    Result,
    PerhapsOrder,
    Order,
    Table,
}

/// The candidates that answer one exercise, by index.
#[derive(Clone, Default)]
pub struct Match {
    pub candidates: Vec<usize>,
    /// Nothing but its place speaks for it.
    pub is_by_place: bool,
}

impl Candidate<'_> {
    pub fn rank(&self) -> Rank {
        let section = self.section;
        let is_blank = match &section.layout {
            Some(layout) => layout.rows.len() < 2 && section.doubts.is_empty(),
            None => section.rows.is_empty(),
        };
        if section.is_result() {
            Rank::Result
        } else if is_blank {
            Rank::BlankForm
        } else if section.doubts.contains(&Cause::PerhapsOrder) {
            Rank::PerhapsOrder
        } else if section.is_order() || (section.layout.is_some() && !section.has_frontier()) {
            Rank::Order
        } else {
            Rank::Table
        }
    }

    /// The search that it stands under, or that its headings name.
    pub fn topic(&self) -> Option<Algorithm> {
        self.label.or(self.inherited).or_else(|| self.by_headings())
    }

    /// The kind of round that the line just above announces.
    fn round_of(&self) -> Option<Algorithm> {
        title::round(self.section.above.last()?)
    }

    fn by_headings(&self) -> Option<Algorithm> {
        if let Some(bound) = self.section.column(Role::Bound)
            && self.section.is_of_rounds()
        {
            let named = [
                ("seuil threshold", Algorithm::Idastar),
                ("limite limit l profondeur depth", Algorithm::Ids),
            ];
            return named
                .into_iter()
                .find(|(words, _)| bound.has(words))
                .map(|(_, algorithm)| algorithm);
        }
        let frontiers = self
            .section
            .columns
            .iter()
            .filter(|column| column.role == Role::Frontier)
            .count();
        if self
            .section
            .index(Role::Successors)
            .and(self.section.index(Role::Bound))
            .is_some()
        {
            return Some(Algorithm::Rbfs);
        }
        let frontier = self.section.column(Role::Frontier)?;
        match (frontier.structure(), frontier.value()) {
            _ if frontiers == 2 => Some(Algorithm::Bidirectional),
            _ if frontier.has("beam faisceau") => Some(Algorithm::Beam),
            // People call any frontier a queue.
            (Some(Structure::Queue), _)
                if frontier.has("fifo") || frontier.next_is_first().is_some() =>
            {
                Some(Algorithm::Bfs)
            }
            (Some(Structure::Stack), _) => self.round_of().or(Some(Algorithm::Dfs)),
            (Some(Structure::Heap), Some(Priority::G)) => Some(Algorithm::Ucs),
            (_, Some(Priority::H)) => Some(Algorithm::Greedy),
            (_, Some(Priority::F)) => Some(Algorithm::Astar),
            _ => None,
        }
    }
}

pub fn label(section: &Section, file_name: &str) -> Option<Algorithm> {
    let in_headings = || {
        section
            .columns
            .iter()
            .find_map(|column| title::algorithm(&column.heading))
    };
    title::announced(&section.above)
        .or_else(in_headings)
        .or_else(|| title::algorithm(file_name))
}

pub struct Matcher<'a> {
    pub algorithms: &'a [Algorithm],
    pub candidates: &'a [Candidate<'a>],
    /// Whether a candidate, by index, makes no mistake as an answer to an exercise, by index.
    pub is_right: &'a dyn Fn(usize, usize) -> bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Clue {
    TitleAndHeadings,
    Title,
    Headings,
    Content,
    Place,
}

impl Matcher<'_> {
    /// One match for each of the algorithms.
    pub fn assign(&self) -> Vec<Match> {
        let mut matches = vec![Match::default(); self.algorithms.len()];
        let mut taken = vec![false; self.candidates.len()];
        let Some(best) = self.candidates.iter().map(Candidate::rank).max() else {
            return matches;
        };
        let named = [Clue::TitleAndHeadings, Clue::Title, Clue::Headings];
        let lesser = [
            Rank::Order,
            Rank::PerhapsOrder,
            Rank::Result,
            Rank::BlankForm,
        ]
        .into_iter()
        .filter(|&rank| rank < best);
        let by_name = named.map(|clue| (best, clue)).into_iter();
        let passes = by_name
            .chain([(best, Clue::Content), (best, Clue::Place)])
            .chain(lesser.flat_map(|rank| named.map(|clue| (rank, clue))));
        for (rank, clue) in passes {
            for (exercise, found) in matches
                .iter_mut()
                .enumerate()
                .filter(|(_, found)| found.candidates.is_empty())
            {
                let is_free =
                    |index: &usize| !taken[*index] && self.candidates[*index].rank() == rank;
                let Some(first) = (0..taken.len())
                    .filter(is_free)
                    .find(|&index| self.fits(index, exercise, clue))
                else {
                    continue;
                };
                let rounds = further_rounds(
                    self.algorithms[exercise],
                    &self.candidates[first..],
                    &taken[first..],
                );
                *found = Match {
                    candidates: (first..=first + rounds).collect(),
                    is_by_place: clue == Clue::Place,
                };
                taken[first..=first + rounds].fill(true);
            }
        }
        matches
    }

    fn fits(&self, index: usize, exercise: usize, clue: Clue) -> bool {
        // Marking a table takes time, and no paper has more.
        const MOST_TRIED: usize = 20;
        let (candidate, algorithm) = (&self.candidates[index], self.algorithms[exercise]);
        let is_asked = candidate
            .label
            .is_none_or(|label| self.algorithms.contains(&label));
        let is_alone = self.algorithms.len() == 1
            && self
                .candidates
                .iter()
                .filter(|other| other.rank() == candidate.rank())
                .nth(1)
                .is_none();
        match clue {
            Clue::TitleAndHeadings => {
                candidate.label == Some(algorithm)
                    && candidate
                        .by_headings()
                        .is_none_or(|other| other == algorithm)
            }
            Clue::Title => candidate.label == Some(algorithm),
            Clue::Headings => is_asked && candidate.by_headings() == Some(algorithm),
            Clue::Content => {
                !is_alone && is_asked && index < MOST_TRIED && (self.is_right)(index, exercise)
            }
            Clue::Place => {
                is_alone
                    || candidate.label.is_none()
                    || (is_asked
                        && candidate.rank() == Rank::Table
                        && candidate.by_headings().is_none())
            }
        }
    }
}

/// How many of the tables after the first are later rounds of the same search.
fn further_rounds(algorithm: Algorithm, tables: &[Candidate], taken: &[bool]) -> usize {
    let goes_on = |index: &usize| {
        let (previous, table) = (&tables[index - 1], &tables[*index]);
        let is_alike = table
            .section
            .columns
            .iter()
            .map(|column| &column.heading)
            .eq(previous
                .section
                .columns
                .iter()
                .map(|column| &column.heading));
        algorithm.deepens()
            && !taken[*index]
            && !previous.section.is_of_rounds()
            && !previous.section.is_order()
            && table.rank() == previous.rank()
            && table.file == previous.file
            && table.label.is_none_or(|label| label == algorithm)
            && (is_alike || table.section.is_of_rounds() || table.round_of().is_some())
    };
    (1..tables.len()).take_while(goes_on).count()
}
