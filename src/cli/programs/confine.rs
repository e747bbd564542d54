//! The bubblewrap sandbox: no network, and no file but the interpreter's own.
//!
//! Within it, `harness.py` caps the memory and forbids new processes before it loads any program.

use std::path::Path;
use std::process::Command;

use super::python::Interpreter;

/// What the dynamic loader needs. Not the whole of `/usr`, where people keep work too.
const SYSTEM: [&str; 5] = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/etc/ld.so.cache",
];
const SCRATCH_BYTES: &str = "16777216";

/// A command that runs the interpreter confined, and takes its arguments.
pub fn command(interpreter: &Interpreter) -> Command {
    // A virtual environment's interpreter is a link, to a place that would not be there.
    let executable = interpreter
        .executable
        .canonicalize()
        .unwrap_or(interpreter.executable.clone());
    let mut command = Command::new("bwrap");
    command
        .env_clear()
        .envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    command.args([
        "--unshare-net",
        "--unshare-pid",
        "--unshare-ipc",
        "--unshare-uts",
        "--unshare-cgroup-try",
    ]);
    command.args(["--die-with-parent", "--new-session", "--cap-drop", "ALL"]);
    if interpreter.is_root {
        // The harness becomes nobody, which it could not do in a user namespace.
        command.args(["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]);
    } else {
        command.arg("--unshare-user");
    }
    command.args([
        "--perms",
        "1777",
        "--size",
        SCRATCH_BYTES,
        "--tmpfs",
        "/tmp",
    ]);
    let own = [&executable, &interpreter.library]
        .into_iter()
        .chain(&interpreter.packages);
    for path in SYSTEM
        .iter()
        .map(Path::new)
        .chain(own.map(|path| path.as_path()))
        .filter(|path| path.exists())
    {
        // Left to itself, bubblewrap gives the folders on the way the modes that they have outside.
        command.args(
            path.parent()
                .into_iter()
                .flat_map(|parent| [Path::new("--dir"), parent]),
        );
        command.arg("--ro-bind").args([path, path]);
    }
    command.args(["--dir", "/dev"]);
    for device in ["/dev/null", "/dev/urandom"] {
        command.args(["--dev-bind", device, device]);
    }
    command.args([
        "--remount-ro",
        "/",
        "--chdir",
        "/tmp",
        "--setenv",
        "HOME",
        "/tmp",
        "--unsetenv",
        "PATH",
        "--",
    ]);
    command.arg(executable).arg("-s");
    command
}
