//! What a student handed in, as the teacher sees it.

use serde::Serialize;

use super::{BinderFile, Desk, gone};
use crate::app::Result;
use crate::app::binder::decision::{Attribution, Who};
use crate::app::page::pictures::pictures;
use crate::class::pile::HandedFile;
use crate::document::format::html;
use crate::files::is_picture;
use crate::report;

#[derive(Serialize)]
pub struct FileView {
    pub path: String,
    /// What can be read in it, as a piece of HTML.
    text: String,
    /// The path of the record that would give it to a student.
    gift: String,
    #[serde(skip)]
    pub bytes: Vec<u8>,
    #[serde(skip)]
    pub pictures: Vec<Vec<u8>>,
}

impl Desk {
    pub fn work(&self, student: usize) -> Result<Vec<FileView>> {
        let files = self.marked.pile.of(self.at((student, None))?.0);
        Ok(files.map(|file| self.seen(file)).collect())
    }

    pub fn file(&self, path: &str) -> Result<FileView> {
        Ok(self.seen(self.handed(path)?))
    }

    /// The record by which the file at `path` is a student's.
    pub fn give(&self, path: &str, student: usize) -> Result<BinderFile> {
        let gift = Attribution {
            file: self.handed(path)?.digest.clone(),
            student: Who::of(self.at((student, None))?.0),
        };
        Ok(gift.file())
    }

    fn handed(&self, path: &str) -> Result<&HandedFile> {
        let mut files = self.marked.pile.files.iter();
        files.find(|file| file.path() == path).ok_or_else(gone)
    }

    fn seen(&self, file: &HandedFile) -> FileView {
        let bytes = file.bytes().unwrap_or_default();
        let text = if is_picture(&bytes) {
            String::new()
        } else {
            html::fragment(&report::work::document(self.lang, &bytes))
        };
        FileView {
            path: file.path().to_owned(),
            text,
            gift: Attribution::path(&file.digest),
            pictures: pictures(&bytes),
            bytes,
        }
    }
}
