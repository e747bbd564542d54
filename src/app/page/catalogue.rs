//! The bundled problems, the commands and their options, for a host that makes forms of them.

use serde::Serialize;

use super::kind;
use crate::app::Lang;
use crate::app::commands::Command;
use crate::app::options::groups::{ESTIMATES, LAYOUT, LIMITS, OUTPUT, VIEW};
use crate::app::options::{Arity, Opt};
use crate::base::lang::Phrase;
use crate::problem::bundled;

#[derive(Serialize)]
pub struct Catalogue {
    problems: Vec<ListedProblem>,
    commands: Vec<ListedCommand>,
}

#[derive(Serialize)]
struct ListedProblem {
    name: &'static str,
    title: String,
    kind: String,
    text: &'static str,
}

#[derive(Serialize)]
struct ListedCommand {
    name: &'static str,
    aliases: &'static [&'static str],
    about: &'static str,
    family: CommandFamily,
    can_practise: bool,
    options: Vec<ListedOption>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum CommandFamily {
    Path,
    Changes,
    Local,
    Study,
    /// Its one argument is not a problem.
    Other,
}

#[derive(Serialize)]
struct ListedOption {
    flag: String,
    help: &'static str,
    group: &'static str,
    /// It changes how much is shown or done, and not the search itself.
    is_view: bool,
    /// It is about h, which this command does not look at by default.
    is_idle: bool,
    /// What stands for its value, unless it takes none.
    value: Option<&'static str>,
    choices: Vec<&'static str>,
    repeats: bool,
}

pub fn catalogue(lang: Lang) -> Catalogue {
    let problem = |&(name, text): &(&'static str, &'static str)| ListedProblem {
        name,
        title: bundled::title(text, lang).unwrap_or_default(),
        kind: kind(text).unwrap_or_default(),
        text,
    };
    Catalogue {
        problems: bundled::ALL.iter().map(problem).collect(),
        commands: Command::all().map(|one| command(&one, lang)).collect(),
    }
}

fn command(command: &Command, lang: Lang) -> ListedCommand {
    let options = command.options().into_iter();
    let used = options.filter(|&option| command.uses(option));
    ListedCommand {
        name: command.name(),
        aliases: command.aliases(),
        about: lang.pick(command.about()),
        family: match command {
            Command::Search(_) => CommandFamily::Path,
            Command::Plan(_) => CommandFamily::Changes,
            Command::HillClimbing | Command::Annealing => CommandFamily::Local,
            Command::Compare | Command::Heuristic | Command::Info | Command::Glue => {
                CommandFamily::Study
            }
            _ => CommandFamily::Other,
        },
        can_practise: matches!(command, Command::Search(algorithm) if !algorithm.has_own_loop()),
        options: used.map(|one| option(command, one, lang)).collect(),
    }
}

fn option(command: &Command, option: Opt, lang: Lang) -> ListedOption {
    let (group, value, help) = option.help();
    let of_the_view = [
        VIEW,
        OUTPUT,
        LIMITS,
        LAYOUT,
        &[Opt::Tree, Opt::Code, Opt::Style, Opt::Only],
    ];
    let is_blind = matches!(command, Command::Search(algorithm) if !algorithm.is_informed());
    ListedOption {
        flag: option.flag(),
        help: lang.pick(help),
        group: lang.pick(group),
        is_view: of_the_view.concat().contains(&option),
        is_idle: is_blind && ESTIMATES.contains(&option),
        value: (option.arity() != Arity::Flag).then(|| placeholder(value, lang)),
        choices: option.choices(),
        repeats: matches!(option.arity(), Arity::Many | Arity::List),
    }
}

/// What stands for a value in a form. A letter is the same in both languages.
fn placeholder(value: &'static str, lang: Lang) -> &'static str {
    let french = match value {
        "ALGORITHM" => "ALGORITHME",
        "BOOL" => "true|false",
        "DIR" => "DOSSIER",
        "FILE" => "FICHIER",
        "FORM" => "FORME",
        "LIST" => "LISTE",
        "NAME" => "NOM",
        "NAME=VALUE" => "NOM=VALEUR",
        "ORDER" => "ORDRE",
        "PROBLEM" => "PROBLÈME",
        "RANGE" => "DÉBUT..FIN",
        "RULE" => "RÈGLE",
        "SIZE" => "TAILLE",
        "STATE" => "ÉTAT",
        "STATE=VALUE" => "ÉTAT=VALEUR",
        "WHEN" => "QUAND",
        _ => value,
    };
    lang.pick(Phrase(value, french))
}
