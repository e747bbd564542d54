//! The columns of the tables of facts, and what each must hold.

use crate::answer::heading::Fact;
use crate::base::lang::Lang;
use crate::document::Text;

super::phrases! {
    row() { "Row", "Ligne" }
    condition() { "Condition", "Condition" }
    climb_ended() { "No neighbour is strictly better, so the climb has stopped.", "Aucun voisin ne fait strictement mieux : la descente s’est arrêtée." }
    climb_goes_on() { "A neighbour is strictly better, so the climb goes on.", "Un voisin fait strictement mieux : la descente continue." }
    next_state_is() {
        "From the given start, each state is the best neighbour of the one before; among equals, the first by column, then row.",
        "Depuis le départ donné, chaque état est le meilleur voisin du précédent ; à égalité, le premier par colonne, puis ligne.",
    }
    conflicts_are() {
        "$h$ counts the pairs of queens on one row or one diagonal, even with a queen between them.",
        "$h$ compte les paires de reines sur une même ligne ou diagonale, même séparées par une autre reine.",
    }
    best_neighbour_is() {
        "A neighbour moves one queen within its column; the best has the least $h$.",
        "Un voisin déplace une reine dans sa colonne ; le meilleur a le plus petit $h$.",
    }
    improvement_is() { "Only a strictly smaller $h$ is an improvement.", "Seul un $h$ strictement plus petit est une amélioration." }
    is_given() { "The problem gives this value.", "L’énoncé donne cette valeur." }
    no_such_edge() { "The problem has no such edge.", "L’énoncé n’a pas cette arête." }
    h_star_is() { "$h*$ is the cost of the cheapest path from here to a goal.", "$h*$ est le coût du plus court chemin d’ici à un but." }
    g_star_is() { "$g*$ is the cost of the cheapest path from the start.", "$g*$ est le coût du plus court chemin depuis le départ." }
    f_is() { "$f$ is the sum of $g*$ and $h$.", "$f$ est la somme de $g*$ et de $h$." }
    best_path_is() { "This is not a cheapest path from here to a goal.", "Ce n’est pas un plus court chemin d’ici à un but." }
    difference_is() {
        "It is how far $h$ falls along the edge; on a two-way edge, whichever the way.",
        "C’est la baisse de $h$ le long de l’arête ; à double sens, quel que soit le sens.",
    }
    margin_is() {
        "A state’s margin is $h*-h$; an edge’s is its cost less the fall of $h$, in the worse direction.",
        "La marge d’un état est $h*-h$ ; celle d’une arête est son coût moins la baisse de $h$, dans le pire sens.",
    }
    verdict_is() {
        "$h$ is admissible if no state has a negative margin, and consistent if no edge has one.",
        "$h$ est admissible si aucun état n’a de marge négative, et consistante si aucune arête n’en a.",
    }
    holds_if() { "The condition holds when the margin is zero or more.", "La condition est vérifiée quand la marge est positive ou nulle." }
    ucs_pops() { "UCS pops states by increasing $g*$, until the goal.", "UCS sort les états par $g*$ croissant, jusqu’au but." }
    astar_pops() { "A* pops the node of least $f$ in its frontier, until the goal.", "A* sort le nœud de plus petit $f$ de sa frontière, jusqu’au but." }
}

impl Lang {
    pub fn fact(self, fact: Fact) -> Text {
        match fact {
            Fact::State => self.state(),
            Fact::Edge => self.edge(),
            Fact::Cost => Text::math("c"),
            Fact::H => Text::math("h"),
            Fact::HStar => Text::math("h*"),
            Fact::GStar => Text::math("g*"),
            Fact::F => Text::math("f"),
            Fact::BestPath => self.path(),
            Fact::Difference => Text::math("Δh"),
            Fact::Margin => self.margin(),
            Fact::Holds => self.condition(),
            Fact::BestNeighbour => self.best_neighbour(),
            Fact::Improvement => self.improvement(),
            Fact::PoppedByUcs => self.popped_by("UCS"),
            Fact::PoppedByAstar => self.popped_by("A*"),
        }
    }

    pub fn definition(self, fact: Fact, of_queens: bool) -> Text {
        match fact {
            Fact::State => self.next_state_is(),
            Fact::Edge => self.no_such_edge(),
            Fact::H if of_queens => self.conflicts_are(),
            Fact::H | Fact::Cost => self.is_given(),
            Fact::HStar => self.h_star_is(),
            Fact::GStar => self.g_star_is(),
            Fact::F => self.f_is(),
            Fact::BestPath => self.best_path_is(),
            Fact::Difference => self.difference_is(),
            Fact::Margin => self.margin_is(),
            Fact::Holds => self.holds_if(),
            Fact::BestNeighbour => self.best_neighbour_is(),
            Fact::Improvement => self.improvement_is(),
            Fact::PoppedByUcs => self.ucs_pops(),
            Fact::PoppedByAstar => self.astar_pops(),
        }
    }
}
