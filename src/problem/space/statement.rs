//! A space in the words of its file, for `info` and for exam papers to lay out.

use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Statement {
    /// Each with its value.
    pub constants: Vec<(String, String)>,
    /// Each variable's name, its domain, and its length if it is a list.
    pub variables: Vec<(String, String, Option<usize>)>,
    pub constraints: Vec<(String, String)>,
    pub actions: Vec<Schema>,
    /// From an action's name to its French one, once its parameters have their values.
    pub french_names: BTreeMap<String, String>,
    /// The goal, if it is a condition.
    pub goal: Option<String>,
    pub heuristics: Vec<(String, String)>,
    /// The most decimals that a cost may have.
    pub decimals: u32,
}

/// An action as it is written, before its parameters have values.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub name: String,
    pub french_name: Option<String>,
    /// Each with its domain.
    pub parameters: Vec<(String, String)>,
    /// Each after its name, if it has one.
    pub conditions: Vec<(Option<String>, String)>,
    /// What changes, and its new value.
    pub effects: Vec<(String, String)>,
    pub cost: String,
}
