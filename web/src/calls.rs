//! Each thing that the script can ask for.

use std::path::Path;

use search::app::page::{self, Binder, TypedMove, form};
use search::app::{self, Diagnostic, Lang, Message, Report, Result};
use search::cli;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::host::Browser;
use crate::{Reply, archive, desk};

type Given = Vec<(String, Vec<u8>)>;

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "lowercase")]
pub enum Call {
    Catalogue {
        lang: String,
    },
    Run {
        words: Vec<String>,
    },
    Practise {
        words: Vec<String>,
        moves: Vec<TypedMove>,
    },
    /// `words` are a command line that names the problem.
    Preview {
        words: Vec<String>,
    },
    Text,
    Zip,
    /// The files of a binder, from those that the teacher has opened.
    Open {
        lang: String,
    },
    /// The values of an exam's file, and the reverse. Each is given the file.
    Values {
        lang: String,
    },
    Write {
        values: Value,
    },
    Names {
        lang: String,
    },
    /// These two are given a binder, and options of `generate` and of `check`.
    Sheets {
        lang: String,
        options: Vec<(String, String)>,
    },
    Check {
        lang: String,
        options: Vec<(String, String)>,
    },
    Desk {
        lang: String,
        stamp: String,
        /// The whole binder comes with it, and is to be marked first.
        opens: bool,
        query: desk::Query,
    },
}

pub fn answer(call: Call, files: Given, seed: u128) -> Result<Reply> {
    let mut reply = Reply::default();
    let (bare, text) = (Browser::new(Vec::new(), seed), |files: &Given| {
        String::from_iter(files.iter().map(|(_, bytes)| page::text(bytes)))
    });
    match call {
        Call::Catalogue { lang } => reply.value = json!(page::catalogue(language(&lang))),
        Call::Run { words } => return run(words, Browser::new(files, seed)),
        Call::Practise { words, moves } => {
            let (host, request) = (Browser::new(files, seed), cli::parse(words)?);
            reply.value = json!(page::practise(&host, &request, &moves)?);
        }
        Call::Preview { words } => {
            let host = Browser::new(files, seed);
            reply.value = json!(page::preview(&host, &cli::parse(words)?)?);
            reply.value["notes"] = host.into_warnings().iter().map(worded).collect();
        }
        Call::Text => reply.output = text(&files).into_bytes(),
        Call::Zip => reply.output = archive::pack(&files).map_err(failure)?,
        Call::Open { lang } => reply.files = told(&lang, Binder::open(files))?.into_files(),
        Call::Values { lang } => reply.value = told(&lang, form::values(&text(&files)))?,
        Call::Write { values } => reply.output = form::file(values, &text(&files))?.into_bytes(),
        Call::Names { lang } => {
            let (name, bytes) = files.into_iter().next().unwrap_or_default();
            reply.value = json!(told(&lang, form::class_list(&bare, &name, &bytes))?);
            reply.value["notes"] = notes(bare.into_warnings(), language(&lang));
        }
        Call::Sheets { lang, options } => {
            let report = form::sheets(&bare, &Binder::new(files), &options);
            return for_teacher(told(&lang, report)?, bare, &lang);
        }
        Call::Check { lang, options } => {
            let report = page::check(&bare, &Binder::new(files), &options);
            return for_teacher(told(&lang, report)?, bare, &lang);
        }
        Call::Desk {
            lang,
            stamp,
            opens,
            query,
        } => {
            let binder = Binder::new(files);
            if opens {
                told(
                    &lang,
                    desk::open(stamp.clone(), &binder, bare, language(&lang)),
                )?;
            }
            return told(&lang, desk::answer(&stamp, &binder, query, language(&lang)));
        }
    }
    Ok(reply)
}

fn language(word: &str) -> Lang {
    if word == "fr" { Lang::Fr } else { Lang::En }
}

/// A teacher is told things in the page's language, whatever the exam's, and of options by their bare names.
fn plainly(diagnostic: Diagnostic, lang: Lang) -> Diagnostic {
    Diagnostic {
        cause: page::cause(&diagnostic, lang).into(),
        lang,
        ..diagnostic
    }
}

fn told<T>(lang: &str, result: Result<T>) -> Result<T> {
    result.map_err(|error| plainly(error, language(lang)))
}

pub fn notes(notes: impl IntoIterator<Item = Diagnostic>, lang: Lang) -> Value {
    Value::from_iter(notes.into_iter().map(|note| worded(&plainly(note, lang))))
}

fn for_teacher(mut report: Report, host: Browser, lang: &str) -> Result<Reply> {
    let said = host
        .into_warnings()
        .into_iter()
        .chain(report.notes.drain(..));
    Ok(Reply {
        value: notes(said, language(lang)),
        ..written(report)?
    })
}

fn run(words: Vec<String>, host: Browser) -> Result<Reply> {
    let request = cli::parse(words)?;
    let mut report = app::run(&host, &request)?;
    let notes = host
        .into_warnings()
        .into_iter()
        .chain(report.notes.drain(..));
    Ok(Reply {
        value: json!({
            "name": request.output().unwrap_or(Path::new("search.txt")),
            "notes": notes.map(|note| worded(&note)).collect::<Value>(),
        }),
        ..written(report)?
    })
}

/// A report's output and its files.
fn written(report: Report) -> Result<Reply> {
    let mut reply = Reply::default();
    report
        .output
        .write(&mut reply.output, None)
        .map_err(failure)?;
    if let Some(folder) = report.folder {
        let inside = |(path, bytes)| (format!("{}/{path}", folder.path.display()), bytes);
        reply.files.extend(folder.files.into_iter().map(inside));
    }
    let attached = report.attachment.into_iter();
    reply
        .files
        .extend(attached.map(|(path, bytes)| (path.display().to_string(), bytes)));
    Ok(reply)
}

/// What cannot be the user's fault.
pub fn failure(error: impl ToString) -> Diagnostic {
    Diagnostic::new(Message::from(error.to_string()), None)
}

pub fn worded(diagnostic: &Diagnostic) -> Value {
    let place = diagnostic.source.as_ref().zip(diagnostic.spans.first());
    let place = place.map(|(source, span)| {
        // A text field counts in UTF-16, and has no carriage returns.
        let before = |offset| &source.text[..source.text.floor_char_boundary(offset)];
        let index = |offset| before(offset).replace('\r', "").encode_utf16().count();
        let text = source.text.replace('\r', "");
        json!({"file": source.name, "text": text, "start": index(span.start), "end": index(span.end)})
    });
    json!({
        "cause": diagnostic.cause.word(diagnostic.lang),
        "help": page::advice(diagnostic),
        "place": place,
    })
}
