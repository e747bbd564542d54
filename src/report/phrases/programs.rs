//! What `test` says of a program.

use crate::base::lang::Lang;
use crate::document::Text;
use crate::judge::program::{CaseKind, ProgramVerdict};

super::phrases! {
    crashed() { "crashed", "plante" }
    endless() { "does not end", "ne termine pas" }
    kinds_passed(passed, kinds, problems, tried) {
        "The program passes {passed} of the {kinds} kinds of problem ({problems} of {tried} problems).",
        "Le programme réussit {passed} des {kinds} types de problème ({problems} problèmes sur {tried}).",
    }
    kind_of_problem() { "Kind of problem", "Type de problème" }
    problems_passed() { "Passed", "Réussis" }
    not_tried() { "not tried", "non essayé" }
    start_is_goal() { "The start is the goal", "Le départ est le but" }
    has_no_path() { "There is no path", "Il n’y a pas de chemin" }
    one_way_roads() { "One-way roads", "Routes à sens unique" }
    with_cycles() { "Cycles", "Cycles" }
    with_ties() { "Ties", "Égalités" }
    cheaper_path() { "A cheaper path to a waiting state", "Un chemin moins cher vers un état en attente" }
    goal_met_early() { "A goal that is generated too early", "Un but généré trop tôt" }
    inconsistent_h() { "An admissible $h$ that is not consistent", "Un $h$ admissible mais non consistant" }
    outdated_entry() { "An outdated entry in the heap", "Une entrée périmée dans le tas" }
    long_path() { "A long path, with large costs", "Un long chemin, aux coûts élevés" }
    long_names() { "Names of several letters", "Noms de plusieurs lettres" }
    random_maps() { "Random maps", "Cartes tirées au hasard" }
    depth_limit() { "A goal at the depth limit, or just past it", "Un but à la limite de profondeur, ou juste après" }
    given_problems() { "The teacher’s problems", "Les problèmes de l’enseignant" }
    smallest_map() { "The smallest map found on which it fails", "La plus petite carte trouvée sur laquelle il échoue" }
    paste_at_the_end() {
        "Paste these lines at the end of the program to see it happen.", "Collez ces lignes à la fin du programme pour le constater.",
    }
    feed_this_line() { "Give the program this line to see it happen.", "Donnez cette ligne au programme pour le constater." }
    came_back() { "Came back", "Obtenu" }
    no_path_at_all() { "no path", "aucun chemin" }
    no_path_within(depth) { "no path within a depth of {depth}", "aucun chemin de profondeur {depth} au plus" }
    real_path_or_none() { "a real path, or none", "un vrai chemin, ou aucun" }
    any_path_like(path) { "a path, such as {path}", "un chemin, comme {path}" }
    short_path_like(steps, path) { "a path of depth {steps} at most, such as {path}", "un chemin de profondeur {steps} au plus, comme {path}" }
    cheapest_path_like(cost, path) { "a path of cost {cost}, such as {path}", "un chemin de coût {cost}, comme {path}" }
    with_stated_cost(path, cost) { "{path}, with a stated cost of {cost}", "{path}, avec un coût annoncé de {cost}" }
    not_a_path(value) { "{value}, which is not a list of states", "{value}, qui n’est pas une liste d’états" }
    never_ends() { "nothing, since the search goes on and on", "rien, car la recherche ne s’arrête pas" }
    was_stopped() {
        "nothing, since the program took too long or printed too much", "rien, car le programme était trop long ou écrivait trop",
    }
    path_is_backwards() { "The path is written backwards, from the goal.", "Le chemin est écrit à l’envers, depuis le but." }
    path_has_wrong_ends(start, goal) { "A path starts at {start} and ends at {goal}.", "Un chemin part de {start} et finit à {goal}." }
    no_edge_between(from, to) { "No edge leads from {from} to {to}.", "Aucune arête ne mène de {from} à {to}." }
    path_has_depth(steps) { "That path has a depth of {steps}.", "Ce chemin est de profondeur {steps}." }
    path_costs(cost) { "That path costs {cost}.", "Ce chemin coûte {cost}." }
    not_the_rules_path() { "The course’s rules give another path.", "Les règles du cours donnent un autre chemin." }
    expands_another(turn, due, found) {
        "At turn {turn}, the rules expand {due}, and the program expands {found}.",
        "Au tour {turn}, les règles développent {due}, et le programme développe {found}.",
    }
    expands_no_more(turn, due) {
        "At turn {turn}, the rules expand {due}, and the program has stopped.",
        "Au tour {turn}, les règles développent {due}, et le programme s’est arrêté.",
    }
    expands_one_more(turn, found) {
        "At turn {turn}, the rules end the search, and the program expands {found}.",
        "Au tour {turn}, les règles terminent la recherche, et le programme développe {found}.",
    }
    keeps_state() {
        "The program keeps something from one call to the next, such as a global set or a default argument. It was loaded anew for each problem, so this costs no points.",
        "Le programme garde quelque chose d’un appel à l’autre, comme un ensemble global ou un argument par défaut. Il a été rechargé pour chaque problème, et cela ne coûte donc aucun point.",
    }
    passed_over_on_loading(what) { "Passed over while loading: {what}", "Laissé de côté au chargement : {what}" }
}

impl Lang {
    pub fn program_verdict(self, verdict: ProgramVerdict) -> Text {
        match verdict {
            ProgramVerdict::Correct => self.correct(),
            ProgramVerdict::Wrong => self.wrong(),
            ProgramVerdict::Crashed => self.crashed(),
            ProgramVerdict::Endless => self.endless(),
        }
    }

    pub fn kind_of_map(self, kind: CaseKind) -> Text {
        match kind {
            CaseKind::StartIsGoal => self.start_is_goal(),
            CaseKind::NoPath => self.has_no_path(),
            CaseKind::OneWay => self.one_way_roads(),
            CaseKind::Cycles => self.with_cycles(),
            CaseKind::Ties => self.with_ties(),
            CaseKind::CheaperPath => self.cheaper_path(),
            CaseKind::EarlyGoal => self.goal_met_early(),
            CaseKind::InconsistentH => self.inconsistent_h(),
            CaseKind::OutdatedEntry => self.outdated_entry(),
            CaseKind::LongPath => self.long_path(),
            CaseKind::LongNames => self.long_names(),
            CaseKind::Random => self.random_maps(),
            CaseKind::DepthLimit => self.depth_limit(),
            CaseKind::Given => self.given_problems(),
        }
    }
}
