//! Progress, on standard error and only when that is a terminal.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::app::Progress;

/// It leaves nothing behind when it is dropped.
pub fn start(doing: &str, steps: Option<u64>) -> Progress {
    let Some(steps) = steps else {
        let spinner = spinner(doing.to_owned());
        return Box::new(move || _ = &spinner);
    };
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta}");
    let bar = ProgressBar::new(steps).with_style(style.unwrap_or(ProgressStyle::default_bar()));
    let bar = bar
        .with_message(doing.to_owned())
        .with_finish(ProgressFinish::AndClear);
    Box::new(move || bar.inc(1))
}

/// For work whose length is not known. It shows only if the work lasts.
fn spinner(doing: String) -> Spinner {
    let (finish, finished) = mpsc::channel::<()>();
    let spin = move || {
        let style = ProgressStyle::with_template("{spinner} {msg}, {elapsed}")
            .unwrap_or(ProgressStyle::default_spinner());
        let bar = ProgressBar::new_spinner()
            .with_style(style.tick_chars("|/-\\ "))
            .with_message(doing)
            .with_finish(ProgressFinish::AndClear);
        while finished.recv_timeout(Duration::from_millis(500)) == Err(RecvTimeoutError::Timeout) {
            bar.tick();
        }
    };
    Spinner(
        stderr()
            .is_terminal()
            .then(|| (finish, thread::spawn(spin))),
    )
}

struct Spinner(Option<(Sender<()>, JoinHandle<()>)>);

/// Waits for the line to be cleared, so that the result does not run into it.
impl Drop for Spinner {
    fn drop(&mut self) {
        if let Some((finish, thread)) = self.0.take() {
            drop(finish);
            let _ = thread.join();
        }
    }
}
