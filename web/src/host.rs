//! Files in memory, with progress and warnings for the page.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use search::app::{Diagnostic, FileNode, Files, Host, Progress, Result};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The total is 0 where it is not known.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64, total: f64);
}

pub struct Browser {
    files: Files,
    warnings: Mutex<Vec<Diagnostic>>,
}

impl Browser {
    pub fn new(files: Vec<(String, Vec<u8>)>, seed: u128) -> Self {
        let add = |files: Files, (path, bytes)| files.with(path, bytes);
        Self {
            files: files
                .into_iter()
                .fold(Files::default(), add)
                .with_seed(seed),
            warnings: Mutex::default(),
        }
    }

    pub fn into_warnings(self) -> Vec<Diagnostic> {
        self.warnings
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl Host for Browser {
    fn file(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        self.files.file(path)
    }

    fn list(&self, path: &Path) -> Option<Vec<PathBuf>> {
        self.files.list(path)
    }

    fn answers(&self, paths: &[PathBuf], aside: &[PathBuf]) -> Result<Vec<FileNode>> {
        self.files.answers(paths, aside)
    }

    fn seed(&self) -> io::Result<u128> {
        self.files.seed()
    }

    fn progress(&self, _doing: &str, steps: Option<u64>) -> Progress {
        let (done, total) = (AtomicU64::new(0), steps.unwrap_or(0) as f64);
        Box::new(move || report_progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f64, total))
    }

    fn has_command_line(&self) -> bool {
        false
    }

    fn warn(&self, warning: &Diagnostic) {
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        warnings.push(warning.clone());
    }
}
