//! A Python program, run by `harness.py` in one interpreter for all its problems.

use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::process::{Process, Silence};
use super::{PATIENCE, confine, died, errors};
use crate::app::{Message, Result};
use crate::judge::program::TestMap;
use crate::judge::program::python::{Call, Loading, ProgramSource, Python, RunSite};
use crate::judge::program::reply::{Budget, Program, Reply};

const HARNESS: &str = include_str!("harness.py");
/// Importing a large library from a cold disk can take this long.
const PATIENCE_TO_LOAD: Duration = Duration::from_secs(20);
/// The address space of a program, in bytes. It is room enough to import NumPy and Matplotlib.
const MEMORY: u64 = 1 << 30;
const ENVIRONMENT: [(&str, &str); 5] = [
    // Sets of strings then have one order, so a result can be repeated.
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    // No window opens, and no library starts threads.
    ("MPLBACKEND", "agg"),
    ("OPENBLAS_NUM_THREADS", "1"),
];

#[derive(Deserialize)]
pub struct Interpreter {
    pub executable: PathBuf,
    /// The folder that holds its standard library.
    pub library: PathBuf,
    pub packages: Vec<PathBuf>,
    pub is_root: bool,
}

pub struct Runner {
    interpreter: Interpreter,
    place: RunSite,
    call: Call,
    /// Where trusted programs leave the files that they write.
    scratch: Option<TempDir>,
}

struct Running<'a> {
    runner: &'a Runner,
    setup: String,
    process: Option<Process>,
    is_reset: bool,
}

impl Interpreter {
    fn find() -> Option<Self> {
        // On Windows, the first two may be mere links to the Microsoft Store.
        ["python3", "python", "py"].into_iter().find_map(|name| {
            let mut command = Command::new(name);
            // With -I, a `random.py` in the current folder is not run.
            command.args(["-I", "-c", HARNESS, "describe"]);
            let mut process = Process::start(command).ok()?;
            process
                .receive(PATIENCE_TO_LOAD, |line| serde_json::from_slice(line).ok())
                .ok()
        })
    }
}

impl Runner {
    /// Fails unless an empty program runs in `place`, and the call is Python.
    pub fn new(place: RunSite, call: Call) -> Result<Self> {
        let interpreter = Interpreter::find().ok_or_else(errors::no_python)?;
        let scratch = (place == RunSite::Trusted)
            .then(tempfile::tempdir)
            .transpose()
            .map_err(errors::cannot_run)?;
        let runner = Self {
            interpreter,
            place,
            call,
            scratch,
        };
        let reply = runner.launch::<Value>(&runner.setup(&ProgramSource::default(), &[]));
        match reply.map(|(_, reply)| reply["bad_call"].as_str().map(str::to_owned)) {
            Ok(None) => Ok(runner),
            Ok(Some(error)) => Err(errors::bad_call(error)),
            Err(cause) if runner.place == RunSite::Confined => Err(errors::cannot_confine(cause)),
            Err(cause) => Err(errors::cannot_run(cause)),
        }
    }

    fn command(&self) -> Command {
        let mut command = match self.place {
            RunSite::Confined => confine::command(&self.interpreter),
            _ => Command::new(&self.interpreter.executable),
        };
        if let Some(scratch) = &self.scratch {
            command.current_dir(scratch);
        }
        // The current folder comes first in `sys.path`,
        // where a student's file could stand in for a library.
        let start = "import sys; sys.path[:] = filter(None, sys.path); exec(sys.argv.pop())";
        command.envs(ENVIRONMENT).args(["-c", start, HARNESS]);
        command
    }

    fn setup(&self, main: &ProgramSource, others: &[ProgramSource]) -> String {
        let folder = if let RunSite::Own(folder) = &self.place {
            Some(folder.to_string_lossy())
        } else {
            None
        };
        let is_confined = self.place == RunSite::Confined;
        let packages = self.interpreter.packages.iter().filter(|_| is_confined);
        let globals = self.call.globals.iter();
        let globals = globals.map(|(name, value)| (name.clone(), value.to_string().into()));
        json!({
            "main": main,
            "others": others,
            "call": self.call.expression,
            "set": serde_json::Map::from_iter(globals),
            "folder": folder,
            "packages": Vec::from_iter(packages.map(|path| path.to_string_lossy())),
            "is_confined": is_confined,
            "memory": MEMORY,
        })
        .to_string()
    }

    fn launch<T: for<'a> Deserialize<'a>>(
        &self,
        setup: &str,
    ) -> std::result::Result<(Process, T), Message> {
        let mut process = Process::start(self.command()).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound if self.place == RunSite::Confined => errors::no_bubblewrap(),
            _ => error.into(),
        })?;
        process.send(setup.to_owned());
        match process.receive(PATIENCE_TO_LOAD, |line| serde_json::from_slice(line).ok()) {
            Ok(reply) => Ok((process, reply)),
            Err(Silence::Ended) => Err(errors::ends_on_loading(process.last_words())),
            Err(_) => Err(errors::slow_to_load(PATIENCE_TO_LOAD.as_secs())),
        }
    }
}

impl Python for Runner {
    fn load(
        &self,
        main: &ProgramSource,
        others: &[ProgramSource],
    ) -> std::result::Result<(Box<dyn Program + '_>, Loading), Message> {
        let setup = self.setup(main, others);
        let (process, loading) = self.launch(&setup)?;
        let running = Running {
            runner: self,
            setup,
            process: Some(process),
            is_reset: false,
        };
        Ok((Box::new(running), loading))
    }
}

impl Program for Running<'_> {
    fn solve(&mut self, map: &TestMap, budget: Budget) -> Reply {
        let again = || Some(self.runner.launch::<Loading>(&self.setup).ok()?.0);
        let Some(mut process) = self.process.take().or_else(again) else {
            return Reply::Stopped;
        };
        let (mut request, is_first) = (map.json(), std::mem::take(&mut self.is_reset));
        request["lines"] = budget.lines.into();
        request["expansions"] = budget.expansions.into();
        request["is_first"] = is_first.into();
        process.send(request.to_string());
        let patience = if is_first { PATIENCE_TO_LOAD } else { PATIENCE };
        match process.receive(patience, |line| serde_json::from_slice(line).ok()) {
            Ok(reply) => {
                self.process = Some(process);
                reply
            }
            Err(Silence::Ended) => died(process),
            Err(_) => Reply::Stopped,
        }
    }

    fn reset(&mut self) {
        self.is_reset = true;
    }
}
