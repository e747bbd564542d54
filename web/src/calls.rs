//! Each thing that the script can ask for.

use std::path::{Path, PathBuf};

use search::app::page::{self, Move};
use search::app::{self, Diagnostic, Lang, Message, Result};
use search::cli;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::host::Browser;
use crate::{Reply, archive};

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
        moves: Vec<Move>,
    },
    Work {
        answers: Vec<PathBuf>,
        places: Vec<String>,
        lang: String,
    },
    Exams,
    Text,
    Zip,
    Unzip,
}

pub fn answer(call: Call, files: Given, seed: u128) -> Result<Reply> {
    let mut reply = Reply::default();
    match call {
        Call::Catalogue { lang } => reply.value = json!(page::catalogue(language(&lang))),
        Call::Run { words } => return run(words, Browser::new(files, seed)),
        Call::Practise { words, moves } => {
            let (host, request) = (Browser::new(files, seed), cli::parse(words)?);
            reply.value = json!(page::practise(&host, &request, &moves)?);
        }
        Call::Work {
            answers,
            places,
            lang,
        } => {
            let works = page::work(
                &Browser::new(files, seed),
                &answers,
                &places,
                language(&lang),
            )?;
            let listed = works
                .iter()
                .map(|work| json!({"path": work.path, "page": work.html}));
            reply.value = listed.collect();
            reply.files = works
                .into_iter()
                .map(|work| (work.path, work.bytes))
                .collect();
        }
        Call::Exams => {
            let exams = files
                .into_iter()
                .filter(|(path, bytes)| is_exam(path, bytes));
            reply.value = exams.map(|(path, _)| path).collect();
        }
        Call::Text => {
            let texts = files.iter().map(|(_, bytes)| page::text(bytes));
            reply.output = texts.collect::<String>().into_bytes();
        }
        Call::Zip => reply.output = archive::pack(&files).map_err(failure)?,
        Call::Unzip => reply.files = files.into_iter().flat_map(unpacked).collect(),
    }
    Ok(reply)
}

fn language(word: &str) -> Lang {
    if word == "fr" { Lang::Fr } else { Lang::En }
}

fn is_exam(path: &str, bytes: &[u8]) -> bool {
    path.to_lowercase().contains(".toml")
        && page::kind(&page::text(bytes)).as_deref() == Some("exam")
}

/// What is no archive stays as it is, for the command that takes it to judge.
fn unpacked((path, bytes): (String, Vec<u8>)) -> Given {
    match archive::unpack(&bytes) {
        Ok(files) if path.to_lowercase().ends_with(".zip") => files,
        _ => vec![(path, bytes)],
    }
}

fn run(words: Vec<String>, host: Browser) -> Result<Reply> {
    let request = cli::parse(words)?;
    let report = app::run(&host, &request)?;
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
    let notes = host.into_warnings().into_iter().chain(report.notes);
    reply.value = json!({
        "name": request.output().unwrap_or(Path::new("search.txt")),
        "notes": notes.map(|note| worded(&note)).collect::<Value>(),
    });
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
        "mend": diagnostic.help.as_ref().map(|help| help.word(diagnostic.lang)),
        "place": place,
    })
}
