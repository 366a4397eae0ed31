//! Running someone else's program on one input, however badly it behaves.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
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

/// How often to look whether the program has exited: while something holds its pipes open, and once they are closed.
const TICK: Duration = Duration::from_millis(5);
const SHORT_TICK: Duration = Duration::from_micros(100);

/// The most that is read in a tick, which is more than the pipes hold.
const TICK_BYTES: usize = 1 << 18;

/// If a tick takes longer than this, the command itself was paused, and that is not the program's time.
const LONGEST_TICK: Duration = Duration::from_millis(50);

pub const MIB: u64 = 1 << 20;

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
    #[error("used {} MiB of memory at its peak, and --memory allows {limit}", .bytes.div_ceil(MIB))]
    TooMuchMemory { bytes: u64, limit: u64 },
    #[error("left no readable {name}: {cause}")]
    NoFile { name: String, cause: io::Error },
}

/// A run that ended well.
pub struct Run {
    pub output: Vec<u8>,
    pub time: Duration,
    /// The most resident memory of the program, or of a child that it waited for. It is known on Unix.
    pub peak_bytes: Option<u64>,
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub mebibytes: Option<u64>,
}

pub struct Program {
    /// Not empty.
    command: Vec<OsString>,
    /// The input and output files, if the program opens them itself.
    files: Option<[String; 2]>,
    limits: Limits,
}

impl Program {
    /// With a `stem`, the program reads `STEM.in` and writes `STEM.out` in a scratch directory.
    pub fn new(command: &[OsString], stem: Option<&str>, limits: Limits) -> io::Result<Self> {
        // The program has a process group of its own, which the terminal's signals do not reach.
        signals::watch(|signal| {
            let _ended = Running::end();
            signals::die_of(signal);
        })?;
        #[cfg(target_os = "linux")]
        crate::orphans::adopt();
        let files = stem.map(|stem| [format!("{stem}.in"), format!("{stem}.out")]);
        let mut command = command.to_vec();
        if let Some(files) = &files {
            anchor_paths(&mut command, files);
        }
        Ok(Self { command, files, limits })
    }

    pub fn run(&self, input: Vec<u8>) -> Result<Run, RunError> {
        let exec = Exec::cmd(&self.command[0]).args(&self.command[1..]);
        let outcome = match &self.files {
            None => self.converse(exec.stdin(input)),
            Some(files) => self.run_on_files(exec, &input, files),
        };
        drop(Running::end());
        outcome
    }

    fn run_on_files(&self, exec: Exec, input: &[u8], [source, sink]: &[String; 2]) -> Result<Run, RunError> {
        let scratch =
            Running::lock().scratch.insert(TempDir::new().map_err(RunError::Scratch)?).path().to_owned();
        fs::write(scratch.join(source), input).map_err(RunError::Scratch)?;
        let (run, mut output) = (self.converse(exec.cwd(&scratch).stdin(Redirection::Null))?, Vec::new());
        let read = |file: File| file.take(MAX_OUTPUT_BYTES as u64 + 1).read_to_end(&mut output);
        match File::open(scratch.join(sink)).and_then(read) {
            Ok(len) if len > MAX_OUTPUT_BYTES => Err(RunError::TooMuchOutput),
            Ok(_) => Ok(Run { output, ..run }),
            Err(cause) => Err(RunError::NoFile { name: sink.clone(), cause }),
        }
    }

    /// The program has answered once it has exited, even if a child of it keeps the pipes open.
    fn converse(&self, exec: Exec) -> Result<Run, RunError> {
        let (mut output, mut errors) = (Vec::new(), Vec::new());
        let (mut time, mut last_tick) = (Duration::ZERO, Instant::now());
        let exec = exec.stdout(Redirection::Pipe).stderr(Redirection::Pipe);
        let mut job = Running::lock().start(exec).map_err(RunError::Start)?;
        let mut pipes = job.communicate().map_err(RunError::Start)?.limit_time(TICK).limit_size(TICK_BYTES);
        let (status, peak_bytes) = loop {
            // This comes first, so that all which was written before the exit is read.
            let exit = Running::lock().poll_exit(&job).map_err(RunError::Start)?;
            match pipes.read_to(&mut output, &mut errors) {
                Err(error) if error.kind() != ErrorKind::TimedOut => return Err(RunError::Start(error)),
                _ if output.len() > MAX_OUTPUT_BYTES => return Err(RunError::TooMuchOutput),
                _ => drop(errors.drain(..errors.len().saturating_sub(TAIL_BYTES))),
            }
            if let Some(exit) = exit {
                break exit;
            }
            std::thread::sleep(SHORT_TICK);
            time += std::mem::replace(&mut last_tick, Instant::now()).elapsed().min(LONGEST_TICK);
            if time > self.limits.time {
                return Err(RunError::TimedOut);
            }
        };
        if !status.success() {
            let (has_printed, errors) =
                (!output.trim_ascii().is_empty(), String::from_utf8_lossy(&errors).into());
            return Err(RunError::Crashed { status, errors, has_printed });
        }
        match (peak_bytes, self.limits.mebibytes) {
            (Some(bytes), Some(limit)) if bytes.div_ceil(MIB) > limit => {
                Err(RunError::TooMuchMemory { bytes, limit })
            }
            _ => Ok(Run { output, time, peak_bytes }),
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
    /// `None` once it has been reaped, after which it must be neither signalled nor waited for.
    process: Option<Process>,
    /// It outlives its leader. Only Unix has groups.
    group: Option<i32>,
    scratch: Option<TempDir>,
}

impl Running {
    fn lock() -> MutexGuard<'static, Self> {
        static RUNNING: Mutex<Running> = Mutex::new(Running { process: None, group: None, scratch: None });
        RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(&mut self, exec: Exec) -> io::Result<Job> {
        #[cfg(unix)]
        let exec = subprocess::ExecExt::setpgid(exec);
        let job = exec.start()?;
        self.process = job.processes.first().cloned();
        self.group = job.pid().try_into().ok();
        Ok(job)
    }

    /// How the program ended and its peak of memory, if it has ended.
    #[cfg(unix)]
    fn poll_exit(&mut self, job: &Job) -> io::Result<Option<(ExitStatus, Option<u64>)>> {
        use std::os::unix::process::ExitStatusExt as _;

        use subprocess::unix::ExitStatusExt as _;

        let Some(exit) = wait4::try_wait4_pid(job.pid())? else { return Ok(None) };
        job.detach();
        self.process = None;
        Ok(Some((ExitStatus::from_raw(exit.status.into_raw()), Some(exit.rusage.maxrss))))
    }

    #[cfg(not(unix))]
    fn poll_exit(&mut self, job: &Job) -> io::Result<Option<(ExitStatus, Option<u64>)>> {
        let Some(status) = job.poll() else { return Ok(None) };
        self.process = None;
        Ok(Some((status, None)))
    }

    /// Kills the program and removes its directory. No other can start while the result is held.
    fn end() -> MutexGuard<'static, Self> {
        let mut running = Self::lock();
        // Killing fails only if they are already gone.
        #[cfg(unix)]
        if let Some(group) = running.group.take() {
            let _ = killpg(Pid::from_raw(group), Signal::SIGKILL);
        }
        // On Unix this is for a program that has left its group.
        if let Some(process) = running.process.take() {
            let _ = process.kill();
        }
        #[cfg(target_os = "linux")]
        crate::orphans::end();
        running.scratch = None;
        running
    }
}
