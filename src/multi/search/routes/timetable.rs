//! Every slide of the chosen tiles, in order, and the empty cells that could serve each.
//!
//! The tiles go one after another, nearest first. *Time* is the number of the slide that comes next. Each slide
//! needs its door empty, and leaves an empty cell behind. An empty cell can walk at any time between its
//! appearing and the slide, round the chosen tiles as they stand then.

use std::collections::VecDeque;

use super::finder::Route;
use crate::grid::{Cell, Distances, Marks};
use crate::multi::search::problem::Problem;
use crate::multi::search::tuning::{FETCH_CELL_WORK, ROUTE_SLIDE_WORK};

pub(super) type Time = u32;

#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub tile: Cell,
    pub door: Cell,
    /// The time of this tile's first slide.
    pub departure: Time,
}

/// An empty cell that the opening has, or that a slide leaves.
#[derive(Clone, Copy)]
pub(super) struct Vacancy {
    pub cell: Cell,
    since: Time,
    /// The next slide into its cell.
    pub next_use: Option<Time>,
}

/// A walk that brings a vacancy to a slide's door.
#[derive(Clone, Copy)]
pub(super) struct Fetch {
    pub vacancy: u32,
    pub moves: u32,
    pub time: Time,
}

#[derive(Clone)]
pub(super) struct Timetable {
    pub slides: Vec<Slide>,
    /// By cell, and then by time.
    pub vacancies: Vec<Vacancy>,
    /// By cell: where its vacancies begin.
    first_vacancy: Vec<u32>,
    /// By cell: the time from which no chosen tile is waiting there.
    waits_until: Vec<Time>,
    /// For a search: by cell, how long before the slide it can be reached; the vacancies met; and the queue.
    earliness: Distances,
    met: Marks,
    queue: VecDeque<(Cell, Time, u32)>,
}

impl Timetable {
    pub fn new(problem: &Problem, mut routes: Vec<Route>, work: &mut u64) -> Self {
        let area = problem.board.shape().area();
        let (mut slides, mut waits_until) = (Vec::new(), vec![0; area]);
        routes.sort_by_key(Vec::len);
        for route in &routes {
            waits_until[route[0].index()] = Time::MAX;
        }
        for route in &routes {
            // Tiles that wait on this route must go first, and they take the rest of it.
            for first in (0..route.len() - 1).rev() {
                if waits_until[route[first].index()] == Time::MAX {
                    let departure = slides.len() as Time;
                    waits_until[route[first].index()] = departure + 1;
                    let pairs = route[first..].windows(2);
                    slides.extend(pairs.map(|pair| Slide { tile: pair[0], door: pair[1], departure }));
                }
            }
        }

        let vacancies = vacancies(problem, &slides);
        let mut first_vacancy = vec![0; area + 1];
        for vacancy in &vacancies {
            first_vacancy[vacancy.cell.index() + 1] += 1;
        }
        for cell in 0..area {
            first_vacancy[cell + 1] += first_vacancy[cell];
        }
        *work += 2 * problem.area() + ROUTE_SLIDE_WORK * vacancies.len() as u64;
        let (earliness, met, queue) = Default::default();
        Self { slides, vacancies, first_vacancy, waits_until, earliness, met, queue }
    }

    /// Finds the shortest fetch of each vacancy for the slide at time `due`, nearest first, until `is_done`. That
    /// gets the length that the search has come to, and each fetch. Returns the work that it took.
    ///
    /// It is a flood from the door. Where it runs back along the route and meets the tile, it goes back in time, to
    /// before the tile got there. So a cell may be reached again by a longer way, if that can be walked later.
    pub fn search(
        &mut self,
        problem: &Problem,
        due: Time,
        mut is_done: impl FnMut(u32, Option<Fetch>) -> bool,
    ) -> u64 {
        let (walls, shape, mut work) = (problem.board.walls(), problem.board.shape(), 0);
        let Slide { door, departure, .. } = self.slides[due as usize];
        self.earliness.reset(shape.area());
        self.met.reset(self.vacancies.len());
        self.earliness.improve(door.index(), 0);
        self.queue.clear();
        self.queue.push_back((door, due, 0));
        while let Some((cell, time, moves)) = self.queue.pop_front() {
            work += FETCH_CELL_WORK;
            let vacancy =
                self.vacancy_at(cell, time, due).filter(|&vacancy| self.met.visit(vacancy as usize));
            if is_done(moves, vacancy.map(|vacancy| Fetch { vacancy, moves, time })) {
                break;
            }
            let now = self.slides[time as usize];
            for side in walls.exits(cell) {
                let (next, mut time) = (shape.beside(cell, side), time);
                if next == now.tile {
                    if cell != now.door || time == departure {
                        continue;
                    }
                    time -= 1;
                }
                if self.waits_until[next.index()] <= time
                    && self.earliness.improve(next.index(), (due - time).into())
                {
                    self.queue.push_back((next, time, moves + 1));
                }
            }
        }
        work
    }

    /// The vacancy on `cell` at `time`, unless the tile gets there before the slide that is `due`. Whatever would
    /// take its place could as well walk on in its stead.
    #[inline]
    fn vacancy_at(&self, cell: Cell, time: Time, due: Time) -> Option<u32> {
        let (first, end) = (self.first_vacancy[cell.index()], self.first_vacancy[cell.index() + 1]);
        let here = &self.vacancies[first as usize..end as usize];
        let latest = here.partition_point(|vacancy| vacancy.since <= time).checked_sub(1)?;
        here[latest].next_use.is_none_or(|next_use| next_use >= due).then_some(first + latest as u32)
    }
}

fn vacancies(problem: &Problem, slides: &[Slide]) -> Vec<Vacancy> {
    let mut appearing: Vec<(Cell, Time)> = problem.opening.empties.iter().map(|cell| (cell, 0)).collect();
    for (time, slide) in (0..).zip(slides) {
        appearing.push((slide.tile, time + 1));
        if problem.opening.targets.contains(slide.door) {
            appearing.push((slide.door, time + 1));
        }
    }
    appearing.sort_unstable();
    let mut vacancies: Vec<Vacancy> =
        appearing.iter().map(|&(cell, since)| Vacancy { cell, since, next_use: None }).collect();
    for (time, slide) in (0..).zip(slides) {
        let before = appearing.partition_point(|&other| other <= (slide.door, time));
        if let Some(latest) = vacancies[..before].last_mut().filter(|latest| latest.cell == slide.door) {
            latest.next_use = Some(time);
        }
    }
    vacancies
}
