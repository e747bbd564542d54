//! The other convention that most of a class follows, and the option that accepts it.

use super::ClassReport;
use super::spread::FEWEST;
use crate::base::keyword::Keyword;
use crate::document::{Document, Text};
use crate::engine::rules::Rule;
use crate::judge::Convention;

/// On one question.
pub struct Majority {
    pub question: usize,
    convention: Convention,
    /// The answers that it makes right, of all that were given.
    pub answers: usize,
    pub out_of: usize,
}

impl Majority {
    /// As it is typed on the command line, and in a question of an exam file.
    pub fn spellings(&self) -> [String; 2] {
        let (key, value) = match self.convention {
            Convention::AnyTies => return ["--any-ties", "any-ties = true"].map(String::from),
            Convention::Preset(preset) => ("preset", preset.word().to_owned()),
            Convention::Rule(rule) => (rule.key(), rule.value()),
        };
        let is_bare = matches!(
            self.convention,
            Convention::Rule(Rule::CountGoal(_) | Rule::FirstDepth(_))
        );
        let quote = if is_bare { "" } else { "\"" };
        [
            format!("--{key} {value}"),
            format!("{key} = {quote}{value}{quote}"),
        ]
    }
}

impl ClassReport<'_> {
    pub fn majorities(&self) -> impl Iterator<Item = Majority> {
        (0..self.scheme.questions.len()).filter_map(|question| self.majority(question))
    }

    fn majority(&self, question: usize) -> Option<Majority> {
        let marks = self
            .present()
            .map(|student| &student.answers[question].mark);
        let marks: Vec<_> = marks.filter(|mark| mark.is_given()).collect();
        let mut counts: Vec<(Convention, usize)> = Vec::new();
        for &convention in marks.iter().flat_map(|mark| &mark.right_under) {
            match counts.iter_mut().find(|(known, _)| *known == convention) {
                Some((_, count)) => *count += 1,
                None => counts.push((convention, 1)),
            }
        }
        counts.retain(|&(_, count)| marks.len() >= FEWEST && 2 * count > marks.len());
        // Free ties accept whatever one rule for ties does, so the narrower option comes first.
        let (convention, answers) = counts.into_iter().min_by_key(|&(convention, count)| {
            let is_preset = matches!(convention, Convention::Preset(_));
            (
                convention == Convention::AnyTies,
                std::cmp::Reverse(count),
                is_preset,
            )
        })?;
        Some(Majority {
            question,
            convention,
            answers,
            out_of: marks.len(),
        })
    }

    /// What the class has done, what to do about it, and what to type.
    pub fn advice(&self, majority: &Majority) -> (Text, Text, String) {
        let (lang, subject) = (self.lang, &self.subjects()[majority.question]);
        let convention = match majority.convention {
            Convention::Rule(rule) => lang.rule(rule),
            Convention::Preset(preset) => lang.rules_of_preset(preset.word()),
            Convention::AnyTies => lang.own_choices(),
        };
        let found = lang.right_under(majority.answers, majority.out_of, convention);
        let [option, key] = majority.spellings();
        let (how, typed) = match self.scheme.questions.len() {
            _ if self.has_exam_file => (lang.accept_with_key(), key),
            1 => (lang.accept_with_option(), option),
            _ => (lang.accept_alone_with_option(), option),
        };
        (lang.labelled(subject, found), how, typed)
    }

    pub(super) fn add_conventions(&self, document: &mut Document) {
        for (index, majority) in self.majorities().enumerate() {
            if index == 0 {
                document.heading(self.lang.other_convention());
            }
            let (found, how, typed) = self.advice(&majority);
            document.paragraph(found + ". " + how);
            document.lines(vec![typed.into()]);
        }
    }
}
