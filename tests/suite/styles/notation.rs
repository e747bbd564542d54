//! How a student writes a name, a number, an entry and a list.

use super::claims::{Claim, Place, false_number, false_state};
use super::container::subscript;
use super::dice::Dice;
use super::maps::{Names, State, Tenths, decimal};
use super::spelling::{Spelling, initial};
use super::words::Words;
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
const BEFORE_A_UNIT: [&str; 5] = [
    "{s} {n}",
    "{s}({n})",
    "{s} ({n})",
    "{s}:{n}",
    "{path} ({n})",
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
    /// In an entry's path, a name is cut to its initial wherever the roads settle it.
    has_initials: bool,
    unit: &'static str,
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
        let spelling = Spelling::draw(work.map, dice);
        let is_path = spelling == Spelling::Short && dice.one_in(2, "paths of short names");
        let entry = match (is_path, work.algorithm.has_heap()) {
            (true, true) => dice.pick("entry", &["{path} ({n})", "{word}({n})"]),
            (true, false) => dice.pick("entry", &["{path}", "{word}"]),
            _ => dice.pick("entry", &entries(work)),
        };
        let has_unit = BEFORE_A_UNIT.contains(&entry) && dice.one_in(6, "a unit after numbers");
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
            names: spelling.names(work.map),
            has_initials: is_path && dice.one_in(2, "initials that the roads settle"),
            unit: if has_unit {
                dice.any(&[" km", " min", "km"])
            } else {
                ""
            },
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
            has_initials: false,
            unit: "",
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

    /// A number of `node`, which `of` gives.
    fn claimed(
        &self,
        kind: String,
        node: &Node,
        place: &Place,
        of: impl Fn(&Node) -> Tenths,
    ) -> String {
        let right = of(node);
        let wrong = false_number(self.work, node, right);
        // Its own earlier value is the most tempting.
        let own = [right, node.g, node.h, node.g + node.h];
        let rivals = place
            .rivals
            .iter()
            .filter(|other| !own.contains(&of(other)));
        let rival = rivals.min_by_key(|other| other.state != node.state);
        Claim {
            kind,
            is_number: true,
            right: self.number(right),
            wrong: self.number(wrong),
            rival: self.number(rival.map_or(wrong, &of)),
        }
        .marked()
    }

    /// The node's g, as a cost on its own.
    pub fn cost(&self, node: &Node, place: &Place) -> String {
        self.node("{g}", node, place) + self.unit
    }

    /// It is no claim if every other state is `allowed`.
    fn named(
        &self,
        kind: String,
        state: State,
        written: &str,
        rival: Option<State>,
        allowed: impl Fn(State) -> bool,
    ) -> String {
        let Some(wrong) = false_state(self.names.len(), state, allowed) else {
            return written.to_owned();
        };
        Claim {
            kind,
            is_number: false,
            right: written.to_owned(),
            wrong: self.name(wrong).to_owned(),
            rival: self.name(rival.unwrap_or(wrong)).to_owned(),
        }
        .marked()
    }

    pub fn state(&self, state: State, place: &Place) -> String {
        let mut waiting = place.rivals.iter().map(|node| node.state);
        let rival = waiting.find(|&other| place.is_pop && other != state);
        let kind = format!("{}: state", place.name);
        self.named(kind, state, self.name(state), rival, |other| {
            place.allowed.contains(&other)
        })
    }

    fn parent(&self, node: &Node, place: &Place) -> String {
        let [.., parent, state] = node.path[..] else {
            return "-".to_owned();
        };
        let allowed = |other| node.path.contains(&other) || self.work.map.leads(other, state);
        self.named(
            format!("{}: parent", place.name),
            parent,
            self.name(parent),
            None,
            allowed,
        )
    }

    /// Each name of a path. A false one breaks the path, so it cannot make another that is as good.
    pub fn steps(&self, path: &[State], place: &Place) -> Vec<String> {
        let map = self.work.map;
        let step = |(rank, &state): (usize, &State)| {
            let from = path[..rank].last().copied();
            let allowed = |other| {
                path.contains(&other)
                    || from.is_some_and(|from| map.leads(from, other))
                    || rank + 1 == path.len() && place.allowed.contains(&other)
            };
            let is_cut = self.has_initials && place.name == "frontier";
            let cut = from
                .filter(|_| is_cut)
                .and_then(|from| initial(map, from, state));
            let written = cut.as_deref().unwrap_or(self.name(state));
            self.named(
                format!("{}: path", place.name),
                state,
                written,
                None,
                allowed,
            )
        };
        path.iter().enumerate().map(step).collect()
    }

    pub fn path(&self, states: &[State], place: &Place) -> String {
        self.steps(states, place).join(self.arrow)
    }

    pub fn letter(&self) -> &'static str {
        match self.work.algorithm {
            Algorithm::Greedy => "h",
            Algorithm::Astar => "f",
            _ => "g",
        }
    }

    fn quoted(&self, name: String) -> String {
        match self.work.map.kind {
            Names::Numbers | Names::Cells => name,
            _ => format!("'{name}'"),
        }
    }

    pub fn node(&self, template: &str, node: &Node, place: &Place) -> String {
        let unit = if template == self.entry || template == "{n}" {
            self.unit
        } else {
            ""
        };
        let template = match (node.path.len(), template) {
            (1, "{s} ({n}, {via} {p})" | "{s}{_p}({n})") => "{s} ({n})",
            (1, "{s} ({via} {p})" | "{s}{_p}") => "{s}",
            _ => template,
        };
        let kind = |what: &str| format!("{}: {what}", place.name);
        let priority = || {
            self.claimed(kind("value"), node, place, |node| {
                self.work.algorithm.priority(node)
            })
        };
        let steps = || self.steps(&node.path, place);
        let value = |key: &str| match key {
            "s" => self.state(node.state, place),
            "q" => self.quoted(self.state(node.state, place)),
            "n" => priority() + unit,
            "_n" => subscript(&priority()),
            "k" => self.letter().to_owned(),
            "g" => self.claimed(kind(key), node, place, |node| node.g),
            "h" => self.claimed(kind(key), node, place, |node| node.h),
            "f" => self.claimed(kind(key), node, place, |node| node.g + node.h),
            "depth" => self.claimed(kind(key), node, place, |node| {
                10 * (node.path.len() as Tenths - 1)
            }),
            "p" => self.parent(node, place),
            "_p" => subscript(&self.parent(node, place)),
            "via" => self.via.clone(),
            "path" => self.path(&node.path, place),
            "list" => steps().join(", "),
            "word" => steps().concat(),
            "backwards" => Vec::from_iter(steps().into_iter().rev()).join(" "),
            "quoted" => {
                Vec::from_iter(steps().into_iter().map(|name| self.quoted(name))).join(", ")
            }
            _ => panic!("no {key} in an entry"),
        };
        let piece = |(rank, piece): (usize, &str)| {
            if rank % 2 == 1 {
                value(piece)
            } else {
                piece.to_owned()
            }
        };
        template.split(['{', '}']).enumerate().map(piece).collect()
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

    /// A list of names with no numbers.
    pub fn names(&self, names: Vec<String>) -> String {
        if self.known == "{q}" {
            let quoted = Vec::from_iter(names.into_iter().map(|name| self.quoted(name)));
            return format!("[{}]", quoted.join(", "));
        }
        self.list(&names)
    }

    pub fn states(&self, states: &[State], place: &Place) -> String {
        self.names(
            states
                .iter()
                .map(|&state| self.state(state, place))
                .collect(),
        )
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
