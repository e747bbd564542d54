//! Holds an interrupt back while temporary files exist, so that they can be removed first.
//!
//! Nothing is set up until a file is written.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use signal_hook::consts::signal::*;
use signal_hook::flag;

#[derive(Default)]
struct Watch {
    /// The signal that came, or 0.
    signal: Arc<AtomicUsize>,
    /// True while there is nothing to remove.
    ends_at_once: Arc<AtomicBool>,
    /// How many `Delay`s are alive, on all threads.
    delays: Mutex<usize>,
}

static WATCH: LazyLock<Watch> = LazyLock::new(|| {
    let watch = Watch::default();
    for signal in system::interrupts() {
        // Should the system refuse a handler, the file is still worth writing.
        let _ = flag::register_usize(signal, Arc::clone(&watch.signal), signal as usize)
            .and_then(|_| system::end_if(signal, Arc::clone(&watch.ends_at_once)));
    }
    watch
});

/// While one is alive, an interrupt only makes `check` fail.
/// It ends the program when the last is dropped.
pub struct Delay(());

impl Delay {
    pub fn begin() -> Self {
        let mut delays = delays();
        *delays += 1;
        WATCH.ends_at_once.store(false, SeqCst);
        Self(())
    }

    pub fn check(&self) -> io::Result<()> {
        match WATCH.signal.load(SeqCst) {
            0 => Ok(()),
            // Not `ErrorKind::Interrupted`, which asks a writer to try again.
            _ => Err(io::Error::other("interrupted")),
        }
    }
}

impl Drop for Delay {
    fn drop(&mut self) {
        let mut delays = delays();
        *delays -= 1;
        if *delays > 0 {
            return;
        }
        WATCH.ends_at_once.store(true, SeqCst);
        let signal = WATCH.signal.load(SeqCst);
        if signal != 0 {
            system::end(signal as c_int);
        }
    }
}

fn delays() -> MutexGuard<'static, usize> {
    WATCH.delays.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
mod system {
    use super::*;

    pub use flag::register_conditional_default as end_if;

    /// A signal that the caller chose to ignore, as `nohup` does, stays ignored.
    /// Only Linux says which.
    pub fn interrupts() -> impl Iterator<Item = c_int> {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status
            .lines()
            .find_map(|line| line.strip_prefix("SigIgn:"))
            .unwrap_or_default();
        let ignored = u128::from_str_radix(mask.trim(), 16).unwrap_or(0);
        [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ]
            .into_iter()
            .filter(move |signal| ignored >> (signal - 1) & 1 == 0)
    }

    /// Dies of the signal itself, which is how a shell knows to stop its script.
    pub fn end(signal: c_int) {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

#[cfg(windows)]
mod system {
    use super::*;

    const STATUS_CONTROL_C_EXIT: c_int = 0xC000_013A_u32 as c_int;

    pub fn interrupts() -> [c_int; 2] {
        [SIGINT, SIGBREAK]
    }

    pub fn end_if(signal: c_int, condition: Arc<AtomicBool>) -> io::Result<signal_hook::SigId> {
        flag::register_conditional_shutdown(signal, STATUS_CONTROL_C_EXIT, condition)
    }

    pub fn end(_: c_int) {
        std::process::exit(STATUS_CONTROL_C_EXIT);
    }
}
