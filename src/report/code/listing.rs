//! The one loop of the searches, written out for an algorithm and its rules.
//! Its keywords are Python's.

use super::LineRole;
use crate::base::lang::{Lang, Phrase};
use crate::engine::algorithms::Reach;
use crate::engine::rules::{Duplicates, GoalTest};
use crate::engine::{Method, Order, Priority};
use crate::report::Notation;

pub struct Line {
    pub depth: usize,
    pub text: String,
    pub step: LineRole,
}

struct CodeWriter {
    lang: Lang,
    lines: Vec<Line>,
    depth: usize,
}

impl CodeWriter {
    /// A line that ends with a colon opens a block.
    fn text(&mut self, step: LineRole, text: String) {
        let (depth, opens) = (self.depth, text.ends_with(':'));
        self.lines.push(Line { depth, text, step });
        self.depth += usize::from(opens);
    }

    fn line(&mut self, step: LineRole, english: &'static str, french: &'static str) {
        self.with(step, Phrase(english, french), "");
    }

    /// `value` takes the place of the phrase's `@`.
    fn with(&mut self, step: LineRole, phrase: Phrase, value: impl ToString) {
        self.text(
            step,
            self.lang.pick(phrase).replace('@', &value.to_string()),
        );
    }

    /// The only line of the block that has just been opened.
    fn then(&mut self, step: LineRole, phrase: Phrase) {
        self.with(step, phrase, "");
        self.depth -= 1;
    }
}

const CONTINUE: Phrase = Phrase::same("continue");

pub fn lines(notation: Notation, method: Method) -> Vec<Line> {
    let mut code = CodeWriter {
        lang: notation.lang,
        lines: Vec::new(),
        depth: 0,
    };
    start(&mut code, method);
    code.line(LineRole::Pop, "while frontier:", "while frontière:");
    let in_loop = code.depth;
    pop(&mut code, notation, method);
    expand(&mut code, method);
    code.depth = in_loop;
    if method.algorithm.definition().reach == Reach::Width {
        let prune = Phrase(
            "keep_best(next_level, @)",
            "garder_meilleurs(niveau_suivant, @)",
        );
        code.with(LineRole::Prune, prune, method.size);
    }
    code.depth -= 1;
    if method.algorithm.deepens() {
        code.line(
            LineRole::Fail,
            "if nothing_was_cut: return None",
            "if rien_de_coupé: return None",
        );
    } else {
        code.text(LineRole::Fail, "return None".to_owned());
    }
    code.lines
}

fn start(code: &mut CodeWriter, method: Method) {
    use Duplicates::*;
    let step = LineRole::Start;
    match method.algorithm.definition().reach {
        Reach::Depth => code.with(step, Phrase("limit = @", "limite = @"), method.size),
        Reach::RisingDepth => {
            let rounds = Phrase("for limit in count(@):", "for limite in count(@):");
            code.with(step, rounds, method.rules.first_depth);
        }
        Reach::RisingThreshold => code.line(
            step,
            "for threshold in rising_f():",
            "for seuil in f_croissants():",
        ),
        Reach::Unbounded | Reach::Width => {}
    }
    let kind = code.lang.pick(match method.order() {
        Order::Queue => Phrase("Queue", "File"),
        Order::Stack => Phrase("Stack", "Pile"),
        Order::Heap(_) => Phrase("Heap", "Tas"),
    });
    code.with(
        step,
        Phrase("frontier = @([start])", "frontière = @([départ])"),
        kind,
    );
    match method.rules.duplicates {
        Reached => code.line(step, "reached = {start}", "atteints = {départ}"),
        Reopen | KeepOutdated | Replace => {
            code.line(step, "best = {start: 0}", "meilleur = {départ: 0}")
        }
        None | Parent | Path | PathAtPop | Closed => {}
    }
    if matches!(method.rules.duplicates, Closed | Replace) {
        code.line(step, "expanded = set()", "développés = set()");
    }
    if method.rules.goal_test == GoalTest::Generation {
        code.line(
            step,
            "if is_goal(start): return [start]",
            "if est_but(départ): return [départ]",
        );
    }
}

fn pop(code: &mut CodeWriter, notation: Notation, method: Method) {
    let (reach, duplicates) = (method.algorithm.definition().reach, method.rules.duplicates);
    let word = |english, french| notation.lang.pick(Phrase(english, french)).to_owned();
    let least = |key: &str| format!("{}({key})", word("pop_least", "sortir_min"));
    let choice = match (method.order(), notation.problem.weight()) {
        (Order::Queue, _) => word("pop_oldest()", "sortir_ancien()"),
        (Order::Stack, _) => word("pop_newest()", "sortir_récent()"),
        _ if reach == Reach::Width => least(&word("depth, h", "profondeur, h")),
        (Order::Heap(Priority::F), Some(weight)) => least(&format!("g + {weight} * h")),
        (Order::Heap(Priority::F), None) => least("g + h"),
        (Order::Heap(priority), _) => least(priority.letter()),
    };
    code.with(
        LineRole::Pop,
        Phrase("n = frontier.@", "n = frontière.@"),
        choice,
    );
    if duplicates == Duplicates::Closed {
        code.line(LineRole::Pop, "if n in expanded:", "if n in développés:");
        code.then(LineRole::Skip, CONTINUE);
    }
    if matches!(duplicates, Duplicates::Closed | Duplicates::Replace) {
        code.line(LineRole::Pop, "expanded.add(n)", "développés.ajouter(n)");
    }
    if method.rules.goal_test == GoalTest::Pop {
        code.line(LineRole::Pop, "if is_goal(n):", "if est_but(n):");
        code.then(
            LineRole::Found,
            Phrase("return path(n)", "return chemin(n)"),
        );
    }
    if matches!(reach, Reach::Depth | Reach::RisingDepth) {
        code.line(
            LineRole::GoOn,
            "if depth(n) == limit:",
            "if profondeur(n) == limite:",
        );
        code.then(LineRole::AtLimit, CONTINUE);
    }
    if duplicates == Duplicates::PathAtPop {
        code.line(
            LineRole::WithinLimit,
            "if n in ancestors(n):",
            "if n in ancêtres(n):",
        );
        code.then(LineRole::Cycle, CONTINUE);
    }
}

fn expand(code: &mut CodeWriter, method: Method) {
    // The first successor must end on top of a stack. An early goal test meets them in their order.
    if method.order() == Order::Stack && method.rules.goal_test == GoalTest::Pop {
        code.line(
            LineRole::Expand,
            "for s in reversed(successors(n)):",
            "for s in reversed(successeurs(n)):",
        );
    } else {
        code.line(
            LineRole::Expand,
            "for s in successors(n):",
            "for s in successeurs(n):",
        );
    }
    let in_loop = code.depth;
    admit(code, method);
    enter(code, method.rules.duplicates);
    if method.rules.goal_test == GoalTest::Generation {
        code.line(LineRole::Enter, "if is_goal(s):", "if est_but(s):");
        code.then(
            LineRole::Found,
            Phrase("return path(s)", "return chemin(s)"),
        );
        if method.order() == Order::Stack {
            code.depth = in_loop - 1;
            code.line(
                LineRole::Expand,
                "frontier.reverse_new()",
                "frontière.inverser_nouveaux()",
            );
        }
    }
}

/// The tests that a successor must pass.
fn admit(code: &mut CodeWriter, method: Method) {
    let cheaper = Phrase(
        "if g(s) < best.get(s, inf):",
        "if g(s) < meilleur.get(s, inf):",
    );
    match method.rules.duplicates {
        Duplicates::None | Duplicates::PathAtPop | Duplicates::Closed => {}
        Duplicates::Parent => {
            code.line(LineRole::Child, "if s != parent(n):", "if s != parent(n):")
        }
        Duplicates::Path => code.line(
            LineRole::Child,
            "if s not in path(n):",
            "if s not in chemin(n):",
        ),
        Duplicates::Reached => code.line(
            LineRole::Child,
            "if s not in reached:",
            "if s not in atteints:",
        ),
        Duplicates::Reopen | Duplicates::KeepOutdated => code.with(LineRole::Child, cheaper, ""),
        Duplicates::Replace => {
            code.line(
                LineRole::Child,
                "if s in expanded: continue",
                "if s in développés: continue",
            );
            code.with(LineRole::Child, cheaper, "");
        }
    }
    if method.algorithm.definition().reach == Reach::RisingThreshold {
        code.line(
            LineRole::Pass,
            "if g(s) + h(s) <= threshold:",
            "if g(s) + h(s) <= seuil:",
        );
    }
}

/// A successor is remembered, and joins the frontier.
fn enter(code: &mut CodeWriter, duplicates: Duplicates) {
    if duplicates == Duplicates::Reached {
        code.line(LineRole::Enter, "reached.add(s)", "atteints.ajouter(s)");
    } else if duplicates.updates() {
        code.line(LineRole::Enter, "best[s] = g(s)", "meilleur[s] = g(s)");
    }
    if matches!(duplicates, Duplicates::Reopen | Duplicates::Replace) {
        code.line(
            LineRole::Enter,
            "frontier.add_or_replace(s)",
            "frontière.mettre_à_jour(s)",
        );
    } else {
        code.line(LineRole::Enter, "frontier.add(s)", "frontière.ajouter(s)");
    }
}
