//! What a command accepts. A flag and a key of a file set an option in the same way.

mod declare;
pub mod groups;
mod table;
mod values;

use strum::VariantArray;

use std::ffi::OsStr;

pub use self::declare::Arity;
use self::groups::{CONFLICTS, TUNING};
pub use self::table::{Opt, Options};
use self::values::DuplicatesAsked;
use super::errors;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::keyword::Keyword;
use crate::base::message::Message;
use crate::base::toml::{TomlTable, TomlValue};
use crate::engine::algorithms::Reach;
use crate::engine::rules::{Algorithm, Duplicates, GoalTest, Layer, Rule, Ties};
use crate::engine::{Limits, Method};
use crate::judge::AskedColumn;
use crate::problem::file::Query;
use crate::problem::import::ImportOptions;
use crate::problem::{self, Problem};
use crate::report::layout::TableLayout;

impl Opt {
    pub fn flag(self) -> String {
        format!("--{}", self.name())
    }

    /// For a rule that bears only on some algorithms, its mildest value.
    pub fn rule(self) -> Option<Rule> {
        match self {
            Self::Ties => Some(Rule::Ties(Ties::Fifo)),
            Self::GoalTest => Some(Rule::GoalTest(GoalTest::Pop)),
            Self::CountGoal => Some(Rule::CountGoal(true)),
            Self::Duplicates => Some(Rule::Duplicates(Duplicates::Path)),
            Self::FirstDepth => Some(Rule::FirstDepth(0)),
            _ => None,
        }
    }

    pub fn bears_on(self, algorithm: Algorithm) -> bool {
        match self {
            Self::Depth => algorithm.definition().reach == Reach::Depth,
            Self::Width => algorithm.definition().reach == Reach::Width,
            Self::Weight => algorithm == Algorithm::Astar,
            Self::Code | Self::ShownColumns | Self::Entries => !algorithm.has_own_loop(),
            Self::Tree => algorithm != Algorithm::Bidirectional,
            _ => self.rule().is_none_or(|rule| rule.bears_on(algorithm)),
        }
    }
}

/// Setting options.
impl Options {
    /// `name` is how the user called the option.
    pub fn set(&mut self, option: Opt, name: &str, typed: &OsStr) -> Result<()> {
        let text = typed.to_string_lossy();
        let parts = if option.arity() == Arity::List {
            text.split(',').map(OsStr::new).collect()
        } else {
            vec![typed]
        };
        for part in parts {
            let invalid = || errors::invalid_value(Message::typed(&part.to_string_lossy()), name);
            self.put(option, part)
                .map_err(|help| Diagnostic::new(invalid(), help))?;
        }
        if option.arity() != Arity::Flag || !text.eq_ignore_ascii_case("false") {
            self.given.push(option);
        }
        for (first, others) in CONFLICTS.iter().filter(|(first, _)| self.has(*first)) {
            if let Some(other) = others.iter().find(|&&other| self.has(other)) {
                return Err(errors::conflict(first.flag(), other.flag()));
            }
        }
        Ok(())
    }

    /// Sets an option from a file.
    /// A list gives it several times, and a table gives each `key=value`.
    pub fn read(&mut self, option: Opt, value: TomlValue) -> Result<()> {
        let typed = |value: TomlValue| match value.as_boolean() {
            Some(yes) => Ok(yes.to_string()),
            None if value.as_list().is_some() && matches!(option, Opt::From | Opt::To) => {
                value.as_typed()
            }
            None => value.as_digits().map_or_else(
                || value.text().map(str::to_owned),
                |text| Ok(text.to_owned()),
            ),
        };
        let is_cell = |first: &TomlValue| {
            option == Opt::To && first.as_text().is_none() && first.as_list().is_none()
        };
        let values = match (value.as_table(), option.arity()) {
            (Some(table), Arity::Many) => table
                .fields
                .iter()
                .map(|field| (Some(field.value.key), field.value))
                .collect(),
            (_, Arity::Many | Arity::List) if !value.items().first().is_some_and(is_cell) => {
                value.items().into_iter().map(|item| (None, item)).collect()
            }
            _ => vec![(None, value)],
        };
        for (key, item) in values {
            let text = key.map(|key| format!("{key}=")).unwrap_or_default() + &typed(item)?;
            self.set(option, &format!("`{}`", option.name()), text.as_ref())
                .map_err(|error| error.at(item))?;
        }
        Ok(())
    }

    /// Sets each of `options` that `table` has a key for.
    pub fn read_all(&mut self, options: &[Opt], table: &TomlTable) -> Result<()> {
        options.iter().try_for_each(|&option| {
            table
                .get(option.name())
                .map_or(Ok(()), |value| self.read(option, value))
        })
    }
}

/// What the options mean for a search.
impl Options {
    pub fn has(&self, option: Opt) -> bool {
        self.given.contains(&option)
    }

    /// Refuses any of `options` that was given, since it can change nothing.
    /// `why` starts like "on bfs".
    pub fn refuse(&self, options: &[Opt], why: Message) -> Result<()> {
        options
            .iter()
            .find(|&&option| self.has(option))
            .map_or(Ok(()), |idle| Err(errors::no_effect(idle.flag(), why)))
    }

    pub fn layer(&self) -> Layer {
        let given = [
            self.successors.map(Rule::Successors),
            self.ties.map(Rule::Ties),
            self.goal_test.map(Rule::GoalTest),
            self.count_goal.map(Rule::CountGoal),
            self.duplicates.map(|asked| match asked {
                DuplicatesAsked::Rule(rule) => Rule::Duplicates(rule),
                DuplicatesAsked::Graph => Rule::Duplicates(Duplicates::Reached),
            }),
            self.first_depth.map(Rule::FirstDepth),
            self.blocked_cells.map(Rule::BlockedCells),
        ];
        Layer {
            preset: self.preset,
            rules: given.into_iter().flatten().collect(),
            is_graph_search: self.duplicates == Some(DuplicatesAsked::Graph),
        }
    }

    /// Refuses a rule that bears on none of `algorithms`.
    pub fn check_rules(&self, algorithms: &[Algorithm]) -> Result<()> {
        let why = errors::on(Message::words(algorithms));
        let is_idle = |rule: &Rule| !algorithms.iter().any(|&algorithm| rule.bears_on(algorithm));
        let idle = self.layer().rules.into_iter().find(is_idle);
        idle.map_or(Ok(()), |rule| {
            Err(errors::no_effect(format!("--{}", rule.key()), why))
        })
    }

    /// The same for a depth, a weight or a width.
    pub fn check_tuning(&self, algorithms: &[Algorithm]) -> Result<()> {
        for &option in TUNING {
            let bears = |algorithm: &&Algorithm| option.bears_on(**algorithm);
            if algorithms.iter().find(bears).is_none() {
                let owners = Message::words(Algorithm::VARIANTS.iter().filter(bears));
                self.refuse(&[option], errors::except_on(owners))?;
            }
        }
        Ok(())
    }

    /// With the depth, weight and width of `other` where these have none.
    pub fn tuned_like(&self, other: &Self) -> Self {
        let (depth, width) = (self.depth.or(other.depth), self.width.or(other.width));
        Self {
            depth,
            width,
            weight: self.weight.or(other.weight),
            ..self.clone()
        }
    }

    /// `method`, with its limit or its width.
    pub fn sized(&self, method: Method) -> Result<Method> {
        let size = match method.algorithm.definition().reach {
            Reach::Depth => self
                .depth
                .ok_or_else(|| errors::needs_depth(method.algorithm.word()))?,
            Reach::Width => self
                .width
                .ok_or_else(|| errors::needs_width(method.algorithm.word()))?,
            _ => 0,
        };
        Ok(Method { size, ..method })
    }

    /// The problem as `algorithm` takes it.
    pub fn posed_to(&self, problem: Problem, algorithm: Algorithm) -> Result<Problem> {
        match (algorithm, self.weight) {
            (Algorithm::Bidirectional, _) if !problem.has_goal() => {
                Err(problem::errors::needs_goal(algorithm.word()))
            }
            // In a space, going backwards takes every state that the start can reach.
            (Algorithm::Bidirectional, _) => {
                let _ = problem.space.all_states()?;
                Ok(problem)
            }
            (Algorithm::Astar, Some(weight)) => Ok(problem.weighted(weight)),
            _ => Ok(problem),
        }
    }

    pub fn query(&self) -> Query {
        Query {
            from: self.from.clone(),
            to: self.to.clone(),
            heuristic: self.heuristic.clone(),
            h: self.h.clone(),
        }
    }

    pub fn reading(&self) -> ImportOptions {
        ImportOptions {
            is_directed: self.directed,
            graph: self.graph.clone(),
        }
    }

    /// An exam's question that names only the lecture's columns keeps their order,
    /// and its key shows them all.
    pub fn layout(&self) -> TableLayout<'_> {
        let is_usual = self.columns.iter().all(|column| column.is_usual());
        TableLayout {
            columns: if is_usual {
                &self.shown_columns
            } else {
                &self.columns
            },
            entries: self.entries.unwrap_or_default(),
        }
    }

    pub fn changes_h(&self) -> bool {
        self.heuristic.is_some() || !self.h.is_empty()
    }

    /// The heuristic that is called `name`, with each value that was changed in it.
    pub fn heuristic_in_words(&self, name: String) -> String {
        [&[name], &self.h[..]].concat().join(", ")
    }

    pub fn limits(&self) -> Limits {
        let default = Limits::default();
        Limits {
            expansions: self.max_expansions.unwrap_or(default.expansions),
            // With `--max-expansions`, that many are allowed, however slow they are.
            effort: self.max_expansions.map_or(default.effort, |_| u64::MAX),
            memory: self.max_memory.unwrap_or(default.memory),
        }
    }
}

pub fn algorithm(typed: &str) -> Result<Algorithm> {
    Algorithm::named(typed)
        .ok_or_else(|| Diagnostic::unknown(errors::unknown_algorithm(), typed, Algorithm::words()))
}

pub fn show_h(columns: &[AskedColumn]) -> bool {
    columns.contains(&AskedColumn::H) || columns.contains(&AskedColumn::F)
}

/// The values of an option that may be repeated.
pub fn or_default<T: Clone>(given: &[T], default: &[T]) -> Vec<T> {
    if given.is_empty() { default } else { given }.to_vec()
}
