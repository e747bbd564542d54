//! The path, the cost and the count that a student states under a table.

use super::exercise::{Answer, Exercise, Judged};
use super::{Expected, Finding, Note, Place, Reason};
use crate::cost::Cost;
use crate::engine::{Method, Path};
use crate::mark::read::prose::Stated;
use crate::problem::{Space, State};

impl Exercise {
    /// Whether the answer ends on `right`. A stated result that is neither that nor the student's own is a finding.
    pub(super) fn judge_result(&self, stated: &Stated, right: Option<&Path>, judged: &mut Judged) -> bool {
        let has_path = |path: Option<&Path>| {
            stated.path.as_ref().is_none_or(|states| states[..] == *path.map_or(&[][..], |path| &path.states))
        };
        let has_cost = |path: Option<&Path>| {
            stated.cost.is_none_or(|cost| path.is_some_and(|path| self.marking.lexicon.agrees(path.cost, cost)))
        };
        let own = judged.outcomes.first().map_or(right, Option::as_ref);
        let candidates = || judged.outcomes.iter().map(Option::as_ref).chain([right]);
        // After a table that stops short, the result is lost already.
        let follows_table = !judged.outcomes.is_empty();
        // A student who missed an update rightly keeps the old parent.
        let is_own_way = || {
            own.zip(stated.path.as_ref()).is_some_and(|(own, states)| Some(own) != right && self.is_way_to(own, states))
        };
        let finding = if follows_table && !candidates().any(has_path) && !is_own_way() {
            let found: Vec<_> = stated.path.iter().flatten().map(|&state| self.marking.problem.name(state)).collect();
            Some(Finding::new(
                None,
                Place::Path,
                own.map_or(Expected::Nothing, |path| Expected::Path(path.states.clone())),
                &found.join(", "),
                Reason::Result,
            ))
        } else if follows_table && !candidates().any(has_cost) {
            let found = stated.cost.unwrap_or_default().to_string();
            Some(Finding::new(
                None,
                Place::Cost,
                own.map_or(Expected::Nothing, |path| Expected::Number(path.cost)),
                &found,
                Reason::Result,
            ))
        } else {
            None
        };
        let is_stated = stated.path.is_some() && stated.cost.is_some();
        let is_right = has_path(right)
            && has_cost(right)
            && follows_table
            && (is_stated || judged.outcomes.iter().any(|outcome| outcome.as_ref() == right));
        judged.findings.extend(finding);
        judged.notes.extend((stated.is_left_open && follows_table).then_some(Note::LacksResult));
        is_right && !stated.is_left_open
    }

    /// Whether `states` are a path with the ends and the cost of `other`.
    fn is_way_to(&self, other: &Path, states: &[State]) -> bool {
        let step = |pair: &[State]| self.marking.problem.space.cost(pair[0], pair[1]).unwrap_or(Cost::INFINITE);
        (states.first(), states.last()) == (other.states.first(), other.states.last())
            && states.windows(2).map(step).fold(Cost::ZERO, |sum, step| sum + step) == other.cost
    }

    /// Whether the stated number of expanded nodes, if any, is the right one or that of the student's own rows.
    pub(super) fn judge_count(&self, method: Method, answer: &Answer, judged: &mut Judged) -> bool {
        let (Some(stated), [table], false) = (answer.stated.expanded, &answer.tables[..], method.algorithm.deepens())
        else {
            return true;
        };
        let rows = table.rows.len() as u32;
        let own = [rows, rows.saturating_sub(u32::from(!method.rules.count_goal))].map(Cost::whole);
        let right = Cost::whole(self.run.counts.expanded as u32);
        let is_right = stated == right || own.contains(&stated);
        if !is_right && judged.findings.is_empty() {
            judged.findings.push(Finding::new(
                None,
                Place::Count,
                Expected::Number(right),
                &stated.to_string(),
                Reason::Count,
            ));
        }
        is_right
    }
}
