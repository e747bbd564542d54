//! The fields of a web page that a student fills in, and the bar under it.

use maud::{Markup, html};

use super::inline::UNLESS_WORD;
use crate::base::lang::{Lang, Phrase};
use crate::base::name::printable;
use crate::document::Text;

const SAVE: Phrase = Phrase("Save my answers", "Enregistrer ma copie");
const CLEAR: Phrase = Phrase("Clear", "Effacer");
const CONFIRM: Phrase = Phrase("Clear all the answers?", "Effacer toutes les réponses ?");
const NO_DRAFT: Phrase = Phrase(
    "This browser keeps no draft: save before you leave the page.",
    "Ce navigateur ne garde pas de brouillon : enregistrez avant de quitter la page.",
);

const NO_SCRIPT: Phrase = Phrase(
    "What you type here cannot be saved, because this viewer runs no scripts. Open the file in a browser, on a computer or an Android phone, or answer on paper.",
    "Ce que vous tapez ici ne peut pas être enregistré, car cet aperçu n’exécute pas de script. Ouvrez le fichier dans un navigateur, sur un ordinateur ou un téléphone Android, ou répondez sur papier.",
);
const UNSAVED: Phrase = Phrase(
    "No file holds these answers yet. Save them before you hand in.",
    "Aucun fichier ne contient encore ces réponses. Enregistrez avant de rendre.",
);
const SAVED: Phrase = Phrase(
    "Hand in this file, from your downloads: ",
    "Rendez ce fichier, dans vos téléchargements\u{a0}: ",
);
const HELD: Phrase = Phrase(
    "This file holds these answers: you can hand it in.",
    "Ce fichier contient ces réponses\u{a0}: vous pouvez le rendre.",
);
/// After the sheet's code, in the name of the saved file.
/// `class/person.rs` takes neither for a person's name.
const ANSWERS: Phrase = Phrase("final", "copie");

/// `name` is what a screen reader says. A phone must not take a state's name for a misspelt word.
pub fn field(name: &str, width: Option<usize>) -> Markup {
    html! {
        textarea rows="1" cols=[width] aria-label=(printable(name)) autocomplete="off"
            autocorrect="off" autocapitalize="off" spellcheck="false" enterkeyhint="next" {}
    }
}

/// A label, and a field in place of the blank that ends it.
pub fn line(text: &Text) -> Markup {
    let text = text.to_string();
    let label = text.trim_end_matches('_');
    html! { (printable(label)) (field(label, Some(text.len() - label.len()))) }
}

/// The script hides it. A `noscript` would not do, as some viewers block scripts and show none.
pub fn warning(lang: Lang) -> Markup {
    html! {
        (UNLESS_WORD[0]) div data-notice role="alert" { (lang.pick(NO_SCRIPT)) } (UNLESS_WORD[1])
    }
}

/// The script shows it. `content` tells this sheet's draft from another's.
pub fn bar(lang: Lang, file: &str, content: &Markup) -> Markup {
    html! {
        footer hidden data-sheet=(crc32fast::hash(content.0.as_bytes()))
            data-file={ (printable(file)) "-" (lang.pick(ANSWERS)) } {
            div role="status" {
                p.unsaved hidden { (lang.pick(UNSAVED)) }
                p.saved hidden { (lang.pick(SAVED)) b {} }
                p.held hidden { (lang.pick(HELD)) }
            }
            button type="button" { (lang.pick(SAVE)) }
            button type="button" title=(lang.pick(CONFIRM)) { (lang.pick(CLEAR)) }
            p hidden role="alert" { (lang.pick(NO_DRAFT)) }
        }
    }
}
