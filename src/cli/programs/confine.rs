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
    let link = &interpreter.executable;
    let executable = link.canonicalize().unwrap_or(link.clone());
    let mut command = Command::new("bwrap");
    command.env_clear();
    command.envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    isolate(&mut command, interpreter.is_root);
    let own = [&executable, &interpreter.library].into_iter();
    mount(
        &mut command,
        own.chain(&interpreter.packages).map(|path| path.as_path()),
    );
    command.args("--chdir /tmp --setenv HOME /tmp --unsetenv PATH --".split(' '));
    command.arg(executable).arg("-s");
    command
}

/// Takes away the network, the other processes and all privileges.
fn isolate(command: &mut Command, is_root: bool) {
    command.args(["--unshare-net", "--unshare-pid", "--unshare-ipc"]);
    command.args(["--unshare-uts", "--unshare-cgroup-try"]);
    command.args(["--die-with-parent", "--new-session", "--cap-drop", "ALL"]);
    if is_root {
        // The harness becomes the user `nobody`, which it could not do in a user namespace.
        command.args(["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]);
    } else {
        command.arg("--unshare-user");
    }
}

/// Gives it a small `/tmp`, two devices, and the system's libraries and `own` to read.
fn mount<'a>(command: &mut Command, own: impl Iterator<Item = &'a Path>) {
    command.args(["--perms", "1777", "--size", SCRATCH_BYTES]);
    command.args(["--tmpfs", "/tmp"]);
    let readable = SYSTEM.into_iter().map(Path::new).chain(own);
    for path in readable.filter(|path| path.exists()) {
        // Left to itself, bubblewrap gives the folders on the way the modes that they have outside.
        if let Some(parent) = path.parent() {
            command.arg("--dir").arg(parent);
        }
        command.arg("--ro-bind").args([path, path]);
    }
    command.args(["--dir", "/dev"]);
    for device in ["/dev/null", "/dev/urandom"] {
        command.args(["--dev-bind", device, device]);
    }
    command.args(["--remount-ro", "/"]);
}
