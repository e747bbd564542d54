//! The class list: who is expected, and which variant each was given.

mod call;
mod file;

use std::collections::BTreeSet;

pub(super) use call::{call, flag_shared_codes};
pub(super) use file::id_in;

use super::Owner;
use crate::base::name;

#[derive(Clone, Debug)]
pub struct Entry {
    pub owner: Owner,
    /// That of the student's variant.
    pub code: Option<String>,
    /// In the roster's file.
    pub line: usize,
    words: Words,
}

#[derive(Clone, Debug, Default)]
pub struct Roster {
    pub entries: Vec<Entry>,
}

/// The words of a name, whatever their case, accents and order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Words(Vec<String>);

impl Words {
    fn of(name: &str) -> Self {
        let folded = name::fold(name).replace('\'', "");
        let words = folded
            .split(|sign: char| !sign.is_alphanumeric())
            .filter(|word| !word.is_empty());
        Self(words.map(str::to_owned).collect())
    }

    fn holds(&self, other: &Self) -> bool {
        let count = |words: &Self, word| words.0.iter().filter(|own| *own == word).count();
        !other.0.is_empty()
            && other
                .0
                .iter()
                .all(|word| count(self, word) >= count(other, word))
    }

    fn are(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.holds(other)
    }

    fn meet(&self, other: &Self) -> bool {
        self.0.iter().any(|word| other.0.contains(word))
    }

    /// Canvas runs the words together, the family name first, and `Ndeye Fatou` is also `Ndeyefatou`.
    fn run_together_as(&self, other: &Self) -> bool {
        let length = |words: &Self| words.0.iter().map(String::len).sum::<usize>();
        let turned = |first: usize| [&self.0[first..], &self.0[..first]].concat().concat();
        length(self) == length(other)
            && (0..self.0.len()).any(|first| turned(first) == other.0.concat())
    }
}

impl Entry {
    pub fn new(owner: Owner, code: Option<String>, line: usize) -> Self {
        Self {
            words: Words::of(&owner.name),
            owner,
            code,
            line,
        }
    }

    /// Whether the two names have something in common. An anonymous one could be anyone's.
    pub fn could_be(&self, owner: &Owner) -> bool {
        let words = Words::of(&owner.name);
        let is_anonymous = |words: &Words| {
            words
                .0
                .first()
                .is_none_or(|first| first.starts_with("participant") || first == "anon")
        };
        words.meet(&self.words)
            || self.words.run_together_as(&words)
            || is_anonymous(&words)
            || is_anonymous(&self.words)
    }
}

impl Roster {
    /// The entries that may be this student: by id, else by name. Namesakes give several.
    pub fn find(&self, owner: &Owner) -> Vec<usize> {
        let words = Words::of(&owner.name);
        let mut by_name = self.matching(|entry| entry.words.are(&words));
        if by_name.is_empty() {
            by_name = self.matching(|entry| entry.words.run_together_as(&words));
        }
        let by_id = self
            .entries
            .iter()
            .position(|entry| owner.id.is_some() && entry.owner.id == owner.id);
        match by_id {
            // An office and a platform number their students apart, so two numbers may meet by chance.
            Some(index) if by_name.is_empty() || by_name.contains(&index) => vec![index],
            _ if by_name.is_empty() && owner.id.is_none() => self.named_within(&words),
            _ => by_name,
        }
    }

    fn matching(&self, fits: impl Fn(&Entry) -> bool) -> Vec<usize> {
        (0..self.entries.len())
            .filter(|&index| fits(&self.entries[index]))
            .collect()
    }

    /// Those whose id or whole name is among the words of a file's name. The longest name wins.
    fn named_within(&self, words: &Words) -> Vec<usize> {
        // A short number is as likely that of the exercise.
        let is_named = |id: &String| {
            words.0 == [name::fold(id)] || (id.len() > 4 && words.0.contains(&name::fold(id)))
        };
        let by_id = self.matching(|entry| entry.owner.id.as_ref().is_some_and(is_named));
        if !by_id.is_empty() {
            return by_id;
        }
        let mut found = self.matching(|entry| entry.words.0.len() > 1 && words.holds(&entry.words));
        let longest = found
            .iter()
            .map(|&index| self.entries[index].words.0.len())
            .max();
        found.retain(|&index| Some(self.entries[index].words.0.len()) == longest);
        found
    }

    pub fn has_codes(&self) -> bool {
        self.entries.iter().any(|entry| entry.code.is_some())
    }

    /// A column of codes in an office's list may mean something else.
    pub fn with_codes_among<'a>(mut self, codes: impl IntoIterator<Item = &'a String>) -> Self {
        let codes: BTreeSet<_> = codes.into_iter().collect();
        for entry in &mut self.entries {
            entry.code.take_if(|code| !codes.contains(code));
        }
        self
    }

    /// Gives each student the code that they have in the roster of the exam, whose other students stay.
    pub fn with_codes_of(mut self, given: &Self) -> Self {
        let mut seen = BTreeSet::new();
        let mut entries = Vec::new();
        for mut entry in std::mem::take(&mut self.entries) {
            match given.find(&entry.owner)[..] {
                [] => entries.push(Entry {
                    code: None,
                    ..entry
                }),
                [only] if seen.insert(only) => {
                    entry.code.clone_from(&given.entries[only].code);
                    entries.push(entry);
                }
                // Namesakes keep the entries that have their codes.
                [_, _, ..] => {}
                [_] => entries.push(Entry {
                    code: None,
                    ..entry
                }),
            }
        }
        let others = given
            .entries
            .iter()
            .enumerate()
            .filter(|(index, _)| !seen.contains(index));
        entries.extend(others.map(|(_, entry)| entry.clone()));
        Self { entries }
    }
}
