//! Marking RBFS and bidirectional search, up to the first difference.
//!
//! A row of theirs does not hold all that the search remembers, so the next cannot be judged from it.

use super::compare::{Wanted, compare};
use super::exercise::{Exercise, Judged};
use super::{Column, Expected, Explanation, Finding, Mark, Mistake, Note, Place, Reason};
use crate::cost::Cost;
use crate::engine::{self, Bearing, Entry, Limits, Method};
use crate::mark::read::cell::Cell;
use crate::mark::read::heading::Role;
use crate::mark::read::prose::{Stated, number};
use crate::mark::read::{Section, Unreadable, quoted};
use crate::rules::Algorithm;
use crate::trace::{self, Audience, Request, Turn, TurnRange};

pub fn mark(exercise: &Exercise, section: &Section) -> Result<Mark, Unreadable> {
    let lexicon = &exercise.marking.lexicon;
    let popped = section.index(Role::Popped).or(section.index(Role::Order)).ok_or(Unreadable::MaybeElsewhere)?;
    let mut rows = Vec::new();
    for cells in &section.rows {
        let states = Cell::read(&cells[popped], lexicon, section.columns.len() > 1)?.states();
        match section.columns.len() {
            1 => rows.extend(states.into_iter().map(|state| vec![lexicon.world.name(state)])),
            _ => rows.extend((!states.is_empty()).then(|| cells.clone())),
        }
    }
    if rows.is_empty() {
        return Ok(Mark::missing());
    }
    let answer = Answer { exercise, section, rows, popped };
    let mut judged = answer.judge(exercise.method)?;
    let worth = answer.places().len();
    let is_right = exercise.judge_result(&Stated::read(&section.below, lexicon), exercise.run.path(), &mut judged);
    judged.tally.add(worth, if is_right { 0 } else { worth });

    let is_right_under = |&method: &Method| answer.judge(method).is_ok_and(|other| other.findings.is_empty());
    let is_wrong = judged.findings.iter().any(|finding| finding.turn.is_some());
    let presets = exercise
        .under_other_presets()
        .filter(|_| is_wrong)
        .filter(is_right_under)
        .map(|method| Explanation { mistake: Mistake::OtherPreset, method: Some(method) });
    let local = judged.findings.iter().flat_map(|finding| &finding.reasons).flat_map(|reason| reason.mistakes());
    let explanations = presets.chain(local.map(|mistake| Explanation { mistake, method: None })).collect();
    let fingerprint = std::hash::BuildHasher::hash_one(
        &rustc_hash::FxBuildHasher,
        answer.rows.iter().flatten().map(|cell| crate::mark::read::words(cell)).collect::<Vec<_>>(),
    );
    Ok(Mark { explanations, fingerprint, ..judged.tally.mark(judged.findings, judged.notes) })
}

struct Answer<'a> {
    exercise: &'a Exercise,
    section: &'a Section,
    /// Those that pop a node.
    rows: Vec<Vec<String>>,
    popped: usize,
}

impl Answer<'_> {
    /// The columns that were asked for, and where the answer has each.
    fn places(&self) -> Vec<(Place, Option<usize>)> {
        let columns = &self.section.columns;
        let with = |words| columns.iter().position(|column| column.has(words));
        let backward = with("arriere backward").filter(|&index| columns[index].role == Role::Frontier).or(columns
            .iter()
            .enumerate()
            .filter(|(_, column)| column.role == Role::Frontier)
            .nth(1)
            .map(|(index, _)| index));
        let forward =
            (0..columns.len()).find(|&index| columns[index].role == Role::Frontier && Some(index) != backward);
        let own = match self.exercise.method.algorithm {
            Algorithm::Rbfs => [
                (Column::Popped, Place::Limit, self.section.index(Role::Bound)),
                (Column::Frontier, Place::Successors, self.section.index(Role::Successors)),
                (Column::Reached, Place::BackedUp, with("remontees remontee remonte backed backup")),
            ],
            _ => [
                (Column::Frontier, Place::Frontier, forward),
                (Column::Frontier, Place::Backward, backward),
                (Column::Reached, Place::Meeting, with("rencontre meeting jonction")),
            ],
        };
        let all = [(Column::Popped, Place::Popped, Some(self.popped))].into_iter().chain(own);
        all.filter(|(column, ..)| self.exercise.marking.terms.columns.contains(column))
            .map(|(_, place, index)| (place, index))
            .collect()
    }

    fn judge(&self, method: Method) -> Result<Judged, Unreadable> {
        let (problem, limits) = (
            &self.exercise.marking.problem,
            Limits::budget(self.exercise.run.counts.turns.max(self.rows.len().min(1000) as u64) + 1),
        );
        let request = Request {
            audience: Audience::Program,
            turns: Some(TurnRange { from: 1, to: u64::MAX }),
            turns_of_rounds: false,
        };
        let trace = trace::record(problem, method, limits, &engine::solve(problem, method, limits), request)
            .map_err(|_| Unreadable::TooLarge)?;
        let mut turns: Vec<_> = trace.turns().collect();
        // Where the goal does not count as expanded, it needs no row.
        turns.pop_if(|last| {
            !method.rules.count_goal
                && last.number > self.rows.len() as u64
                && last.popped.as_ref().is_some_and(|popped| popped.is_goal)
        });

        let (mut judged, places) = (Judged::default(), self.places());
        judged.tally.add(turns.len() * places.len(), 0);
        for (index, turn) in turns.iter().enumerate() {
            let Some(cells) = self.rows.get(index) else {
                let expected = Expected::Entries(
                    turn.popped.iter().map(|popped| (popped.visit.state, Some(popped.priority))).collect(),
                );
                judged.findings.push(Finding::new(
                    Some(turn.number),
                    Place::Popped,
                    expected,
                    "",
                    Reason::Unfinished { at_goal: false },
                ));
                judged.tally.add(0, (turns.len() - index) * places.len());
                return Ok(judged);
            };
            for &(place, column) in &places {
                let Some(cell) = column.map(|column| &cells[column]) else {
                    judged.tally.add(0, 1);
                    judged.notes = vec![Note::LacksCells];
                    continue;
                };
                if let Some(expected) = self.difference(turn, place, cell)? {
                    judged.findings.push(Finding::new(
                        Some(turn.number),
                        place,
                        expected,
                        &quoted(cell),
                        Reason::Differs,
                    ));
                    judged.notes.push(Note::StoppedAtFirstDifference);
                    judged.tally.add(0, (turns.len() - index) * places.len());
                    return Ok(judged);
                }
            }
        }
        if let Some(extra) = self.rows.get(turns.len()) {
            judged.findings.push(Finding::new(
                Some(turns.len() as u64 + 1),
                Place::Popped,
                Expected::Nothing,
                &quoted(&extra[self.popped]),
                Reason::PastTheGoal,
            ));
            judged.tally.add(0, (self.rows.len() - turns.len()) * places.len());
        }
        judged.outcomes = vec![self.exercise.run.path().cloned()];
        Ok(judged)
    }

    /// What `cell` should have held, if it does not.
    fn difference(&self, turn: &Turn, place: Place, cell: &str) -> Result<Option<Expected>, Unreadable> {
        let lexicon = &self.exercise.marking.lexicon;
        let Some((bearing, other)) = &turn.own else { return Ok(None) };
        let entries: Vec<Entry> = match (place, *bearing) {
            (Place::Limit, Bearing::Limit(limit)) => {
                return Ok(
                    (!lexicon.agrees(limit, number(cell).unwrap_or(Cost::INFINITE))).then_some(Expected::Number(limit))
                );
            }
            (Place::Meeting, Bearing::Meeting { best: Some(best), .. }) => {
                // Its cost may be all that is written.
                if number(cell).is_some_and(|cost| lexicon.agrees(best.g, cost))
                    && crate::mark::read::words(cell).len() == 1
                {
                    return Ok(None);
                }
                vec![Entry { state: best.state, g: best.g, priority: best.g, new: false }]
            }
            (Place::Meeting, _) => return Ok(number(cell).filter(|cost| cost.is_finite()).map(|_| Expected::Nothing)),
            (Place::Popped, _) => turn
                .popped
                .iter()
                .map(|popped| Entry {
                    state: popped.visit.state,
                    g: popped.visit.g,
                    priority: popped.priority,
                    new: false,
                })
                .collect(),
            (Place::Successors, _) => turn.frontier.iter().filter(|entry| entry.new).copied().collect(),
            (Place::Frontier, _) => turn.frontier.iter().copied().collect(),
            _ => other.iter().copied().collect(),
        };
        let wanted = |entry: &Entry| Wanted {
            shown: Some(entry.priority),
            f: Some(entry.priority),
            g: Some(entry.g),
            h: Some(self.exercise.marking.problem.h(entry.state)),
            ..Wanted::bare(entry.state)
        };
        let written = match Cell::read(cell, lexicon, true) {
            Err(_) if place == Place::Meeting => Cell::default(),
            read => read?,
        };
        let is_right = compare(
            &entries.iter().map(wanted).collect::<Vec<_>>(),
            &Cell { is_partial: false, ..written },
            false,
            lexicon,
            |_| false,
        )
        .differences
        .is_empty();
        Ok((!is_right)
            .then(|| Expected::Entries(entries.iter().map(|entry| (entry.state, Some(entry.priority))).collect())))
    }
}
