//! Progress, on standard error and only when that is a terminal.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar for `runs` runs, which leaves nothing behind when it is dropped.
pub fn bar(runs: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} runs, {eta} left");
    ProgressBar::new(runs)
        .with_style(style.unwrap_or(ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}

/// For work whose length is not known. It shows only if the work lasts.
pub fn spinner(doing: &'static str) -> Spinner {
    let (finish, finished) = mpsc::channel::<()>();
    let spin = move || {
        let style =
            ProgressStyle::with_template("{spinner} {msg}, {elapsed}").unwrap_or(ProgressStyle::default_spinner());
        let bar = ProgressBar::new_spinner()
            .with_style(style.tick_chars("|/-\\ "))
            .with_message(doing)
            .with_finish(ProgressFinish::AndClear);
        while finished.recv_timeout(Duration::from_millis(500)) == Err(RecvTimeoutError::Timeout) {
            bar.tick();
        }
    };
    Spinner(stderr().is_terminal().then(|| (finish, thread::spawn(spin))))
}

pub struct Spinner(Option<(Sender<()>, JoinHandle<()>)>);

/// Waits for the line to be cleared, so that the result does not run into it.
impl Drop for Spinner {
    fn drop(&mut self) {
        if let Some((finish, thread)) = self.0.take() {
            drop(finish);
            let _ = thread.join();
        }
    }
}
