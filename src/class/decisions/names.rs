//! Which student a teacher means: by number, or by name whatever the case,
//! accents and order of words.

use std::collections::{BTreeMap, BTreeSet};

use super::errors;
use crate::base::diagnostic::Diagnostic;
use crate::base::message::{Message, did_you_mean};
use crate::base::name::{self, excerpt};
use crate::class::table::without_decimals;
use crate::class::{Owner, Student};

/// No name has more words, and each of them is tried as the first.
const MOST_WORDS: usize = 12;

type StudentsByName = BTreeMap<String, BTreeSet<usize>>;

pub struct Directory {
    owners: Vec<Owner>,
    /// So many of the first owners can be given a mark.
    students: usize,
    /// By the name exactly as the report gives it, and by number.
    exact: StudentsByName,
    by_words: StudentsByName,
    /// By the name without its folder or its file.
    by_short_name: StudentsByName,
}

/// The words of a name, in alphabetical order. `Participant312` has two, and `007` is `7`.
fn words(name: &str) -> String {
    let mut spaced = String::new();
    for sign in name::fold(name).chars().filter(|&sign| sign != '\'') {
        let is_new_word =
            spaced.ends_with(|last: char| last.is_ascii_digit() != sign.is_ascii_digit());
        spaced.extend(if is_new_word { Some(' ') } else { None });
        spaced.push(if sign.is_alphanumeric() { sign } else { ' ' });
    }
    let mut words: Vec<_> = spaced
        .split_whitespace()
        .map(|word| word.trim_start_matches('0'))
        .collect();
    words.sort_unstable();
    words.join(" ")
}

/// Canvas runs the words of a name together, the family name first.
fn run_together(name: &str) -> Vec<String> {
    let name = name::fold(name).replace(|sign: char| !sign.is_alphanumeric() && sign != ' ', "");
    let parts: Vec<_> = name.split_whitespace().take(MOST_WORDS).collect();
    (0..parts.len())
        .map(|first| words(&[&parts[first..], &parts[..first]].concat().concat()))
        .collect()
}

impl Directory {
    pub fn new(students: &[Student], others: &[Owner]) -> Self {
        let placed = students
            .iter()
            .map(|student| (&student.owner, student.place.as_str()));
        let all = placed.chain(others.iter().map(|owner| (owner, "")));
        let (mut exact, mut by_words, mut by_short_name) = (
            StudentsByName::new(),
            StudentsByName::new(),
            StudentsByName::new(),
        );
        for (number, (owner, place)) in all.clone().enumerate() {
            let add = |index: &mut StudentsByName, key: String| {
                index.entry(key).or_default().insert(number)
            };

            let mut spellings = vec![owner.name.clone(), owner.label()];
            if let Some(id) = owner.roster_id() {
                spellings.extend([format!("{} ({id})", owner.name), id.to_owned()]);
            }
            if let Some(id) = owner.platform_id() {
                spellings.extend([format!("Participant {id}"), id.to_owned()]);
            }
            for spelling in spellings {
                add(&mut by_words, words(&spelling));
                add(&mut exact, spelling);
            }
            let name = owner
                .name
                .strip_suffix(&format!(" ({place})"))
                .unwrap_or(&owner.name);
            add(&mut by_short_name, words(name));
            add(
                &mut by_short_name,
                words(name.rsplit('/').next().unwrap_or(name)),
            );
            if name != owner.name {
                // The name alone must not pick the namesake who has a number.
                add(&mut exact, name.to_owned());
                add(&mut by_words, words(name));
            }
        }
        Self {
            owners: all.map(|(owner, _)| owner.clone()).collect(),
            students: students.len(),
            exact,
            by_words,
            by_short_name,
        }
    }

    /// The student that a row names, or the members of its group.
    /// `id` comes from a column of its own, and may be empty.
    pub fn find(&self, typed: &str, id: &str) -> Result<Vec<usize>, Diagnostic> {
        let (typed, id) = if typed.is_empty() {
            (id, "")
        } else {
            (typed, id)
        };
        if typed.is_empty() {
            return Err(errors::no_student());
        }
        let mut found = self.candidates(typed);
        if found.is_empty() {
            let is_member = |&index: &usize| {
                self.owners[index].group.as_deref().map(name::fold) == Some(name::fold(typed))
            };
            let members: Vec<_> = (0..self.students).filter(is_member).collect();
            return if members.is_empty() {
                Err(self.unknown(typed))
            } else {
                Ok(members)
            };
        }
        if !id.is_empty() {
            let with_id = self.candidates(id);
            let has_office_id = found
                .iter()
                .all(|&index| self.owners[index].office_id.is_some());
            if found.iter().any(|index| with_id.contains(index)) {
                found.retain(|index| with_id.contains(index));
            } else if has_office_id || !with_id.is_empty() {
                return Err(errors::other_id(excerpt(typed), excerpt(id)));
            }
        }
        match found[..] {
            [only] if only < self.students => return Ok(found),
            [only] => return Err(errors::unknown_student(self.owners[only].label())),
            _ => {}
        }
        let names = Message::list(found.iter().map(|&index| self.owners[index].label()));
        Err(errors::several_students(excerpt(typed), names))
    }

    fn candidates(&self, typed: &str) -> Vec<usize> {
        let key = words(without_decimals(typed));
        let found = self.by_words.get(&key).or(self.by_short_name.get(&key));
        let found: Vec<_> = match found {
            Some(found) => found.iter().copied().collect(),
            None => {
                let keys = run_together(typed);
                let found = keys.iter().filter_map(|key| self.by_words.get(key));
                Vec::from_iter(BTreeSet::from_iter(found.flatten().copied()))
            }
        };
        // `1-2` and `2-1` have the same words, and no number to tell them apart.
        let has_number = |&index: &usize| self.owners[index].shown_id().is_some();
        match self.exact.get(typed) {
            Some(exact) if !found.iter().any(has_number) => exact.iter().copied().collect(),
            _ => found,
        }
    }

    fn unknown(&self, typed: &str) -> Diagnostic {
        let names = self.owners.iter().map(|owner| owner.name.as_str());
        let unknown = errors::unknown_student(excerpt(typed));
        match name::closest(typed, names) {
            Some(name) => unknown.with_help(did_you_mean(name)),
            None => unknown,
        }
    }
}
