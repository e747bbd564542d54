//! Which table answers which exercise: by the text above it, else by its headings, else by its content, else by order.

use crate::answer::doubt::Cause;
use crate::answer::heading::{Role, Structure};
use crate::answer::{Script, Section, title};
use crate::engine::Priority;
use crate::engine::rules::Algorithm;

/// A table, or a bare order of expansion, in one of a student's files.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub file: usize,
    pub section: &'a Section,
    /// What the text above it announces, or else the file's name.
    pub label: Option<Algorithm>,
    /// The label of the table above, where no title comes between.
    pub inherited: Option<Algorithm>,
}

/// How much of an answer a candidate holds, from least to most. Beside a candidate of a higher
/// rank, one of a lower rank is taken for a comment.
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
    /// They were matched by their order in the paper alone.
    pub is_by_place: bool,
}

impl<'a> Candidate<'a> {
    /// All those of one file, which has the index `file` among the student's.
    pub fn all_in(script: &'a Script, file: usize, file_name: &str) -> impl Iterator<Item = Self> {
        let mut above = None;
        script.candidates().map(move |section| {
            let label = label(section, file_name);
            let is_under_title =
                section.layout.is_none() || section.above.iter().any(|line| title::is_title(line));
            let inherited = above.filter(|_| !is_under_title);
            above = label.or(inherited);
            Self {
                file,
                section,
                label,
                inherited,
            }
        })
    }

    pub fn is_among(&self, others: &[&Candidate]) -> bool {
        others
            .iter()
            .any(|other| std::ptr::eq(other.section, self.section))
    }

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

    /// False if the title that it stands under, or else its headings, name another search.
    pub fn may_be_about(&self, algorithm: Option<Algorithm>) -> bool {
        let named = self.label.or(self.inherited).or_else(|| self.by_headings());
        named.is_none() || named == algorithm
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
        let roles = self.section.columns.iter().map(|column| column.role);
        let frontiers = roles.filter(|&role| role == Role::Frontier).count();
        let has = |role| self.section.index(role).is_some();
        if has(Role::Successors) && has(Role::Bound) {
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

fn label(section: &Section, file_name: &str) -> Option<Algorithm> {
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

/// What may tie a candidate to an exercise, from the surest to the weakest.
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
        for (rank, clue) in passes(best) {
            let unmatched = matches.iter_mut().enumerate();
            for (exercise, found) in unmatched.filter(|(_, found)| found.candidates.is_empty()) {
                let is_free =
                    |index: &usize| !taken[*index] && self.candidates[*index].rank() == rank;
                let Some(first) = (0..taken.len())
                    .filter(is_free)
                    .find(|&index| self.fits(index, exercise, clue))
                else {
                    continue;
                };
                let is_round = |&next: &usize| !taken[next] && self.is_next_round(exercise, next);
                let rounds = (first + 1..taken.len()).take_while(is_round).count();
                *found = Match {
                    candidates: (first..=first + rounds).collect(),
                    is_by_place: clue == Clue::Place,
                };
                taken[first..=first + rounds].fill(true);
            }
        }
        matches
    }

    /// Whether a candidate is a later round of the same search as the one before it.
    fn is_next_round(&self, exercise: usize, index: usize) -> bool {
        let (previous, table) = (&self.candidates[index - 1], &self.candidates[index]);
        let algorithm = self.algorithms[exercise];
        let [above, own] =
            [previous, table].map(|one| one.section.columns.iter().map(|column| &column.heading));
        algorithm.deepens()
            && !previous.section.is_of_rounds()
            && !previous.section.is_order()
            && table.rank() == previous.rank()
            && table.file == previous.file
            && table.label.is_none_or(|label| label == algorithm)
            && (own.eq(above) || table.section.is_of_rounds() || table.round_of().is_some())
    }

    /// Whether no two candidates have this rank.
    fn is_only(&self, rank: Rank) -> bool {
        let mut peers = self.candidates.iter().filter(|own| own.rank() == rank);
        peers.nth(1).is_none()
    }

    fn fits(&self, index: usize, exercise: usize, clue: Clue) -> bool {
        /// Trying a table means marking it, so only the first ones of a paper are tried.
        const MOST_TRIED: usize = 20;
        let (candidate, algorithm) = (&self.candidates[index], self.algorithms[exercise]);
        let is_asked = candidate
            .label
            .is_none_or(|label| self.algorithms.contains(&label));
        let is_titled = candidate.label == Some(algorithm);
        let is_alone = self.algorithms.len() == 1 && self.is_only(candidate.rank());
        match clue {
            Clue::TitleAndHeadings => {
                is_titled && candidate.by_headings().is_none_or(|own| own == algorithm)
            }
            Clue::Title => is_titled,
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

/// The rank and the clue of each pass over the candidates. Below the `best` rank, only a name counts.
fn passes(best: Rank) -> impl Iterator<Item = (Rank, Clue)> {
    const NAMES: [Clue; 3] = [Clue::TitleAndHeadings, Clue::Title, Clue::Headings];
    const LESSER: [Rank; 4] = [
        Rank::Order,
        Rank::PerhapsOrder,
        Rank::Result,
        Rank::BlankForm,
    ];
    let all_clues = NAMES.into_iter().chain([Clue::Content, Clue::Place]);
    let lesser = LESSER.into_iter().filter(move |&rank| rank < best);
    all_clues
        .map(move |clue| (best, clue))
        .chain(lesser.flat_map(|rank| NAMES.map(|clue| (rank, clue))))
}
