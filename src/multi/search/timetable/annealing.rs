//! Simulated annealing: change the timetable a little, price it, and keep the change if it is shorter or not much longer.
//!
//! Each move that a change adds is allowed with some chance, the *temperature*. That is the rule of Metropolis in whole
//! numbers, which are the same on every platform. The temperature falls evenly over a round.

use super::assignment::Assignment;
use super::changes::Change;
use super::edits::Edit;
use super::ways::WayFinder;
use crate::multi::search::problem::Problem;
use crate::multi::search::tuning::{SLIDE_WORK, WORK_BETWEEN_PASSES, temperature_range};
use crate::random::Random;

#[derive(Clone)]
pub(super) struct Annealer {
    /// The work of this round: in all, so far, and before the assignment is next tidied.
    length: u64,
    spent: u64,
    next_tidying: u64,
    random: Random,
    ways: WayFinder,
    edits: Vec<Edit>,
}

impl Annealer {
    pub fn new() -> Self {
        Self {
            length: 0,
            spent: 0,
            next_tidying: 0,
            random: Random::new(0),
            ways: WayFinder::default(),
            edits: Vec::new(),
        }
    }

    pub const fn begin(&mut self, length: u64) {
        self.length = length;
        self.spent = 0;
        self.next_tidying = 0;
    }

    pub const fn spent(&self) -> u64 {
        self.spent
    }

    pub const fn is_done(&self) -> bool {
        self.spent >= self.length
    }

    /// Tries one change. Now and then it first makes room for more, in time and in memory.
    pub fn tick(&mut self, problem: &Problem, assignment: &mut Assignment, work: &mut u64) {
        let work_before = *work;
        if self.spent >= self.next_tidying {
            assignment.timetable.space_out();
            assignment.fetches.compact();
            *work += SLIDE_WORK * assignment.moves();
            self.next_tidying = self.spent + WORK_BETWEEN_PASSES * assignment.moves();
        }
        self.try_change(problem, assignment, work);
        self.spent += *work - work_before;
    }

    fn try_change(&mut self, problem: &Problem, assignment: &mut Assignment, work: &mut u64) {
        let temperature = self.temperature(assignment.timetable.slide_count);
        let Self { random, ways, edits, .. } = self;
        *work += SLIDE_WORK;
        edits.clear();
        let mut change = Change { problem, timetable: &assignment.timetable, random, ways, edits, work };
        if change.propose(&assignment.fetches).is_none() {
            return;
        }
        // What is allowed is drawn first, so that pricing can stop as soon as it is passed.
        let mut limit = assignment.moves() + 1;
        while (random.below(1000) as u64) < temperature {
            limit += 1;
        }
        for edit in edits.iter() {
            *work += SLIDE_WORK * (1 + edit.range.len() + edit.stops.len()) as u64;
        }
        if assignment.timetable.exchange(edits)
            && assignment.follow_edits(problem.board.walls(), edits, limit, work)
        {
            assignment.fetches.commit();
        } else {
            assignment.fetches.roll_back();
            assignment.timetable.exchange(edits);
        }
        assignment.timetable.discard(edits);
    }

    /// In thousandths.
    fn temperature(&self, slides: usize) -> u64 {
        let (first, last) = temperature_range(self.length / slides as u64);
        first - (first - last) * (self.spent / (self.length / 1000 + 1)) / 1000
    }
}
