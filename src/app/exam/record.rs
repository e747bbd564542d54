//! The `exam.toml` of an exam's folder. With the files beside it, it is all that marking needs.

use std::path::Path;

use toml::{Table, Value};

use super::folder::RECORD;
use super::{Exam, QuestionKind, errors};
use crate::app::options::{Opt, Options};
use crate::app::session::Session;
use crate::app::source;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::keyword::{Keyword, canonical};
use crate::engine::rules::Rule;
use crate::problem::file::MAX_BYTES;

const WARNING: &str = "# Keep this file from students: the seed gives every map and every key.\n";

impl Exam {
    /// The exam that `generate ALGORITHMS` stands for, read as if from its file.
    pub fn short(session: &Session, kinds: &[QuestionKind]) -> Result<Self> {
        let options = &session.options;
        let searches: Vec<_> = kinds.iter().filter_map(|kind| kind.algorithm()).collect();
        options.check_tuning(&searches)?;
        options.check_rules(
            &kinds
                .iter()
                .flat_map(|kind| kind.searches())
                .collect::<Vec<_>>(),
        )?;
        let mut text = "kind = \"exam\"\nround = 0.01\nout-of = 20\n[rules]\n".to_owned();
        text.extend(
            options
                .preset
                .map(|preset| format!("preset = \"{preset}\"\n")),
        );
        let layer = options.layer();
        let value = |rule: &Rule| {
            if layer.is_graph_search && matches!(rule, Rule::Duplicates(_)) {
                "graph".to_owned()
            } else {
                rule.value()
            }
        };
        text.extend(
            layer
                .rules
                .iter()
                .map(|rule| format!("{} = \"{}\"\n", rule.key(), value(rule))),
        );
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
            for (option, value) in tuning
                .into_iter()
                .filter(|(option, _)| option.bears_on(algorithm))
            {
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

    /// The record, then a copy of each problem file that it names. `variants` is what was in the end asked of the maps.
    pub fn record(&self, session: &Session, variants: &Options) -> Result<Vec<(String, Vec<u8>)>> {
        let text = self.source.as_ref().map_or("", |source| &source.text);
        let mut top = with_canonical_keys(text.parse().unwrap_or_default());
        top.insert("lang".to_owned(), session.lang().word().into());
        // A TOML integer has only 64 bits.
        top.extend(
            variants
                .exam_seed
                .map(|seed| ("seed".to_owned(), seed.to_string().into())),
        );
        let mut table = Table::new();
        let numbers = [
            ("count", variants.count),
            ("nodes", variants.nodes),
            ("queens", self.queens),
        ];
        table.extend(
            numbers
                .into_iter()
                .filter_map(|(key, number)| Some((key.to_owned(), number?.into()))),
        );
        let switches = [
            ("shared", self.is_shared),
            ("mixed-verdicts", self.mixes_verdicts == Some(true)),
        ];
        for (key, _) in switches.into_iter().filter(|&(_, is_on)| is_on) {
            table.insert(key.to_owned(), true.into());
        }
        if !variants.require.is_empty() {
            let words: Vec<_> = variants
                .require
                .iter()
                .map(|requirement| requirement.word())
                .collect();
            table.insert("require".to_owned(), words.into());
        }
        top.insert("variants".to_owned(), table.into());

        let mut files = Vec::new();
        let tables = top
            .get_mut("questions")
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten();
        for (table, question) in tables.filter_map(Value::as_table_mut).zip(&self.questions) {
            *table = with_canonical_keys(std::mem::take(table));
            let Some(fixed) = question.problem.as_ref().filter(|fixed| !fixed.is_bundled) else {
                continue;
            };
            let is_same = |other: &super::Question| {
                other
                    .problem
                    .as_ref()
                    .is_some_and(|other| other.name == fixed.name)
            };
            let folder = format!(
                "fixed/{}",
                self.questions.iter().position(is_same).unwrap_or(0) + 1
            );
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
fn copy_name(fixed: &super::Fixed) -> String {
    let extension = Path::new(&fixed.name)
        .extension()
        .filter(|_| fixed.loaded.is_imported);
    format!(
        "problem.{}",
        extension.map_or("toml".into(), |extension| extension.to_string_lossy())
    )
}

fn with_canonical_keys(table: Table) -> Table {
    table
        .into_iter()
        .map(|(key, value)| (canonical(&key), value))
        .collect()
}

/// A problem, and the map of a grid that is in a file of its own.
fn copies(session: &Session, fixed: &super::Fixed, folder: &str) -> Result<Vec<(String, Vec<u8>)>> {
    let (mut text, mut files) = (fixed.source.text.clone(), Vec::new());
    if let [problem, map] = &fixed.loaded.paths[..] {
        let bytes = source::read(session.host, map, MAX_BYTES)
            .map_err(|cause| Diagnostic::new(cause, None))?;
        let mut table: Table = text
            .parse()
            .map_err(|_| errors::lost_variant(problem.as_path()))?;
        let beside = |name: &str| {
            problem
                .parent()
                .unwrap_or(Path::new(""))
                .join(name.replace('\\', "/"))
        };
        for (_, value) in table
            .iter_mut()
            .filter(|(_, value)| value.as_str().is_some_and(|name| beside(name) == *map))
        {
            *value = "grid.map".into();
        }
        text = table.to_string();
        files.push((format!("{folder}/grid.map"), bytes));
    }
    files.push((format!("{folder}/{}", copy_name(fixed)), text.into_bytes()));
    Ok(files)
}
