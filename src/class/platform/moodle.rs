//! Moodle's `[Group-]Full Name_ID_assignsubmission_PLUGIN[_original]`, for a folder or a file.
//!
//! Since version 4.1, a group's work is in `Group name_GROUP_assignsubmission_…`,
//! whose number is no participant's.
//! See `mod/assign/classes/downloader.php` in its source, and `locallib.php` in older versions.

use std::collections::BTreeSet;

use super::{UploadName, is_number};
use crate::base::name;
use crate::class::{Account, FileNode, Owner};

const GROUP_WORDS: [&str; 6] = ["group", "groupe", "team", "equipe", "binome", "trinome"];

/// Whether a name says that it is a group's. Of any other group, only the worksheet can tell.
pub fn names_a_group(name: &str) -> bool {
    let name = name::fold(name);
    name.split(|sign: char| !sign.is_alphabetic())
        .any(|word| GROUP_WORDS.contains(&word))
}

pub fn named(file_name: &str) -> Option<UploadName> {
    let (prefix, rest) = file_name.split_once("_assignsubmission_")?;
    let prefix = prefix.trim_end_matches('_');
    let owner = match prefix.rsplit_once('_') {
        Some((name, id)) if is_number(id) => {
            Owner::with_account(&name::tidy(name), Account::Moodle(id.to_owned()))
        }
        // The default team has no number.
        _ => Owner::named(prefix),
    };
    let original = rest.split_once('_').map_or(rest, |(_, original)| original);
    Some(UploadName {
        owner,
        original: original.to_owned(),
    })
}

pub fn names(siblings: &[FileNode]) -> Vec<Option<UploadName>> {
    let mut names: Vec<_> = siblings.iter().map(|node| named(&node.name)).collect();
    let owners: BTreeSet<_> = names.iter().flatten().map(|named| &named.owner).collect();
    let is_by_groups = is_by_groups(&owners);
    for UploadName { owner, .. } in names.iter_mut().flatten() {
        let first = cuts(&owner.name).next().filter(|_| is_by_groups);
        let cut = cuts(&owner.name)
            .rfind(|(group, _)| is_group(group))
            .or(first);
        if let Some((_, person)) = cut {
            owner.name = person.trim().to_owned();
        }
    }
    names
}

/// The ways to read a name as a group's, a hyphen, and a person's.
fn cuts(name: &str) -> impl DoubleEndedIterator<Item = (&str, &str)> {
    const LONGEST_GROUP: usize = 255;
    let hyphens = name[..name.floor_char_boundary(LONGEST_GROUP)].match_indices('-');
    let cuts = hyphens.map(|(at, _)| (&name[..at], &name[at + 1..]));
    cuts.filter(|(_, person)| person.trim().contains(' ') || *person == "Participant")
}

/// In an assignment by groups, every name has a group in front, and groups have several members.
fn is_by_groups(owners: &BTreeSet<&Owner>) -> bool {
    let groups: Option<BTreeSet<_>> = owners
        .iter()
        .map(|owner| Some(cuts(&owner.name).next()?.0))
        .collect();
    owners.len() > 2 && groups.is_some_and(|groups| groups.len() < owners.len())
}

/// `Groupe A` and `TD-2` are groups; the `Jean` of `Jean-Pierre` is not.
fn is_group(text: &str) -> bool {
    let text = name::fold(text);
    let words: Vec<_> = text
        .split([' ', '-'])
        .filter(|word| !word.is_empty())
        .collect();
    let has_number = |word: &&str| word.contains(|sign: char| sign.is_ascii_digit());
    let is_label = |word: &&str| has_number(word) || word.len() == 1;
    let is_announced = words.len() > 1 && words.iter().any(|word| GROUP_WORDS.contains(word));
    let ends_in_label = words.last().is_some_and(is_label);
    (is_announced && !text.contains('-'))
        || (ends_in_label && (is_announced || words.iter().any(has_number)))
}
