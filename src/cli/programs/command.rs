//! A program in any language, which reads a line of JSON for each problem and prints one back.

use std::process::Command;

use serde_json::Value;

use super::process::{Process, Silence};
use super::{PATIENCE, died};
use crate::base::name::excerpt;
use crate::judge::program::TestMap;
use crate::judge::program::reply::{Budget, Program, Reply, Returned};

pub struct Shell {
    line: String,
    process: Option<Process>,
    /// It has answered only once its input had ended,
    /// as a program does that buffers what it prints.
    waits_for_the_end: bool,
    /// It was started for the last problem.
    was_fresh: bool,
}

impl Shell {
    pub fn new(line: &str) -> Self {
        Self {
            line: line.to_owned(),
            process: None,
            waits_for_the_end: false,
            was_fresh: false,
        }
    }

    fn start(&self) -> std::io::Result<Process> {
        let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
        #[cfg(windows)]
        std::os::windows::process::CommandExt::raw_arg(
            command.args(["/S", "/C"]),
            format!("\"{}\"", self.line),
        );
        #[cfg(not(windows))]
        command.args(["-c", &self.line]);
        command.env("PYTHONUNBUFFERED", "1");
        Process::start(command)
    }

    fn ask(&mut self, mut process: Process, map: &TestMap) -> Reply {
        process.send(map.json().to_string());
        let patience = if self.waits_for_the_end {
            std::time::Duration::ZERO
        } else {
            PATIENCE / 2
        };
        let mut reply = process.receive(patience, read);
        let is_late = reply == Err(Silence::TooSlow);
        if is_late {
            process.close_input();
            reply = process.receive(PATIENCE - patience, read);
            self.waits_for_the_end |= matches!(reply, Ok(_) | Err(Silence::Ended));
        }
        match reply {
            Ok(reply) => {
                self.process = (!is_late).then_some(process);
                reply
            }
            Err(Silence::Ended) => died(process),
            Err(_) => Reply::Stopped,
        }
    }
}

impl Program for Shell {
    fn solve(&mut self, map: &TestMap, _: Budget) -> Reply {
        // One that is running may end after each answer, which is no crash.
        let reply = self.process.take().map(|process| self.ask(process, map));
        let reply = reply.filter(|reply| !matches!(reply, Reply::Crashed(_)));
        self.was_fresh = reply.is_none();
        reply
            .or_else(|| Some(self.ask(self.start().ok()?, map)))
            .unwrap_or(Reply::Stopped)
    }

    fn was_fresh(&self) -> bool {
        self.was_fresh
    }

    fn reset(&mut self) {
        self.process = None;
    }
}

/// None for a line that is no answer, such as a message that was printed to debug.
fn read(line: &[u8]) -> Option<Reply> {
    let answer: Value = serde_json::from_slice(line).ok()?;
    let path = answer.get("path")?;
    let returned = || {
        let path: Option<_> = serde_json::from_value(path.clone()).ok()?;
        Some(Returned {
            cost: serde_json::from_value(answer["cost"].clone()).ok()?,
            order: serde_json::from_value(answer["order"].clone()).ok()?,
            path: path.unwrap_or_default(),
        })
    };
    Some(returned().map_or_else(
        || Reply::Other(excerpt(&answer.to_string())),
        Reply::Returned,
    ))
}
