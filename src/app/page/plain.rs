//! Diagnostics for someone who has no command line.

use crate::app::binder;
use crate::base::diagnostic::Diagnostic;
use crate::base::lang::Lang;

/// What sets one piece of advice apart from the next.
const BREAKS: [&str; 5] = ["\u{a0}; ", " ; ", "; ", ", or ", ", ou "];

fn speaks_of_a_command(text: &str) -> bool {
    let is_flag = |word: &str| word.starts_with("--") || word == "-o";
    text.contains("`search ") || text.split([' ', '`', '(']).any(is_flag)
}

/// Its cause, with options by their bare names, and files by those that the teacher gave them.
pub fn cause(diagnostic: &Diagnostic, lang: Lang) -> String {
    let cause = diagnostic.cause.word(lang);
    let words = cause.split_inclusive(' ');
    words
        .map(|word| word.strip_prefix("--").unwrap_or(binder::own_name(word)))
        .collect()
}

/// Its help, up to the first piece of advice that takes a command line.
pub fn advice(diagnostic: &Diagnostic) -> Option<String> {
    let mut help = diagnostic.help.as_ref()?.word(diagnostic.lang);
    while speaks_of_a_command(&help) {
        help.truncate(BREAKS.iter().filter_map(|sign| help.rfind(sign)).max()?);
        help.truncate(help.trim_end().len());
    }
    Some(help)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_names_no_folder_of_the_binder() {
        let said = "--roster: papers/12/a.pdf, papers/3/TD.zip/papers/1/b.pdf, papers/x/c";
        let plain = cause(&Diagnostic::new(said.into(), None), Lang::En);
        assert_eq!(plain, "roster: a.pdf, TD.zip/papers/1/b.pdf, papers/x/c");
    }

    #[test]
    fn advice_stops_where_it_needs_a_command_line() {
        let advice = |help: &str| advice(&Diagnostic::new("x".into(), Some(help.into())));
        assert_eq!(advice("mend h, or use --heuristic zero").unwrap(), "mend h");
        assert_eq!(
            advice("nommez-les ; `search example` aide").unwrap(),
            "nommez-les"
        );
        assert_eq!(advice("run without -o, or give --marks"), None);
        assert_eq!(
            advice("write 1, or 2; or -1").unwrap(),
            "write 1, or 2; or -1"
        );
    }
}
