//! Running someone else's program on one input, however badly it behaves.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// Far more than the answers to any input.
const MAX_OUTPUT_BYTES: usize = 1 << 20;

const EXIT_POLL: Duration = Duration::from_micros(100);

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Start(io::Error),
    #[error("timed out")]
    TimedOut,
    #[error("crashed ({status}){last_words}")]
    Crashed { status: ExitStatus, last_words: String },
    #[error("printed over {MAX_OUTPUT_BYTES} bytes")]
    TooMuchOutput,
}

/// Feeds `input` to `command`, which is not empty, and returns what it prints.
pub fn run(command: &[OsString], input: Vec<u8>, timeout: Duration) -> Result<String, RunError> {
    let mut process = Command::new(&command[0]);
    process.args(&command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = process.spawn().map_err(RunError::Start)?;
    let outcome = converse(&mut child, input, Instant::now() + timeout);
    // Both fail only if the child is already gone.
    let _ = child.kill();
    let _ = child.wait();
    outcome
}

/// Each pipe has a thread that nobody waits for, since the program's own children may hold it open.
fn converse(child: &mut Child, input: Vec<u8>, deadline: Instant) -> Result<String, RunError> {
    let (mut stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    // A program that does not read its input is judged by its output.
    thread::spawn(move || stdin.as_mut().map(|stdin| stdin.write_all(&input)));
    let (output, complaints) = (collect(stdout), collect(stderr));
    let receive =
        |pipe: &Receiver<Vec<u8>>| pipe.recv_timeout(deadline.saturating_duration_since(Instant::now()));

    let output = receive(&output).map_err(|_| RunError::TimedOut)?;
    if output.len() > MAX_OUTPUT_BYTES {
        return Err(RunError::TooMuchOutput);
    }
    let status = loop {
        match child.try_wait().map_err(RunError::Start)? {
            Some(status) => break status,
            None if Instant::now() >= deadline => return Err(RunError::TimedOut),
            None => thread::sleep(EXIT_POLL),
        }
    };
    if status.success() {
        return Ok(String::from_utf8_lossy(&output).into_owned());
    }
    let complaints = receive(&complaints).unwrap_or_default();
    let complaint =
        String::from_utf8_lossy(&complaints).lines().rfind(|line| !line.trim().is_empty()).map(excerpt);
    let last_words = complaint.map_or_else(String::new, |line| format!(", saying {line}"));
    Err(RunError::Crashed { status, last_words })
}

/// Sends what comes through `pipe`, once it closes or passes the limit. The rest is drained.
fn collect(pipe: Option<impl Read + Send + 'static>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let (mut pipe, mut bytes) = (pipe?, Vec::new());
        let _ = pipe.by_ref().take(MAX_OUTPUT_BYTES as u64 + 1).read_to_end(&mut bytes);
        sender.send(bytes).ok()?;
        io::copy(&mut pipe, &mut io::sink()).ok()
    });
    receiver
}

/// The start of `text`, quoted, with control characters escaped.
pub fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(80).collect::<String>())
}
