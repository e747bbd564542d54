//! A program's test in words: what it passes, and the smallest map on which it fails.

use super::Notation;
use super::feedback::{Feedback, Subject};
use crate::base::lang::{Lang, Style};
use crate::document::{Document, Table, Text, TextRole};
use crate::engine::Path;
use crate::judge::program::python::Call;
use crate::judge::program::reply::Reply;
use crate::judge::program::{Case, Failure, Fault, Promise, Tally, Tested, phrases, steps};

/// More would hide the failure itself.
const MOST_SKIPPED: usize = 5;

/// `call` is None for a program that is not in Python.
pub(super) fn add_to(
    document: &mut Document,
    tested: &Tested,
    call: Option<&Call>,
    gives_caveat: bool,
) {
    let lang = document.lang;
    let (passed, tried) = tested.problems();
    document.paragraph(lang.kinds_passed(
        tested.kinds_passed(),
        tested.tallies.len(),
        passed,
        tried,
    ));
    let caveat = tested.caveat.filter(|_| gives_caveat && call.is_some());
    let caveat = caveat.map(|caveat| caveat.message().word(lang).into());
    document.list(caveat.into_iter().chain(notes(lang, tested)));
    if let Some(failure) = &tested.failure {
        let row = |tally: &Tally| {
            let count = if tally.tried == 0 {
                lang.not_tried()
            } else {
                Text::from(tally.passed) + "/" + tally.tried
            };
            let role = if tally.is_passed() {
                TextRole::Plain
            } else {
                TextRole::Wrong
            };
            vec![lang.kind_of_map(tally.kind), count.marked(role)]
        };
        document.table(Table::new(
            [lang.kind_of_problem(), lang.problems_passed()],
            tested.tallies.iter().map(row),
        ));
        add_failure(document, failure, call);
    }
}

pub(super) fn notes(lang: Lang, tested: &Tested) -> impl Iterator<Item = Text> {
    let skipped = tested.skipped.iter().take(MOST_SKIPPED);
    let skipped =
        skipped.map(move |crash| lang.passed_over_on_loading(phrases::crash(crash).word(lang)));
    tested
        .keeps_state
        .then(|| lang.keeps_state())
        .into_iter()
        .chain(skipped)
}

fn add_failure(document: &mut Document, failure: &Failure, call: Option<&Call>) {
    let (lang, case) = (document.lang, &failure.case);
    let words = FailureWords { lang, failure };
    document.paragraph(lang.smallest_map().marked(TextRole::New));
    document.paragraph(if call.is_some() {
        lang.paste_at_the_end()
    } else {
        lang.feed_this_line()
    });
    let lines = call.map_or_else(|| case.map.json().to_string(), |call| call.script(case));
    document.lines(lines.lines().map(Text::from).collect());
    let feedback = Feedback {
        lang,
        subject: Subject::Search(words.notation().searched_by(case.standard.method)),
    };
    let (expected, found) = (words.expected(), words.found());
    // Where only the order is at fault, the results are the same.
    let differ = expected != found;
    let facts = [
        lang.labelled(lang.expected(), expected),
        lang.labelled(lang.came_back(), found),
    ];
    document.list(
        facts
            .into_iter()
            .filter(|_| differ)
            .chain(words.why())
            .chain(feedback.causes(&failure.causes)),
    );
    feedback.add_key(document);
}

#[derive(Clone, Copy)]
pub(super) struct FailureWords<'a> {
    pub lang: Lang,
    pub failure: &'a Failure,
}

impl<'a> FailureWords<'a> {
    fn case(self) -> &'a Case {
        &self.failure.case
    }

    fn notation(self) -> Notation<'a> {
        Notation::new(&self.case().problem, self.lang, Style::Exercise, None)
    }

    fn path<'n>(self, names: impl Iterator<Item = &'n str>) -> Text {
        const LONGEST: usize = 30;
        let mut names: Vec<_> = names
            .take(LONGEST + 1)
            .map(crate::base::name::excerpt)
            .collect();
        if let Some(beyond) = names.get_mut(LONGEST) {
            *beyond = "…".to_owned();
        }
        if names.is_empty() {
            self.lang.no_path_at_all()
        } else {
            names.join(", ").into()
        }
    }

    pub fn expected(self) -> Text {
        let (lang, case) = (self.lang, self.case());
        let path = case.reference.run.path();
        let states = path.into_iter().flat_map(|path| &path.states);
        let example = self.path(states.map(|&state| case.name(state)));
        match case.promise {
            _ if case.standard.is_strict => example,
            Promise::NoPath if self.failure.fault == Fault::TooManySteps => {
                lang.no_path_within(case.standard.method.size)
            }
            Promise::NoPath => lang.no_path_at_all(),
            Promise::PathOrNone => lang.real_path_or_none(),
            Promise::AnyPath => lang.any_path_like(example),
            Promise::AtMostSteps(most) => lang.short_path_like(most, example),
            Promise::LeastCost(cost) => lang.cheapest_path_like(lang.decimal(cost), example),
        }
    }

    pub fn found(self) -> Text {
        let lang = self.lang;
        match &self.failure.reply {
            Reply::Returned(returned) => {
                let path = self.path(returned.path.iter().map(String::as_str));
                returned.cost.map_or(path.clone(), |cost| {
                    lang.with_stated_cost(path, lang.decimal(cost))
                })
            }
            Reply::Other(value) => lang.not_a_path(value.as_str()),
            Reply::Crashed(crash) => phrases::crash(crash).word(lang).into(),
            Reply::Endless => lang.never_ends(),
            Reply::Stopped => lang.was_stopped(),
        }
    }

    /// What is wrong with what came back, where that does not show by itself.
    pub fn why(self) -> Option<Text> {
        let (lang, case) = (self.lang, self.case());
        let own = || -> Option<Path> { case.walk(&self.failure.reply.returned()?.path).ok()? };
        Some(match &self.failure.fault {
            Fault::NoReply | Fault::Missed => return None,
            Fault::Backwards => lang.path_is_backwards(),
            Fault::WrongEnds => lang
                .path_has_wrong_ends(case.map.name(case.map.start), case.map.name(case.map.goal)),
            Fault::NoSuchEdge(from, to) => lang.no_edge_between(from.as_str(), to.as_str()),
            Fault::TooManySteps => lang.path_has_depth(steps(&own()?)),
            Fault::TooDear | Fault::WrongCost => lang.path_costs(lang.decimal(own()?.cost)),
            Fault::OtherPath => lang.not_the_rules_path(),
            Fault::OtherOrder {
                round,
                turn,
                due,
                found,
            } => {
                let deepens = case.standard.method.algorithm.deepens();
                let turn = if deepens {
                    lang.in_round(*turn, round + 1)
                } else {
                    (*turn).into()
                };
                match (due.map(|state| case.name(state)), found.as_deref()) {
                    (Some(due), Some(found)) => lang.expands_another(turn, due, found),
                    (Some(due), None) => lang.expands_no_more(turn, due),
                    (None, found) => lang.expands_one_more(turn, found?),
                }
            }
        })
    }
}
