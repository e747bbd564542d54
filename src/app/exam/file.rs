//! From a file of `kind = "exam"` to an exam.

use std::path::Path;
use std::sync::Arc;

use super::{Exam, ExamQuestion, FixedProblem, QuestionKind, errors};
use crate::app::options::groups::{ESTIMATES, ROUTE};
use crate::app::options::{Opt, Options, groups};
use crate::app::session::Session;
use crate::app::source::{self, OpenedProblem, read_options, read_rules};
use crate::base::diagnostic::{Diagnostic, Result, Source, Span};
use crate::base::keyword::{Keyword, canonical};
use crate::base::lang::Lang;
use crate::base::message::Message;
use crate::base::name;
use crate::base::path::beside;
use crate::base::toml::{self, TomlDocument, TomlTable, TomlValue};
use crate::judge::questions::label_words;
use crate::judge::{ByHand, Prices};
use crate::problem::bundled;

const TOP_KEYS: [&str; 12] = [
    "kind",
    "title",
    "lang",
    "style",
    "rules",
    "instructions",
    "round",
    "out-of",
    "variants",
    "seed",
    "prices",
    "questions",
];
const QUESTION_KEYS: [&str; 8] = [
    "algorithm",
    "points",
    "id",
    "text",
    "problem",
    "by-hand",
    "lines",
    "answer",
];
const BY_HAND_KEYS: [&str; 6] = ["by-hand", "lines", "answer", "points", "id", "text"];
const DEFAULT_LINES: u32 = 5;
const MOST_LINES: u32 = 60;
const MOST_QUESTIONS: usize = 50;
const LONGEST_TEXT: usize = 5000;
const LONGEST_ID: usize = 20;
const DEFAULT_STEP: f64 = 0.25;

impl Exam {
    /// `path` is that of a file, or the name of a bundled exam.
    pub fn open(session: &Session, path: &Path) -> Result<Self> {
        let source = Arc::new(source::find(session.host, path)?);
        session.set_language_once(toml::language(&source.text));
        let exam =
            Self::read(session, &source.text, path).map_err(|error| error.within(&source))?;
        Ok(Self {
            source: Some(source),
            ..exam
        })
    }

    pub(super) fn read(session: &Session, text: &str, path: &Path) -> Result<Self> {
        let document = TomlDocument::parse(text)?;
        let top = document.top(|key| TOP_KEYS.contains(&key));
        let kind = top.require("kind", "\"exam\"")?;
        if canonical(kind.text()?) != "exam" {
            return Err(errors::not_an_exam().at(kind));
        }
        top.allow(&TOP_KEYS)?;
        session.set_language_once(top.read("lang", TomlValue::keyword::<Lang>)?);
        let mut exam = Self {
            title: top
                .read("title", TomlValue::label)?
                .filter(|title| !title.is_empty()),
            instructions: top.read("instructions", paragraphs)?.unwrap_or_default(),

            style: top.read("style", TomlValue::keyword)?,
            rules: top.read("rules", read_rules)?.unwrap_or_default(),
            prices: top.read("prices", prices)?.unwrap_or_default(),
            step: top.read("round", amount)?.unwrap_or(DEFAULT_STEP),
            out_of: top.read("out-of", amount)?,
            ..Self::default()
        };
        if let Some(value) = top.get("variants") {
            let table = value.table("variants = { nodes = 7 }")?;
            exam.variants = read_options(
                &table,
                &[Opt::Nodes, Opt::Require, Opt::Count],
                &["queens", "shared", "mixed-verdicts"],
            )?;
            exam.queens = table.read("queens", |value| value.integer(4..=12))?;
            exam.is_shared = table.read("shared", TomlValue::boolean)?.unwrap_or(false);
            exam.mixes_verdicts = table.read("mixed-verdicts", TomlValue::boolean)?;
        }
        exam.variants.read_all(&[Opt::ExamSeed], &top)?;
        let list = top
            .get("questions")
            .ok_or_else(|| errors::no_questions().at(kind))?;
        let values = list.list("[[questions]]")?;
        if values.is_empty() {
            return Err(errors::no_questions().at(list));
        } else if let Some(&extra) = values.get(MOST_QUESTIONS) {
            return Err(errors::too_many_questions(MOST_QUESTIONS).at(extra));
        }
        for value in values {
            let table = value.table("[[questions]]")?;
            let mut question = exam.question(session, &table, text, path)?;
            question.setting = exam.setting_of(&question);
            exam.questions.push(question);
        }
        if exam.step > exam.scheme(None).out_of {
            return Err(errors::coarse_step().at(top.place_of("round")));
        }
        Ok(exam)
    }

    fn question(
        &self,
        session: &Session,
        table: &TomlTable,
        text: &str,
        path: &Path,
    ) -> Result<ExamQuestion> {
        let options: Options = read_options(
            table,
            &[groups::of_a_question(), vec![Opt::Entries, Opt::Style]].concat(),
            &QUESTION_KEYS,
        )?;
        let by_hand = by_hand(table)?;
        let kind = if by_hand.is_some() {
            QuestionKind::ByHand
        } else {
            let algorithm = table.require("algorithm", "\"ucs\"")?;
            QuestionKind::named(algorithm.text()?).map_err(|error| error.at(algorithm))?
        };
        let points = amount(table.require("points", "5")?)?;
        let id = table
            .read("id", id)?
            .unwrap_or_else(|| (self.questions.len() + 1).to_string());
        let keys = typed_keys(table, text);
        self.refuse_same_id(&id, &keys)?;
        let problem = table.read("problem", |value| self.fixed(session, value, path))?;
        let names_a_state = [ROUTE, ESTIMATES]
            .concat()
            .into_iter()
            .find(|&option| options.has(option));
        if let (None, Some(option)) = (&problem, names_a_state) {
            return Err(
                errors::needs_fixed_problem(option.name()).at(table.place_of(option.name()))
            );
        }
        let text = table.read("text", paragraphs)?.unwrap_or_default();
        Ok(ExamQuestion {
            id,
            kind,
            points,
            text,
            problem,
            by_hand,
            options,
            setting: 0,
            keys,
        })
    }

    fn refuse_same_id(&self, id: &str, keys: &[(String, String, Span)]) -> Result<()> {
        let is_same =
            |other: &&ExamQuestion| label_words(&other.id).concat() == label_words(id).concat();
        let Some(other) = self.questions.iter().find(is_same) else {
            return Ok(());
        };
        let [here, there] = [keys, &other.keys].map(|keys| {
            let id_key = keys.iter().find(|(key, ..)| key == "id");
            id_key.or(keys.first()).map(|(.., span)| span.clone())
        });
        Err(errors::same_id(id).at(here).at(there))
    }

    /// Questions whose tables are read with the same problem and heuristic share a setting,
    /// numbered after the first of them. Two questions of one kind never do, since only the content
    /// of their tables tells them apart.
    fn setting_of(&self, question: &ExamQuestion) -> usize {
        let has_room = |setting| {
            self.questions
                .iter()
                .all(|one| one.setting != setting || one.kind != question.kind)
        };
        let mut alike = self
            .questions
            .iter()
            .filter(|other| other.setting_in_words() == question.setting_in_words());
        alike
            .find(|other| has_room(other.setting))
            .map_or(self.questions.len(), |other| other.setting)
    }

    /// A file beside the exam wins over a bundled name.
    fn fixed(&self, session: &Session, value: TomlValue, exam: &Path) -> Result<Arc<FixedProblem>> {
        let name = value.text()?;
        let mut earlier = self.questions.iter().flat_map(|question| &question.problem);
        if let Some(fixed) = earlier.find(|fixed| fixed.name == name) {
            return Ok(Arc::clone(fixed));
        }
        let path = beside(exam, name);
        let is_beside = session.host.file(exam).is_ok() && session.host.file(&path).is_ok();
        let bundled = if is_beside { None } else { bundled::find(name) };
        let source = Arc::new(match bundled {
            Some(text) => Source {
                name: name.to_owned(),
                text: text.to_owned(),
            },
            None => source::find(session.host, &path).map_err(|error| error.at(value))?,
        });
        if source.is_exam() {
            return Err(crate::app::errors::exam_as_problem(Message::typed(name)).at(value));
        }
        let mut loaded =
            OpenedProblem::read(session.host, &source.text, &path, &Default::default())
                .map_err(|error| error.within(&source))?;
        if let Some(doubt) = loaded.file.doubt.clone() {
            session.host.warn(&session.complete(doubt.within(&source)));
        }
        session.track_formulas(&loaded, &source);
        self.impose_rules(&mut loaded);
        Ok(Arc::new(FixedProblem {
            name: name.to_owned(),
            source,
            is_bundled: bundled.is_some(),
            loaded,
        }))
    }
}

impl ExamQuestion {
    /// What decides how its table is read.
    fn setting_in_words(&self) -> Vec<(String, String)> {
        let counts =
            |key: &str| ["problem", "from", "to", "heuristic", "h", "weight"].contains(&key);
        let keys = self.keys.iter().filter(|(key, ..)| counts(key));
        let mut setting: Vec<_> = keys
            .map(|(key, typed, _)| (key.clone(), typed.clone()))
            .collect();
        if self.kind == QuestionKind::HillClimbing {
            setting.push(Default::default());
        }
        setting
    }
}

/// Each key of a question, with its value as typed in `text` and its span. `algorithm` comes first.
fn typed_keys(table: &TomlTable, text: &str) -> Vec<(String, String, Span)> {
    let mut keys = Vec::new();
    for value in table.fields.iter().map(|field| field.value) {
        let typed = value.as_digits().unwrap_or(&text[value.place()]);
        keys.push((canonical(value.key), typed.to_owned(), value.place()));
    }
    keys.sort_by_key(|(key, ..)| (key != "algorithm", key.clone()));
    keys
}

/// None for a question that the tool marks.
fn by_hand(table: &TomlTable) -> Result<Option<ByHand>> {
    if table.read("by-hand", TomlValue::boolean)? != Some(true) {
        let mut own_keys = ["lines", "answer"].into_iter();
        return match own_keys.find(|key| table.get(key).is_some()) {
            Some(key) => Err(errors::only_by_hand(key).at(table.place_of(key))),
            None => Ok(None),
        };
    }
    for field in &table.fields {
        let key = canonical(field.value.key);
        if !BY_HAND_KEYS.contains(&key.as_str()) {
            return Err(errors::not_by_hand(key).at(field.place.clone()));
        }
    }
    table.require("text", "\"Why?\"")?;
    let lines = table.read("lines", |value| value.integer(0..=MOST_LINES))?;
    Ok(Some(ByHand {
        lines: lines.unwrap_or(DEFAULT_LINES) as usize,
        answer: table.read("answer", paragraphs)?.unwrap_or_default(),
    }))
}

/// Points, or a step between two marks.
fn amount(value: TomlValue) -> Result<f64> {
    let digits = value
        .as_digits()
        .ok_or_else(|| value.expected(toml::errors::a_number(), "2.5"))?;
    let is_in_hundredths = |number: &f64| ((number * 100.0).round() - number * 100.0).abs() < 1e-6;
    let number = digits
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number| (0.01..=1000.0).contains(number));
    number
        .filter(is_in_hundredths)
        .ok_or_else(|| errors::bad_amount(value.key, Message::typed(digits)).at(value))
}

fn id(value: TomlValue) -> Result<String> {
    let id = name::printable(&name::tidy(
        value.as_digits().map_or_else(|| value.text(), Ok)?,
    ));
    if id.chars().count() > LONGEST_ID || !(1..=4).contains(&label_words(&id).len()) {
        return Err(errors::bad_id(LONGEST_ID).at(value));
    }
    Ok(id)
}

fn paragraphs(value: TomlValue) -> Result<Vec<String>> {
    let text = value.text()?;
    if text.chars().count() > LONGEST_TEXT {
        return Err(errors::long_text(Message::count(LONGEST_TEXT)).at(value));
    }
    Ok(text
        .lines()
        .map(|line| name::printable(&name::tidy(line)))
        .filter(|line| !line.is_empty())
        .collect())
}

fn prices(value: TomlValue) -> Result<Prices> {
    let table = value.table("prices = { no-update = 40 }")?;
    let mut prices = Prices::default();
    let causes: Vec<_> = prices.0.keys().map(|mistake| mistake.word()).collect();
    for field in &table.fields {
        if !causes.contains(&canonical(field.value.key).as_str()) {
            let error = Diagnostic::unknown(errors::unknown_cause(), field.value.key, causes);
            return Err(error.at(field.place.clone()));
        }
    }
    table.allow(&causes)?;
    for (mistake, percent) in &mut prices.0 {
        *percent = table
            .read(mistake.word(), |value| value.integer(0..=100))?
            .unwrap_or(*percent);
    }
    Ok(prices)
}
