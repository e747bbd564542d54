//! Verdicts, findings and the class report.

use crate::answer::Unreadable;
use crate::base::lang::Lang;
use crate::document::Text;
use crate::judge::{Mistake, Verdict};

super::phrases! {
    marking() { "Marking", "Correction" }
    student() { "Student", "Étudiant" }
    exam_variant() { "Variant", "Sujet" }
    class_against(expected) { "Traces compared with {expected}", "Traces comparées à {expected}" }
    differing_cells() { "Cells that differ", "Cases qui diffèrent" }
    first_difference() { "First difference", "Première différence" }
    file() { "File", "Fichier" }
    score_out_of(most) { "Score /{most}", "Note /{most}" }
    verdict_heading() { "Verdict", "Verdict" }
    likely_causes() { "Likely causes", "Causes probables" }
    students() { "Students", "Étudiants" }
    mistakes_by_frequency() { "Mistakes, by frequency", "Erreurs, par fréquence" }
    identical_answers() { "Identical wrong answers", "Réponses fausses identiques" }
    to_look_at() { "To look at yourself", "À regarder vous-même" }
    as_if(rules) { "as if: {rules}", "comme si : {rules}" }
    consistent_with(causes) { "This answer is consistent with: {causes}.", "Cette réponse peut s’expliquer par : {causes}." }
    column() { "Column", "Colonne" }
    expected() { "Expected", "Attendu" }
    written() { "Written", "Écrit" }
    why() { "Why", "Pourquoi" }
    nothing() { "nothing", "rien" }
    frontier() { "Frontier", "Frontière" }
    in_round(turn, round) { "{turn}, round {round}", "{turn}, itération {round}" }

    correct() { "correct", "juste" }
    incomplete() { "incomplete", "incomplet" }
    wrong() { "wrong", "faux" }
    missing() { "missing", "non traité" }
    unreadable() { "unreadable", "illisible" }

    starts_at(start) { "The search starts from {start} alone, at a cost of 0.", "La recherche part de {start} seulement, avec un coût nul." }
    not_head(written, due) { "{due} is at the head of the queue, so it leaves before {written}.", "La tête de la file est {due}, qui sort donc avant {written}." }
    not_top(written, due) { "{due} is on top of the stack, so it leaves before {written}.", "Le sommet de la pile est {due}, qui sort donc avant {written}." }
    not_least(written, due) { "{due} has a smaller priority, so it leaves before {written}.", "{due} a une valeur plus petite, et sort donc avant {written}." }
    loses_tie(written, due, rule) { "{due} and {written} have the same priority; {rule}.", "{due} et {written} ont la même valeur ; {rule}." }
    goal_too_soon(goal) {
        "{goal} has entered the frontier, but waits for its turn like any node: the goal is tested when it leaves.",
        "{goal} est dans la frontière, mais attend son tour comme tout nœud : le but est testé à sa sortie.",
    }
    not_in_frontier(state) { "{state} is not in the frontier, so it cannot leave it.", "{state} n’est pas dans la frontière, et ne peut donc pas en sortir." }
    several_popped() { "One node leaves at each turn, and each has a row of its own.", "Un seul nœud sort à chaque tour, et chacun a sa ligne." }
    wrong_parent(state, parent) { "This entry for {state} does not come from {parent}.", "Cette entrée de {state} ne vient pas de {parent}." }
    miscopied(state, value) { "The value of {state} does not change here: it stays {value}.", "La valeur de {state} ne change pas ici : elle reste {value}." }
    false_sum() { "The sum does not add up.", "La somme est fausse." }
    dropped(state) { "{state} is missing: it belongs here, and nothing takes it out.", "Il manque {state}, qui a sa place ici et que rien ne retire." }
    still_there(state) { "{state} has just left the frontier, so it is no longer in it.", "{state} vient de sortir, et n’est donc plus dans la frontière." }
    not_a_successor(state, parent) { "{state} was not there before, and does not enter from {parent}.", "{state} n’y était pas, et n’entre pas depuis {parent}." }
    not_yet(state) { "{state} has not been expanded yet.", "On n’a pas encore développé {state}." }
    order_of_queue(rule) { "New nodes join the back of the queue, with {rule}.", "Les nouveaux nœuds entrent en bout de file, avec les {rule}." }
    order_of_stack(rule) {
        "New nodes go on top of the stack, the first to be visited last, with {rule}.",
        "Les nouveaux nœuds vont au sommet de la pile, le premier à visiter en dernier, avec les {rule}.",
    }
    path_of_node() { "A node’s path is its parent’s path, then its own state.", "Le chemin d’un nœud est celui de son parent, puis son propre état." }
    row_missing() { "The row of this turn is missing.", "Il manque la ligne de ce tour." }
    not_finished() {
        "The search is not over: it goes on until a goal is found or nothing is left to try.",
        "La recherche n’est pas finie : elle continue tant que le but n’est pas trouvé et que la frontière n’est pas vide.",
    }
    goal_not_tested_yet() {
        "The goal has entered the frontier, but the search goes on until it leaves: another node may come first.",
        "Le but est dans la frontière, mais la recherche continue jusqu’à sa sortie : un autre nœud peut passer avant.",
    }
    turn_short(turn) { "turn {turn}", "tour {turn}" }
    stops_at_goal() { "The search stops as soon as the goal is found.", "La recherche s’arrête dès que le but est trouvé." }
    nothing_left() { "The frontier is empty, so the search has ended.", "La frontière est vide : la recherche est terminée." }
    read_the_parents() {
        "The path is read from the goal back through its parents, and its cost is the goal’s $g$.",
        "Le chemin se lit en remontant les parents depuis le but, et son coût est le $g$ du but.",
    }
    next_limit() { "The limit grows by one in each round.", "La limite augmente de un à chaque itération." }
    next_threshold() {
        "The first threshold is the start’s $f$; each next one is the smallest $f$ that the round before refused.",
        "Le premier seuil est le $f$ du départ ; le suivant est le plus petit $f$ écarté par l’itération précédente.",
    }
    round_departs(place) {
        "The order departs from the depth-first one at place {place}.",
        "L’ordre s’écarte du parcours en profondeur à la position {place}.",
    }
    not_next_in_beam(written, due) { "Levels leave in turn, each by increasing $h$: {due} leaves before {written}.", "Les niveaux sortent tour à tour, chacun par $h$ croissant : {due} sort avant {written}." }
    rbfs_follows() { "RBFS follows the child of least $f$, at the deepest node where that is within the limit.", "RBFS suit le fils de plus petit $f$, au nœud le plus profond où il respecte la limite." }
    limit_is() { "A node’s limit is the least of its parent’s limit and its siblings’ $f$.", "La limite d’un nœud est le minimum de celle de son parent et des $f$ de ses frères." }
    successor_f_is() { "A successor’s $f$ is its $g+h$, or its parent’s $f$ if that is greater.", "Le $f$ d’un successeur est son $g+h$, ou le $f$ de son parent s’il est plus grand." }
    backed_up_is() { "A node whose best child is beyond its limit is left, and keeps that child’s $f$.", "On quitte un nœud dont le meilleur fils dépasse la limite, et il garde le $f$ de ce fils." }
    smaller_head_leaves() { "Of the two heads, the smaller $g$ leaves; if they are equal, the forward one.", "Des deux têtes, le plus petit $g$ sort ; à égalité, celle du sens avant." }
    each_side_is_ucs() { "Each side is a uniform-cost search; the backward one goes against the edges.", "Chaque sens est une recherche à coût uniforme ; le sens arrière remonte les arêtes." }
    meeting_is() { "Among the states that both sides have reached, it has the least sum of its two $g$.", "Parmi les états atteints dans les deux sens, c’est celui dont la somme des deux $g$ est la plus petite." }
    stops_at_meeting() {
        "The search stops when the two heads together cost at least the best meeting, or a heap is empty.",
        "La recherche s’arrête quand les deux têtes coûtent ensemble au moins la meilleure rencontre, ou qu’un tas est vide.",
    }
    count_the_nodes() { "This is the number of nodes listed.", "C’est le nombre de nœuds listés." }

    early_goal_test() { "testing the goal too early", "un test du but trop précoce" }
    no_update() { "not updating a cost", "un coût non mis à jour" }
    no_reopening() { "not reopening an expanded state", "un état développé non rouvert" }
    no_duplicate_check() { "not dropping repeated states", "des états répétés non écartés" }
    shared_visited_set() { "one set of visited states for all the branches", "un seul ensemble d’états visités pour toutes les branches" }
    other_ties() { "another rule for ties", "une autre règle d’égalité" }
    other_successor_order() { "another order of successors", "un autre ordre des successeurs" }
    other_algorithm() { "another algorithm", "un autre algorithme" }
    other_preset() { "another course’s conventions", "les conventions d’un autre cours" }
    edge_cost_as_g() { "taking the edge’s cost for $g$", "le coût de l’arête pris pour $g$" }
    h_added_to_g() { "adding $h$ into $g$", "$h$ ajouté à $g$" }
    wrong_start() { "a wrong start", "un mauvais départ" }
    omitted_successor() { "a forgotten successor", "un successeur oublié" }
    arithmetic() { "a slip in a number", "une erreur de calcul ou de copie" }
    unfinished() { "an unfinished table", "une table inachevée" }
    past_the_goal() { "going on past the goal", "une recherche poursuivie après le but" }

    read_as(word, state) { "“{word}” was read as {state}.", "« {word} » a été lu comme {state}." }
    lacks(column) { "This column is missing: {column}.", "Il manque une colonne : {column}." }
    lacks_values() { "The frontier lacks its priorities.", "Il manque les priorités dans la frontière." }
    lacks_cells() { "Some cells or rows are empty or shortened.", "Des cases ou des lignes sont vides ou abrégées." }
    has_g_for_f() { "The frontier gives $g$, where $f=g+h$ is asked for.", "La frontière donne $g$, là où on demande $f=g+h$." }
    has_f_for_g() { "The last column gives $f$, where $g$ is asked for.", "La dernière colonne donne $f$, là où on demande $g$." }
    lacks_table() { "The table is missing: only the result earns.", "Il manque la table : seul le résultat rapporte." }
    lacks_result() { "The path or its cost is missing.", "Il manque le chemin ou son coût." }
    written_again() { "This was written above already. Work earns only once.", "Cela figure déjà plus haut. Un travail ne rapporte qu’une fois." }
    rest_is_right() { "The rest is right.", "Le reste est juste." }
    is_another_table() { "This is the table of another algorithm.", "C’est la table d’un autre algorithme." }
    stopped_at_first_difference() {
        "Only the first difference is explained. Later rows earn what they have in common with the right table.",
        "Seule la première différence est expliquée. Les lignes suivantes rapportent ce qu’elles ont de commun avec la bonne table.",
    }

    cannot_open(cause) { "The file cannot be opened: {cause}.", "Le fichier ne s’ouvre pas : {cause}." }
    is_empty() { "The file is empty.", "Le fichier est vide." }
    is_photo() { "It is a photo or a scan: mark it by hand, or ask for a typed table.", "C’est une photo ou un scan : corrigez à la main, ou demandez une table saisie." }
    is_scan() {
        "It is a PDF with pictures and no text, such as a scan: mark it by hand, or ask for a typed table.",
        "C’est un PDF fait d’images, sans texte, comme un scan : corrigez à la main, ou demandez une table saisie.",
    }
    is_locked() {
        "It is a PDF with a password: ask for a copy without one.",
        "C’est un PDF à mot de passe : demandez une copie sans mot de passe.",
    }
    is_old_office() {
        "It is in an old Office format, or has a password: save it as .docx or .xlsx.",
        "C’est un ancien format Office, ou un fichier à mot de passe : enregistrez-le en .docx ou .xlsx.",
    }
    is_archive() { "It is an archive: unpack it first.", "C’est une archive : décompressez-la d’abord." }
    is_binary() { "It is not a text, a document or a spreadsheet.", "Ce n’est ni un texte, ni un document, ni un tableur." }
    is_damaged() { "The file is damaged: ask for it again.", "Le fichier est endommagé : redemandez-le." }
    is_too_large() { "The file is far larger than any answer, and was not read.", "Le fichier est bien plus gros qu’une réponse, et n’a pas été lu." }
    has_no_table() {
"No table was found in it. A table has a heading such as “Turn | Popped | Frontier”, and a row per turn.",
"On n’y trouve pas de table. Une table a un en-tête comme « Tour | Sort | Frontière », et une ligne par tour.",
}
    maybe_elsewhere() {
        "The answer was not found, but the file has a picture or a table with unknown headings.",
        "La réponse est introuvable, mais le fichier contient une image ou une table aux en-têtes inconnus.",
    }
    unknown_word(word, cell) { "“{word}”, in the cell “{cell}”, is not a state of the problem.", "« {word} », dans la case « {cell} », n’est pas un état du problème." }
    not_a_value(cell) { "The cell “{cell}” does not hold what its column calls for.", "La case « {cell} » ne contient pas ce que sa colonne demande." }
    perhaps(name) { "Perhaps {name}?", "Peut-être {name} ?" }

    answer_against(answer, expected) { "{answer} against {expected}", "{answer} comparé à {expected}" }
    no_difference() { "No difference.", "Aucune différence." }
    cells_that_differ() { "Cells that differ, marked ≠", "Cases qui diffèrent, marquées ≠" }
    instead_of(found, expected) { "≠ {found} [expected: {expected}]", "≠ {found} [attendu : {expected}]" }
}

impl Lang {
    pub fn verdict(self, verdict: Verdict) -> Text {
        match verdict {
            Verdict::Correct => self.correct(),
            Verdict::Incomplete => self.incomplete(),
            Verdict::Wrong => self.wrong(),
            Verdict::Missing => self.missing(),
            Verdict::Unreadable => self.unreadable(),
            Verdict::ByHand => self.by_hand(),
        }
    }

    pub fn mistake(self, mistake: Mistake) -> Text {
        match mistake {
            Mistake::EarlyGoalTest => self.early_goal_test(),
            Mistake::NoUpdate => self.no_update(),
            Mistake::NoReopening => self.no_reopening(),
            Mistake::NoDuplicateCheck => self.no_duplicate_check(),
            Mistake::OtherTies => self.other_ties(),
            Mistake::OtherSuccessorOrder => self.other_successor_order(),
            Mistake::OtherAlgorithm => self.other_algorithm(),
            Mistake::OtherPreset => self.other_preset(),
            Mistake::SharedVisitedSet => self.shared_visited_set(),
            Mistake::EdgeCostAsG => self.edge_cost_as_g(),
            Mistake::HAddedToG => self.h_added_to_g(),
            Mistake::WrongStart => self.wrong_start(),
            Mistake::OmittedSuccessor => self.omitted_successor(),
            Mistake::Arithmetic => self.arithmetic(),
            Mistake::Unfinished => self.unfinished(),
            Mistake::PastTheGoal => self.past_the_goal(),
        }
    }

    pub fn why_unreadable(self, cause: &Unreadable) -> Text {
        match cause {
            Unreadable::Io(error) => self.cannot_open(error.as_str()),
            Unreadable::Program(why) => why.word(self).into(),
            Unreadable::Empty => self.is_empty(),
            Unreadable::Photo => self.is_photo(),
            Unreadable::Scan => self.is_scan(),
            Unreadable::Locked => self.is_locked(),
            Unreadable::OldOffice => self.is_old_office(),
            Unreadable::Archive => self.is_archive(),
            Unreadable::Binary => self.is_binary(),
            Unreadable::Damaged => self.is_damaged(),
            Unreadable::TooLarge => self.is_too_large(),
            Unreadable::NoTable => self.has_no_table(),
            Unreadable::MaybeElsewhere => self.maybe_elsewhere(),
            Unreadable::Unpaired(codes) if codes.is_empty() => self.no_variant(),
            Unreadable::Unpaired(codes) => self.several_variants(codes.join(", ")),
            Unreadable::Value(cell) => self.not_a_value(cell.as_str()),
            Unreadable::Cell {
                cell,
                word,
                nearest,
            } => {
                let unknown = self.unknown_word(word.as_str(), cell.as_str());
                nearest.iter().fold(unknown, |text, name| {
                    text + " " + self.perhaps(name.as_str())
                })
            }
        }
    }
}
