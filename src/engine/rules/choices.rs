//! The rules that a file and a command line ask for, and which of them wins.

use super::{Algorithm, Duplicates, GoalTest, Planner, Preset, Rule, Rules};
use crate::problem::Kind;

/// What one table of a file says, or the command line.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    pub preset: Option<Preset>,
    pub rules: Vec<Rule>,
    /// It asks for a graph search, whose `reached` stands for `reopen` in a heap.
    pub is_graph_search: bool,
}

impl Layer {
    fn rules_for(&self, algorithm: Algorithm) -> impl Iterator<Item = Rule> {
        self.rules.iter().map(move |&rule| match rule {
            Rule::Duplicates(_)
                if self.is_graph_search && algorithm.has_ties() && !algorithm.has_own_loop() =>
            {
                Rule::Duplicates(Duplicates::Reopen)
            }
            rule => rule,
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub general: Layer,
    pub specific: Vec<(Algorithm, Layer)>,
    pub of_planners: Vec<(Planner, Layer)>,
}

impl Choices {
    pub fn say_anything(&self) -> bool {
        self.general.preset.is_some() || !self.general.rules.is_empty() || !self.specific.is_empty()
    }

    /// From weakest to strongest: the preset, the general rules, the algorithm's, the flags.
    pub fn resolve(&self, algorithm: Algorithm, kind: Kind, flags: &Layer) -> Rules {
        stack(self.layers(algorithm), flags, algorithm, kind, |rule| {
            rule.bears_on(algorithm)
        })
    }

    /// The rules of a planner, and of the A* beside it, which must stay optimal.
    pub fn for_planner(&self, planner: Planner, kind: Kind, flags: &Layer) -> Rules {
        let own = layers_of(&self.of_planners, planner);
        let layers = self.layers(Algorithm::Astar).chain(own);
        let bears = Rule::bears_on_planners;
        let rules = stack(layers, flags, Algorithm::Astar, kind, bears);
        Rules {
            goal_test: GoalTest::Pop,
            duplicates: Duplicates::Reopen,
            ..rules
        }
    }

    fn layers(&self, algorithm: Algorithm) -> impl Iterator<Item = &Layer> {
        std::iter::once(&self.general).chain(layers_of(&self.specific, algorithm))
    }
}

fn layers_of<T: PartialEq>(layers: &[(T, Layer)], owner: T) -> impl Iterator<Item = &Layer> {
    layers
        .iter()
        .filter_map(move |(own, layer)| (*own == owner).then_some(layer))
}

/// A preset among the flags sets the file's layers aside.
fn stack<'a>(
    of_file: impl Iterator<Item = &'a Layer>,
    flags: &'a Layer,
    algorithm: Algorithm,
    kind: Kind,
    bears: impl Fn(Rule) -> bool,
) -> Rules {
    let layers = if flags.preset.is_some() {
        vec![flags]
    } else {
        of_file.chain([flags]).collect()
    };
    let preset = layers
        .iter()
        .rev()
        .find_map(|layer| layer.preset)
        .unwrap_or_default();
    layers
        .iter()
        .flat_map(|layer| layer.rules_for(algorithm))
        .filter(|&rule| bears(rule))
        .fold(preset.rules(algorithm, kind), Rules::with)
}
