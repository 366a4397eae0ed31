//! Criterion measurements that also return their median, so that ratios come from one run.

use std::fmt::Write;
use std::hint::black_box;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use huarong::{Setup, Solver};

use super::Workload;

const SAMPLES: usize = 10;

static HAS_MISSED: AtomicBool = AtomicBool::new(false);

/// Seconds for one item, or `None` if the command line filtered the benchmark out.
#[derive(Clone, Copy)]
pub struct Time(pub Option<f64>);

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    None,
}

pub struct Scoreboard {
    criterion: Criterion,
    summary: String,
}

impl Scoreboard {
    pub fn new() -> Self {
        let criterion = Criterion::default()
            .sample_size(SAMPLES)
            .nresamples(2000)
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_secs(1));
        Self { criterion: criterion.configure_from_args(), summary: String::new() }
    }

    /// Times `work`, which handles `items` items, on inputs from `setup`, which is not timed.
    pub fn time_with<I, O>(
        &mut self,
        name: &str,
        items: usize,
        mut setup: impl FnMut() -> I,
        mut work: impl FnMut(&I) -> O,
    ) -> Time {
        let mut samples = Vec::new();
        let (group, function) = name.rsplit_once('/').unwrap();
        self.criterion.benchmark_group(group).sampling_mode(SamplingMode::Flat).bench_function(
            function,
            |bencher| {
                bencher.iter_custom(|rounds| {
                    let mut time_once = || {
                        let (input, start) = (setup(), Instant::now());
                        let _output = black_box(work(&input));
                        start.elapsed()
                    };
                    let total: Duration = (0..rounds).map(|_| time_once()).sum();
                    samples.push(total.as_secs_f64() / f64::from(rounds as u32) / f64::from(items as u32));
                    total
                });
            },
        );
        // Criterion warms up through the same closure, before it takes its samples.
        samples.drain(..samples.len().saturating_sub(SAMPLES));
        samples.sort_by(f64::total_cmp);
        self.record(name, Time(samples.get(samples.len() / 2).copied()))
    }

    pub fn time<O>(&mut self, name: &str, items: usize, mut work: impl FnMut() -> O) -> Time {
        self.time_with(name, items, || (), |()| work())
    }

    /// The time for one query, with every answer checked.
    pub fn queries(
        &mut self,
        name: &str,
        workload: &Workload,
        mut answer: impl FnMut(Setup) -> Option<u64>,
    ) -> Time {
        self.time(name, workload.setups.len(), || {
            for (&setup, &expected) in workload.setups.iter().zip(&workload.answers) {
                assert_eq!(answer(black_box(setup)), expected, "{name}: {setup:?}");
            }
        })
    }

    pub fn solver(&mut self, name: &str, workload: &Workload, solver: &Solver) -> Time {
        self.queries(name, workload, |setup| solver.distance(setup).unwrap())
    }

    /// Adds a time that was measured some other way.
    pub fn record(&mut self, name: &str, time: Time) -> Time {
        if let Some(seconds) = time.0 {
            writeln!(self.summary, "{name:<58} {:>10.2?}", Duration::from_secs_f64(seconds)).unwrap();
        }
        time
    }

    pub fn ratio(&mut self, name: &str, numerator: Time, denominator: Time, target: Target) {
        if let (Some(numerator), Some(denominator)) = (numerator.0, denominator.0) {
            writeln!(
                self.summary,
                "  {name:<56} {:>9.2}x{}",
                numerator / denominator,
                target.verdict(numerator / denominator)
            )
            .unwrap();
        }
    }

    pub fn finish(self) {
        println!("\nMedians, for one query or item:\n{}", self.summary);
    }
}

impl Target {
    pub fn verdict(self, figure: f64) -> String {
        let (is_met, relation, bound) = match self {
            Self::AtLeast(bound) => (figure >= bound, "at least", bound),
            Self::AtMost(bound) => (figure <= bound, "at most", bound),
            Self::None => return String::new(),
        };
        HAS_MISSED.fetch_or(!is_met, Ordering::Relaxed);
        format!("  target {relation} {bound}: {}", if is_met { "met" } else { "MISSED" })
    }
}

/// A failure if any target has been missed.
pub fn exit_status() -> ExitCode {
    if HAS_MISSED.load(Ordering::Relaxed) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

/// The time of one run, for work that is too slow or too varied to sample.
pub fn once<T>(work: impl FnOnce() -> T) -> (T, Time) {
    let start = Instant::now();
    (black_box(work()), Time(Some(start.elapsed().as_secs_f64())))
}
