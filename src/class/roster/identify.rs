//! The one rule by which a paper, or a row of one list, finds its student in a list.
//!
//! A match needs an id of the same numbering, a code or the whole name,
//! and nothing that contradicts it.
//! Anything less is uncertain.

use super::name::{Likeness, Name};
use super::{Roster, RosterEntry};
use crate::class::person::person_in;
use crate::class::{OfficeId, Owner};

/// A shorter number in the name of a file is as likely that of the exercise.
const SHORTEST_ID: usize = 4;

const YEARS: std::ops::Range<u32> = 2020..2100;

/// Where a paper stands in a list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Seat {
    /// There is no list, or nobody on it is like the paper's owner.
    #[default]
    None,
    Sure(usize),
    /// It may be the paper of one of these.
    Uncertain(Vec<usize>),
}

impl Seat {
    pub fn sure(&self) -> Option<usize> {
        match self {
            Self::Sure(index) => Some(*index),
            _ => None,
        }
    }

    pub fn entries(&self) -> &[usize] {
        match self {
            Self::None => &[],
            Self::Sure(index) => std::slice::from_ref(index),
            Self::Uncertain(indices) => indices,
        }
    }
}

/// What a paper has in common with one entry.
struct Resemblance {
    index: usize,
    name: Likeness,
    has_id: bool,
    has_code: bool,
    /// Its account is another, or it has the id and somebody else's name.
    is_contradicted: bool,
}

/// What a paper says of its owner.
struct Identity<'a> {
    owner: &'a Owner,
    name: Name,
    /// The name without the words for a question or a draft.
    person: Name,
    codes: &'a [&'a str],
}

impl<'a> Identity<'a> {
    fn new(owner: &'a Owner, name: &str, codes: &'a [&'a str]) -> Self {
        Self {
            owner,
            name: Name::of(name),
            person: Name::of(&person_in(name)),
            codes,
        }
    }

    fn has_id_of(&self, listed: &Owner) -> bool {
        let (owner, words) = (self.owner, self.name.words());
        let has_office_id = |id: &OfficeId| {
            let is_a_word =
                id.0.len() >= SHORTEST_ID && words.iter().any(|own| id.is_typed_as(own));
            // A platform's name for a student holds no number of the office's.
            let is_in_name = owner.account.is_none() && (id.is_typed_as(&owner.name) || is_a_word);
            is_in_name || owner.roster_id().is_some_and(|own| id.is_typed_as(own))
        };
        (owner.account.is_some() && owner.account == listed.account)
            || listed.office_id.as_ref().is_some_and(has_office_id)
    }

    fn evidence(&self, index: usize, entry: &RosterEntry) -> Resemblance {
        let name = entry
            .name
            .likeness(&self.name)
            .max(entry.name.likeness(&self.person));
        let has_id = self.has_id_of(&entry.owner);
        let accounts = self
            .owner
            .account
            .as_ref()
            .zip(entry.owner.account.as_ref());
        let has_other_name =
            name == Likeness::Other && !self.person.is_blank() && !entry.name.is_blank();
        // As in `exam 2027`.
        let may_be_a_year = name == Likeness::Other
            && self.owner.office_id.is_none()
            && self.owner.account.is_none()
            && self.name.words().len() > 1
            && entry
                .owner
                .roster_id()
                .is_some_and(|id| id.parse().is_ok_and(|year| YEARS.contains(&year)));
        Resemblance {
            index,
            name,
            has_id,
            has_code: entry
                .code
                .as_deref()
                .is_some_and(|code| self.codes.contains(&code)),
            is_contradicted: accounts.is_some_and(|(own, other)| own.contradicts(other))
                || (has_id && (has_other_name || may_be_a_year)),
        }
    }
}

impl Roster {
    /// The entry of a student who comes from another list.
    pub fn find(&self, owner: &Owner) -> Seat {
        self.decide(&Identity::new(owner, &owner.name, &[]))
    }

    /// `signature` is the name on the sheet, and `codes` those that the paper bears.
    pub(in crate::class) fn seat(
        &self,
        owner: &Owner,
        signature: Option<&str>,
        codes: &[&str],
    ) -> Seat {
        let paper = Identity::new(owner, &owner.name, codes);
        // A sheet tells who it was given to, and not who hands it in, so the name of the file comes
        // first.
        match self.decide(&paper) {
            Seat::None if paper.person.is_blank() => self.by_sheet(signature, codes),
            // The name of a file may be no person's at all.
            Seat::None if owner.account.is_none() && paper.person.words().len() < 2 => {
                match self.by_sheet(signature, codes) {
                    Seat::Sure(index) => Seat::Uncertain(vec![index]),
                    seat => seat,
                }
            }
            seat => seat,
        }
    }

    /// For a file that is named after nobody.
    fn by_sheet(&self, signature: Option<&str>, codes: &[&str]) -> Seat {
        let (nobody, signed) = (Owner::default(), signature.unwrap_or_default());
        let paper = Identity::new(&nobody, signed, codes);
        let seat = self.decide(&paper);
        if seat != Seat::None {
            return seat;
        }
        // A latecomer may have written their own name on the sheet of someone absent.
        let evidence = self.evidence(&paper);
        let may_sign = |evidence: &&Resemblance| {
            evidence.has_code
                && signature.is_none_or(|name| self.entries[evidence.index].could_sign(name))
        };
        sure_if_alone(evidence.iter().filter(may_sign).collect())
    }

    fn evidence(&self, paper: &Identity) -> Vec<Resemblance> {
        let entries = self.entries.iter().enumerate();
        entries
            .map(|(index, entry)| paper.evidence(index, entry))
            .collect()
    }

    fn decide(&self, paper: &Identity) -> Seat {
        let evidence = self.evidence(paper);
        let with = |has: &dyn Fn(&Resemblance) -> bool| {
            Vec::from_iter(evidence.iter().filter(|evidence| has(evidence)))
        };
        let likest = evidence
            .iter()
            .map(|evidence| evidence.name)
            .max()
            .filter(|&name| name >= Likeness::Part);
        let by_id = with(&|evidence| evidence.has_id);
        let mut by_name = with(&|evidence| Some(evidence.name) == likest);
        if likest == Some(Likeness::Whole) {
            // `Student 1 2` holds two whole names, and is the longer.
            let length =
                |evidence: &Resemblance| self.entries[evidence.index].name.words().concat().len();
            let longest = by_name.iter().map(|evidence| length(evidence)).max();
            by_name.retain(|evidence| Some(length(evidence)) == longest);
        }
        let by_code: Vec<_> = by_name
            .iter()
            .copied()
            .filter(|evidence| evidence.has_code)
            .collect();
        match (&by_id[..], likest) {
            ([only], _) if likest.is_none_or(|likest| only.name == likest) => sure_if_alone(by_id),
            ([_, ..], _) => uncertain(with(&|evidence| {
                evidence.has_id || Some(evidence.name) == likest
            })),
            _ if by_code.len() == 1 => sure_if_alone(by_code),
            (_, Some(Likeness::Whole)) => sure_if_alone(by_name),
            _ => uncertain(by_name),
        }
    }

    /// A seat is no longer sure if the sheet bears the name or the office's id of another student.
    pub(in crate::class) fn contest(
        &self,
        seat: Seat,
        signature: Option<&str>,
        id: Option<&str>,
    ) -> Seat {
        let Seat::Sure(own) = seat else { return seat };
        let signers = signature
            .filter(|name| self.is_signed_by_another(&seat, name))
            .map(|name| self.find(&Owner::named(name)))
            .unwrap_or_default();
        let has_id = |&index: &usize| {
            let ids = self.entries[index].owner.office_id.as_ref().zip(id);
            ids.is_some_and(|(listed, id)| listed.is_typed_as(id))
        };
        let mut claimants: Vec<_> = (0..self.entries.len())
            .filter(has_id)
            .chain(signers.entries().iter().copied())
            .chain([own])
            .collect();
        claimants.sort_unstable();
        claimants.dedup();
        if claimants.len() > 1 {
            Seat::Uncertain(claimants)
        } else {
            seat
        }
    }

    /// Whether the name on a sheet is another student's,
    /// or has nothing of the one who sits at `seat`.
    pub(in crate::class) fn is_signed_by_another(&self, seat: &Seat, signature: &str) -> bool {
        let Seat::Sure(index) = *seat else {
            return false;
        };
        match self.find(&Owner::named(signature)) {
            _ if self.entries[index].name.is_backwards(&Name::of(signature)) => false,
            // With a colon, it is the next label of a line that was left blank.
            Seat::None => !signature.contains(':') && !self.entries[index].could_sign(signature),
            signers => !signers.entries().contains(&index),
        }
    }
}

impl RosterEntry {
    /// Whether the two names have something in common. A blank one could be anyone's.
    fn could_sign(&self, signature: &str) -> bool {
        let name = Name::of(signature);
        self.name.likeness(&name) > Likeness::Other
            || self.name.is_backwards(&name)
            || name.is_blank()
            || self.name.is_blank()
    }
}

fn sure_if_alone(candidates: Vec<&Resemblance>) -> Seat {
    match candidates[..] {
        [only] if !only.is_contradicted => Seat::Sure(only.index),
        _ => uncertain(candidates),
    }
}

fn uncertain(candidates: Vec<&Resemblance>) -> Seat {
    if candidates.is_empty() {
        Seat::None
    } else {
        Seat::Uncertain(candidates.iter().map(|evidence| evidence.index).collect())
    }
}
