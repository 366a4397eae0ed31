//! *Shared clearing*: a lower bound from the plain tiles that must get out of the chosen tiles' way.
//!
//! Tiles cannot pass each other in a corridor. So if a chosen tile goes right through one, each plain tile that
//! began in it must move at least to its nearer end, and one cell beyond. Any other plain tile on its way moves
//! once. That is a *price* for each cell. A chosen tile may stop at a target and need not go back through a start,
//! so those cells end a corridor, as junctions do.
//!
//! A cell is cleared once for all the tiles, so the cheapest set of routes is a network design problem. *Dual ascent*
//! (Wong, 1984) bounds it. Each chosen tile grows a territory from its start, into the cells whose price is paid off.
//! Its *frontier* is the cells that it has met and cannot enter yet. In its turn, a tile makes a payment, which comes
//! off the price of every cell on its frontier. A step that does not lower the ring makes a route longer, so it
//! waits until the tile has paid that much more. A tile stops when it enters a target.
//!
//! Every route of a tile must leave each territory at which the tile has paid, by a longer step or over a frontier cell.
//! No part of a price is paid twice. So the sum of the rings and the payments is a bound, at any time.
//!
//! ```text
//! S # # # #      price      0
//! . . . _ T                 1 2 3 0 1
//! S # # # #                 0
//! ```
//!
//! Both tiles have the same frontiers here, so between them they pay 1 + 2 + 3 + 1. With their rings of 5 and 5,
//! the bound is 17. For one tile, this is a shortest path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::{Cell, CellSet, Flood};
use crate::multi::search::problem::Problem;
use crate::multi::search::tuning::{CLEARING_BITS, CLEARING_CELL_WORK, LOOK_WORK, STEP_WORK, TICK_WORK};

#[derive(Clone)]
pub(super) struct Clearing {
    /// By cell: what is left of its price.
    prices: Vec<u32>,
    territories: Vec<Territory>,
    /// The numbers of the territories that have not reached a target, each after the size of its frontier.
    queue: BinaryHeap<Reverse<(usize, usize)>>,
    payments: u64,
}

#[derive(Clone)]
struct Territory {
    met: CellSet,
    frontier: Vec<Cell>,
    /// Cells of the frontier that have yet to be looked at in this turn.
    unchecked: Vec<Cell>,
    /// The cells that it meets after paying 0, 1 and 2 more.
    arrivals: [Vec<Cell>; 3],
}

enum Growth {
    Paused,
    Blocked,
    AtTarget,
}

impl Clearing {
    pub fn new(problem: &Problem, work: &mut u64) -> Self {
        let (walls, shape, opening) = (problem.board.walls(), problem.board.shape(), &problem.opening);
        let is_chosen = CellSet::new(shape, opening.tile_cells().iter().copied());
        let ends_corridor = |&cell: &Cell| {
            walls.exits(cell).len() != 2 || opening.targets.contains(cell) || is_chosen.contains(cell)
        };
        let mut depths = Flood::default();
        depths.fill_from_all(walls, walls.open_cells().filter(ends_corridor));
        let mut prices = vec![0; shape.area()];
        for (cell, depth) in depths.reached() {
            if !opening.empties.contains(cell) && !is_chosen.contains(cell) {
                prices[cell.index()] = depth as u32 + 1;
            }
        }

        // Leaving out a tile only lowers the bound, and saves a bit for each cell.
        let mut territories = Vec::new();
        for tile in problem.farthest_tiles((CLEARING_BITS / shape.area()).max(1)) {
            let (met, arrivals) = (CellSet::new(shape, []), [vec![tile], Vec::new(), Vec::new()]);
            territories.push(Territory { met, frontier: Vec::new(), unchecked: Vec::new(), arrivals });
        }
        *work += problem.area() * CLEARING_CELL_WORK + problem.area() * territories.len() as u64 / 8;
        let queue = (0..territories.len()).map(|number| Reverse((0, number))).collect();
        Self { prices, territories, queue, payments: 0 }
    }

    pub const fn bound(&self, problem: &Problem) -> u64 {
        problem.fewest_slides + self.payments
    }

    pub fn is_done(&self) -> bool {
        self.queue.is_empty()
    }

    /// Gives a turn to the tile with the smallest frontier, whose payment uses up the least of the prices.
    pub fn tick(&mut self, problem: &Problem, work: &mut u64) {
        let Some(Reverse((size, number))) = self.queue.pop() else { return };
        let territory = &mut self.territories[number];
        *work += STEP_WORK;
        match territory.grow(problem, &self.prices, work) {
            Growth::Paused => self.queue.push(Reverse((size, number))),
            Growth::AtTarget => {}
            Growth::Blocked => {
                // A frontier that has grown may no longer be the smallest.
                if territory.frontier.len() <= size {
                    self.payments += u64::from(territory.pay(&mut self.prices));
                }
                self.queue.push(Reverse((territory.frontier.len(), number)));
                std::mem::swap(&mut territory.frontier, &mut territory.unchecked);
            }
        }
    }
}

impl Territory {
    /// Enters every cell that is paid for, and leaves the others that it meets as its frontier.
    fn grow(&mut self, problem: &Problem, prices: &[u32], work: &mut u64) -> Growth {
        let (walls, rings, enough) = (problem.board.walls(), &problem.rings, *work + TICK_WORK);
        while *work < enough {
            *work += LOOK_WORK;
            let Some(cell) = self.unchecked.pop() else {
                let Some(cell) = self.arrivals[0].pop() else { return Growth::Blocked };
                if !self.met.contains(cell) {
                    self.met.insert(cell);
                    self.unchecked.push(cell);
                }
                continue;
            };
            if prices[cell.index()] > 0 {
                self.frontier.push(cell);
                continue;
            } else if rings.of(cell) == 0 {
                return Growth::AtTarget;
            }
            *work += STEP_WORK;
            for side in walls.exits(cell) {
                let next = walls.shape().beside(cell, side);
                if !self.met.contains(next) {
                    self.arrivals[(1 + rings.of(next) - rings.of(cell)) as usize].push(next);
                }
            }
        }
        Growth::Paused
    }

    /// Pays until the territory can grow again, and returns the amount.
    fn pay(&mut self, prices: &mut [u32]) -> u32 {
        let next_arrival = (1..3).find(|&wait| !self.arrivals[wait as usize].is_empty());
        let frontier_prices = self.frontier.iter().map(|cell| prices[cell.index()]);
        let amount = frontier_prices.chain(next_arrival).min().expect("a target can be reached");
        for cell in &self.frontier {
            prices[cell.index()] -= amount;
        }
        self.arrivals.rotate_left(amount.min(3) as usize);
        amount
    }
}
