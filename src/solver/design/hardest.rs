//! The hardest setup of a board.
//!
//! For one start, a flood and a search from each side give every empty cell's walks and every
//! target's moves onward. Only a target that no other matches on all sides can be the worst.
//!
//! Most starts are never examined. Nothing is farther from a node than its distance to an examined
//! node plus the farthest from there (Takes and Kosters, 2011), and the same holds for walks. On a plain
//! cycle that rules out nothing, since all starts are alike, and so the first stands for them all.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::reach::UNREACHED;
use crate::graph::{Crossing, Node, Search};
use crate::grid::{Cell, Direction, Flood, Setup, Sides};
use crate::solver::Solver;

/// On a long cycle with a few branches hardly a start can be ruled out, and the time grows with the square of this.
const MAX_CELLS: usize = 128 * 128;

/// A board has more than the 16,384 cells that [`Solver::hardest`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the hardest setup is found on at most {MAX_CELLS} cells (128x128), and the board has {cells}")]
pub struct TooLarge {
    cells: usize,
}

/// A cost for each side of the start. Sides that the empty cell cannot reach have `UNUSED`.
type BySide = [u64; 4];

const UNUSED: u64 = u64::MAX / 4;

impl Solver {
    /// The solvable setup that takes the most moves, and their number. `None` if the board has no
    /// valid setup. Of equals it is the first by start, then empty cell, then target, in reading order.
    ///
    /// ```
    /// # use huarong::{Board, Solver};
    /// let (_setup, moves) = Solver::new(&Board::new(3, 3)?).hardest()?.expect("it has a setup");
    /// assert_eq!(moves, 13);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the board has more than 16,384 cells: 128×128, or any shape of that area.
    pub fn hardest(&self) -> Result<Option<(Setup, u64)>, TooLarge> {
        let (walls, shape) = (self.board.walls(), self.board.shape());
        if shape.area() > MAX_CELLS {
            return Err(TooLarge { cells: shape.area() });
        }
        let (mut search, mut starts) = (HardestSearch::new(self), walls.open_cells().collect::<Vec<_>>());
        let [start, empty, ..] = starts[..] else { return Ok(None) };
        let mut worst = Worst { moves: 0, start, empty, target: start };
        search.keep_one_start_of_each_cycle(&mut starts);
        // The most promising start raises the record, and the least promising is central, and so
        // lowers the most bounds.
        for is_promising in [true, false].into_iter().cycle() {
            let mut bounds = Vec::with_capacity(starts.len());
            starts.retain(|&start| {
                let bound = search.bound(start);
                let is_open = bound >= worst.moves.max(1);
                bounds.extend(is_open.then_some(if is_promising { !bound } else { bound }));
                is_open
            });
            let Some(next) = (0..starts.len()).min_by_key(|&index| bounds[index]) else { break };
            search.examine(starts.remove(next), &mut worst);
        }
        let [empty, start, target] = [worst.empty, worst.start, worst.target].map(|cell| shape.pos(cell));
        Ok(Some((Setup { empty, start, target }, worst.moves)))
    }
}

struct Worst {
    moves: u64,
    start: Cell,
    empty: Cell,
    target: Cell,
}

struct HardestSearch<'a> {
    solver: &'a Solver,
    /// By cell: no plain walk to it is longer.
    longest_walk: Vec<u64>,
    /// By node: no target takes more moves from it.
    longest_travel: Vec<u64>,
    flood: Flood,
    search: Search,
}

impl<'a> HardestSearch<'a> {
    fn new(solver: &'a Solver) -> Self {
        let shape = solver.board.shape();
        let (longest_walk, longest_travel) = (vec![UNUSED; shape.area()], vec![UNUSED; Node::count(shape)]);
        Self { solver, longest_walk, longest_travel, flood: Flood::default(), search: Search::default() }
    }

    /// Of each component that is a plain cycle, keeps only the first of its `starts`.
    fn keep_one_start_of_each_cycle(&self, starts: &mut Vec<Cell>) {
        let (walls, blocks) = (self.solver.board.walls(), self.solver.board.blocks());
        let ends_and_forks = starts.iter().filter(|&&cell| walls.exits(cell).len() != 2);
        let branched: FxHashSet<Cell> = ends_and_forks.map(|&cell| blocks.component(cell)).collect();
        let mut seen = FxHashSet::default();
        starts.retain(|&start| {
            branched.contains(&blocks.component(start)) || seen.insert(blocks.component(start))
        });
    }

    /// No setup with this `start` takes more moves.
    fn bound(&self, start: Cell) -> u64 {
        let board = &self.solver.board;
        let (exits, detours) = (board.walls().exits(start), self.solver.graph().detours(start));
        let mut by_side = [0; 4];
        for side in exits {
            // The walk to the nearest side and the slide together are the plain walk to the start.
            let detour = detours.leaving(side).into_iter().fold(0, u32::max);
            let travel = if detour == 0 {
                0
            } else {
                self.longest_travel[Node::beside(board.shape(), start, side).index()]
            };
            by_side[side.index()] = self.longest_walk[start.index()] + u64::from(detour) + travel;
        }
        let of_block = |side: Direction| {
            let others = exits.without(side).filter(|&other| detours.between(side, other).is_some());
            others.fold(by_side[side.index()], |least, other| least.min(by_side[other.index()]))
        };
        exits.map(of_block).max().unwrap_or(0)
    }

    fn examine(&mut self, start: Cell, worst: &mut Worst) {
        let (walls, blocks) = (self.solver.board.walls(), self.solver.board.blocks());
        self.flood.fill(walls, start, &[]);
        let farthest = self.flood.reached().map(|(_, steps)| steps).max().unwrap_or(0);
        for (cell, steps) in self.flood.reached() {
            self.longest_walk[cell.index()] = self.longest_walk[cell.index()].min(steps + farthest);
        }
        for side in walls.exits(start) {
            let sides =
                blocks.exits_in(walls, start, blocks.of_edge(start, walls.shape().beside(start, side)));
            if sides.clone().next() == Some(side) {
                self.examine_block(start, sides, worst);
            }
        }
    }

    /// Examines the setups in which the empty cell can reach just these `sides` of `start`.
    fn examine_block(&mut self, start: Cell, sides: Sides, worst: &mut Worst) {
        let (walls, shape) = (self.solver.board.walls(), self.solver.board.shape());
        let metric = self.solver.graph().metric();
        let mut approaches = vec![[UNUSED; 4]; shape.area()];
        let mut travels = approaches.clone();
        for side in sides {
            let (neighbour, mut farthest) = (shape.beside(start, side), 0);
            self.flood.fill(walls, neighbour, &[start]);
            self.flood.reached().for_each(|(cell, steps)| approaches[cell.index()][side.index()] = steps + 1);
            self.search.reset(shape);
            self.search.explore(shape, metric, Crossing::both_ways(shape, start, side), |moves, cell| {
                if travels[cell.index()][side.index()] == UNUSED {
                    (travels[cell.index()][side.index()], farthest) = (moves, moves);
                }
                false
            });
            for (node, longest) in Node::all(shape).zip(&mut self.longest_travel) {
                *longest =
                    self.search.distance(node).map_or(UNREACHED, |moves| moves + farthest).min(*longest);
            }
        }
        travels[start.index()] = [UNUSED; 4];

        let measured = |costs: Vec<BySide>| -> Vec<(Cell, BySide)> {
            shape.cells().zip(costs).filter(|&(_, costs)| costs != [UNUSED; 4]).collect()
        };
        let (empties, targets) = (measured(approaches), measured(travels));
        let far_targets = unmatched(&targets);
        let most_from =
            |walk: &BySide| far_targets.iter().map(|travel| total(walk, travel)).max().unwrap_or(0);
        // Empty cells are not sifted: on a ring no walk matches another, so that would take their square.
        let farthest = empties.iter().map(|(empty, walk)| (most_from(walk), empty, walk));
        let Some((moves, empty, walk)) = farthest.min_by_key(|&(moves, ..)| Reverse(moves)) else { return };
        if moves < worst.moves {
            return;
        }
        let Some((target, _)) = targets.iter().find(|(_, travel)| total(walk, travel) == moves) else {
            return;
        };
        if moves > worst.moves || (start, *empty) < (worst.start, worst.empty) {
            *worst = Worst { moves, start, empty: *empty, target: *target };
        }
    }
}

fn total(walk: &BySide, travel: &BySide) -> u64 {
    (0..4).map(|side| walk[side] + travel[side]).fold(u64::MAX, u64::min)
}

/// The costs that no other equals or exceeds on every side.
fn unmatched(costs: &[(Cell, BySide)]) -> Vec<BySide> {
    let covers = |one: &BySide, other: &BySide| (0..4).all(|side| one[side] >= other[side]);
    // The largest covers most of the rest at once, which leaves few to sort.
    let sum = |costs: &BySide| costs.iter().sum::<u64>();
    let mut kept: Vec<BySide> = costs.iter().map(|&(_, costs)| costs).max_by_key(sum).into_iter().collect();
    let mut rest: Vec<BySide> =
        costs.iter().map(|&(_, costs)| costs).filter(|costs| !covers(&kept[0], costs)).collect();
    rest.sort_unstable_by_key(|costs| Reverse(sum(costs)));
    for costs in rest {
        if !kept.iter().rev().any(|larger| covers(larger, &costs)) {
            kept.push(costs);
        }
    }
    kept
}
