//! A route for each tile of an order. Entering a cell costs a slide, and half the price of clearing it, unless another
//! tile's route clears it anyway. So routes join, as the branches of a tree do.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::guess::Prices;
use super::spans::Slide;
use super::ways::{Way, WayFinder};
use crate::grid::Cell;
use crate::multi::search::problem::Problem;
use crate::multi::search::tuning::ROUTING_PASSES;

#[derive(Clone)]
pub(super) struct SharedRoutes {
    /// The farthest tile's first, so that the others can join it.
    routes: Vec<Way>,
    /// The tiles routed so far, over all passes.
    routed: usize,
    /// By cell: the routes that enter it.
    uses: Vec<u32>,
    ways: WayFinder,
}

impl SharedRoutes {
    pub fn new(problem: &Problem) -> Self {
        let mut routes: Vec<Way> =
            problem.opening.tile_cells().iter().map(|&tile| Way::from_slice(&[tile])).collect();
        routes.sort_by_key(|route| Reverse(problem.rings.of(route[0])));
        Self { routes, routed: 0, uses: vec![0; problem.board.shape().area()], ways: WayFinder::default() }
    }

    /// Routes the next tile anew, given the others, and tells whether there was one. One pass will do if it
    /// `is_hurried`.
    pub fn tick(&mut self, problem: &Problem, prices: &Prices, is_hurried: bool, work: &mut u64) -> bool {
        let Self { routes, routed, uses, ways } = self;
        let tile = *routed % routes.len();
        if *routed >= routes.len() * if is_hurried { 1 } else { ROUTING_PASSES } {
            return false;
        }
        for cell in routes[tile].drain(1..) {
            uses[cell.index()] -= 1;
        }
        let surcharge = |cell: Cell| Some(if uses[cell.index()] == 0 { prices.of(cell).into() } else { 0 });
        ways.extend(problem, &mut routes[tile], (None, usize::MAX), surcharge, work)
            .expect("it can reach a target");
        for cell in &routes[tile][1..] {
            uses[cell.index()] += 1;
        }
        *routed += 1;
        true
    }

    /// The tiles go one after another, nearest first. That suits a store with empty cells enough to keep the routes clear.
    pub fn one_by_one(&self) -> Vec<Slide> {
        let mut waiting: FxHashSet<Cell> = self.routes.iter().map(|route| route[0]).collect();
        let (mut routes, mut slides): (Vec<&Way>, _) = (self.routes.iter().collect(), Vec::new());
        routes.sort_by_key(|route| route.len());
        for route in routes {
            // Tiles that wait on this route must go first, and they take the rest of it.
            for first in (0..route.len() - 1).rev() {
                if waiting.remove(&route[first]) {
                    slides
                        .extend(route[first..].windows(2).map(|pair| Slide { from: pair[0], door: pair[1] }));
                }
            }
        }
        slides
    }

    /// The farthest tiles always go next, and push those in their way. So tiles gather in lines, and one walk serves a
    /// whole line. `None` if two would meet head on.
    pub fn in_convoy(&self) -> Option<Vec<Slide>> {
        let mut rests: Vec<&[Cell]> = self.routes.iter().map(Way::as_slice).collect();
        let mut tiles: FxHashMap<Cell, usize> = rests.iter().map(|rest| rest[0]).zip(0..).collect();
        let (mut slides, mut line) = (Vec::new(), Vec::new());
        for farthest in (2..=rests.iter().map(|rest| rest.len()).max()?).rev() {
            for tile in 0..rests.len() {
                let mut next = (rests[tile].len() == farthest).then_some(tile);
                while let Some(tile) = next {
                    if line.len() == rests.len() {
                        return None;
                    }
                    line.push(tile);
                    next = tiles.get(&rests[tile][1]).copied();
                }
                while let Some(tile) = line.pop() {
                    let (from, door) = (rests[tile][0], rests[tile][1]);
                    slides.push(Slide { from, door });
                    rests[tile] = &rests[tile][1..];
                    tiles.remove(&from);
                    if rests[tile].len() > 1 {
                        tiles.insert(door, tile);
                    }
                }
            }
        }
        Some(slides)
    }
}
