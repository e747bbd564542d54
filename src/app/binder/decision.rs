//! What the teacher has decided, and whom and which work it is about.

use serde::{Deserialize, Serialize};

use super::settlement::Settlement;
use super::{Binder, DECISIONS, GIVEN, damaged};
use crate::base::diagnostic::Result;
use crate::base::name;
use crate::class::Student;
use crate::class::pile::digest;

/// What identifies a student, even after a new download or a new class list.
#[derive(Clone, Serialize, Deserialize)]
pub struct Who {
    pub name: String,
    id: Option<String>,
    account: Option<String>,
    code: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredDecision {
    pub student: Who,
    /// The name of their file or folder, with no path.
    pub paper: String,
    /// Its id. None for the whole paper.
    pub question: Option<String>,
    /// Digests of the student's files and of what they were asked.
    /// The decision counts while both stay the same.
    pub work: String,
    pub asked: String,
    /// From 0 to 1.
    pub score: f64,
    pub comment: String,
    pub way: Settlement,
}

/// A file that the teacher has given to a student.
#[derive(Serialize, Deserialize)]
pub struct Attribution {
    /// Its digest.
    pub file: String,
    pub student: Who,
}

impl Who {
    pub fn of(student: &Student) -> Self {
        let owner = &student.owner;
        Self {
            name: owner.name.clone(),
            id: owner.roster_id().map(str::to_owned),
            account: owner.platform_id().map(str::to_owned),
            code: student.code.clone(),
        }
    }

    /// They are compared by a number that both have, or else by name.
    fn is(&self, other: &Self) -> bool {
        let words = |name: &str| {
            let mut words = Vec::from_iter(name::fold(name).split_whitespace().map(str::to_owned));
            words.sort_unstable();
            words
        };
        let ids = self.id.as_ref().zip(other.id.as_ref());
        match ids.or(self.account.as_ref().zip(other.account.as_ref())) {
            Some((own, others)) => own == others,
            None => words(&self.name) == words(&other.name),
        }
    }

    /// None unless just one of `students` is meant. Namesakes are told apart by their codes.
    pub fn among(&self, students: &[Student]) -> Option<usize> {
        let is_meant = |&index: &usize| self.is(&Self::of(&students[index]));
        let mut found = Vec::from_iter((0..students.len()).filter(is_meant));
        if found.len() > 1 {
            found.retain(|&index| students[index].code == self.code);
        }
        (found.len() == 1).then(|| found[0])
    }
}

fn json(value: &impl Serialize) -> Vec<u8> {
    // These types hold nothing that JSON cannot.
    serde_json::to_vec_pretty(value).unwrap_or_default()
}

impl StoredDecision {
    /// Its path in a binder, which is the same for all decisions on one answer, and its bytes.
    pub fn file(&self) -> (String, Vec<u8>) {
        let name = digest(json(&(&self.student, &self.question)));
        (format!("{DECISIONS}/{name}.json"), json(self))
    }
}

impl Attribution {
    pub fn path(digest: &str) -> String {
        format!("{GIVEN}/{digest}.json")
    }

    pub fn file(&self) -> (String, Vec<u8>) {
        (Self::path(&self.file), json(self))
    }
}

impl Binder {
    /// Each with its path.
    pub(in crate::app) fn decisions(&self) -> Result<Vec<(String, StoredDecision)>> {
        let decisions = self.records::<StoredDecision>(DECISIONS)?;
        let is_unsound = |own: &&(String, StoredDecision)| !(0.0..=1.0).contains(&own.1.score);
        match decisions.iter().find(is_unsound) {
            Some((path, _)) => Err(damaged(path.as_str())),
            None => Ok(decisions),
        }
    }

    pub(in crate::app) fn undecided(&self) -> Self {
        let mut rest = self.clone();
        for path in self.paths(DECISIONS) {
            rest.0.remove(path);
        }
        rest
    }

    pub(super) fn attributions(&self) -> Result<Vec<(String, Attribution)>> {
        self.records(GIVEN)
    }
}
