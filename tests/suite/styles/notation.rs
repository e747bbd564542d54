//! How a student writes a name, a number, an entry and a list.

use super::container::subscript;
use super::dice::Dice;
use super::maps::{Names, State, Tenths, decimal};
use super::words::{Words, fill};
use super::work::{Algorithm, Node, Work};

// In an entry, `s` is the state, `n` its priority, `k` the letter of that priority, and `p` its parent.
// A leading `_` makes a subscript.
const CLEAR_ENTRIES: [&str; 6] = [
    "{s}({n})",
    "{s} ({n})",
    "{s}:{n}",
    "{s}[{n}]",
    "{s} ({k}={n})",
    "{s}={n}",
];
const PAIRS: [&str; 6] = [
    "{s} {n}",
    "({s}, {n})",
    "({s},{n})",
    "({n}, {s})",
    "<{s}; {n}>",
    "[{n}, {s}]",
];
const WITH_PARENTS: [&str; 8] = [
    "({s}, {n}, {p})",
    "({s}, {p}, {n})",
    "{s}({n}, {p})",
    "{s} ({n}, {via} {p})",
    "({n}, {s})({p})",
    "{s} {n} ({p})",
    "{path} ({n})",
    "({n}, [{list}])",
];
const AFTER_A_LETTER: [&str; 5] = ["{s}{n}", "{s}{_n}", "{s}/{n}", "{k}({s})={n}", "{n}:{s}"];
const OF_SINGLE_LETTERS: [&str; 4] = [
    "{word}({n})",
    "{word}:{n}",
    "({n} {backwards})",
    "{s}{_p}({n})",
];
const SUMS: [&str; 5] = [
    "{s} ({g}+{h}={n})",
    "{s}({g}+{h})",
    "{s}: {n}={g}+{h}",
    "{s} (g={g}, h={h}, f={n})",
    "{s} [f={n}, g={g}]",
];
const TUPLES: [&str; 5] = [
    "({n}, {q})",
    "({q}, {n})",
    "({n}, {q}, [{quoted}])",
    "Node(state={q}, {k}={n})",
    "{q}: {n}",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    Person,
    Program,
}

pub struct Notation<'a> {
    work: &'a Work<'a>,
    names: Vec<String>,
    via: String,
    pub entry: &'static str,
    /// An entry of the reached states.
    pub known: &'static str,
    point: &'static str,
    arrow: &'static str,
    brackets: (&'static str, &'static str),
    separator: &'static str,
    /// The word before the last item of a list.
    and: Option<String>,
    empty: String,
}

impl<'a> Notation<'a> {
    pub fn by_hand(work: &'a Work, words: &Words, dice: &mut Dice) -> Self {
        let kind = work.map.kind;
        let entry = dice.pick("entry", &entries(work));
        let mut known = "{s}";
        if work.algorithm.has_heap() {
            known = dice.any(&["{s}", "{s}", "{s}({g})", "{s}:{g}"]);
        }
        let has_comma =
            work.map.has_decimals() && !entry.contains(',') && dice.one_in(2, "decimal comma");
        let mut separators = vec!["; ", " ; "];
        if !has_comma {
            separators.extend([", "; 6]);
            separators.push(",");
        }
        if !entry.contains(' ') || entry.ends_with(')') {
            separators.extend([" ", " | "]);
        }
        let brackets = [
            ("", ""),
            ("", ""),
            ("", ""),
            ("[", "]"),
            ("[", "]"),
            ("{", "}"),
            ("(", ")"),
            ("⟨", "⟩"),
        ];
        let brackets = dice.pick(
            "brackets",
            &brackets[..if kind == Names::Cells { 6 } else { 8 }],
        );
        let empty = match brackets {
            ("", _) => dice
                .pick("empty list", &["∅", "-", "–", "/", "word"])
                .replace("word", &words["empty"]),
            (open, close) => format!("{open}{close}"),
        };
        let has_and = brackets.0.is_empty() && dice.one_in(10, "a word before the last entry");
        Self {
            work,
            names: spellings(work, dice),
            via: words["via"].to_owned(),
            entry,
            known,
            point: if has_comma { "," } else { "." },
            arrow: dice.any(&["-", "→", " → ", "->", " -> ", " > ", " – "]),
            brackets,
            separator: dice.pick("separator", &separators),
            and: has_and.then(|| words["and"].to_owned()),
            empty,
        }
    }

    /// As Python prints them.
    pub fn by_program(work: &'a Work, dice: &mut Dice) -> Self {
        let entries: &[_] = match work.map.kind {
            Names::Numbers if work.algorithm.has_heap() => &TUPLES[3..],
            _ if work.algorithm.has_heap() => &TUPLES,
            _ => &[
                "{q}",
                "{q}",
                "[{quoted}]",
                "({q}, [{quoted}])",
                "<Node {s}>",
            ],
        };
        let entry = dice.pick("entry", entries);
        let brackets = match entry {
            "{q}: {n}" => ("{", "}"),
            _ if work.algorithm == Algorithm::Bfs => {
                dice.pick("brackets", &[("[", "]"), ("deque([", "])")])
            }
            _ => ("[", "]"),
        };
        Self {
            work,
            names: work.map.names.clone(),
            via: String::new(),
            entry,
            known: "{q}",
            point: ".",
            arrow: " -> ",
            brackets,
            separator: ", ",
            and: None,
            empty: format!("{}{}", brackets.0, brackets.1),
        }
    }

    pub fn name(&self, state: State) -> &str {
        &self.names[state]
    }

    pub fn number(&self, number: Tenths) -> String {
        decimal(number).replace('.', self.point)
    }

    pub fn parent(&self, node: &Node) -> &str {
        node.path
            .iter()
            .rev()
            .nth(1)
            .map_or("-", |&parent| self.name(parent))
    }

    pub fn joined(&self, states: &[State], separator: &str) -> String {
        Vec::from_iter(states.iter().map(|&state| self.name(state))).join(separator)
    }

    pub fn path(&self, states: &[State]) -> String {
        self.joined(states, self.arrow)
    }

    pub fn letter(&self) -> &'static str {
        match self.work.algorithm {
            Algorithm::Greedy => "h",
            Algorithm::Astar => "f",
            _ => "g",
        }
    }

    pub fn quoted(&self, state: State) -> String {
        match self.work.map.kind {
            Names::Numbers | Names::Cells => self.name(state).to_owned(),
            _ => format!("'{}'", self.name(state)),
        }
    }

    pub fn node(&self, template: &str, node: &Node) -> String {
        let priority = self.number(self.work.algorithm.priority(node));
        let backwards = Vec::from_iter(node.path.iter().rev().copied());
        let template = match (node.path.len(), template) {
            (1, "{s} ({n}, {via} {p})" | "{s}{_p}({n})") => "{s} ({n})",
            (1, "{s} ({via} {p})" | "{s}{_p}") => "{s}",
            _ => template,
        };
        let values = [
            ("s", self.name(node.state)),
            ("q", &self.quoted(node.state)),
            ("n", &priority),
            ("_n", &subscript(&priority)),
            ("k", self.letter()),
            ("g", &self.number(node.g)),
            ("h", &self.number(node.h)),
            ("depth", &(node.path.len() - 1).to_string()),
            ("p", self.parent(node)),
            ("_p", &subscript(self.parent(node))),
            ("via", &self.via),
            ("path", &self.path(&node.path)),
            ("list", &self.joined(&node.path, ", ")),
            ("word", &self.joined(&node.path, "")),
            ("backwards", &self.joined(&backwards, " ")),
            (
                "quoted",
                &Vec::from_iter(node.path.iter().map(|&state| self.quoted(state))).join(", "),
            ),
        ];
        fill(template, &values)
    }

    pub fn list(&self, items: &[String]) -> String {
        let inside = match (items, &self.and) {
            ([], _) => return self.empty.clone(),
            ([first @ .., last], Some(and)) if !first.is_empty() && last != "…" => {
                format!("{} {and} {last}", first.join(self.separator))
            }
            _ => items.join(self.separator),
        };
        format!("{}{inside}{}", self.brackets.0, self.brackets.1)
    }

    /// A list of states with no numbers.
    pub fn states(&self, states: &[State]) -> String {
        if self.known == "{q}" {
            return format!(
                "[{}]",
                Vec::from_iter(states.iter().map(|&state| self.quoted(state))).join(", ")
            );
        }
        self.list(&Vec::from_iter(
            states.iter().map(|&state| self.name(state).to_owned()),
        ))
    }
}

/// The notations that a reader cannot mistake, with these names.
fn entries(work: &Work) -> Vec<&'static str> {
    let kind = work.map.kind;
    let mut entries = Vec::new();
    if !work.algorithm.has_heap() {
        entries.extend(["{s}"; 8]);
        if !matches!(kind, Names::Numbers | Names::Cells) {
            entries.extend([
                "{s}({p})",
                "{s} ({via} {p})",
                "({s}, {p})",
                "{path}",
                "[{list}]",
            ]);
            entries.extend(["{s} {g}", "{s}({g})", "{s} (d={depth})"]);
        }
        if kind == Names::Letters {
            entries.extend(["{word}", "({backwards})", "{s}{_p}"]);
        }
        return entries;
    }
    entries.extend(CLEAR_ENTRIES);
    if work.algorithm == Algorithm::Astar {
        entries.extend(SUMS);
    }
    if kind != Names::Numbers {
        entries.extend(PAIRS);
    }
    if !matches!(kind, Names::Numbers | Names::Cells) {
        entries.extend(WITH_PARENTS);
    }
    if matches!(kind, Names::Letters | Names::Towns) {
        entries.extend(AFTER_A_LETTER);
    }
    if kind == Names::Letters {
        entries.extend(OF_SINGLE_LETTERS);
    }
    entries
}

fn spellings(work: &Work, dice: &mut Dice) -> Vec<String> {
    let spelling = match work.map.kind {
        Names::Towns => dice.pick(
            "spelling",
            &[
                "as set",
                "as set",
                "as set",
                "no accents",
                "capitals",
                "small",
            ],
        ),
        Names::Cells => dice.pick("spelling", &["as set", "tight"]),
        _ => "as set",
    };
    let spell = |name: &String| match spelling {
        "no accents" => deunicode::deunicode(name),
        "capitals" => name.to_uppercase(),
        "small" => name.to_lowercase(),
        "tight" => name.replace(' ', ""),
        _ => name.clone(),
    };
    work.map.names.iter().map(spell).collect()
}
