//! The rules, in words.

use crate::base::lang::Lang;
use crate::document::Text;
use crate::engine::rules::{BlockedCells, Duplicates, GoalTest, Rule, Successors, Ties};

super::phrases! {
    other_rules() { "Rules that differ from the default", "Règles différentes de celles par défaut" }

    preset() { "Preset", "Convention" }
    first_limit(depth) { "the first limit is {depth}", "la première limite est {depth}" }

    successors_in(order) { "successors in {order}", "successeurs dans {order}" }
    alphabetical_order() { "alphabetical order", "l’ordre alphabétique" }
    reverse_alphabetical_order() { "reverse alphabetical order", "l’ordre alphabétique inverse" }
    declared_order() { "the order of the problem", "l’ordre de l’énoncé" }
    reverse_declared_order() { "the reverse order of the problem", "l’ordre inverse de l’énoncé" }
    order_of_h() { "order of increasing $h$", "l’ordre des $h$ croissants" }

    ties_go_to(winner) { "ties go to {winner}", "à égalité, priorité {winner}" }
    first_alphabetically() { "the first in alphabetical order", "au premier dans l’ordre alphabétique" }
    oldest_entry() { "the oldest entry", "à l’entrée la plus ancienne" }
    newest_entry() { "the newest entry", "à l’entrée la plus récente" }
    lowest_h() { "the lowest $h$, then to the oldest entry", "au plus petit $h$, puis à l’entrée la plus ancienne" }
    lowest_g() { "the lowest $g$, then to the oldest entry", "au plus petit $g$, puis à l’entrée la plus ancienne" }
    first_path() { "the first path in alphabetical order", "au premier chemin dans l’ordre alphabétique" }

    goal_at_pop() { "the goal is tested when it leaves the frontier", "le but est testé à la sortie de la frontière" }
    goal_at_generation() { "the goal is tested when it is generated", "le but est testé à la génération" }
    goal_counts() { "the goal counts as expanded", "le but compte parmi les nœuds développés" }
    goal_does_not_count() { "the goal does not count as expanded", "le but ne compte pas parmi les nœuds développés" }

    blocked_cells_expand() { "a newly blocked cell goes through the queue", "une case nouvellement bloquée passe par la file" }
    blocked_cells_drop() { "a newly blocked cell loses its $g$ at once", "une case nouvellement bloquée perd aussitôt son $g$" }

    duplicates_none() { "repeated states are not checked", "les états répétés ne sont pas écartés" }
    duplicates_parent() { "only the move back to the parent is dropped", "seul le retour au parent est écarté" }
    duplicates_path() { "a state already on the node’s path is dropped", "un état déjà sur le chemin du nœud est écarté" }
    duplicates_path_at_pop() {
        "a node that repeats a state of its path is popped, but gets no successors",
        "un nœud qui répète un état de son chemin sort, mais n’a pas de successeurs",
    }
    duplicates_reached() { "a state enters the frontier only once", "un état n’entre qu’une fois dans la frontière" }
    duplicates_closed() {
        "every successor enters, and an expanded state is skipped when it comes out",
        "tout successeur entre, et un état déjà développé est ignoré à sa sortie",
    }
    duplicates_replace() {
        "a cheaper path replaces an entry of the frontier, and an expanded state never returns",
        "un chemin moins cher remplace une entrée de la frontière, et un état développé ne revient jamais",
    }
    duplicates_reopen() {
        "a reached state enters again only by a strictly cheaper path",
        "un état atteint n’entre à nouveau que par un chemin strictement moins cher",
    }
    duplicates_keep_outdated() {
        "a reached state enters again by a strictly cheaper path, and its outdated entry stays",
        "un état atteint entre à nouveau par un chemin strictement moins cher, et son entrée périmée reste",
    }
}

impl Lang {
    pub fn rule(self, rule: Rule) -> Text {
        match rule {
            Rule::Successors(order) => self.successors_in(match order {
                Successors::Alphabetical => self.alphabetical_order(),
                Successors::ReverseAlphabetical => self.reverse_alphabetical_order(),
                Successors::Declared => self.declared_order(),
                Successors::ReverseDeclared => self.reverse_declared_order(),
                Successors::ByH => self.order_of_h(),
            }),
            Rule::Ties(ties) => self.ties_go_to(match ties {
                Ties::Alphabetical => self.first_alphabetically(),
                Ties::Fifo => self.oldest_entry(),
                Ties::Lifo => self.newest_entry(),
                Ties::LowH => self.lowest_h(),
                Ties::LowG => self.lowest_g(),
                Ties::Path => self.first_path(),
            }),
            Rule::GoalTest(GoalTest::Pop) => self.goal_at_pop(),
            Rule::GoalTest(GoalTest::Generation) => self.goal_at_generation(),
            Rule::CountGoal(true) => self.goal_counts(),
            Rule::CountGoal(false) => self.goal_does_not_count(),
            Rule::FirstDepth(depth) => self.first_limit(depth),
            Rule::BlockedCells(BlockedCells::Expand) => self.blocked_cells_expand(),
            Rule::BlockedCells(BlockedCells::Drop) => self.blocked_cells_drop(),
            Rule::Duplicates(duplicates) => match duplicates {
                Duplicates::None => self.duplicates_none(),
                Duplicates::Parent => self.duplicates_parent(),
                Duplicates::Path => self.duplicates_path(),
                Duplicates::PathAtPop => self.duplicates_path_at_pop(),
                Duplicates::Reached => self.duplicates_reached(),
                Duplicates::Closed => self.duplicates_closed(),
                Duplicates::Replace => self.duplicates_replace(),
                Duplicates::Reopen => self.duplicates_reopen(),
                Duplicates::KeepOutdated => self.duplicates_keep_outdated(),
            },
        }
    }

    pub fn rules(self, rules: &[Rule]) -> Text {
        Text::join(rules.iter().map(|&rule| self.rule(rule)), self.semicolon())
    }
}
