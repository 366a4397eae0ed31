//! A vacancy for each slide, so that the walks are the shortest in all: a minimum-cost flow, by successive
//! shortest paths.
//!
//! A slide whose door is already empty begins with that vacancy. The others are added in order of time. Each takes
//! a free vacancy, or takes one from another slide, which takes another in turn. Dijkstra's algorithm finds the
//! cheapest such chain, and *tolls* on the vacancies (the dual variables) keep its arcs from being negative.
//!
//! The search for a chain stops after a set amount of work, with the best so far. The result is then still a valid
//! assignment, though perhaps not the cheapest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::timetable::{Fetch, Time, Timetable};
use crate::grid::{Cell, Distances};
use crate::multi::search::problem::Problem;
use crate::multi::search::tuning::{BLOCKED_COST, FETCH_CELL_WORK, FETCH_WORK, FREE_VACANCIES};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Completion {
    Unfinished,
    Complete,
    Failed,
}

/// The fetches that are known for a slide, shortest first.
#[derive(Clone, Default)]
struct Choices {
    fetches: Vec<Fetch>,
    /// All that are shorter than this are known.
    radius: u64,
}

#[derive(Clone)]
pub(super) struct Assignment {
    pub timetable: Timetable,
    /// By slide.
    pub fetches: Vec<Option<Fetch>>,
    choices: Vec<Choices>,
    /// By vacancy: the slide that has it, and its toll. A free one has neither.
    takers: Vec<Option<Time>>,
    tolls: Vec<u64>,
    /// The slides before this one all have a vacancy.
    next: Time,
    /// The free vacancies that a search for choices looks for.
    free_wanted: usize,
    chain: ChainSearch,
    work: u64,
}

/// Dijkstra's algorithm over the vacancies.
#[derive(Clone, Default)]
struct ChainSearch {
    costs: Distances,
    /// By vacancy: the slide that would take it, and how.
    claims: Vec<Option<(Time, Fetch)>>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    settled: Vec<(u64, u32)>,
    /// The cheapest free vacancy so far, after its cost.
    best: Option<(u64, u32)>,
}

impl Assignment {
    pub fn new(problem: &Problem, timetable: Timetable) -> Self {
        let (slides, vacancies) = (timetable.slides.len(), timetable.vacancies.len());
        let mut fetches = vec![None; slides];
        for (vacancy, number) in timetable.vacancies.iter().zip(0..) {
            if let Some(time) = vacancy.next_use {
                fetches[time as usize] = Some(Fetch { vacancy: number, moves: 0, time });
            }
        }
        Self {
            fetches,
            choices: vec![Choices::default(); slides],
            takers: timetable.vacancies.iter().map(|vacancy| vacancy.next_use).collect(),
            tolls: vec![0; vacancies],
            next: 0,
            // Where there are few, looking for more would flood the whole board.
            free_wanted: FREE_VACANCIES.min(problem.opening.empties.len().div_ceil(8)),
            chain: ChainSearch { claims: vec![None; vacancies], ..ChainSearch::default() },
            work: 0,
            timetable,
        }
    }

    /// The slides that have had their turn.
    pub fn done(&self) -> u64 {
        self.next.into()
    }

    /// The slides, and the walks so far.
    pub fn moves(&self) -> u64 {
        self.fetches.iter().map(|fetch| 1 + fetch.map_or(0, |fetch| u64::from(fetch.moves))).sum()
    }

    /// What it took to clear each door so far, in moves.
    pub fn costs(&self) -> Vec<(Cell, u64)> {
        let mut costs: Vec<(Cell, u64)> = Vec::new();
        for (slide, fetch) in self.timetable.slides.iter().zip(&self.fetches).take(self.next as usize + 1) {
            costs.push((slide.door, fetch.map_or(BLOCKED_COST, |fetch| fetch.moves.into())));
        }
        costs.sort_unstable();
        let by_door = costs.chunk_by(|one, other| one.0 == other.0);
        by_door.map(|same| (same[0].0, same.iter().map(|&(_, moves)| moves).sum())).collect()
    }

    /// Finds a vacancy for the next slide that lacks one, with about `swap_work` for a cheaper chain than the first.
    /// Returns the work that it took too.
    pub fn tick(&mut self, problem: &Problem, swap_work: u64) -> (Completion, u64) {
        while self.fetches.get(self.next as usize).is_some_and(Option::is_some) {
            self.next += 1;
        }
        self.work = FETCH_WORK;
        let progress = if self.next as usize == self.fetches.len() {
            Completion::Complete
        } else if let Some((cost, free)) = self.find_chain(problem, swap_work) {
            self.take_chain(cost, free);
            Completion::Unfinished
        } else {
            Completion::Failed
        };
        (progress, self.work)
    }

    /// The free vacancy at the end of the cheapest chain found, after its cost.
    fn find_chain(&mut self, problem: &Problem, swap_work: u64) -> Option<(u64, u32)> {
        self.chain.costs.reset(self.takers.len());
        self.chain.queue.clear();
        self.chain.settled.clear();
        self.chain.best = None;
        self.offer_choices(problem, self.next, 0, 0);
        // With no chain at all yet, it is worth a few floods of the board to find one.
        let (enough, too_much) =
            (self.work + swap_work, self.work + swap_work + 4 * FETCH_CELL_WORK * problem.area());
        while let Some(Reverse((cost, vacancy))) = self.chain.queue.pop() {
            if self.work > too_much
                || self.chain.best.is_some_and(|(best, _)| best <= cost || self.work > enough)
            {
                break;
            }
            if self.chain.costs.get(vacancy as usize) == Some(cost) {
                self.chain.settled.push((cost, vacancy));
                let loser = self.takers[vacancy as usize].expect("only taken vacancies are queued");
                let refund = self.fetches[loser as usize].map_or(0, |fetch| fetch.moves);
                self.offer_choices(problem, loser, cost, u64::from(refund) + self.tolls[vacancy as usize]);
            }
        }
        self.chain.best
    }

    /// Extends a chain of this `cost`, in which `slide` gives up a vacancy and gets a `refund` for it.
    fn offer_choices(&mut self, problem: &Problem, slide: Time, cost: u64, refund: u64) {
        let radius = self.chain.best.map_or(u64::MAX, |(best, _)| best - cost + refund);
        self.widen_choices(problem, slide, radius);
        for &fetch in
            self.choices[slide as usize].fetches.iter().take_while(|fetch| u64::from(fetch.moves) < radius)
        {
            self.work += 2;
            let vacancy = fetch.vacancy as usize;
            let cost = cost + (u64::from(fetch.moves) + self.tolls[vacancy]).saturating_sub(refund);
            if self.chain.best.is_none_or(|(best, _)| cost < best) && self.chain.costs.improve(vacancy, cost)
            {
                self.chain.claims[vacancy] = Some((slide, fetch));
                if self.takers[vacancy].is_none() {
                    self.chain.best = Some((cost, fetch.vacancy));
                    break;
                }
                self.chain.queue.push(Reverse((cost, fetch.vacancy)));
                self.work += FETCH_WORK;
            }
        }
    }

    /// Makes sure that the choices of `slide` reach as far as `radius`, or as the nearest free vacancy.
    fn widen_choices(&mut self, problem: &Problem, slide: Time, radius: u64) {
        let Self { timetable, choices, takers, work, free_wanted, .. } = self;
        let (choices, is_free) =
            (&mut choices[slide as usize], |fetch: &Fetch| takers[fetch.vacancy as usize].is_none());
        if choices.radius >= radius || choices.fetches.iter().rev().any(is_free) {
            return;
        }
        // It looks a little farther than it must, so as not to search again soon.
        let (farthest, mut free) = (radius.saturating_add(2), 0);
        choices.fetches.clear();
        choices.radius = u64::MAX;
        *work += timetable.search(problem, slide, |moves, fetch| {
            let is_done = u64::from(moves) >= farthest || free == *free_wanted;
            if is_done {
                choices.radius = moves.into();
            } else if let Some(fetch) = fetch {
                free += usize::from(is_free(&fetch));
                choices.fetches.push(fetch);
            }
            is_done
        });
        *work += FETCH_WORK + 2 * choices.fetches.len() as u64;
    }

    fn take_chain(&mut self, cost: u64, mut vacancy: u32) {
        for &(reached_for, settled) in &self.chain.settled {
            self.tolls[settled as usize] += cost.saturating_sub(reached_for);
        }
        loop {
            let (slide, fetch) = self.chain.claims[vacancy as usize].expect("the chain reached it");
            self.takers[vacancy as usize] = Some(slide);
            let Some(given_up) = self.fetches[slide as usize].replace(fetch) else { return };
            vacancy = given_up.vacancy;
        }
    }
}
