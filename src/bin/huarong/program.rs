//! Running someone else's program on one input, however badly it behaves.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

#[cfg(unix)]
use nix::sys::signal::{Signal, killpg};
#[cfg(unix)]
use nix::unistd::Pid;
use subprocess::{Exec, ExitStatus, Job, Process, Redirection};
use tempfile::TempDir;

use crate::signals;

/// Far more than the answers to any input.
const MAX_OUTPUT_BYTES: usize = 1 << 20;

/// The end of standard error that is kept.
const TAIL_BYTES: usize = 1 << 16;

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Start(io::Error),
    #[error("cannot use a scratch directory: {0}")]
    Scratch(io::Error),
    #[error("timed out")]
    TimedOut,
    #[error("crashed ({status})")]
    Crashed { status: ExitStatus, errors: String, has_printed: bool },
    #[error("printed over {MAX_OUTPUT_BYTES} bytes")]
    TooMuchOutput,
    #[error("left no readable {name}: {cause}")]
    NoFile { name: String, cause: io::Error },
}

pub struct Program {
    /// Not empty.
    command: Vec<OsString>,
    /// The input and output files, if the program opens them itself.
    files: Option<[String; 2]>,
    timeout: Duration,
}

impl Program {
    /// With a `stem`, the program reads `STEM.in` and writes `STEM.out` in a scratch directory.
    pub fn new(command: &[OsString], stem: Option<&str>, timeout: Duration) -> io::Result<Self> {
        // The program has a process group of its own, which the terminal's signals do not reach.
        signals::clean_up_before_exit(Running::end)?;
        let files = stem.map(|stem| [format!("{stem}.in"), format!("{stem}.out")]);
        let mut command = command.to_vec();
        if let Some(files) = &files {
            anchor_paths(&mut command, files);
        }
        Ok(Self { command, files, timeout })
    }

    /// The program's output, and how long it ran.
    pub fn run(&self, input: Vec<u8>) -> Result<(Vec<u8>, Duration), RunError> {
        let exec = Exec::cmd(&self.command[0]).args(&self.command[1..]);
        let outcome = match &self.files {
            None => self.converse(exec.stdin(input)),
            Some(files) => self.run_on_files(exec, &input, files),
        };
        drop(Running::end());
        outcome
    }

    fn run_on_files(
        &self,
        exec: Exec,
        input: &[u8],
        [source, sink]: &[String; 2],
    ) -> Result<(Vec<u8>, Duration), RunError> {
        let scratch =
            Running::lock().scratch.insert(TempDir::new().map_err(RunError::Scratch)?).path().to_owned();
        fs::write(scratch.join(source), input).map_err(RunError::Scratch)?;
        let (_, time) = self.converse(exec.cwd(&scratch).stdin(Redirection::Null))?;
        let mut output = Output::default();
        match File::open(scratch.join(sink)).and_then(|mut file| io::copy(&mut file, &mut output)) {
            Ok(_) => Ok((output.0, time)),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => Err(RunError::TooMuchOutput),
            Err(cause) => Err(RunError::NoFile { name: sink.clone(), cause }),
        }
    }

    fn converse(&self, exec: Exec) -> Result<(Vec<u8>, Duration), RunError> {
        let began = Instant::now();
        let (mut output, mut errors) =
            (Output::default(), Tail { bytes: VecDeque::new(), deadline: began + self.timeout });
        let mut job = Running::lock()
            .start(exec.stdout(Redirection::Pipe).stderr(Redirection::Pipe))
            .map_err(RunError::Start)?;
        let status = job
            .communicate()
            .and_then(|pipes| pipes.limit_time(self.timeout).read_to(&mut output, &mut errors))
            .and_then(|()| job.wait_timeout(self.timeout.saturating_sub(began.elapsed())));
        match status {
            Ok(Some(status)) if status.success() => Ok((output.0, began.elapsed())),
            Ok(Some(status)) => Err(RunError::Crashed {
                status,
                has_printed: !output.0.trim_ascii().is_empty(),
                errors: String::from_utf8_lossy(errors.bytes.make_contiguous()).into_owned(),
            }),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => Err(RunError::TooMuchOutput),
            Err(error) if error.kind() != ErrorKind::TimedOut => Err(RunError::Start(error)),
            _ => Err(RunError::TimedOut),
        }
    }
}

/// Makes the words that name files here mean the same from the scratch directory.
fn anchor_paths(command: &mut [OsString], own_files: &[String; 2]) {
    for (index, word) in command.iter_mut().enumerate() {
        let path = Path::new(word);
        let is_looked_up = index == 0 && path.components().count() == 1;
        if path.exists() && !is_looked_up && own_files.iter().all(|name| path != Path::new(name)) {
            *word = std::path::absolute(path).map_or_else(|_| word.clone(), Into::into);
        }
    }
}

/// What must not outlive a run, even one that Ctrl-C cuts short.
struct Running {
    process: Option<Process>,
    scratch: Option<TempDir>,
}

impl Running {
    fn lock() -> MutexGuard<'static, Self> {
        static RUNNING: Mutex<Running> = Mutex::new(Running { process: None, scratch: None });
        RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(&mut self, exec: Exec) -> io::Result<Job> {
        #[cfg(unix)]
        let exec = subprocess::ExecExt::setpgid(exec);
        exec.start().inspect(|job| self.process = job.processes.first().cloned())
    }

    /// Kills the program and removes its directory. No other can start while the result is held.
    fn end() -> MutexGuard<'static, Self> {
        let mut running = Self::lock();
        // Killing fails only if the program is already gone.
        if let Some(process) = running.process.take() {
            // The group outlives its leader, so it is signalled even after that has been reaped.
            #[cfg(unix)]
            let _ = process.pid().try_into().map(|leader| killpg(Pid::from_raw(leader), Signal::SIGKILL));
            let _ = process.kill();
        }
        running.scratch = None;
        running
    }
}

/// Takes bytes up to the limit.
#[derive(Default)]
struct Output(Vec<u8>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_OUTPUT_BYTES {
            return Err(ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Keeps the last bytes. It watches the time, since a pipe that never falls silent never times out.
struct Tail {
    bytes: VecDeque<u8>,
    deadline: Instant,
}

impl Write for Tail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if Instant::now() > self.deadline {
            return Err(ErrorKind::TimedOut.into());
        }
        self.bytes.drain(..self.bytes.len().saturating_sub(TAIL_BYTES));
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
