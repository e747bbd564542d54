//! The fields of a web page that a student fills in, and the buttons under it.

use maud::{Markup, html};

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

/// `name` is what a screen reader says. A phone must not take a state's name for a misspelt word.
pub fn field(name: &str, width: Option<usize>) -> Markup {
    html! {
        textarea rows="1" cols=[width] aria-label=(printable(name)) autocomplete="off" autocorrect="off"
            autocapitalize="off" spellcheck="false" enterkeyhint="next" {}
    }
}

/// A label, and a field in place of the blank that ends it.
pub fn line(text: &Text) -> Markup {
    let text = text.to_string();
    let label = text.trim_end_matches('_');
    html! { (printable(label)) (field(label, Some(text.len() - label.len()))) }
}

/// The script shows it. `content` tells this sheet's draft from another's.
pub fn buttons(lang: Lang, file: &str, content: &Markup) -> Markup {
    html! {
        footer hidden data-sheet=(crc32fast::hash(content.0.as_bytes())) data-file=(printable(file)) {
            button type="button" { (lang.pick(SAVE)) }
            button type="button" title=(lang.pick(CONFIRM)) { (lang.pick(CLEAR)) }
            p hidden role="alert" { (lang.pick(NO_DRAFT)) }
        }
    }
}
