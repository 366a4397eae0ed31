//! A progress bar that is made only once a run has proved long, so that short runs pay nothing for it.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(200);

pub struct Progress {
    began: Instant,
    next_note: Duration,
    done: u64,
    total: Option<u64>,
    unit: &'static str,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// Counts `unit`s, up to `total` if that is known.
    pub fn new(total: Option<u64>, unit: &'static str) -> Self {
        Self { began: Instant::now(), next_note: DELAY, done: 0, total, unit, bar: None }
    }

    pub fn advance(&mut self, count: usize) {
        self.done += count as u64;
        if self.bar.is_none() && self.began.elapsed() >= DELAY && Some(self.done) != self.total {
            self.bar = Some(self.new_bar());
        }
        if let Some(bar) = &self.bar {
            bar.set_position(self.done);
            bar.set_message("");
        }
    }

    /// Now and then, shows what `describe` says about the unit in hand.
    pub fn note(&mut self, describe: impl FnOnce() -> String) {
        if self.began.elapsed() >= self.next_note {
            self.next_note = self.began.elapsed() + TICK;
            let bar = self.bar.take().unwrap_or_else(|| self.new_bar());
            self.bar.insert(bar).set_message(describe());
        }
    }

    /// Takes the bar off the screen, as a command that dies of a signal would not.
    pub fn clear(&mut self) {
        self.bar = None;
    }

    /// Keeps the bar off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn new_bar(&self) -> ProgressBar {
        let (bar, template) = match self.total {
            Some(total) => (ProgressBar::new(total), "{bar:16} {pos}/{len} {prefix}, {elapsed}{msg}"),
            None => (ProgressBar::no_length(), "{pos} {prefix}, {elapsed}{msg}"),
        };
        let bar = bar
            .with_style(ProgressStyle::with_template(template).expect("the templates are valid"))
            .with_prefix(self.unit)
            .with_elapsed(self.began.elapsed())
            .with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(TICK);
        }
        bar
    }
}
