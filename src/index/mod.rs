//! What a solver precomputes beyond the graph: one nested dissection, with a table for the moves of
//! the chosen tile and a table for the steps of the empty cell.
//!
//! It is a customisable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016) whose order comes
//! from the grid, stored as dense rows so that every inner loop is a vector minimum.

mod approach;
mod build;
mod hierarchy;
mod junctions;
mod labels;
mod shortcuts;
mod source_distances;
mod table;
mod tiers;
mod tuning;
mod view;
mod width;

use multiversion::multiversion;

use approach::ApproachQuery;
use build::BuildInput;
use hierarchy::Hierarchy;
use junctions::Junctions;
use shortcuts::Shortcuts;
use table::{AnyTable, DistanceTable, at_any_width};
use tiers::Tiers;
use tuning::{NODE_TIME, SHORTCUTS_DIVISOR};
use view::TableView;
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
    hierarchy: Hierarchy,
    moves: AnyTable,
    approaches: Approaches,
}

/// What gives the empty cell's walks. Each is the quickest on the boards that it is used for.
#[derive(Debug)]
enum Approaches {
    /// A board up to 32×32.
    Bitboard(Bitboard),
    /// A board up to 32×32 that is mostly corridors.
    Junctions(Junctions),
    /// A larger board: a table of steps, and shortcuts by region.
    DistanceTable(AnyTable, Vec<Option<Shortcuts>>),
}

impl Index {
    /// `None` if nothing of use fits in `budget` bytes.
    pub fn new(board: &Board, budget: usize, limit: ThreadLimit) -> Option<Self> {
        Self::with_tiers(board, budget, limit, |choices| {
            // A search settles about a third of the nodes, and an index that is slower still is no use.
            let search_time = board.state_graph().node_count() as u64 / 3 * NODE_TIME;
            let useful = choices.filter(|tiers| tiers.labelled == 0 || tiers.time < search_time);
            Tiers::best(useful, budget - budget / SHORTCUTS_DIVISOR)
        })
    }

    fn with_tiers(
        board: &Board,
        budget: usize,
        limit: ThreadLimit,
        choose: impl FnOnce(&mut dyn Iterator<Item = Tiers>) -> Option<Tiers>,
    ) -> Option<Self> {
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
        let widths: Vec<usize> = steps_width.into_iter().chain([moves_width]).collect();
        let tiers = choose(&mut Tiers::all(board.shape(), &dissection, &widths))?;

        let input = BuildInput { walls, dissection: &dissection, tiers, threads };
        let ((moves, _), steps) = threads.join(
            true,
            || AnyTable::new(input, graph.metric(), moves_width),
            || steps_width.map(|width| AnyTable::new(input, steps, width)),
        );
        let room = budget.saturating_sub(tiers.bytes as usize);
        let approaches = match steps {
            Some((steps, shortcuts)) => Approaches::DistanceTable(steps, Shortcuts::fitted(shortcuts, room)),
            None => match Junctions::new(walls, room) {
                Some(junctions) => Approaches::Junctions(junctions),
                None => Approaches::Bitboard(*graph.bitboard()?),
            },
        };
        Some(Self {
            board: board.clone(),
            hierarchy: Hierarchy::new(walls, dissection, tiers),
            moves,
            approaches,
        })
    }

    /// The nodes that a search could settle in the time of one query.
    pub const fn query_cost(&self) -> u64 {
        self.hierarchy.tiers.time / NODE_TIME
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
            Approaches::DistanceTable(steps, shortcuts) => {
                let query =
                    ApproachQuery { empty, tile, onward, cycles: self.board.blocks().cycles(), shortcuts };
                return at_any_width!(steps, table => {
                    let view = self.view(table, Metric::Steps(walls));
                    table.scratch.with(|(distances, buffers)| approach::shortest(&query, &view, distances, buffers))
                });
            }
        };
        (0..4).map(|side| u64::from(steps_by_side[side]) + onward[side]).fold(NO_WAY, u64::min)
    }

    pub fn heap_bytes(&self) -> usize {
        let approach_bytes = match &self.approaches {
            Approaches::Bitboard(_) => 0,
            Approaches::Junctions(junctions) => junctions.heap_bytes(),
            Approaches::DistanceTable(steps, shortcuts) => {
                let kept: usize = shortcuts.iter().flatten().map(Shortcuts::heap_bytes).sum();
                steps.heap_bytes() + size_of_val(&**shortcuts) + kept
            }
        };
        self.hierarchy.heap_bytes() + self.moves.heap_bytes() + approach_bytes
    }

    #[inline]
    fn view<'a, W>(&'a self, table: &'a DistanceTable<W>, metric: Metric<'a>) -> TableView<'a, W> {
        TableView { walls: self.board.walls(), metric, hierarchy: &self.hierarchy, table: &table.rows }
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
    let weights = if view.hierarchy.tiers.labelled == 0 {
        view.between_labels(source, cell, sides)
    } else {
        let pos = view.walls.shape().pos(cell);
        table.scratch.with(|(distances, _)| {
            distances.set_source(view, source);
            sides.padded().map(|side| distances.at(view, cell, pos, side))
        })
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
                Approaches::DistanceTable(AnyTable::Narrow(_), _)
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

    #[test]
    fn every_choice_of_tiers_agrees_with_plain_searches() {
        let (mut random, mut flood, mut search) = (Random::new(1), Flood::default(), Search::default());
        let (mut checked, mut with_shortcuts) = (0, 0);
        for round in 0..45 {
            let board = board(round, &mut random);
            let (walls, shape) = (board.walls(), board.shape());
            let open: Vec<Cell> = walls.open_cells().collect();
            for index in
                (0..).map_while(|nth| Index::with_tiers(&board, usize::MAX, None, |choices| choices.nth(nth)))
            {
                let Approaches::DistanceTable(_, shortcuts) = &index.approaches else {
                    panic!("the board is too small")
                };
                with_shortcuts += usize::from(shortcuts.iter().any(Option::is_some));
                for _ in 0..25 {
                    let [empty, start, target] = [(); 3].map(|()| random.pick(&open));
                    let departures = board.blocks().departures(walls, ValidSetup { empty, start, target });
                    let Some(sides) = departures.filter(|_| start != empty && start != target) else {
                        continue;
                    };
                    search.reset(shape);
                    search.explore(
                        shape,
                        board.state_graph().metric(),
                        Crossing::out_of(target, walls.exits(target)),
                        u64::MAX,
                    );
                    let (onward, mut least) = (index.onward(target, start, sides), NO_WAY);
                    for side in sides {
                        let beyond = search.distance(Node::beside(shape, start, side)).unwrap();
                        let walk =
                            flood.run(walls, &[(0, empty)], &[start], shape.beside(start, side)).unwrap();
                        let mut only_this_side =
                            onward.map(|moves| if moves == NO_WAY { NO_WAY } else { NO_WAY / 2 });
                        only_this_side[side.index()] = 0;
                        let found =
                            (onward[side.index()], index.approach(empty, start, sides, &only_this_side));
                        assert_eq!(found, (beyond + 1, walk), "round {round}, {:?}", index.hierarchy.tiers);
                        least = least.min(walk + 1 + beyond);
                    }
                    assert_eq!(index.approach(empty, start, sides, &onward), least);
                    checked += 1;
                }
            }
        }
        assert!(
            checked > 10_000 && with_shortcuts > 100,
            "{checked} setups, {with_shortcuts} with shortcuts"
        );
    }
}
