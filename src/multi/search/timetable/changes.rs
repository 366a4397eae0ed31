//! Small random changes to a timetable.
//!
//! | Change | What it does |
//! |---|---|
//! | Reroute | Another way for a stretch of one route, often by way of a cell beside it, which makes sidesteps too |
//! | Reroute together | The same for all the tiles that share the stretch. One alone cannot leave a cleared route |
//! | Reorder | Some slides of a tile, or all, come earlier or later, so that tiles interleave and change their order |
//! | Trail | A tile joins the route of another, right behind it, and takes the cells that it leaves |

use super::edits::Edit;
use super::fetches::Fetches;
use super::spans::{Stop, Timetable};
use super::ways::{Way, WayFinder};
use crate::grid::Cell;
use crate::multi::search::problem::Problem;
use crate::multi::search::tuning::{LONGEST_STRETCH, QUARTERS, SPAN_WORK, WAY_CELLS};
use crate::random::Random;

/// Makes up one change, as `edits`.
pub(super) struct Change<'a> {
    pub problem: &'a Problem,
    pub timetable: &'a Timetable,
    pub random: &'a mut Random,
    pub ways: &'a mut WayFinder,
    pub edits: &'a mut Vec<Edit>,
    pub work: &'a mut u64,
}

impl Change<'_> {
    /// `None` if the dice lead nowhere.
    pub fn propose(&mut self, fetches: &Fetches) -> Option<()> {
        let (tile, stop) = self.pick_slide(fetches)?;
        let edit = match if self.problem.is_order() { self.random.below(9) } else { 0 } {
            0 => return self.reroute(tile, stop, false),
            1..=4 => return self.reroute(tile, stop, true),
            5 | 6 => self.reorder(tile, stop)?,
            _ => self.trail(tile, stop)?,
        };
        self.edits.push(edit);
        Some(())
    }

    /// Changes go where the walks are, so a slide that has none is drawn again, twice at most.
    fn pick_slide(&mut self, fetches: &Fetches) -> Option<(usize, usize)> {
        let numbers = self.timetable.span_count() - self.problem.board.shape().area();
        let mut picked = None;
        for _ in 0..3 {
            let slide = self.timetable.slide_number(self.random.below(numbers));
            if self.timetable[slide].is_in_use() {
                picked = Some(slide);
                if fetches[slide].fetch.moves > 0 {
                    break;
                }
            }
        }
        Some(self.timetable.place_of(picked?))
    }

    fn reroute(&mut self, tile: usize, stop: usize, is_together: bool) -> Option<()> {
        let route = &self.timetable.routes[tile];
        let longest = self.random.pick(&[LONGEST_STRETCH / 6, LONGEST_STRETCH]);
        let length = self.small_below(longest);
        let first = (stop - 1).saturating_sub(self.random.below(length + 1));
        let last = (first + length).min(route.len() - 1);
        let goal = (last + 1 < route.len()).then_some(route[last].cell);

        // The new way passes a cell beside the old one, or else avoids one of its cells.
        let (mut way, mut avoided) = (Way::from_slice(&[route[first].cell]), None);
        if last - first < 2 || self.random.below(2) == 0 {
            let near = self.random.pick(&route[first..=last]).cell;
            let steps = 1 + self.random.below(1 + (last - first) / 3);
            let via = self.wander(near, steps);
            self.extend(&mut way, Some(via), None)?;
        } else {
            avoided = Some(self.random.pick(&route[first + 1..last]).cell);
        }
        self.extend(&mut way, goal, avoided)?;
        // Only at a junction can a step back let empty cells by.
        let walls = self.problem.board.walls();
        if way.windows(3).any(|cells| cells[0] == cells[2] && walls.exits(cells[0]).len() < 3) {
            return None;
        }
        self.edits.push(self.timetable.splice(tile, first, last, &way)?);
        if is_together {
            self.take_along(tile, first, last, &way)?;
        }
        Some(())
    }

    /// Gives `way` to the other tiles that come to the `last` stop of the `leader` as it does.
    fn take_along(&mut self, leader: usize, first: usize, last: usize, way: &[Cell]) -> Option<()> {
        let (timetable, shape) = (self.timetable, self.problem.board.shape());
        let stretch = &timetable.routes[leader][first..=last];
        for &slide in timetable.slides_into(stretch[stretch.len() - 1].cell) {
            let (tile, last) = timetable.place_of(slide);
            let route = &timetable.routes[tile];
            let pairs = route[..last].iter().rev().zip(stretch.iter().rev().skip(1));
            let shared = pairs.take_while(|(theirs, ours)| theirs.cell == ours.cell).count();
            if shared == 0 || self.edits.iter().any(|edit| edit.tile == tile) {
                continue;
            }
            // One that shares only a part joins the new way where that is near, and not too early.
            let (from, mut join) = (route[last - shared].cell, 0);
            if shared + 1 < stretch.len() {
                let detour =
                    |&index: &usize| 2 * shape.pos(way[index]).manhattan(shape.pos(from)) + way.len() - index;
                join = (0..way.len()).min_by_key(detour)?;
            }
            let mut joined = Way::from_slice(&[from]);
            self.extend(&mut joined, Some(way[join]), None)?;
            joined.extend_from_slice(&way[join + 1..]);
            self.edits.extend(timetable.splice(tile, last - shared, last, &joined));
        }
        Some(())
    }

    /// All of a tile's slides, or those before or after a `stop`, are made at once, at some other time.
    fn reorder(&mut self, tile: usize, stop: usize) -> Option<Edit> {
        let (routes, gap) = (&self.timetable.routes, self.timetable.gap());
        let other = &routes[self.other_route(tile, stop).0][1..];
        let during = self.random.pick(other).time;
        let when = self.random.pick(&[other[0].time - gap, during, other[other.len() - 1].time]) + gap / 2;
        let mut stops = routes[tile].clone();
        let first = self.random.pick(&[1, 1, stop]);
        let last = self.random.pick(&[stop, stops.len() - 1, stops.len() - 1]);
        for stop in &mut stops[first..=last] {
            stop.time = when;
        }
        self.timetable.replace_route(tile, stops, first, self.work)
    }

    fn trail(&mut self, tile: usize, stop: usize) -> Option<Edit> {
        let route = &self.timetable.routes[tile];
        let from = self.random.pick(&[0, stop - 1]);
        let (leader, join) = self.other_route(tile, from);
        let lead = &self.timetable.routes[leader];
        let mut way = Way::from_slice(&[route[from].cell]);
        self.extend(&mut way, Some(lead[join].cell), None)?;

        // It follows right behind, a little behind, or once the leader has left.
        let lag = self.random.pick(&[0, 0, 0, 0, 2, lead.len()]);
        let mut stops = route[..=from].to_vec();
        stops.extend(way[1..].iter().map(|&cell| Stop::new(cell, route[from + 1].time)));
        stops.extend_from_slice(&lead[join + 1..]);
        // From its stop at the join on, it enters each cell just after the leader has left it.
        let joined = from + way.len() - 1;
        for (index, stop) in stops.iter_mut().enumerate().skip(joined.max(1)) {
            let leaving = (join + index - joined + 1 + lag).min(lead.len() - 1);
            stop.time = lead[leaving].time + self.timetable.gap() / 2;
        }
        self.timetable.replace_route(tile, stops, joined.max(1), self.work)
    }

    /// Another tile than `tile`, and one of its stops, which is likelier to be near this `stop`.
    fn other_route(&mut self, tile: usize, stop: usize) -> (usize, usize) {
        let (routes, shape) = (&self.timetable.routes, self.problem.board.shape());
        let here = shape.pos(routes[tile][stop].cell);
        let (mut nearest, mut least) = ((0, 0), usize::MAX);
        for _ in 0..=self.random.below(8 + routes.len()) {
            let other = (tile + 1 + self.random.below(routes.len() - 1)) % routes.len();
            let stop = self.random.below(routes[other].len() - 1);
            let distance = shape.pos(routes[other][stop].cell).manhattan(here);
            if distance < least {
                (nearest, least) = ((other, stop), distance);
            }
            *self.work += SPAN_WORK;
        }
        nearest
    }

    /// Extends `way` by a short way, with some noise in its costs.
    fn extend(&mut self, way: &mut Way, goal: Option<Cell>, avoided: Option<Cell>) -> Option<()> {
        let noise = 1 + self.random.below(4 * QUARTERS as usize);
        let surcharge = |cell| (Some(cell) != avoided).then(|| self.random.below(noise) as u64);
        self.ways.extend(self.problem, way, (goal, WAY_CELLS), surcharge, self.work)
    }

    fn wander(&mut self, mut cell: Cell, steps: usize) -> Cell {
        for _ in 0..steps {
            let mut exits = self.problem.board.walls().exits(cell);
            let side = exits.nth(self.random.below(exits.len())).expect("a route's cell has an exit");
            cell = self.problem.board.shape().beside(cell, side);
        }
        cell
    }

    /// A number below `bound`, and more often a small one.
    fn small_below(&mut self, bound: usize) -> usize {
        let bound = 1 + self.random.below(bound);
        self.random.below(bound)
    }
}
