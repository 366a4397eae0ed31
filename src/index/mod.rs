//! What a solver precomputes beyond the graph: a table for the moves of the chosen tile, and a table for the
//! steps of the empty cell.
//!
//! A table cuts the board into *patches*, which are regions of a few hundred cells in its dissection. A path
//! from `s` to `t` leaves the one patch by its border, passes a cut that lies above both, and enters the other:
//!
//! ```text
//! ┌───────────────┬───────────────┐
//! │ ┌─────┐       │               │     s → a   labels of the first patch
//! │ │ s···a·······r·····  ┌─────┐ │     a → r   its patterns
//! │ └─────┘       │    ···b···t │ │     r → b   patterns of the second patch
//! │               │       └─────┘ │     b → t   its labels
//! └───────────────┴───────────────┘
//! ```
//!
//! Let `r` be a node of the highest cut that the path touches. The path then stays inside that cut's region, and
//! [patterns] hold the distance inside it from every `a` to every `r`. So the least sum over all `a`, `r` and `b` is
//! exact. [Labels](patch) are those of a customisable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016), but
//! stop at the border. Between two cells of one patch, they also give the paths that stay inside it. The smallest
//! regions may have no labels, and are then searched. A small board is one patch, with no border.

mod approach;
mod ascent;
mod bottleneck;
mod descent;
mod junctions;
mod kd_tree;
mod local_grid;
mod patch;
mod patterns;
mod sheet;
mod shortcuts;
mod source_distances;
mod table;
mod tiers;
mod tuning;
mod width;

use multiversion::multiversion;

use approach::ApproachQuery;
use ascent::BuildInput;
use junctions::Junctions;
use source_distances::TableView;
use table::{AnyTable, DistanceTable, at_any_width};
use tiers::Tiers;
use width::weight_width;

use crate::board::Board;
use crate::dissect::tuning::LEAF_AREA;
use crate::dissect::{Dissection, Weight};
use crate::graph::{Metric, NO_WAY, Onward};
use crate::grid::{Bitboard, Cell, Direction, Sides};
use crate::threads::{ThreadBudget, ThreadLimit};

#[derive(Debug)]
pub(crate) struct Index {
    board: Board,
    moves: AnyTable,
    approaches: Approaches,
    query_cost: u64,
}

/// What gives the empty cell's walks. Each is the quickest on the boards that it is used for.
#[derive(Debug)]
enum Approaches {
    /// A board up to 32×32.
    Bitboard(Bitboard),
    /// A board up to 32×32 that is mostly corridors.
    Junctions(Junctions),
    /// A larger board.
    Steps(AnyTable),
}

/// What tests impose on a build, to reach every case on small boards.
#[derive(Clone, Copy, Debug, Default)]
struct Overrides {
    tiers: Option<Tiers>,
    /// The fewest bytes of a weight.
    width: usize,
}

impl Index {
    /// `None` if nothing of use fits in `budget` bytes.
    pub fn new(board: &Board, budget: usize, limit: ThreadLimit) -> Option<Self> {
        Self::build(board, budget, limit, Overrides::default())
    }

    fn build(board: &Board, budget: usize, limit: ThreadLimit, overrides: Overrides) -> Option<Self> {
        let (walls, graph) = (board.walls(), board.state_graph_with(limit));
        if budget == 0 || graph.node_count() == 0 {
            return None;
        }
        let (area, steps) = (board.shape().area(), Metric::Steps(walls));
        let threads = &ThreadBudget::for_cells(area, limit);
        let (moves_width, (steps_width, dissection)) = threads.join(
            true,
            || weight_width(walls, graph.metric(), graph.total_cost(), 0),
            || {
                // A walk round the tile is at most a detour longer than a plain one.
                let width = || weight_width(walls, steps, area as u64, u64::from(graph.longest_detour()) + 1);
                (graph.bitboard().is_none().then(width), Dissection::new(walls, LEAF_AREA))
            },
        );
        let table = |metric, width: usize, budget| {
            let input = BuildInput { walls, metric, dissection: &dissection, threads };
            AnyTable::new(&input, width.max(overrides.width), budget, overrides.tiers)
        };

        // One table is built at a time, so that only its rows are held, and the other has what it leaves.
        let moves_share = budget / (moves_width + steps_width.unwrap_or(0)) * moves_width;
        let moves = table(graph.metric(), moves_width, moves_share)?;
        let (room, mut query_cost) = (budget - moves.heap_bytes(), moves.query_cost());
        let approaches = if let Some(width) = steps_width {
            let steps = table(steps, width, room)?;
            query_cost += steps.query_cost();
            Approaches::Steps(steps)
        } else if let Some(junctions) = Junctions::new(walls, room) {
            Approaches::Junctions(junctions)
        } else {
            Approaches::Bitboard(*graph.bitboard()?)
        };
        Some(Self { board: board.clone(), moves, approaches, query_cost })
    }

    /// The nodes that a search could settle in the time of one query.
    pub const fn query_cost(&self) -> u64 {
        self.query_cost
    }

    /// Asks for the memory that a question about these cells will read.
    #[inline]
    pub fn prefetch(&self, empty: Cell, tile: Cell, target: Cell) {
        let (walls, shape) = (self.board.walls(), self.board.shape());
        let ask = |table: &AnyTable, metric, source| {
            at_any_width!(table, table => if table.is_large {
                self.view(table, metric).prefetch([shape.pos(source), shape.pos(tile)]);
            });
        };
        if let Approaches::Steps(steps) = &self.approaches {
            ask(&self.moves, self.board.state_graph().metric(), target);
            ask(steps, Metric::Steps(walls), empty);
        }
    }

    /// The moves that take the tile from `tile` to `target`, by each of `sides`.
    #[inline]
    pub fn onward(&self, target: Cell, tile: Cell, sides: Sides) -> Onward {
        let metric = self.board.state_graph().metric();
        let beyond = at_any_width!(&self.moves, table => node_distances(table, &self.view(table, metric), target, tile, sides));
        beyond.map(|moves| NO_WAY.min(moves + 1))
    }

    /// The least, over the sides of `tile`, of the empty cell's walk there and the moves `onward`. The
    /// empty cell can reach just those `sides`.
    #[inline]
    pub fn approach(&self, empty: Cell, tile: Cell, sides: Sides, onward: &Onward) -> u64 {
        let (walls, shape) = (self.board.walls(), self.board.shape());
        let steps_by_side = match &self.approaches {
            Approaches::Bitboard(bitboard) => bitboard.walks(shape.pos(empty), shape.pos(tile), sides),
            Approaches::Junctions(junctions) => junctions.walks(walls, empty, tile, sides),
            Approaches::Steps(steps) => {
                return at_any_width!(steps, table => {
                    let view = self.view(table, Metric::Steps(walls));
                    let nodes = node_distances(table, &view, empty, tile, sides);
                    let (cycles, shortcuts) = (self.board.blocks().cycles(), table.shortcuts.as_deref());
                    let graph = self.board.state_graph();
                    let query = ApproachQuery { empty, tile, nodes, onward, graph, cycles, shortcuts };
                    match query.bounds() {
                        (by_near_side, by_far_side) if by_near_side <= by_far_side => by_near_side,
                        _ => table.scratch.with(|(distances, buffers)| approach::shortest(&query, &view, distances, buffers)),
                    }
                });
            }
        };
        (0..4).map(|side| u64::from(steps_by_side[side]) + onward[side]).fold(NO_WAY, u64::min)
    }

    pub fn heap_bytes(&self) -> usize {
        let approach_bytes = match &self.approaches {
            Approaches::Bitboard(_) => 0,
            Approaches::Junctions(junctions) => junctions.heap_bytes(),
            Approaches::Steps(steps) => steps.heap_bytes(),
        };
        self.moves.heap_bytes() + approach_bytes
    }

    #[inline]
    fn view<'a, W>(&'a self, table: &'a DistanceTable<W>, metric: Metric<'a>) -> TableView<'a, W> {
        TableView { walls: self.board.walls(), metric, patches: &table.patches }
    }
}

/// By side: the distance from `source` of that node of `cell`, if it is one of `sides`.
#[multiversion(targets("x86_64+avx2"))]
fn node_distances<W: Weight>(
    table: &DistanceTable<W>,
    view: &TableView<'_, W>,
    source: Cell,
    cell: Cell,
    sides: Sides,
) -> [u64; 4] {
    let weights = match table.patches.leaves() {
        [board] if board.is_fully_labelled() => board.between_labels(view.walls, source, cell, sides),
        _ => table.scratch.with(|(distances, _)| {
            let shape = view.walls.shape();
            distances.set_source(view, shape.pos(source));
            sides.padded().map(|side| distances.at(view, shape.pos(cell), side))
        }),
    };
    Direction::ALL
        .map(|side| weights[side.index()].finite().filter(|_| sides.contains(side)).unwrap_or(NO_WAY))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::{Crossing, Node, Search};
    use crate::grid::{Flood, Pos, ValidSetup};
    use crate::random::Random;

    /// Too wide for a bitboard. Some are scattered, and some have long aisles, which make shortcuts.
    fn board(round: usize, random: &mut Random) -> Board {
        let (rows, cols, percent) = (3 + random.below(24), 33 + random.below(12), random.below(36));
        let is_wall = |pos: Pos| match round % 3 {
            0 => random.below(100) < percent,
            1 => pos.row % 2 == 1 && pos.col % (cols - 1) != 0 && random.below(400) >= percent,
            _ => pos.row % 3 == 2 && pos.col % (cols - 1) != 0 || random.below(500) < percent,
        };
        Board::from_fn(rows, cols, is_wall).unwrap()
    }

    /// On a ring the walk round the tile is twice the longest plain one, and that must fit too.
    #[test]
    fn steps_get_wider_weights_before_a_walk_round_the_tile_could_reach_the_cap() {
        let is_narrow = |cols: usize| {
            let ring = Board::from_fn(3, cols, |pos| pos.row == 1 && pos.col % (cols - 1) != 0).unwrap();
            matches!(
                Index::new(&ring, usize::MAX, None).unwrap().approaches,
                Approaches::Steps(AnyTable::Narrow(_))
            )
        };
        // With n = 2 × cols + 2 cells, the bound on a plain walk is n and the margin n − 1.
        assert_eq!([16_382, 16_383].map(is_narrow), [true, false]);
    }

    #[test]
    fn a_weight_never_holds_a_distance_as_long_as_its_cap() {
        let board = Board::new(1, 2).unwrap();
        let width = |margin| weight_width(board.walls(), Metric::Steps(board.walls()), 0, margin);
        let [narrow, medium]: [u64; 2] = [u16::CAP.into(), u32::CAP.into()];
        assert_eq!([narrow - 1, narrow, medium - 1, medium].map(width), [2, 4, 4, 8]);
    }

    /// A cell near `tile`, or anywhere. So setups lie in one patch, in neighbouring ones, on borders and far apart.
    fn cell_around(board: &Board, tile: Cell, random: &mut Random) -> Cell {
        let (shape, most) = (board.shape(), random.pick(&[2, 6, 100]));
        let is_near = |&cell: &Cell| shape.pos(cell).manhattan(shape.pos(tile)) <= most;
        random.pick(&board.walls().open_cells().filter(is_near).collect::<Vec<_>>())
    }

    /// Compares each side of a few setups with plain searches. Returns how many of them were solvable.
    fn check(index: &Index, random: &mut Random, context: &dyn std::fmt::Debug) -> usize {
        let (board, mut flood, mut search) = (&index.board, Flood::default(), Search::default());
        let (walls, shape, mut checked) = (board.walls(), board.shape(), 0);
        let open: Vec<Cell> = walls.open_cells().collect();
        for _ in 0..20 {
            let start = random.pick(&open);
            let [empty, target] = [(); 2].map(|()| cell_around(board, start, random));
            let departures = board.blocks().departures(walls, ValidSetup { empty, start, target });
            let Some(sides) = departures.filter(|_| start != empty && start != target) else { continue };
            search.reset(shape);
            let arrivals = Crossing::out_of(target, walls.exits(target));
            search.explore(shape, board.state_graph().metric(), arrivals, |_, _| false);
            index.prefetch(empty, start, target);
            let (onward, mut least) = (index.onward(target, start, sides), NO_WAY);
            for side in sides {
                let beyond = search.distance(Node::beside(shape, start, side)).unwrap();
                let walk = flood.run(walls, &[(0, empty)], &[start], shape.beside(start, side)).unwrap();
                let mut only_this_side =
                    onward.map(|moves| if moves == NO_WAY { NO_WAY } else { NO_WAY / 2 });
                only_this_side[side.index()] = 0;
                let found = (onward[side.index()], index.approach(empty, start, sides, &only_this_side));
                assert_eq!(found, (beyond + 1, walk), "{context:?} on {board:?}");
                least = least.min(walk + 1 + beyond);
            }
            assert_eq!(index.approach(empty, start, sides, &onward), least);
            checked += 1;
        }
        checked
    }

    #[test]
    fn every_choice_of_tiers_agrees_with_plain_searches() {
        let (mut random, mut checked, mut with_shortcuts) = (Random::new(1), 0, 0);
        for round in 0..45 {
            let board = board(round, &mut random);
            let top = Dissection::new(board.walls(), LEAF_AREA).root().tier();
            for halved in 1..=top + 1 {
                for labelled in 0..=halved.min(top) {
                    let tiers = Tiers { halved, labelled, kept: labelled + random.below(top + 2 - labelled) };
                    let overrides = Overrides { tiers: Some(tiers), width: 2 << (round / 3 % 3) };
                    let index = Index::build(&board, usize::MAX, None, overrides).unwrap();
                    let Approaches::Steps(steps) = &index.approaches else {
                        panic!("the board is too small")
                    };
                    with_shortcuts += usize::from(at_any_width!(steps, table => table.shortcuts.is_some()));
                    checked += check(&index, &mut random, &overrides);
                }
            }
        }
        assert!(
            checked > 10_000 && with_shortcuts > 100,
            "{checked} setups, {with_shortcuts} with shortcuts"
        );
    }

    /// The finest tiers are asked for, so the budget alone decides where each patch stops.
    #[test]
    fn a_budget_that_is_too_small_for_its_tiers_holds_and_changes_no_answer() {
        let (mut random, mut checked) = (Random::new(2), 0);
        let overrides = Overrides { tiers: Some(Tiers { halved: 1, labelled: 0, kept: 2 }), width: 0 };
        for round in 0..45 {
            let board = board(round, &mut random);
            let full = Index::build(&board, usize::MAX, None, overrides).unwrap().heap_bytes();
            for budget in (0..10).map(|halvings| (full + random.below(full)) >> halvings).collect::<Vec<_>>()
            {
                let Some(index) = Index::build(&board, budget, None, overrides) else { continue };
                assert!(index.heap_bytes() <= budget, "{} in {budget} on {board:?}", index.heap_bytes());
                checked += check(&index, &mut random, &budget);
            }
        }
        assert!(checked > 3000, "{checked} setups");
    }
}
