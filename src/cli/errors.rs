//! What can be wrong with a command line, or with a place to write to.

crate::base::message::messages! {
    unknown_shell() { "unknown shell", "shell inconnu" }
    the_other_one() { "the other one is here", "l’autre est ici" }
    standard_output() { "to standard output", "sur la sortie standard" }
    moved_aside(folder, pages) {
        "pages of an earlier run were moved to {folder}: {pages}",
        "les pages d’une correction précédente ont été déplacées dans {folder} : {pages}"
    }
    not_marked(files) {
        "an earlier run wrote these files, so they are not marked: {files}",
        "ces fichiers viennent d’une correction précédente, et ne sont pas notés : {files}"
    }
}

crate::base::diagnostic::diagnostics! {
    not_for_a_screen() {
        "this format is a file for Word or Excel, which a terminal cannot show",
        "ce format est un fichier pour Word ou Excel, qu’un terminal ne peut pas afficher"
        => "add -o and the name of a file", "ajoutez -o et le nom d’un fichier"
    }
    is_part_of_an_exam(path) {
        "{path} is part of an exam, and would be lost", "{path} fait partie d’un examen, et serait perdu"
        => "write to a file of another name", "écrivez dans un fichier d’un autre nom"
    }
    not_our_archive(path) {
        "{path} is not an archive of feedback, and would be lost", "{path} n’est pas une archive de feedback, et serait perdu"
        => "give --feedback another name", "donnez un autre nom à --feedback"
    }
    needs_value(option) {
        "{option} needs a value", "{option} demande une valeur" => "write it after the option", "écrivez-la après l’option"
    }
    takes_no_value(option) {
        "{option} takes no value", "{option} ne prend pas de valeur" => "write it alone", "écrivez l’option seule"
    }
    repeated(option) {
        "{option} is given twice", "{option} figure deux fois" => "keep one", "n’en gardez qu’un"
    }
    cannot_write(path, cause) {
        "cannot write {path}: {cause}", "impossible d’écrire {path} : {cause}"
        => "check the folder and the room in it; close the file if another program has it open",
        "vérifiez le dossier et la place qui y reste ; fermez le fichier s’il est ouvert ailleurs"
    }
    is_an_input(path) {
        "{path} is an input, and would be lost", "{path} est un fichier d’entrée, et serait perdu"
        => "give -o another name", "donnez à -o un autre nom"
    }
    is_a_folder(path) {
        "cannot write {path}: it is a folder", "impossible d’écrire {path} : c’est un dossier"
        => "give the name of a file", "donnez un nom de fichier"
    }
    is_read_only(path) {
        "cannot write {path}: it is read-only", "impossible d’écrire {path} : il est en lecture seule"
        => "give another name, or make the file writable", "donnez un autre nom, ou autorisez l’écriture du fichier"
    }
    is_a_file(path) {
        "{path} is a file", "{path} est un fichier" => "give --feedback a folder", "donnez un dossier à --feedback"
    }
    is_a_page(path) {
        "{path} is a student's page", "{path} est la page d’un étudiant" => "give -o another name", "donnez à -o un autre nom"
    }
    among_answers() {
        "the folder of --feedback is among the answers, which its pages could replace",
        "le dossier de --feedback est parmi les réponses, que ses pages pourraient remplacer"
        => "give --feedback a folder of its own, outside the answers", "donnez à --feedback un dossier à part, hors des réponses"
    }
    edited_page(path) {
        "{path} has been edited since it was written, and would be lost", "{path} a été modifié depuis son écriture, et serait perdu"
        => "move it, and put comments in a --marks file", "déplacez-le, et mettez vos commentaires dans un fichier --marks"
    }
    foreign_page(path) {
        "{path} is not a page that check wrote, and would be lost", "{path} n’est pas une page écrite par check, et serait perdu"
        => "move it, or give --feedback another folder", "déplacez-le, ou donnez à --feedback un autre dossier"
    }
    stale_pages(pages) {
        "these edited pages are from an earlier run: {pages}", "ces pages modifiées datent d’une correction précédente : {pages}"
        => "take them out of the folder if their marks no longer hold", "retirez-les du dossier si leurs notes ne valent plus"
    }
}
