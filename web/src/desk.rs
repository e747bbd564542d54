//! The class that is being marked. It stays in memory, so that a decision need not read every paper again.

use std::cell::RefCell;

use search::app::page::{Binder, Desk, FileView, Settlement};
use search::app::{Diagnostic, Lang, Result};
use serde::Deserialize;
use serde_json::json;

use crate::Reply;
use crate::calls::notes;
use crate::host::Browser;

#[derive(Deserialize)]
#[serde(tag = "about", rename_all = "lowercase")]
pub enum Query {
    Class,
    Statistics,
    /// The spreadsheet of this name comes with the decisions.
    Typed {
        name: String,
    },
    Work {
        student: usize,
    },
    File {
        path: String,
    },
    Give {
        path: String,
        student: usize,
    },
    Answer {
        student: usize,
        question: Option<usize>,
    },
    Settle {
        student: usize,
        question: Option<usize>,
        way: Settlement,
        comment: String,
    },
}

struct Open {
    /// The script's name for the files that it was opened on.
    stamp: String,
    desk: Desk,
    warnings: Vec<Diagnostic>,
}

thread_local! {
    static OPEN: RefCell<Option<Open>> = const { RefCell::new(None) };
}

pub fn open(stamp: String, binder: &Binder, host: Browser, lang: Lang) -> Result<()> {
    // The memory of one class is free before the next is read.
    OPEN.set(None);
    let desk = Desk::open(&host, binder, lang)?;
    OPEN.set(Some(Open {
        stamp,
        desk,
        warnings: host.into_warnings(),
    }));
    Ok(())
}

/// `binder` need only have the decisions. The reply is empty if the class that is open has another stamp.
pub fn answer(stamp: &str, binder: &Binder, query: Query, lang: Lang) -> Result<Reply> {
    OPEN.with_borrow(|open| match open {
        Some(open) if open.stamp == stamp => open.answer(binder, query, lang),
        _ => Ok(Reply::default()),
    })
}

impl Open {
    fn answer(&self, binder: &Binder, query: Query, lang: Lang) -> Result<Reply> {
        let (desk, mut files) = (&self.desk, Vec::new());
        let value = match query {
            Query::Class => {
                let (class, said) = desk.class(binder)?;
                let mut value = json!(class);
                value["notes"] = notes(self.warnings.iter().cloned().chain(said), lang);
                value
            }
            Query::Statistics => json!(desk.statistics(binder)?),
            Query::Typed { name } => {
                let typed =
                    desk.typed_marks(binder, &name, binder.file(&name).unwrap_or_default())?;
                files = typed.records;
                let notes = notes(typed.notes, lang);
                json!({"replaced": typed.replaced, "changes": typed.changes, "notes": notes})
            }
            Query::Work { student } => return Ok(shown(desk.work(student)?)),
            Query::File { path } => return Ok(shown(vec![desk.file(&path)?])),
            Query::Give { path, student } => {
                files.push(desk.give(&path, student)?);
                json!(true)
            }
            Query::Answer { student, question } => json!(desk.answer(binder, (student, question))?),
            Query::Settle {
                student,
                question,
                way,
                comment,
            } => {
                let (outcome, record) = desk.settle((student, question), way, &comment)?;
                files.push(record);
                json!(outcome)
            }
        };
        Ok(Reply {
            value,
            files,
            ..Reply::default()
        })
    }
}

/// The pictures of a file go under its path.
fn shown(work: Vec<FileView>) -> Reply {
    let mut reply = Reply {
        value: json!(work),
        ..Reply::default()
    };
    for file in work {
        let named = |(bytes, index)| (format!("{}/{index}", file.path), bytes);
        reply
            .files
            .extend(file.pictures.into_iter().zip(1..).map(named));
        reply.files.push((file.path, file.bytes));
    }
    reply
}
