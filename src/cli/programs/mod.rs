//! Running students' programs. Nothing else in the crate starts a process.

mod command;
mod confine;
mod errors;
mod process;
mod python;

use std::time::Duration;

pub use self::command::Shell;
use self::process::Process;
pub use self::python::Runner;
use crate::judge::program::reply::{Crash, Reply, Sign};

/// The longest wait for one answer. A right program takes a thousandth of it.
const PATIENCE: Duration = Duration::from_secs(5);

/// The reply of a process that has ended without giving one.
fn died(process: Process) -> Reply {
    Reply::Crashed(Crash {
        error: process.last_words(),
        line: None,
        sign: Sign::Bug,
    })
}
