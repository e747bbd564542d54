//! What a student writes for each part of a turn, whatever the layout.

use super::claims::{Place, plain};
use super::container::struck;
use super::dice::Dice;
use super::maps::Names;
use super::notation::{Author, Notation};
use super::words::{Words, fill};
use super::work::{Algorithm, Node, Work, find};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Popped,
    Frontier,
    Reached,
    Closed,
    Children,
    Neighbours,
    G,
    H,
    F,
    Parent,
    Path,
    Comment,
    Next,
    GoalTest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    AfterTheTurn,
    BeforeThePop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Order {
    NextFirst,
    NextLast,
    ByArrival,
    Alphabetical,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outdated {
    Erased,
    Kept,
    Struck,
    OldValueInWords,
    OldValueStruck,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum GoalRow {
    Plain,
    WordBesideTheState,
    WordForTheFrontier,
    DashForTheFrontier,
}

/// How a list that only grows is written.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Growth {
    InFull,
    WordIfUnchanged,
    WordPlusWhatIsNew,
    DotsThenWhatIsNew,
}

/// One student's habits.
pub struct Hand<'a> {
    pub work: &'a Work<'a>,
    pub words: Words,
    pub notation: Notation<'a>,
    pub frontier_moment: Moment,
    pub closed_moment: Moment,
    popped: &'static str,
    order: Order,
    outdated: Outdated,
    goal_row: GoalRow,
    growth: Growth,
    shortens: bool,
    pub blank: &'static str,
}

impl<'a> Hand<'a> {
    /// With none of the habits that save ink.
    pub fn plain(work: &'a Work, words: &Words, author: Author, dice: &mut Dice) -> Self {
        let notation = match author {
            Author::Person => Notation::by_hand(work, words, dice),
            Author::Program => Notation::by_program(work, dice),
        };
        let orders: &[_] = match work.algorithm {
            Algorithm::Bfs => &[
                Order::NextFirst,
                Order::NextFirst,
                Order::NextFirst,
                Order::NextLast,
            ],
            Algorithm::Dfs | Algorithm::GraphDfs => &[Order::NextFirst, Order::NextLast],
            _ => &[
                Order::NextFirst,
                Order::NextFirst,
                Order::ByArrival,
                Order::Alphabetical,
            ],
        };
        let may_keep = matches!(work.algorithm, Algorithm::Ucs | Algorithm::Astar)
            && notation.entry != "{q}: {n}";
        let keeps = may_keep
            && author == Author::Program
            && dice.one_in(2, "a heap with its outdated entries");
        Self {
            work,
            words: words.clone(),
            popped: dice.any(&["{s}", "{s}", notation.entry]),
            notation,
            frontier_moment: Moment::AfterTheTurn,
            closed_moment: Moment::AfterTheTurn,
            order: dice.pick("order", orders),
            outdated: if keeps {
                Outdated::Kept
            } else {
                Outdated::Erased
            },
            goal_row: GoalRow::Plain,
            growth: Growth::InFull,
            shortens: false,
            blank: dice.any(&["-", "–", "/", "—"]),
        }
    }

    pub fn take_habits(&mut self, parts: &[Part], dice: &mut Dice) {
        use {GoalRow::*, Growth::*, Outdated::*};
        let updates = self.work.turns.iter().any(|turn| !turn.replaced.is_empty());
        if updates && self.work.algorithm != Algorithm::Greedy {
            let mut habits = vec![Erased, Erased, Kept, Struck, OldValueInWords];
            if ["{s} {n}", "{s}({n})", "{s} ({n})", "{s}:{n}", "({s}, {n})"]
                .contains(&self.notation.entry)
            {
                habits.extend([OldValueStruck; 2]);
            }
            self.outdated = dice.pick("outdated entries", &habits);
        }
        if !parts.contains(&Part::Popped) {
            return;
        }
        let rows = [
            Plain,
            Plain,
            WordBesideTheState,
            WordForTheFrontier,
            DashForTheFrontier,
        ];
        let choices = if self.frontier_moment == Moment::AfterTheTurn {
            5
        } else {
            3
        };
        self.goal_row = dice.pick("goal's row", &rows[..choices]);
        if parts.contains(&Part::Reached) {
            let habits = [
                InFull,
                InFull,
                InFull,
                WordIfUnchanged,
                WordPlusWhatIsNew,
                DotsThenWhatIsNew,
            ];
            self.growth = dice.pick("reached list", &habits);
        }
        let is_sorted = matches!(self.order, Order::NextFirst | Order::NextLast);
        let is_long = self.work.turns.iter().any(|turn| turn.frontier.len() > 3);
        self.shortens = is_sorted && is_long && dice.one_in(4, "a frontier shortened with dots");
    }

    pub fn heading(&self, part: Part) -> String {
        let key = match part {
            Part::G if self.work.algorithm != Algorithm::Astar => "cost",
            Part::G => return "g(n)".to_owned(),
            Part::H => return "h(n)".to_owned(),
            Part::F => return "f(n)".to_owned(),
            Part::GoalTest => "test",
            _ => &format!("{part:?}").to_lowercase(),
        };
        self.words[key].to_owned()
    }

    /// None where there is nothing to write.
    pub fn cell(&self, part: Part, number: usize) -> Option<String> {
        let (notation, turn) = (&self.notation, &self.work.turns[number]);
        let at = |moment| {
            if moment == Moment::BeforeThePop {
                number.saturating_sub(1)
            } else {
                number
            }
        };
        let is_last = number == self.work.last();
        let popped = turn.popped.as_ref();
        let place = &Place::new(self.work, part, number);
        Some(match part {
            Part::Popped if is_last && self.goal_row == GoalRow::WordBesideTheState => {
                format!(
                    "{} ({})",
                    notation.node(self.popped, popped?, place),
                    &self.words["goal"]
                )
            }
            Part::Popped => notation.node(self.popped, popped?, place),
            Part::Frontier if is_last && self.goal_row == GoalRow::WordForTheFrontier => {
                self.words["goal"].to_owned()
            }
            Part::Frontier if is_last && self.goal_row == GoalRow::DashForTheFrontier => {
                self.blank.to_owned()
            }
            Part::Frontier => self.frontier(at(self.frontier_moment)),
            Part::Reached => self.reached(at(self.frontier_moment)),
            Part::Closed => notation.states(&self.work.turns[at(self.closed_moment)].closed, place),
            Part::Children | Part::Neighbours if number == 0 || is_last => return None,
            Part::Children => notation.list(&self.entries(notation.entry, &turn.children, place)),
            Part::Neighbours => notation.states(&turn.neighbours, place),
            Part::G => notation.cost(popped?, place),
            Part::H => notation.node("{h}", popped?, place),
            Part::F => notation.node("{f}", popped?, place),
            Part::Parent => notation.node("{p}", popped?, place),
            Part::Path => notation.path(&popped?.path, place),
            Part::Comment if is_last => self.words["goal"].to_owned(),
            Part::Comment => fill(
                &self.words["note"],
                &[("popped", notation.name(popped?.state))],
            ),
            Part::Next => notation.node(
                "{s}",
                self.work.turns.get(number + 1)?.popped.as_ref()?,
                place,
            ),
            Part::GoalTest => {
                popped.map(|_| self.words[if is_last { "yes" } else { "no" }].to_owned())?
            }
        })
    }

    pub fn entries(&self, template: &str, nodes: &[Node], place: &Place) -> Vec<String> {
        nodes
            .iter()
            .map(|node| self.notation.node(template, node, place))
            .collect()
    }

    /// The frontier's nodes, in the order in which they are written.
    pub fn waiting(&self, number: usize) -> Vec<Node> {
        let turn = &self.work.turns[number];
        let mut nodes = turn.frontier.clone();
        match self.outdated {
            Outdated::Kept => nodes.extend(turn.outdated.clone()),
            Outdated::Struck => nodes.extend(turn.replaced.clone()),
            _ => {}
        }
        if self.work.algorithm.has_heap() {
            nodes.sort_by_key(|node| self.work.key(node));
        }
        match self.order {
            Order::NextFirst => {}
            Order::NextLast => nodes.reverse(),
            Order::ByArrival => nodes.sort_by_key(|node| (node.born, node.state)),
            Order::Alphabetical => nodes.sort_by_key(|node| node.state),
        }
        nodes
    }

    fn frontier(&self, number: usize) -> String {
        let nodes = self.waiting(number);
        let mut items: Vec<_> = nodes
            .iter()
            .map(|node| self.waiting_entry(node, number))
            .collect();
        // Dots near a slip could hide it.
        let is_near_slip = self
            .work
            .wrong_turn
            .is_some_and(|wrong| wrong == number || wrong == number + 1);
        if self.shortens && !is_near_slip {
            let next = self
                .work
                .turns
                .get(number + 1)
                .and_then(|turn| turn.popped.as_ref());
            let may_hide = |node: &&Node| node.born < number && Some(*node) != next;
            let hidden = match self.order {
                Order::NextFirst => nodes.iter().skip(2).rev().take_while(may_hide).count(),
                _ => nodes
                    .iter()
                    .rev()
                    .skip(2)
                    .rev()
                    .take_while(may_hide)
                    .count(),
            };
            if hidden >= 2 {
                let first = if self.order == Order::NextFirst {
                    items.len() - hidden
                } else {
                    0
                };
                items.splice(first..first + hidden, ["…".to_owned()]);
            }
        }
        self.notation.list(&items)
    }

    fn waiting_entry(&self, node: &Node, number: usize) -> String {
        let template = self.notation.entry;
        let place = &Place::new(self.work, Part::Frontier, number);
        let entry = self.notation.node(template, node, place);
        let Some(old) = find(&self.work.turns[number].replaced, node.state) else {
            return entry;
        };
        let old_value = self
            .notation
            .node("{n}", old, &Place::outside("replaced entry"));
        match self.outdated {
            Outdated::Struck if old == node => struck(&entry),
            Outdated::OldValueInWords => {
                format!("{entry} ({} {old_value})", &self.words["instead"])
            }
            Outdated::OldValueStruck => self.notation.node(
                &template.replace("{n}", &format!("{} {{n}}", struck(&old_value))),
                node,
                place,
            ),
            _ => entry,
        }
    }

    fn reached(&self, number: usize) -> String {
        let place = &Place::new(self.work, Part::Reached, number);
        let items = |number: usize| {
            self.entries(self.notation.known, &self.work.turns[number].reached, place)
        };
        let all = items(number);
        if number < 2 {
            return self.notation.list(&all);
        }
        let before = Vec::from_iter(items(number - 1).iter().map(|item| plain(item)));
        let new = Vec::from_iter(
            all.iter()
                .filter(|item| !before.contains(&plain(item)))
                .cloned(),
        );
        let same = &self.words["same"];
        match self.growth {
            Growth::InFull => self.notation.list(&all),
            _ if new.is_empty() => same.to_owned(),
            Growth::WordIfUnchanged => self.notation.list(&all),
            Growth::WordPlusWhatIsNew => format!("{same} + {}", self.notation.list(&new)),
            Growth::DotsThenWhatIsNew => self.notation.list(&[vec!["…".to_owned()], new].concat()),
        }
    }

    /// Whether a state could be taken for a number, in which case only labels tell them apart.
    pub fn needs_labels(&self) -> bool {
        self.work.map.kind == Names::Numbers
    }
}
