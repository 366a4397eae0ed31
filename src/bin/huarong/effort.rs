//! How much a command spends on each plan.

use std::time::{Duration, Instant};

use huarong::{Solver, multi};

use crate::progress::Progress;
use crate::signals::SignalDelay;

/// The work between two looks at the clock: a few milliseconds.
const SLICE: u64 = 250_000;

/// The effort under a time limit alone. Memory grows with work, so a long limit needs a ceiling too.
const TIMED_EFFORT: u64 = 4_000_000_000;

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Effort {
    /// The most work to spend on the plan of each level that has several empty cells or chosen tiles, as 5000000
    /// or 5e6. A unit of work takes a few nanoseconds [default: 1.6e8, about a second, or 4e9 with --time-limit]
    #[arg(long, value_name = "WORK", value_parser = parse_count)]
    pub effort: Option<u64>,
    /// Stop improving each such plan after this time; a first plan is always made. Memory grows with the work: it
    /// stays within 256 MiB at the default effort, and a long limit can take some hundreds of MiB, or at worst a byte
    /// for each unit of work
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub time_limit: Option<Duration>,
}

impl Effort {
    /// Takes from `options` whatever this leaves unsaid.
    pub fn or(self, options: Self) -> Self {
        Self { effort: self.effort.or(options.effort), time_limit: self.time_limit.or(options.time_limit) }
    }

    /// Makes a first plan, or returns `None` if the level has no solution. An order may be too large.
    pub fn start(
        &self,
        solver: &Solver,
        level: &multi::Puzzle,
    ) -> Result<Option<TimedPlanning>, multi::SetupError> {
        let deadline = self.time_limit.map(|limit| Instant::now() + limit);
        let mut planner = multi::Planner::new(solver);
        if let Some(effort) = self.effort.or(deadline.map(|_| TIMED_EFFORT)) {
            planner = planner.effort(effort);
        }
        Ok(planner.start(level.setup())?.map(|planning| TimedPlanning { planning, deadline }))
    }
}

pub struct TimedPlanning {
    planning: multi::Planning,
    deadline: Option<Instant>,
}

impl TimedPlanning {
    /// Improves the plan until the effort or the time is spent, or a signal comes. A plan that is settled at once
    /// begins no `delay`.
    pub fn finish(mut self, delay: &mut SignalDelay, progress: &mut Progress) -> multi::Plan {
        let has_time = || self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        let mut goes_on = self.planning.advance(0);
        while goes_on && has_time() {
            if delay.is_interrupted() {
                progress.clear();
                break;
            }
            goes_on = self.planning.advance(SLICE);
            progress.note(|| {
                let best = self.planning.best();
                format!("; best plan {} moves (at least {})", best.move_count(), best.lower_bound())
            });
        }
        self.planning.best()
    }
}

/// A whole number, in full or with an exponent.
pub fn parse_count(text: &str) -> Result<u64, &'static str> {
    let exact = || {
        let (mantissa, exponent) = text.split_once(['e', 'E'])?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
        format!("{whole}{fraction}").parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(zeros)?)
    };
    text.parse().ok().or_else(exact).ok_or("expected a whole number below 1.8e19, as 5000000 or 5e6")
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0 to 86400")
}
