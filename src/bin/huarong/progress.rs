//! A progress bar that appears only on a terminal, and only once a run has proved long.
//!
//! `indicatif` would make every run load the maths library, which adds 4% to a contest-sized one.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(200);
const BAR_WIDTH: u64 = 24;

pub struct Progress {
    bar: Arc<Mutex<Bar>>,
    /// Dropping it stops the thread that draws.
    _running: Option<Sender<()>>,
}

struct Bar {
    done: u64,
    total: Option<u64>,
    unit: &'static str,
    /// The columns that the bar now covers on the screen.
    shown: usize,
    is_finished: bool,
}

impl Progress {
    /// Counts `unit`s, up to `total` if that is known.
    pub fn new(total: Option<u64>, unit: &'static str) -> Self {
        let bar = Arc::new(Mutex::new(Bar { done: 0, total, unit, shown: 0, is_finished: false }));
        let running = io::stderr().is_terminal().then(|| {
            let ((running, stopped), bar, start) = (mpsc::channel(), Arc::clone(&bar), Instant::now());
            // Without the thread there is no bar, and nothing else is lost.
            let _ = thread::Builder::new().spawn(move || {
                let mut wait = DELAY;
                while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    lock(&bar).draw(start.elapsed());
                    wait = TICK;
                }
            });
            running
        });
        Self { bar, _running: running }
    }

    pub fn advance(&self, count: usize) {
        lock(&self.bar).done += count as u64;
    }

    /// Keeps the bar off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        let mut bar = lock(&self.bar);
        bar.show("");
        print()
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let mut bar = lock(&self.bar);
        bar.show("");
        bar.is_finished = true;
    }
}

impl Bar {
    fn draw(&mut self, elapsed: Duration) {
        let (Self { done, unit, .. }, seconds) = (&*self, elapsed.as_secs());
        self.show(&match self.total {
            Some(total) => {
                let filled = "#".repeat((done * BAR_WIDTH / total.max(1)) as usize);
                format!("[{filled:-<width$}] {done}/{total} {unit}, {seconds} s", width = BAR_WIDTH as usize)
            }
            None => format!("{done} {unit}, {seconds} s"),
        });
    }

    fn show(&mut self, line: &str) {
        if !self.is_finished && self.shown + line.len() > 0 {
            let _ = io::stderr().write_all(format!("\r{line:<0$}\r", self.shown).as_bytes());
            self.shown = line.len();
        }
    }
}

fn lock(bar: &Mutex<Bar>) -> MutexGuard<'_, Bar> {
    bar.lock().unwrap_or_else(PoisonError::into_inner)
}
