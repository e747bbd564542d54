//! Why a program has no mark, or no sure one.

use super::reply::{Crash, SourceLine};
use crate::base::message::{Message, labelled, messages};

messages! {
    not_python() { "This is neither a .py file nor a notebook.", "Ce n’est ni un fichier .py ni un notebook." }
    not_loaded(why) { "The program was not tested: {why}.", "Le programme n’a pas été testé : {why}." }
    not_parsed(error) { "Python cannot read the program. {error}", "Python ne peut pas lire le programme. {error}" }
    no_function(name) {
        "The program defines no `{name}`, nor any other function. Put the search in a function.",
        "Le programme ne définit pas `{name}`, ni aucune autre fonction. Mettez la recherche dans une fonction.",
    }
    other_functions(name, functions) {
        "The program defines no `{name}`. It has: {functions}. Rename the search, or say how to call it with --call.",
        "Le programme ne définit pas `{name}`. Il contient : {functions}. Renommez la recherche, ou dites comment l’appeler avec --call.",
    }
    another_program(file) {
        "{file} has the same function, and gets a lower mark.", "{file} contient la même fonction, et obtient une note plus basse.",
    }
    other_form() {
        "The program found no path of several steps on any map. It may search a graph of its own (see --set), or take its arguments in another form (see --call).",
        "Le programme n’a trouvé de chemin de plusieurs étapes sur aucune carte. Il cherche peut-être dans son propre graphe (voir --set), ou prend ses arguments sous une autre forme (voir --call).",
    }
    other_result() {
        "The program may mean something else by what it returns. It must return, and not only print, a list of states, or that list and its cost, or None where there is no path (see --call).",
        "Le programme veut peut-être dire autre chose par ce qu’il rend. Il doit rendre, et non seulement afficher, une liste d’états, ou cette liste et son coût, ou None s’il n’y a pas de chemin (voir --call).",
    }
    surroundings() {
        "The program needs a module, a file, a keyboard or a result that its author may have had, and that it lacks here.",
        "Le programme a besoin d’un module, d’un fichier, d’un clavier ou d’un résultat que son auteur avait peut-être, et qui lui manque ici.",
    }
    by_the_clock() {
        "The program was stopped for taking too long or printing too much. A faster machine may give another result.",
        "Le programme a été arrêté, car il était trop long ou écrivait trop. Une machine plus rapide peut donner un autre résultat.",
    }
    at_line(file, number, code) { "{file}, line {number}, `{code}`", "{file}, ligne {number}, `{code}`" }
    in_cell(file, cell) { "{file}, cell {cell}", "{file}, cellule {cell}" }
    takes_too_long() { "it takes too long", "c’est trop long" }
}

/// The student's own line, and then the error.
pub fn crash(crash: &Crash) -> Message {
    let error = if crash.error.is_empty() {
        takes_too_long()
    } else {
        (&crash.error).into()
    };
    match &crash.line {
        Some(SourceLine {
            file,
            cell,
            number,
            code,
        }) => {
            let file = cell.map_or(file.into(), |cell| in_cell(file, cell));
            labelled(at_line(file, *number, code), error)
        }
        None => error,
    }
}
