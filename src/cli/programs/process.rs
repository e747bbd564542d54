//! A child process that is spoken to line by line, within limits on time and output,
//! and leaves nothing behind.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::base::name::excerpt;
use crate::cli::interrupt::Delay;

/// The most that a process may print for one request, in bytes.
const MOST_OUTPUT: usize = 8 << 20;
/// How much is kept of the end of its standard error, in bytes.
const LAST_WORDS: usize = 4000;
/// Python names an error at the end of its message, and most other languages at the start.
const FIRST_LINES: usize = 5;
const LAST_LINES: usize = 3;
/// How often a wait looks for an interrupt.
const GLANCE: Duration = Duration::from_millis(50);

pub struct Process {
    child: Box<dyn ChildWrapper>,
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    errors: Receiver<Vec<u8>>,
    /// The start of the last line that was no message.
    passed_over: String,
    /// The child is in a group of its own, which Ctrl-C does not reach.
    /// So the interrupt waits for `drop`.
    interrupt: Delay,
}

/// Why no line came.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Silence {
    Ended,
    TooSlow,
    TooLong,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let interrupt = Delay::begin();
        interrupt.check()?;
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut child = command.spawn()?;
        let pipes = (
            child.stdin().take(),
            child.stdout().take(),
            child.stderr().take(),
        );
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        Ok(Self {
            child,
            input: Some(writer(stdin)),
            output: lines(stdout),
            errors: tail(stderr),
            passed_over: String::new(),
            interrupt,
        })
    }

    /// It never blocks, even if the process reads nothing.
    pub fn send(&self, line: String) {
        if let Some(input) = &self.input {
            let _ = input.send(line + "\n");
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The first line that `read` accepts.
    pub fn receive<T>(
        &mut self,
        patience: Duration,
        read: impl Fn(&[u8]) -> Option<T>,
    ) -> Result<T, Silence> {
        let (deadline, mut printed) = (Instant::now() + patience, 0);
        while Instant::now() < deadline && self.interrupt.check().is_ok() {
            match self.output.recv_timeout(GLANCE) {
                Ok(line) if printed + line.len() >= MOST_OUTPUT => return Err(Silence::TooLong),
                Ok(line) => match read(&line) {
                    Some(message) => return Ok(message),
                    None => {
                        printed += line.len();
                        self.passed_over = excerpt(String::from_utf8_lossy(&line).trim());
                    }
                },
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Ended),
            }
        }
        Err(Silence::TooSlow)
    }

    /// Ends the process, and gives what it wrote on standard error,
    /// or else its last line and how it ended.
    pub fn last_words(mut self) -> String {
        let words = self.errors.recv_timeout(4 * GLANCE).unwrap_or_default();
        let words = String::from_utf8_lossy(&words);
        let mut lines: Vec<_> = words
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect();
        if lines.len() > FIRST_LINES + LAST_LINES {
            lines.splice(FIRST_LINES..lines.len() - LAST_LINES, ["…"]);
        }
        match self.child.try_wait() {
            _ if !lines.is_empty() => lines.join("\n"),
            Ok(Some(status)) if self.passed_over.is_empty() => status.to_string(),
            _ => format!("`{}` ≠ {{\"path\": […]}}", self.passed_over),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Either fails only if there is nothing left to end.
        let _ = self.child.start_kill();
        let _ = self.child.wait();
    }
}

fn writer(mut pipe: impl Write + Send + 'static) -> Sender<String> {
    let (sender, lines) = mpsc::channel::<String>();
    thread::spawn(move || {
        lines
            .iter()
            .try_for_each(|line| pipe.write_all(line.as_bytes()))
    });
    sender
}

/// It holds one line at a time, so a flood fills the pipe and not the memory.
fn lines(pipe: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut pipe = BufReader::new(pipe);
        loop {
            let mut line = Vec::new();
            let read = pipe
                .by_ref()
                .take(MOST_OUTPUT as u64)
                .read_until(b'\n', &mut line);
            if !matches!(read, Ok(1..)) || sender.send(line).is_err() {
                break;
            }
        }
    });
    receiver
}

/// Gives the end of what came through `pipe`, once that is closed.
fn tail(mut pipe: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let (mut kept, mut piece) = (Vec::new(), [0; LAST_WORDS]);
        while let Ok(length @ 1..) = pipe.read(&mut piece) {
            kept.extend(&piece[..length]);
            kept.drain(..kept.len().saturating_sub(LAST_WORDS));
        }
        sender.send(kept)
    });
    receiver
}
