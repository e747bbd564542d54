//! What can be wrong with a marks file.

use std::path::Path;

use crate::base::diagnostic::{Diagnostic, diagnostics};
use crate::base::message::messages;
use crate::class::table::at_line;

/// An error, and its line in the file.
pub struct MarksError {
    pub line: Option<usize>,
    pub error: Diagnostic,
}

impl MarksError {
    pub fn in_file(self, path: &Path) -> Diagnostic {
        match self.line {
            Some(line) => at_line(self.error, &path.display().to_string(), line),
            None => self.error.about(path),
        }
    }
}

messages! {
    not_a_number(cell) { "the mark `{cell}` is not a number", "la note `{cell}` n’est pas un nombre" }
    other_scale(cell, most) { "the mark `{cell}` is not out of {most}", "la note `{cell}` n’est pas sur {most}" }
    out_of_range(cell) { "the mark `{cell}` is out of range", "la note `{cell}` sort du barème" }
}

diagnostics! {
    bad_mark(cause, most) {
        "{cause}", "{cause}"
        => "write a number from 0 to {most}, or change --out-of", "écrivez un nombre de 0 à {most}, ou changez --out-of"
    }
    bad_points(cause, most) {
        "{cause}", "{cause}"
        => "write a number from 0 to {most}, as the exam’s points have it", "écrivez un nombre de 0 à {most}, selon le barème de l’examen"
    }
    second_mark(line, student) {
        "line {line} gives {student} another mark for the same thing",
        "la ligne {line} donne à {student} une autre note pour la même chose"
        => "keep one of the two lines", "ne gardez que l’une des deux lignes"
    }
    unknown_question(typed, known) {
        "unknown question `{typed}`", "question inconnue `{typed}`"
        => "write one of: {known}; or nothing, for the whole paper", "choisissez parmi : {known} ; ou rien, pour toute la copie"
    }
    several_questions(typed) {
        "several questions are `{typed}`", "plusieurs questions s’appellent `{typed}`"
        => "write the question's id, or its number from 1", "écrivez l’id de la question, ou son numéro à partir de 1"
    }
    no_student() {
        "this line names no student", "cette ligne ne nomme aucun étudiant"
        => "write the student's name or id on each line", "écrivez sur chaque ligne le nom ou l’identifiant de l’étudiant"
    }
    several_students(typed, names) {
        "`{typed}` could be several students", "`{typed}` peut désigner plusieurs étudiants"
        => "write the id, or one of: {names}", "écrivez l’identifiant, ou l’un de ces noms : {names}"
    }
    unknown_student(typed) {
        "unknown student `{typed}`", "étudiant inconnu `{typed}`"
        => "write the name or the id as the report gives it, or add the student to the class list; remove a line that is no student's, such as an average",
        "écrivez le nom ou l’identifiant comme dans le rapport, ou ajoutez l’étudiant à la liste de classe ; retirez une ligne qui n’est celle de personne, comme une moyenne"
    }
    other_id(typed, id) {
        "the id {id} is not that of `{typed}`", "l’identifiant {id} n’est pas celui de `{typed}`"
        => "mend the name or the id, or leave one of them empty", "corrigez le nom ou l’identifiant, ou laissez l’un des deux vide"
    }
    which_scale(cell, own, asked) {
        "the mark `{cell}` may be out of {own} or out of {asked}", "la note `{cell}` peut être sur {own} ou sur {asked}"
        => "say which in the heading of its column: `mark /{own}` or `mark /{asked}`",
        "précisez-le dans l’en-tête de sa colonne : `note /{own}` ou `note /{asked}`"
    }
    no_header() {
        "no line has the headings `student` and `mark`", "aucune ligne n’a les en-têtes `étudiant` et `note`"
        => "start the table with the line: student,question,mark,comment; or give each question a column, headed by its id",
        "commencez le tableau par la ligne : étudiant;question;note;commentaire ; ou donnez à chaque question une colonne, intitulée de son id"
    }
    several_marks() {
        "several columns hold marks", "plusieurs colonnes contiennent des notes"
        => "keep one, and give each question a line of its own", "n’en gardez qu’une, avec une ligne par question"
    }
    marks_out_of(scale, most) {
        "these marks are out of {scale}, not {most}", "ces notes sont sur {scale}, et non sur {most}"
        => "change the heading and the marks, or --out-of", "changez l’en-tête et les notes, ou --out-of"
    }
    no_question() {
        "no column is called `question`", "aucune colonne ne s’appelle `question`"
        => "add one; left empty, it means the whole paper",
        "ajoutez-en une ; laissée vide, elle désigne toute la copie"
    }
    other_total(total) {
        "the total {total} is not the sum of this line's marks", "le total {total} n’est pas la somme des notes de cette ligne"
        => "mend the marks, or remove the column of the total", "corrigez les notes, ou retirez la colonne du total"
    }
    cut_mark(whole, decimals) {
        "`{whole},{decimals}` may be one mark, or a mark and another cell",
        "`{whole},{decimals}` peut être une seule note, ou une note et une autre case"
        => "write {whole}.{decimals}, or put words in the comment", "écrivez {whole}.{decimals}, ou mettez des mots dans le commentaire"
    }
    short_line() {
        "this line has too few columns", "cette ligne a trop peu de colonnes"
        => "give it the same columns and separator as the headings; the question may be empty",
        "donnez-lui les colonnes et le séparateur des en-têtes ; la question peut rester vide"
    }
    long_line() {
        "this line has more cells than the headings", "cette ligne a plus de cases que les en-têtes"
        => "where commas part the cells, write 6.5 for 6,5, and put a comment between quotes",
        "si des virgules séparent les cases, écrivez 6.5 pour 6,5, et mettez un commentaire entre guillemets"
    }
    other_codes(lines) {
        "these lines do not have the code that their student was given: {lines}",
        "ces lignes n’ont pas le code que leur étudiant a reçu : {lines}"
        => "their marks were taken; check that each is that student’s, and was given with the right key",
        "leurs notes ont été reprises ; vérifiez que chacune est bien de cet étudiant, et vient du bon corrigé"
    }
    unread_columns(names) {
        "these columns were not read: {names}", "ces colonnes n’ont pas été lues : {names}"
        => "head a column of marks with its question’s id", "intitulez une colonne de notes avec l’id de sa question"
    }
    not_a_table() {
        "it cannot be read as a table", "ce fichier ne se lit pas comme un tableau" => "save it as CSV", "enregistrez-le en CSV"
    }
}
