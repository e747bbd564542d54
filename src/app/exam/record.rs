//! The `exam.toml` of an exam's folder. With the files beside it, it is all that marking needs.

use std::path::Path;

use toml::{Table, Value};

use super::folder::RECORD;
use super::{Exam, QuestionKind, errors};
use crate::app::options::{Opt, Options};
use crate::app::session::Session;
use crate::app::source;
use crate::base::diagnostic::Result;
use crate::base::keyword::{Keyword, canonical};
use crate::base::path;
use crate::engine::rules::Rule;
use crate::problem::file::MAX_BYTES;

const WARNING: &str = "# Keep this file from students: the seed gives every map and every key.\n";

impl Exam {
    /// The exam that `generate ALGORITHMS` stands for, read as if from its file.
    pub fn short(session: &Session, kinds: &[QuestionKind]) -> Result<Self> {
        let options = &session.options;
        let searches: Vec<_> = kinds.iter().filter_map(|kind| kind.algorithm()).collect();
        options.check_tuning(&searches)?;
        let ruled: Vec<_> = kinds.iter().flat_map(|kind| kind.searches()).collect();
        options.check_rules(&ruled)?;
        let mut text = "kind = \"exam\"\nround = 0.01\nout-of = 20\n[rules]\n".to_owned();
        if let Some(preset) = options.preset {
            text += &format!("preset = \"{preset}\"\n");
        }
        let layer = options.layer();
        let value = |rule: &Rule| {
            if layer.is_graph_search && matches!(rule, Rule::Duplicates(_)) {
                "graph".to_owned()
            } else {
                rule.value()
            }
        };
        for rule in &layer.rules {
            text += &format!("{} = \"{}\"\n", rule.key(), value(rule));
        }
        for kind in kinds {
            text += &format!(
                "[[questions]]\nalgorithm = \"{}\"\npoints = 20\n",
                kind.word()
            );
            let Some(algorithm) = kind.algorithm() else {
                continue;
            };
            options.sized(crate::engine::Method::lecture(algorithm))?;
            let tuning = [
                (Opt::Depth, options.depth.map(|depth| depth.to_string())),
                (Opt::Width, options.width.map(|width| width.to_string())),
                (Opt::Weight, options.weight.map(|weight| weight.to_string())),
            ];
            for (option, value) in tuning {
                let value = value.filter(|_| option.bears_on(algorithm));
                text.extend(value.map(|value| format!("{} = {value}\n", option.name())));
            }
        }
        let exam = Self::read(session, &text, Path::new(RECORD))?;
        let source = crate::base::diagnostic::Source {
            name: RECORD.to_owned(),
            text,
        };
        Ok(Self {
            source: Some(source.into()),
            ..exam
        })
    }

    /// The record, then a copy of each problem file that it names.
    /// `variants` is what was in the end asked of the maps.
    pub fn record(&self, session: &Session, variants: &Options) -> Result<Vec<(String, Vec<u8>)>> {
        let text = self.source.as_ref().map_or("", |source| &source.text);
        let mut top = with_canonical_keys(text.parse().unwrap_or_default());
        top.insert("lang".to_owned(), session.lang().word().into());
        // A TOML integer has only 64 bits.
        if let Some(seed) = variants.exam_seed {
            top.insert("seed".to_owned(), seed.to_string().into());
        }
        let mut table = Table::new();
        let numbers = [
            ("count", variants.count),
            ("nodes", variants.nodes),
            ("queens", self.queens),
        ];
        for (key, number) in numbers {
            table.extend(number.map(|number| (key.to_owned(), number.into())));
        }
        let switches = [
            ("shared", self.is_shared),
            ("mixed-verdicts", self.mixes_verdicts == Some(true)),
        ];
        for (key, _) in switches.into_iter().filter(|&(_, is_on)| is_on) {
            table.insert(key.to_owned(), true.into());
        }
        if !variants.require.is_empty() {
            let words = Vec::from_iter(variants.require.iter().map(|own| own.word()));
            table.insert("require".to_owned(), words.into());
        }
        top.insert("variants".to_owned(), table.into());

        let mut files = Vec::new();
        for (table, question) in questions(&mut top).zip(&self.questions) {
            let Some(fixed) = question.problem.as_ref().filter(|fixed| !fixed.is_bundled) else {
                continue;
            };
            let mut problems = self.questions.iter().map(|other| other.problem.as_ref());
            let first = problems.position(|other| other.is_some_and(|own| own.name == fixed.name));
            let folder = format!("fixed/{}", first.unwrap_or(0) + 1);
            let path = format!("{folder}/{}", copy_name(fixed));
            if !files.iter().any(|(earlier, _)| *earlier == path) {
                files.extend(copies(session, fixed, &folder)?);
            }
            table.insert("problem".to_owned(), path.into());
        }
        files.push((RECORD.to_owned(), format!("{WARNING}{top}").into_bytes()));
        Ok(files)
    }
}

/// A graph in another notation keeps the extension that says which.
fn copy_name(fixed: &super::FixedProblem) -> String {
    let extension = Path::new(&fixed.name)
        .extension()
        .filter(|_| fixed.loaded.is_imported);
    format!(
        "problem.{}",
        extension.map_or("toml".into(), |extension| extension.to_string_lossy())
    )
}

/// An exam's file, with its own keys and those of its questions in their usual spelling.
pub fn with_canonical_keys(top: Table) -> Table {
    let respelt = |table: Table| {
        Table::from_iter(
            table
                .into_iter()
                .map(|(key, value)| (canonical(&key), value)),
        )
    };
    let mut top = respelt(top);
    for table in questions(&mut top) {
        *table = respelt(std::mem::take(table));
    }
    top
}

fn questions(top: &mut Table) -> impl Iterator<Item = &mut Table> {
    let list = top.get_mut("questions").and_then(Value::as_array_mut);
    list.into_iter().flatten().filter_map(Value::as_table_mut)
}

/// A problem, and the map of a grid that is in a file of its own.
fn copies(
    session: &Session,
    fixed: &super::FixedProblem,
    folder: &str,
) -> Result<Vec<(String, Vec<u8>)>> {
    let (mut text, mut files) = (fixed.source.text.clone(), Vec::new());
    if let [problem, map] = &fixed.loaded.paths[..] {
        let bytes = source::read(session.host, map, MAX_BYTES)?;
        let mut table: Table = text
            .parse()
            .map_err(|_| errors::lost_variant(problem.as_path()))?;
        for (_, value) in &mut table {
            let path = value.as_str().map(|name| path::beside(problem, name));
            if path.as_ref() == Some(map) {
                *value = "grid.map".into();
            }
        }
        text = table.to_string();
        files.push((format!("{folder}/grid.map"), bytes));
    }
    files.push((format!("{folder}/{}", copy_name(fixed)), text.into_bytes()));
    Ok(files)
}
