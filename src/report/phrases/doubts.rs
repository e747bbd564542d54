//! Why a mark is not sure, and where to look.

use crate::answer::doubt::{Cause, Doubt};
use crate::base::lang::Lang;
use crate::document::Text;
use crate::files::Location;

super::phrases! {
    at_line(line) { "line {line}", "ligne {line}" }
    at_page(page) { "page {page}", "page {page}" }
    at_paragraph(paragraph) { "paragraph {paragraph}", "paragraphe {paragraph}" }
    at_table(table) { "table {table}", "tableau {table}" }
    at_sheet(sheet, row) { "sheet “{sheet}”, row {row}", "feuille « {sheet} », ligne {row}" }
    at_notebook_cell(cell) { "cell {cell}", "cellule {cell}" }

    work_changed() {
        "The work or the question has changed since the teacher marked it.",
        "Le travail ou la question a changé depuis que l’enseignant l’a noté.",
    }
    not_compared() { "Not compared", "Non comparé" }
    not_shown(text) {
        "The file has hidden text, a comment or a link, which was not marked: “{text}”.",
        "Le fichier a un texte caché, un commentaire ou un lien, qui n’a pas été noté : « {text} ».",
    }
    picture_unread() {
        "A picture or a drawing may hold the answer, or the rest of it.",
        "Une image ou un dessin contient peut-être la réponse, ou sa suite.",
    }
    leftover(text) {
        "“{text}” could not be checked against the rest of the answer.",
        "« {text} » n’a pas pu être vérifié d’après le reste de la réponse.",
    }
    unread_work(text) {
        "“{text}” was not understood, and may hold the work that is lacking.",
        "« {text} » n’a pas été compris, et contient peut-être le travail qui manque.",
    }
    unseen(text) {
        "Work is lacking, and the file has hidden text, a comment or a link: “{text}”.",
        "Il manque du travail, et le fichier a un texte caché, un commentaire ou un lien : « {text} ».",
    }
    layout_unclear() {
        "The layout of the table had to be guessed, and points may have been lost to that guess.",
        "La disposition de la table a dû être devinée, et des points ont pu être perdus pour cette raison.",
    }
    other_tie() {
        "Ties are free, but this search is marked against one table only: its first difference may be another choice among equals.",
        "Les égalités sont libres, mais cette recherche est comparée à une seule table : sa première différence est peut-être un autre choix entre ex æquo.",
    }
    most_rows_wrong() {
        "Most rows are wrong, with no one cause: it may be for another map, or in a notation of its own.",
        "La plupart des lignes sont fausses, sans cause commune : c’est peut-être une autre carte, ou une notation à part.",
    }
    several_answers() {
        "There is another answer to this question, and nothing says which counts.",
        "Il y a une autre réponse à cette question, et rien ne dit laquelle compte.",
    }
    which_question() {
        "Nothing says which question this table answers.",
        "Rien ne dit à quelle question répond cette table.",
    }
    perhaps_order() {
        "These states were taken for the order of expansion, but may be something else.",
        "Ces états ont été pris pour l’ordre de sortie, mais sont peut-être autre chose.",
    }
    perhaps_result(line) {
        "“{line}” was taken for the result, but may be a remark.",
        "« {line} » a été pris pour le résultat, mais c’est peut-être une remarque.",
    }
    result_unclear(line) {
        "“{line}” may state a result, and was not understood.",
        "« {line} » donne peut-être un résultat, et n’a pas été compris.",
    }
}

impl Lang {
    /// The file, and the place in it.
    pub fn doubt_place(self, doubt: &Doubt) -> Text {
        let spot = doubt.at.as_ref().map(|spot| match spot {
            Location::Line(line) => self.at_line(*line),
            Location::Page(page) => self.at_page(*page),
            Location::Paragraph(paragraph) => self.at_paragraph(*paragraph),
            Location::Table(table) => self.at_table(*table),
            Location::Sheet { name, row } => self.at_sheet(name.as_str(), *row),
            Location::NotebookCell(cell) => self.at_notebook_cell(*cell),
        });
        Text::join([doubt.file.as_str().into()].into_iter().chain(spot), ", ")
    }

    pub fn doubt_cause(self, cause: &Cause) -> Text {
        match cause {
            Cause::Ownership(cause) => self.ownership(cause),
            Cause::Unreadable(cause) | Cause::PerhapsUnread(cause) => self.why_unreadable(cause),
            Cause::Program(why) => why.word(self).into(),
            Cause::ByHand => self.needs_a_hand(),
            Cause::Picture => self.picture_unread(),
            Cause::Leftover(text) => self.leftover(text.as_str()),
            Cause::UnreadWork(text) => self.unread_work(text.as_str()),
            Cause::Unseen(text) => self.unseen(text.as_str()),
            Cause::WorkChanged => self.work_changed(),
            Cause::LayoutUnclear => self.layout_unclear(),
            Cause::MostRowsWrong => self.most_rows_wrong(),
            Cause::OtherTie => self.other_tie(),
            Cause::SeveralAnswers => self.several_answers(),
            Cause::WhichQuestion => self.which_question(),
            Cause::PerhapsOrder => self.perhaps_order(),
            Cause::PerhapsResult(line) => self.perhaps_result(line.as_str()),
            Cause::ResultUnclear(line) => self.result_unclear(line.as_str()),
        }
    }
}
