//! Which table answers which exercise: by the text above it, else by its headings, else by order.

use super::judge::Note;
use crate::engine::Priority;
use crate::mark::read::heading::{Role, Structure};
use crate::mark::read::{Section, prose, words};
use crate::rules::Algorithm;

/// A table, or a bare order of expansion, in one of a student's files.
pub struct Candidate<'a> {
    pub file: usize,
    pub section: &'a Section,
    /// What the text above it announces, or else the file's name.
    pub label: Option<Algorithm>,
}

/// The candidates that answer one exercise, by index.
#[derive(Clone, Default)]
pub struct Match {
    pub candidates: Vec<usize>,
    pub note: Option<Note>,
}

impl Candidate<'_> {
    fn is_order(&self) -> bool {
        self.section.columns.len() == 1
    }

    /// The kind of round that the line just above announces.
    fn round_of(&self) -> Option<Algorithm> {
        let words = words(self.section.above.last()?);
        let has = |list: [&str; 2]| words.iter().take(3).any(|word| list.contains(&word.as_str()));
        [(["limite", "limit"], Algorithm::Ids), (["seuil", "threshold"], Algorithm::Idastar)]
            .into_iter()
            .find(|&(list, _)| has(list))
            .map(|(_, algorithm)| algorithm)
    }

    fn by_headings(&self) -> Option<Algorithm> {
        if let Some(bound) = self.section.column(Role::Bound).filter(|_| self.section.is_of_rounds()) {
            return Some(if bound.has("seuil threshold") { Algorithm::Idastar } else { Algorithm::Ids });
        }
        let frontiers = self.section.columns.iter().filter(|column| column.role == Role::Frontier).count();
        if self.section.index(Role::Successors).and(self.section.index(Role::Bound)).is_some() {
            return Some(Algorithm::Rbfs);
        }
        let frontier = self.section.column(Role::Frontier)?;
        match (frontier.structure(), frontier.value()) {
            _ if frontiers == 2 && self.section.columns.iter().any(|column| column.has("arriere backward")) => {
                Some(Algorithm::Bidirectional)
            }
            _ if frontier.has("beam faisceau") => Some(Algorithm::Beam),
            (Some(Structure::Queue), _) => Some(Algorithm::Bfs),
            (Some(Structure::Stack), _) => self.round_of().or(Some(Algorithm::Dfs)),
            (Some(Structure::Heap), Some(Priority::G)) => Some(Algorithm::Ucs),
            (_, Some(Priority::H)) => Some(Algorithm::Greedy),
            (_, Some(Priority::F)) => Some(Algorithm::Astar),
            _ => None,
        }
    }
}

pub fn label(section: &Section, file_name: &str) -> Option<Algorithm> {
    prose::announced(&section.above).or_else(|| prose::algorithm(file_name))
}

/// Whether a table may be the answer for an algorithm.
type Fits<'a> = &'a dyn Fn(&Candidate, Algorithm) -> bool;

/// One match for each of `algorithms`.
pub fn assign(algorithms: &[Algorithm], candidates: &[Candidate]) -> Vec<Match> {
    let mut matches = vec![Match::default(); algorithms.len()];
    let mut taken = vec![false; candidates.len()];
    let has_tables = candidates.iter().any(|candidate| !candidate.is_order());
    let tables = candidates.iter().filter(|candidate| candidate.is_order() != has_tables).count();
    let is_only_one = algorithms.len() == 1 && tables == 1;
    let is_asked = |candidate: &Candidate| candidate.label.is_none_or(|label| algorithms.contains(&label));

    let passes: [(Fits, bool); 5] = [
        (
            &|table, algorithm| {
                !table.is_order()
                    && table.label == Some(algorithm)
                    && table.by_headings().is_none_or(|other| other == algorithm)
            },
            false,
        ),
        (&|table, algorithm| !table.is_order() && table.label == Some(algorithm), false),
        (&|table, algorithm| is_asked(table) && table.by_headings() == Some(algorithm), false),
        (&|order, algorithm| order.is_order() && order.label == Some(algorithm), false),
        (
            &|any, _| {
                any.is_order() != has_tables
                    && (any.label.is_none() || is_only_one || (is_asked(any) && any.by_headings().is_none()))
            },
            true,
        ),
    ];
    for (fits, by_order) in passes {
        for (found, &algorithm) in matches.iter_mut().zip(algorithms).filter(|(found, _)| found.candidates.is_empty()) {
            let Some(first) = (0..candidates.len()).find(|&index| !taken[index] && fits(&candidates[index], algorithm))
            else {
                continue;
            };
            found.candidates =
                (first..first + 1 + further_rounds(algorithm, &candidates[first..], &taken[first..])).collect();
            found.candidates.iter().for_each(|&index| taken[index] = true);
            found.note = (by_order && !is_only_one && (algorithms.len() > 1 || tables > found.candidates.len()))
                .then_some(Note::MatchedByOrder);
        }
    }
    for (found, &algorithm) in matches.iter_mut().zip(algorithms) {
        let is_rival = |(candidate, &taken): (&Candidate, &bool)| {
            !taken && !candidate.is_order() && candidate.label.or(candidate.by_headings()) == Some(algorithm)
        };
        if !found.candidates.is_empty() && candidates.iter().zip(&taken).any(is_rival) {
            found.note = Some(Note::SeveralTables);
        }
    }
    matches
}

/// How many of the tables after the first are later rounds of the same search.
fn further_rounds(algorithm: Algorithm, tables: &[Candidate], taken: &[bool]) -> usize {
    let goes_on = |index: &usize| {
        let (previous, table) = (&tables[index - 1], &tables[*index]);
        let looks_alike =
            table.section.is_of_rounds() || table.round_of().is_some() || table.by_headings() == Some(Algorithm::Dfs);
        algorithm.deepens()
            && !taken[*index]
            && !previous.section.is_of_rounds()
            && table.file == previous.file
            && table.label.is_none_or(|label| label == algorithm)
            && looks_alike
    };
    (1..tables.len()).take_while(goes_on).count()
}
