//! Whose work it is, the marks to confirm, and the teacher's own.

use crate::answer::doubt::Ownership;
use crate::base::lang::{Lang, Phrase};
use crate::class::Flag;
use crate::class::PassedOver;
use crate::document::Text;
use crate::judge::Mistake;

super::phrases! {
    platform_id() { "Platform ID", "Identifiant sur la plateforme" }
    uncertain() { "uncertain match", "correspondance incertaine" }
    awaits_its_owner() {
        "This paper is not marked yet: the teacher must first confirm whose it is.",
        "Cette copie n’est pas encore notée : l’enseignant doit d’abord confirmer à qui elle appartient.",
    }
    same_as(file) { "Passed over, since {file} gives the same answers.", "Laissé de côté, car {file} donne les mêmes réponses." }
    was_replaced() { "Passed over, since a later version was turned in.", "Laissé de côté, car une version plus récente a été remise." }
    of_other_assignment() { "Passed over, as another assignment.", "Laissé de côté, car c’est un autre devoir." }
    is_a_figure() { "Passed over, as a figure of the sheet.", "Laissé de côté, car c’est une figure du sujet." }
    student_id() { "ID", "Identifiant" }
    teachers_comment() { "Teacher’s comment", "Commentaire de l’enseignant" }
    other_convention() { "Most of the class follows another convention", "La majorité de la classe suit une autre convention" }
    right_under(answers, given, convention) {
        "{answers} of {given} answers are marked wrong, but have no mistake under another convention ({convention})",
        "{answers} réponses sur {given} sont comptées fausses, mais n’ont aucune erreur sous une autre convention ({convention})",
    }
    rules_of_preset(preset) { "the rules of {preset}", "les règles de {preset}" }
    own_choices() { "ties and successors in the student’s own order", "égalités et successeurs dans l’ordre choisi par l’étudiant" }
    accept_with_option() {
        "To accept it, run the command again with this option, in place of any that says otherwise:",
        "Pour l’accepter, relancez la commande avec cette option, à la place de celles qui la contredisent :",
    }
    accept_alone_with_option() {
        "To accept it, mark this algorithm alone with this option, in place of any that says otherwise:",
        "Pour l’accepter, corrigez cet algorithme seul avec cette option, à la place de celles qui la contredisent :",
    }
    accept_with_key() {
        "To accept it, give the question this key in the exam file, in place of any that says otherwise:",
        "Pour l’accepter, donnez cette clé à la question dans le fichier de l’examen, à la place de celles qui la contredisent :",
    }
    marks_to_confirm() { "Marks to confirm", "Notes à confirmer" }
    to_confirm() { "to confirm", "à confirmer" }
    the_class() { "The class", "La classe" }
    kept_out_of_gradebook() {
        "These answers stay out of the gradebook until you have looked at them.",
        "Ces réponses restent hors du relevé de notes tant que vous ne les avez pas regardées.",
    }
    proposed_mark(mark) { "proposed mark {mark}", "note proposée {mark}" }
    no_proposed_mark() { "no mark proposed", "pas de note proposée" }
    how_to_decide(most) {
        "To settle them, save lines like these as decisions.csv, with your marks {most} in the third column, and run the same command with --marks decisions.csv. An empty question stands for the whole paper.",
        "Pour trancher, enregistrez des lignes comme celles-ci dans decisions.csv, avec vos notes {most} en troisième colonne, puis relancez la même commande avec --marks decisions.csv. Une question vide désigne toute la copie.",
    }
    out_of_scale(most) { "out of {most}", "sur {most}" }
    in_question_points() { "in each question’s points", "selon le barème de chaque question" }
    marks_file_headings() { "student,question,mark,comment", "étudiant;question;note;commentaire" }
    only_proposed() {
        "This mark is only proposed: it counts once the teacher has confirmed it.",
        "Cette note est seulement proposée : elle comptera quand l’enseignant l’aura confirmée.",
    }
    awaits_teacher() { "This answer waits for the teacher’s mark.", "Cette réponse attend la note de l’enseignant." }
    asks_for_readable_file() {
        "This answer could not be marked with certainty, and counts 0 for now. Hand in a readable file with one typed table for each question, or ask the teacher to mark it.",
        "Cette réponse n’a pas pu être corrigée avec certitude, et compte 0 pour l’instant. Rendez un fichier lisible, avec une table saisie par question, ou demandez à l’enseignant de la corriger.",
    }
    by_hand() { "marked by hand", "correction à la main" }
    needs_a_hand() { "It is for the teacher to mark.", "C’est à l’enseignant de la noter." }
    left_to_mark(question, names) { "{question}, left to mark by hand: {names}.", "{question}, à corriger à la main : {names}." }
    nobodys_files() { "Files that are nobody’s", "Fichiers sans étudiant" }
    names_nobody() {
        "Nothing in its name says whose it is: name it after its student, or after the code on the sheet.",
        "Son nom ne dit pas à qui il est : donnez-lui le nom de l’étudiant, ou le code du sujet.",
    }
    main_cause() { "Cause that cost the most", "Cause la plus coûteuse" }
    teachers_mark() { "teacher’s mark", "note de l’enseignant" }
    marked_by_teacher() { "The teacher gave this mark.", "Cette note est celle de l’enseignant." }
    paper_marked_by_teacher() { "The teacher marked the paper as a whole.", "L’enseignant a noté la copie dans son ensemble." }
    automatic_marking_follows() {
        "Here is the automatic marking, which the teacher’s mark replaces.",
        "Voici la correction automatique, que la note de l’enseignant remplace.",
    }

    remarks_heading() { "Roll call", "Appel" }
    absent() { "absent", "absent" }
    not_on_roster() { "not on the roster", "hors de la liste" }
    has_other_code() { "another student’s code", "code d’un autre étudiant" }
    has_shared_code() { "shared code", "code partagé" }
    other_code(code, holder) {
        "It bears the code {code}, which was given to {holder}.",
        "La copie porte le code {code}, qui a été donné à {holder}.",
    }
    shared_code(code, other) {
        "It bears the code {code}, and so does the paper of {other}.",
        "La copie porte le code {code}, tout comme celle de {other}.",
    }
    may_be_of(names) {
        "Nothing proves whose paper this is. On the roster, it may be: {names}. Name the file as the roster does, or give the mark yourself.",
        "Rien ne prouve à qui est cette copie. Dans la liste, ce peut être : {names}. Nommez le fichier comme dans la liste, ou donnez la note vous-même.",
    }
    other_name(name) {
        "The sheet bears another name: {name}.",
        "La feuille porte un autre nom : {name}.",
    }
    shared_entry(name) {
        "Several papers bear this name, and the roster has only {name}.",
        "Plusieurs copies portent ce nom, et la liste n’a que {name}.",
    }

    spread_of_marks() { "Students by points, for each question", "Répartition des points, par question" }
    mean_mark(mark) { "mean {mark}", "moyenne {mark}" }
    to_go_over() { "Worth going over again", "À revoir en cours" }
    misconception() { "Misconception", "Erreur de méthode" }
    questions() { "Questions", "Questions" }
    to_recall() { "What to recall", "Ce qu’il faut rappeler" }

    folder_is_empty() { "The folder holds no file.", "Le dossier ne contient aucun fichier." }
    not_turned_in() {
        "It is among the working files of Teams: the student has not turned it in.",
        "C’est un fichier de travail de Teams : l’étudiant ne l’a pas remis.",
    }
    which_assignment(name) {
        "The download holds several assignments, and “{name}” may not be the one to mark: keep only the right one.",
        "Le téléchargement contient plusieurs devoirs, et « {name} » n’est peut-être pas celui à corriger : ne gardez que le bon.",
    }
    also_handed_in(file) {
        "{file} may be the same student’s, and answers otherwise: if so, put the files that count in one folder.",
        "{file} est peut-être du même étudiant, et répond autrement : si oui, mettez les fichiers qui comptent dans un même dossier.",
    }
    maybe_one_student(folder) {
        "Several files of {folder} answer the same question, so each was taken for a student: if they are one student’s, keep the one that counts.",
        "Plusieurs fichiers de {folder} répondent à la même question, et chacun a été pris pour un étudiant : s’ils sont d’un seul, gardez celui qui compte.",
    }
    maybe_several_students(folder) {
        "{folder} was taken for one student, though the folders beside it are groups: its unread files may be other students’.",
        "{folder} a été pris pour un seul étudiant, alors que les dossiers voisins sont des groupes : ses fichiers non lus sont peut-être à d’autres.",
    }
}

impl Lang {
    pub fn passed_over(self, cause: &PassedOver) -> Text {
        match cause {
            PassedOver::SameAs(file) => self.same_as(file.as_str()),
            PassedOver::Replaced => self.was_replaced(),
            PassedOver::OtherAssignment => self.of_other_assignment(),
            PassedOver::Figure => self.is_a_figure(),
        }
    }

    pub fn flag(self, flag: Flag) -> Text {
        match flag {
            Flag::Absent => self.absent(),
            Flag::NotOnRoster => self.not_on_roster(),
            Flag::Uncertain => self.uncertain(),
            Flag::OtherCode => self.has_other_code(),
            Flag::SharedCode => self.has_shared_code(),
        }
    }

    /// What the class should hear again. A slip calls for nothing.
    pub fn reminder(self, mistake: Mistake) -> Option<Text> {
        Some(self.text(match mistake {
            Mistake::EarlyGoalTest => Phrase(
                "The goal is tested when it leaves the frontier: a cheaper path may yet be found.",
                "Le but est testé à sa sortie de la frontière : un chemin moins cher peut encore venir.",
            ),
            Mistake::NoUpdate => Phrase(
                "A cheaper path to a state in the frontier replaces the dearer one.",
                "Un chemin moins cher vers un état de la frontière remplace le plus cher.",
            ),
            Mistake::NoReopening => Phrase(
                "An expanded state comes back if a cheaper path reaches it.",
                "Un état développé revient si un chemin moins cher l’atteint.",
            ),
            Mistake::NoDuplicateCheck => Phrase(
                "Each successor is held against the states already met.",
                "Chaque successeur est comparé aux états déjà rencontrés.",
            ),
            Mistake::OtherTies | Mistake::OtherSuccessorOrder | Mistake::OtherPreset => Phrase(
                "The course’s conventions decide the order, and so the table.",
                "Les conventions du cours décident de l’ordre, et donc de la table.",
            ),
            Mistake::SharedVisitedSet => Phrase(
                "Under a bound, a state that one branch has visited must stay open to the others.",
                "Sous une borne, un état visité par une branche doit rester ouvert aux autres.",
            ),
            Mistake::OtherAlgorithm => Phrase(
                "The searches differ by which node leaves the frontier.",
                "Les recherches diffèrent par le nœud qui sort de la frontière.",
            ),
            Mistake::EdgeCostAsG => Phrase(
                "$g$ is the cost of the whole path, from the start.",
                "$g$ est le coût de tout le chemin, depuis le départ.",
            ),
            Mistake::HAddedToG => Phrase(
                "A child’s $g$ comes from its parent’s $g$, never from its $f$.",
                "Le $g$ d’un fils vient du $g$ de son parent, jamais de son $f$.",
            ),
            Mistake::WrongStart => Phrase(
                "The search starts from the state that the statement gives.",
                "La recherche part de l’état que donne l’énoncé.",
            ),
            Mistake::PastTheGoal => Phrase(
                "The search stops once the goal has left.",
                "La recherche s’arrête dès que le but est sorti.",
            ),
            Mistake::OmittedSuccessor | Mistake::Arithmetic | Mistake::Unfinished => return None,
        }))
    }

    pub fn ownership(self, cause: &Ownership) -> Text {
        match cause {
            Ownership::OtherCode { code, holder } => {
                self.other_code(code.as_str(), holder.as_str())
            }
            Ownership::SharedCode { code, other } => {
                self.shared_code(code.as_str(), other.as_str())
            }
            Ownership::Uncertain(names) => self.may_be_of(names.join(", ")),
            Ownership::SharedEntry(name) => self.shared_entry(name.as_str()),
            Ownership::OtherName(name) => self.other_name(name.as_str()),
            Ownership::EmptyFolder => self.folder_is_empty(),
            Ownership::NotTurnedIn => self.not_turned_in(),
            Ownership::WhichAssignment(name) => self.which_assignment(name.as_str()),
            Ownership::AlsoHandedIn(file) => self.also_handed_in(file.as_str()),
            Ownership::MaybeOneStudent(folder) => self.maybe_one_student(folder.as_str()),
            Ownership::MaybeSeveralStudents(folder) => self.maybe_several_students(folder.as_str()),
        }
    }
}
