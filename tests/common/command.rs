//! Running the `huarong` command.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};

pub const HUARONG: &str = env!("CARGO_BIN_EXE_huarong");

pub fn start(args: &[&str], input: impl Into<Vec<u8>>) -> Child {
    spawn(Command::new(HUARONG).args(args), input)
}

pub fn spawn(command: &mut Command, input: impl Into<Vec<u8>>) -> Child {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    std::thread::spawn(move || stdin.write_all(&input));
    child
}

/// The exit status, standard output and standard error.
pub fn finish(child: Child) -> (i32, String, String) {
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

pub fn run(args: &[&str], input: &str) -> (i32, String, String) {
    finish(start(args, input))
}

pub fn succeed(args: &[&str], input: &str) -> String {
    let (status, output, errors) = run(args, input);
    assert_eq!((status, errors.as_str()), (0, ""));
    output
}

pub fn refuse(args: &[&str], input: &str, cause: &str) {
    let (status, output, errors) = run(args, input);
    assert!(status == 2 && output.is_empty() && errors.contains(cause), "{status}, {output:?}, {errors:?}");
}

/// A new, empty directory.
pub fn scratch(name: &str) -> PathBuf {
    let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = std::fs::remove_dir_all(&dir);
    std::fs::create_dir_all(&dir).unwrap();
    dir
}

/// Runs `program` with no signal ignored, even if the tests were started by `nohup` or a script's `&`.
pub fn with_default_signals(program: &str) -> Command {
    // A child inherits an ignored signal, but not a caught one.
    for signal in [SIGHUP, SIGINT, SIGQUIT] {
        signal_hook::flag::register_conditional_default(signal, Arc::new(true.into())).unwrap();
    }
    Command::new(program)
}

pub fn send(signal: &str, pid: u32) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {pid}")]).status().unwrap().success());
}

/// Waits for something that another process will do. The limit only keeps a failure from hanging.
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    for _ in 0..3000 {
        if let Some(result) = attempt() {
            return result;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never happened");
}
