//! A progress bar that appears only on a terminal, and only once a run has proved long.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

pub struct Progress(Option<Shown>);

struct Shown {
    bar: ProgressBar,
    /// Dropping it stops the ticker.
    running: Sender<()>,
    ticker: JoinHandle<()>,
}

impl Progress {
    /// Counts `unit`s, up to `total` if that is known.
    pub fn new(total: Option<u64>, unit: &'static str) -> Self {
        Self(io::stderr().is_terminal().then(|| Shown::start(total, unit)).flatten())
    }

    pub fn advance(&self, count: usize) {
        self.0.iter().for_each(|shown| shown.bar.inc(count as u64));
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(shown) => shown.bar.suspend(print),
            None => print(),
        }
    }
}

impl Shown {
    fn start(total: Option<u64>, unit: &'static str) -> Option<Self> {
        let template = if total.is_some() {
            "{spinner} {bar:30} {human_pos}/{human_len} {msg}, {elapsed}"
        } else {
            "{spinner} {human_pos} {msg}, {elapsed}"
        };
        let style = ProgressStyle::with_template(template).ok()?;
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(style)
            .with_message(unit);
        let (running, stopped) = mpsc::channel();
        let ticking = bar.clone();
        let tick = move || {
            let keeps_running = |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if keeps_running(DELAY) {
                ticking.set_draw_target(ProgressDrawTarget::stderr());
                while keeps_running(TICK) {
                    ticking.tick();
                }
            }
        };
        Some(Self { bar, running, ticker: thread::Builder::new().spawn(tick).ok()? })
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Shown { bar, running, ticker }) = self.0.take() {
            drop(running);
            let _ = ticker.join();
            bar.finish_and_clear();
        }
    }
}
