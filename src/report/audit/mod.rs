//! The report of `search heuristic`: the tables of the lecture's exercise 2.

mod worked;

use super::{Length, NOTHING, Notation, titled};
use crate::base::cost::{Cost, Margin};
use crate::base::lang::{Lang, Style};
use crate::document::{Document, Table, Text, TextRole};
use crate::problem::{Kind, State};
use crate::report::led_by;
use crate::study::audit::{BestNode, CheckedEdge, HeuristicAudit, MAX_STATES};

/// The most states whose tables people are shown, and the most failures that are spelt out.
pub const MOST_ROWS: usize = 200;
/// The most states that fit across a page.
pub const MOST_ACROSS: usize = 10;
const MOST_FAILURES: usize = 10;

pub struct AuditReport<'a> {
    pub notation: Notation<'a>,
    pub name: &'a str,
    pub audit: HeuristicAudit<'a>,
    pub best_nodes: Option<Vec<BestNode>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Summary,
    Tables,
    /// The tables of a small map, as the lecture lays them out: wide and short.
    Worked,
    Blank,
}

pub fn document(
    lang: Lang,
    title: Option<&str>,
    reports: &[AuditReport],
    detail: Detail,
) -> Document {
    let mut document = titled(lang, title, lang.audit_title());
    if reports.is_empty() {
        document.paragraph(lang.too_large_to_check(lang.count(MAX_STATES)));
    }
    for report in reports {
        if detail == Detail::Summary {
            document.heading(lang.audit_of(report.name));
            let verdicts = [report.admissibility(), report.consistency()].concat();
            document.list(report.at_start().into_iter().chain(verdicts));
            continue;
        }
        let (states, edges) = match detail {
            Detail::Worked => (report.states_across(), report.edges_side_by_side()),
            _ => (report.states(), report.edges()),
        };
        // A blank table keeps the columns that are `given`.
        let mut add = |part: Text, table: Table, verdict: Vec<Text>, given: [usize; 2]| {
            document.heading(lang.labelled(lang.audit_of(report.name), part));
            if detail == Detail::Blank {
                document.table(table.emptied(&given));
            } else {
                document.table(table);
                document.list(verdict);
            }
        };
        add(lang.admissibility(), states, report.admissibility(), [0, 3]);
        add(lang.consistency(), edges, report.consistency(), [0, 1]);
        if let Some(best_nodes) = &report.best_nodes {
            let table = report.best_nodes(best_nodes);
            add(lang.expanded_nodes(), table, Vec::new(), [0, 2]);
        }
    }
    let pairs = reports.iter().enumerate().flat_map(|(index, first)| {
        reports[index + 1..]
            .iter()
            .map(move |second| first.against(second))
    });
    if detail != Detail::Blank {
        document.section(lang.dominance(), pairs);
    }
    document
}

/// The verdicts as a table, for the formats that print nothing else.
pub fn summary_table(lang: Lang, reports: &[AuditReport]) -> Table {
    let row = |report: &AuditReport| {
        vec![
            report.name.into(),
            lang.yes_or_no(report.audit.is_admissible()),
            lang.yes_or_no(report.audit.is_consistent()),
        ]
    };
    Table::new(
        [lang.heuristic(), lang.admissibility(), lang.consistency()],
        reports.iter().map(row),
    )
}

impl AuditReport<'_> {
    /// With a unit, a graph is a map.
    fn is_a_map(&self) -> bool {
        self.notation.unit.is_some() && self.notation.problem.space.kind() == Kind::Graph
    }

    fn state_heading(&self) -> Text {
        if let Some(own) = self.notation.own_heading(|words| &words.state) {
            own
        } else if self.is_a_map() {
            self.notation.lang.place()
        } else {
            self.notation.lang.state()
        }
    }

    fn edge_heading(&self) -> Text {
        let lang = self.notation.lang;
        match self.notation.own_heading(|words| &words.a_move) {
            Some(own) => own,
            None if self.is_a_map() => lang.road(),
            None if self.audit.truth.is_directed => lang.arc(),
            None => lang.edge(),
        }
    }

    fn h(&self, state: State) -> String {
        self.notation.number(self.audit.problem.h(state))
    }

    /// A number of a failure. If rounding could hide the `excess`, it has all its digits.
    fn telling(&self, cost: Cost, excess: Cost) -> String {
        const PLAIN: Cost = Cost::from_billionths(2_000_000);
        if excess < PLAIN {
            self.notation.lang.decimal(cost)
        } else {
            self.notation.number(cost)
        }
    }

    fn margin(&self, margin: Margin) -> Text {
        if margin.is_negative {
            Text::from(format!("-{}", self.telling(margin.size, margin.size)))
                .marked(TextRole::Wrong)
        } else {
            self.notation.number(margin.size).into()
        }
    }

    fn states(&self) -> Table {
        let (notation, lang, truth) = (self.notation, self.notation.lang, self.audit.truth);
        let path_heading = match notation.problem.goals() {
            &[only] => lang.shortest_path_to(notation.state(only)),
            _ => lang.shortest_path(),
        };
        let row = |&state: &State| {
            let path = truth.best_path(state);
            vec![
                notation.state(state),
                if path.len() > 1 {
                    notation.route(&path, Length::Readable)
                } else {
                    NOTHING.into()
                },
                notation.number(truth.h_star(state)).into(),
                self.h(state).into(),
                self.margin(self.audit.state_margin(state)),
            ]
        };
        let header = [
            self.state_heading(),
            path_heading,
            Text::math("h*"),
            Text::math("h"),
            lang.margin() + " " + Text::math("h*-h"),
        ];
        Table::new(header, truth.states.iter().map(row))
    }

    fn edges(&self) -> Table {
        let (notation, lang, problem) = (self.notation, self.notation.lang, self.audit.problem);
        let is_directed = self.audit.truth.is_directed;
        let row = |edge: CheckedEdge| {
            let (high, low) = (problem.h(edge.from), problem.h(edge.to));
            let difference = format!("{}-{}", self.h(edge.from), self.h(edge.to));
            let gap = notation.number(high.gap(low));
            let sign = if high < low { "-" } else { "" };
            vec![
                notation.state(edge.from)
                    + if is_directed { " → " } else { "–" }
                    + notation.state(edge.to),
                notation.number(edge.cost).into(),
                Text::math(if is_directed {
                    format!("{difference}={sign}{gap}")
                } else {
                    format!("|{difference}|={gap}")
                }),
                self.margin(self.audit.edge_margin(edge)),
            ]
        };

        let difference = Text::math(if is_directed {
            "h(a)-h(b)"
        } else {
            "|h(a)-h(b)|"
        });
        Table::new(
            [
                self.edge_heading(),
                Text::math("c"),
                difference,
                lang.margin(),
            ],
            self.audit.truth.edges(&problem.space).into_iter().map(row),
        )
    }

    fn best_nodes(&self, best_nodes: &[BestNode]) -> Table {
        let (notation, lang) = (self.notation, self.notation.lang);
        let row = |best: &BestNode| {
            let numbers =
                [best.g, best.h, best.g + best.h].map(|cost| notation.number(cost).into());
            let expanded = best.expanded_by.map(|yes| lang.yes_or_no(yes));
            led_by(
                notation.state(best.state),
                numbers.into_iter().chain(expanded),
            )
        };
        let is_feminine = notation.words.is_some_and(|words| words.feminine);
        let numbers = ["g*", "h", "f=g*+h"].map(Text::math);
        let searches = match notation.style {
            Style::Exercise if is_feminine => {
                ["UCS", "A*"].map(|name| lang.feminine_popped_by(name))
            }
            Style::Exercise => ["UCS", "A*"].map(|name| lang.popped_by(name)),
            _ if is_feminine => [lang.feminine_expanded_by("UCS"), lang.and_by("A*")],
            _ => [lang.expanded_by("UCS"), lang.and_by("A*")],
        };
        let header = led_by(self.state_heading(), numbers.into_iter().chain(searches));
        Table::new(header, best_nodes.iter().map(row))
    }

    fn at_start(&self) -> Option<Text> {
        let (notation, start) = (self.notation, self.audit.problem.start);
        let h = notation.equation("h", self.audit.problem.h(start));
        let h_star = notation.equation("h*", self.audit.truth.h_star(start));
        (!self.audit.problem.is_goal(start))
            .then(|| notation.lang.at_the_start(notation.state(start), h, h_star))
    }

    /// `4 ≤ h(M) ≤ 7`.
    fn range(&self, state: State, (low, high): (Cost, Cost)) -> Text {
        let name = Text::math("h") + "(" + self.notation.state(state) + ")";
        let h = self.audit.problem.h(state);
        let [low_text, high_text] = [low, high].map(|cost| self.telling(cost, h.gap(cost)));
        match high.finite() {
            _ if low == high => name + Text::word(format!(" = {low_text}")),
            Some(_) => {
                Text::word(format!("{low_text} ≤ ")) + name + Text::word(format!(" ≤ {high_text}"))
            }
            None => name + Text::word(format!(" ≥ {low_text}")),
        }
    }

    fn admissibility(&self) -> Vec<Text> {
        let (notation, lang, audit) = (self.notation, self.notation.lang, &self.audit);
        let checked = lang.count(audit.truth.states.len());
        if audit.is_admissible() {
            return vec![lang.is_admissible(checked)];
        }
        let failure = |&state: &State| {
            let h_star = audit.truth.h_star(state);
            let h = audit.problem.h(state);
            let [high, low] = [h, h_star].map(|cost| self.telling(cost, h.gap(h_star)));
            let sum = Text::math(format!("h={high}>h*={low}"));
            lang.mend_state(
                notation.state(state),
                sum,
                self.range(state, (Cost::ZERO, h_star)),
            )
        };
        let verdict = lang.not_admissible(lang.count(audit.overestimated.len()), checked);
        let failures = audit.overestimated.iter().take(MOST_FAILURES);
        led_by(verdict, failures.map(failure))
    }

    fn consistency(&self) -> Vec<Text> {
        let (notation, lang, audit) = (self.notation, self.notation.lang, &self.audit);
        if audit.steep.is_empty() {
            return vec![if audit.is_consistent() {
                lang.is_consistent(lang.count(audit.edges))
            } else {
                lang.goal_is_not_zero()
            }];
        }
        let failure = |edge: &CheckedEdge| {
            let excess = edge.slack(audit.problem).size;
            let [high, low] = [edge.from, edge.to].map(|end| audit.problem.h(end));
            let [from, cost, to] = [high, edge.cost, low].map(|cost| self.telling(cost, excess));
            let sum = Text::math(format!("{from}>{cost}+{to}"));
            let ranges = [edge.from, edge.to]
                .into_iter()
                .filter_map(|end| Some(self.range(end, audit.consistent_range(end)?)));
            let alone = self.range(edge.from, (Cost::ZERO, edge.cost + low));
            let ranges =
                Text::join(ranges, &lang.or().to_string()).or(alone + lang.and_others_too());
            let [from, to] = [edge.from, edge.to].map(|end| notation.state(end));
            lang.mend_edge(from, to, sum, ranges)
        };
        let verdict = lang.not_consistent(lang.count(audit.steep.len()), lang.count(audit.edges));
        led_by(verdict, audit.steep.iter().take(MOST_FAILURES).map(failure))
    }

    fn against(&self, other: &Self) -> Text {
        let (notation, lang) = (self.notation, self.notation.lang);
        let rivalry = self.audit.against(&other.audit);
        let (higher, lower) = if rivalry.first_higher.is_some() {
            (self.name, other.name)
        } else {
            (other.name, self.name)
        };
        match (rivalry.first_higher, rivalry.second_higher) {
            (None, None) => lang.are_equal(self.name, other.name),
            (Some(here), Some(there)) => {
                let [here, there] = [here, there].map(|state| notation.state(state));
                let neither = lang.neither_dominates(self.name, here, other.name, there);
                if rivalry.both_admissible {
                    neither + " " + lang.max_dominates()
                } else {
                    neither
                }
            }
            (Some(state), None) | (None, Some(state)) => {
                let verdict = if rivalry.both_admissible {
                    lang.dominates(higher, lower)
                } else {
                    lang.higher_but_inadmissible(higher, lower)
                };
                let (name, own, others) = (notation.state(state), self.h(state), other.h(state));
                verdict + " " + lang.differ_at(name, self.name, own, other.name, others)
            }
        }
    }
}
