//! The help, in either language, from the table of commands.

use clap::builder::{OsStringValueParser, PossibleValuesParser};
use clap::{Arg, ArgAction, ValueHint};
use strum::VariantArray;

use crate::app::commands::{Argument, Command};
use crate::app::options::{Arity, Opt};
use crate::base::keyword::Keyword;
use crate::base::lang::{Lang, Phrase};
use crate::engine::rules::Algorithm;

/// People look for a command by what they want to do.
const OVERVIEW: Phrase = Phrase(
    include_str!("overview.en.txt"),
    include_str!("overview.fr.txt"),
);

pub fn overview(lang: Lang) -> String {
    let (informed, blind): (Vec<_>, Vec<_>) = Algorithm::VARIANTS
        .iter()
        .partition(|one: &&Algorithm| one.is_informed());
    let list = |algorithms: Vec<&Algorithm>| {
        let words = Vec::from_iter(algorithms.iter().map(|algorithm| algorithm.word()));
        format!("{:40}", words.join(", "))
    };
    lang.pick(OVERVIEW)
        .replace('\r', "")
        .replace("{blind}", &list(blind))
        .replace("{informed}", &list(informed))
}

/// A command as clap parses it, and prints its help.
pub fn describe(command: &Command, lang: Lang) -> clap::Command {
    let usage = lang.pick(Phrase("Usage:", "Utilisation :"));
    let examples = format!(
        "{}\n  {}",
        lang.pick(Phrase("Examples:", "Exemples :")),
        command.examples().join("\n  ")
    );
    let help = Arg::new("help")
        .short('h')
        .long("help")
        .action(ArgAction::Help);
    clap::Command::new(command.name())
        .bin_name(format!("search {}", command.name()))
        .visible_aliases(command.aliases())
        .about(lang.pick(command.about()))
        .help_template(format!(
            "{{about}}\n\n{usage} {{usage}}\n\n{{all-args}}{{after-help}}"
        ))
        .after_help(examples)
        .max_term_width(100)
        .disable_help_flag(true)
        .args(command.arguments().iter().map(|one| argument(one, lang)))
        .args(
            command
                .options()
                .into_iter()
                .map(|one| option(one, lang).hide(!command.uses(one))),
        )
        .arg(
            help.help(lang.pick(Phrase("Print help", "Afficher cette aide")))
                .help_heading(lang.pick(Phrase("Help", "Aide"))),
        )
}

fn argument(argument: &Argument, lang: Lang) -> Arg {
    Arg::new(argument.name)
        .help(lang.pick(argument.help))
        .value_parser(OsStringValueParser::new())
        .value_hint(ValueHint::AnyPath)
        .required(argument.count.is_required())
        .num_args(if argument.count.may_repeat() {
            1..=usize::MAX
        } else {
            1..=1
        })
}

fn option(option: Opt, lang: Lang) -> Arg {
    let (heading, value, help) = option.help();
    let (mut help, choices) = (lang.pick(help).to_owned(), option.choices());
    if !choices.is_empty() {
        let label = lang.pick(Phrase("values:", "valeurs :"));
        help += &format!(" [{label} {}]", choices.join(", "));
    }
    let flag = Arg::new(option.name())
        .long(option.name())
        .short((option == Opt::Output).then_some('o'));
    let flag = flag.help(help).help_heading(lang.pick(heading));
    let action = match option.arity() {
        Arity::Flag => return flag.action(ArgAction::SetTrue),
        Arity::One => ArgAction::Set,
        Arity::Many | Arity::List => ArgAction::Append,
    };
    flag.action(action)
        .value_name(value)
        .value_parser(OsStringValueParser::new())
        .allow_negative_numbers(true)
}

/// A script that completes commands, their options and the values of those.
pub fn completions(shell: clap_complete::Shell) -> String {
    let with_choices = |command: Command| {
        let mut described = describe(&command, Lang::En);
        for option in command.options() {
            if !option.choices().is_empty() {
                let parser = PossibleValuesParser::new(option.choices());
                described = described.mut_arg(option.name(), |flag| flag.value_parser(parser));
            }
        }
        described
    };
    let mut root = clap::Command::new("search").subcommands(Command::all().map(with_choices));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut root, "search", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_overview_names_every_command_in_every_language() {
        for &lang in Lang::VARIANTS {
            let overview = overview(lang);
            for command in Command::all() {
                describe(&command, lang).debug_assert();
                assert!(
                    overview
                        .split([' ', ',', '\n'])
                        .any(|word| word == command.name()),
                    "{}",
                    command.name()
                );
            }
        }
    }
}
