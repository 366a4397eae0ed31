//! What a solver precomputes beyond the graph: one nested dissection, with a table for the moves of
//! the chosen tile and a table for the steps of the empty cell.
//!
//! It is a customisable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016) whose order comes
//! from the grid, stored as dense rows so that every inner loop is a vector minimum.

mod approach;
mod build;
mod field;
mod junctions;
mod layout;
mod passages;
mod plan;
mod table;

use multiversion::multiversion;

use approach::Approach;
use build::Site;
use field::View;
use junctions::Junctions;
use layout::Layout;
use passages::Passages;
use plan::{NODE_TIME, Plan};
use table::{AnyTable, Table, at_any_width, lane_width};

use crate::board::Board;
use crate::graph::{ATOM_AREA, Dissection, Lane, Metric, Search};
use crate::grid::{Cell, Direction, Sides, ValidSetup};
use crate::threads::Crew;

/// By side of the chosen tile: the moves needed if the first takes it that way.
pub(crate) type Onward = [u64; 4];

/// Stands for a side that the tile cannot leave by. It is safe to add any distance to it.
pub(crate) const NO_WAY: u64 = 1 << 62;

/// The plan leaves one part in this many of the budget to passages. They need most on `diagonals`.
const PASSAGES_DIVISOR: usize = 16;

#[derive(Debug)]
pub(crate) struct Index {
    board: Board,
    layout: Layout,
    moves: AnyTable,
    /// `None` on a board that fits a bitboard, whose flood is as quick and takes no time to build.
    steps: Option<AnyTable>,
    /// By region.
    passages: Vec<Option<Passages>>,
    /// Only on a board that fits a bitboard.
    junctions: Option<Junctions>,
}

impl Index {
    pub fn default_budget(board: &Board) -> usize {
        (64 * board.shape().area()).max(256 << 20)
    }

    /// Roughly what building would cost, counted in nodes that a search could settle in that time.
    pub fn cost(board: &Board) -> u64 {
        // Fitted on `random20`, to within a factor of two from 30×30 to 1024×1024.
        let graph = board.state_graph();
        board.shape().area() as u64
            + graph.node_count() as u64 * if graph.bitboard().is_some() { 8 } else { 32 }
    }

    /// `None` if nothing of use fits in `budget` bytes.
    pub fn new(board: &Board, budget: usize) -> Option<Self> {
        Self::planned(board, budget, |plans| {
            // A search settles about a third of the nodes, and a plan that is slower still is no use.
            let search_time = board.state_graph().node_count() as u64 / 3 * NODE_TIME;
            Plan::best(
                plans.filter(|plan| plan.labelled_tier == 0 || plan.time < search_time),
                budget - budget / PASSAGES_DIVISOR,
            )
        })
    }

    fn planned(
        board: &Board,
        budget: usize,
        choose: impl FnOnce(&mut dyn Iterator<Item = Plan>) -> Option<Plan>,
    ) -> Option<Self> {
        let (walls, graph) = (board.walls(), board.state_graph());
        if budget == 0 || graph.node_count() == 0 {
            return None;
        }
        let (area, steps) = (board.shape().area(), Metric::Steps(walls));
        let crew = &Crew::for_cells(area);
        let (moves_width, (steps_width, dissection)) = crew.join(
            true,
            || lane_width(walls, graph.metric(), graph.total_cost(), 0),
            || {
                // A walk round the tile is at most a detour longer than a plain one.
                let width = || lane_width(walls, steps, area as u64, u64::from(graph.longest_detour()) + 1);
                (graph.bitboard().is_none().then(width), Dissection::new(walls, ATOM_AREA))
            },
        );
        let widths: Vec<usize> = steps_width.into_iter().chain([moves_width]).collect();
        let plan = choose(&mut Plan::all(board.shape(), &dissection, &widths))?;

        let site = Site { walls, dissection: &dissection, plan, crew };
        let ((moves, _), steps) = crew.join(
            true,
            || AnyTable::new(site, graph.metric(), moves_width),
            || steps_width.map(|width| AnyTable::new(site, steps, width)),
        );
        let (steps, passages) = steps.unzip();
        let mut passages = passages.unwrap_or_default();
        // The largest regions come first, and keep theirs.
        let mut room = (budget as u64).saturating_sub(plan.bytes);
        for slot in &mut passages {
            slot.take_if(|passages| {
                room.checked_sub(passages.heap_bytes() as u64).map(|left| room = left).is_none()
            });
        }
        passages.shrink_to_fit();
        let junctions = graph.bitboard().and_then(|_| Junctions::new(walls, usize::try_from(room).ok()?));
        Some(Self {
            board: board.clone(),
            layout: Layout::new(walls, dissection, plan),
            moves,
            steps,
            passages,
            junctions,
        })
    }

    /// The nodes that a search could settle in the time of one query.
    pub const fn query_cost(&self) -> u64 {
        self.layout.plan.time / NODE_TIME
    }

    /// The moves that take the tile from `tile` to `target`, by each of `sides`.
    #[inline]
    pub fn onward(&self, target: Cell, tile: Cell, sides: Sides) -> Onward {
        let metric = self.board.state_graph().metric();
        let beyond = at_any_width!(&self.moves, table => distances(table, &self.view(table, metric), target, tile, sides));
        beyond.map(|moves| NO_WAY.min(moves + 1))
    }

    /// The fewest moves that solve `setup`, whose empty cell can reach these `sides` of the tile.
    #[inline]
    pub fn distance(&self, ValidSetup { empty, start, target }: ValidSetup, sides: Sides) -> u64 {
        // Neither waits for the other, so the processor can overlap them.
        let (walks, onward) = (self.small_walks(empty, start, sides), self.onward(target, start, sides));
        walks.map_or_else(|| self.approach(empty, start, &onward), |walks| least_total(walks, &onward))
    }

    /// By side: the empty cell's walk there. `None` unless the board fits a bitboard.
    #[inline]
    fn small_walks(&self, empty: Cell, tile: Cell, sides: Sides) -> Option<[u32; 4]> {
        let (bitboard, shape) = (self.board.state_graph().bitboard()?, self.board.shape());
        Some(match &self.junctions {
            Some(junctions) => junctions.walks(self.board.walls(), empty, tile, sides),
            None => bitboard.walks(shape.pos(empty), shape.pos(tile), sides),
        })
    }

    /// The least, over the sides of `tile`, of the empty cell's walk there and the moves `onward`. The
    /// sides that have a way onward are those that the empty cell can reach.
    pub fn approach(&self, empty: Cell, tile: Cell, onward: &Onward) -> u64 {
        if let Some(walks) =
            self.small_walks(empty, tile, Sides::from_fn(|side| onward[side.index()] != NO_WAY))
        {
            return least_total(walks, onward);
        }
        let approach =
            Approach { empty, tile, onward, cycles: self.board.blocks().cycles(), passages: &self.passages };
        at_any_width!(self.steps.as_ref().expect("a board has a bitboard or a table of steps"), table => {
            let view = self.view(table, Metric::Steps(self.board.walls()));
            table.scratch.with(|(field, buffers)| approach::shortest(&approach, &view, field, buffers))
        })
    }

    /// The empty cell's walk to `side` of `tile`, one of the `reachable` sides.
    pub fn walk(&self, empty: Cell, tile: Cell, reachable: Sides, side: Direction) -> u64 {
        let mut onward =
            Direction::ALL.map(|other| if reachable.contains(other) { NO_WAY / 2 } else { NO_WAY });
        onward[side.index()] = 0;
        self.approach(empty, tile, &onward)
    }

    /// The sides of `cell` that are a step nearer to `goal`, which is another cell. `None` if the index
    /// has no table of steps.
    pub fn sides_towards(&self, goal: Cell, cell: Cell) -> Option<Sides> {
        let (walls, exits) = (self.board.walls(), self.board.walls().exits(cell));
        let steps = at_any_width!(self.steps.as_ref()?, table => {
            distances(table, &self.view(table, Metric::Steps(walls)), goal, cell, exits)
        });
        let least = steps.into_iter().fold(NO_WAY, u64::min);
        Some(Sides::from_fn(|side| steps[side.index()] == least))
    }

    /// Runs `work` with search buffers that the index has anyway.
    pub fn with_search<R>(&self, work: impl FnOnce(&mut Search) -> R) -> R {
        at_any_width!(&self.moves, table => table.scratch.with(|(field, _)| work(field.lend_search())))
    }

    pub fn heap_bytes(&self) -> usize {
        self.layout.heap_bytes()
            + self.moves.heap_bytes()
            + self.steps.as_ref().map_or(0, AnyTable::heap_bytes)
            + self.junctions.as_ref().map_or(0, Junctions::heap_bytes)
            + size_of_val(&*self.passages)
            + self.passages.iter().flatten().map(Passages::heap_bytes).sum::<usize>()
    }

    #[inline]
    fn view<'a, L>(&'a self, table: &'a Table<L>, metric: Metric<'a>) -> View<'a, L> {
        View { walls: self.board.walls(), metric, layout: &self.layout, table: &table.rows }
    }
}

#[inline]
fn least_total(walks: [u32; 4], onward: &Onward) -> u64 {
    (0..4).map(|side| u64::from(walks[side]) + onward[side]).fold(NO_WAY, u64::min)
}

/// By side: the distance from `source` of that node of `cell`, if it is one of `sides`.
#[multiversion(targets("x86_64+avx2"))]
fn distances<L: Lane>(
    table: &Table<L>,
    view: &View<'_, L>,
    source: Cell,
    cell: Cell,
    sides: Sides,
) -> [u64; 4] {
    let lanes = if view.layout.plan.labelled_tier == 0 {
        view.between_labels(source, cell, sides)
    } else {
        let pos = view.walls.shape().pos(cell);
        table.scratch.with(|(field, _)| {
            field.aim(view, source);
            sides.padded().map(|side| field.at(view, cell, pos, side))
        })
    };
    Direction::ALL.map(|side| lanes[side.index()].finite().filter(|_| sides.contains(side)).unwrap_or(NO_WAY))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::{Crossing, Node};
    use crate::grid::{Flood, Pos};
    use crate::random::Random;

    /// Too wide for a bitboard. Some are scattered, and some have long lanes, which make passages.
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
    fn steps_get_wider_lanes_before_a_walk_round_the_tile_could_reach_the_cap() {
        let is_narrow = |cols: usize| {
            let ring = Board::from_fn(3, cols, |pos| pos.row == 1 && pos.col % (cols - 1) != 0).unwrap();
            matches!(Index::new(&ring, usize::MAX).unwrap().steps, Some(AnyTable::Narrow(_)))
        };
        // With n = 2 × cols + 2 cells, the bound on a plain walk is n and the margin n − 1.
        assert_eq!([16_382, 16_383].map(is_narrow), [true, false]);
    }

    #[test]
    fn a_lane_never_holds_a_distance_as_long_as_its_cap() {
        let board = Board::new(1, 2).unwrap();
        let width = |margin| lane_width(board.walls(), Metric::Steps(board.walls()), 0, margin);
        let [narrow, medium]: [u64; 2] = [u16::CAP.into(), u32::CAP.into()];
        assert_eq!([narrow - 1, narrow, medium - 1, medium].map(width), [2, 4, 4, 8]);
    }

    #[test]
    fn every_plan_agrees_with_plain_searches() {
        let (mut random, mut flood, mut search) = (Random::new(1), Flood::default(), Search::default());
        let (mut checked, mut with_passages) = (0, 0);
        for round in 0..45 {
            let board = board(round, &mut random);
            let (walls, shape) = (board.walls(), board.shape());
            let open: Vec<Cell> = walls.open_cells().collect();
            for index in (0..).map_while(|nth| Index::planned(&board, usize::MAX, |plans| plans.nth(nth))) {
                with_passages += usize::from(index.passages.iter().any(Option::is_some));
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
                            flood.run(walls, &[(0, empty)], Some(start), shape.step(start, side)).unwrap();
                        let found = (onward[side.index()], index.walk(empty, start, sides, side));
                        assert_eq!(found, (beyond + 1, walk), "round {round}, {:?}", index.layout.plan);
                        least = least.min(walk + 1 + beyond);
                    }
                    assert_eq!(index.approach(empty, start, &onward), least);
                    checked += 1;
                }
            }
        }
        assert!(checked > 10_000 && with_passages > 100, "{checked} setups, {with_passages} with passages");
    }
}
