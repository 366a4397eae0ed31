//! The solvers that `huarong` is measured against. All take setups with `start != target`, and find
//! the empty cell's approach by a flood that stops as soon as it can.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fast_paths::{FastGraph, InputGraph, PathCalculator};
use huarong::{Board, Pos, Setup};

use super::flood::{Grid, UNREACHED};

type Arcs = Vec<(u32, u64)>;

/// Dijkstra's algorithm with a binary heap and an array of distances, both reused.
#[derive(Default)]
struct Dijkstra {
    distances: Vec<u64>,
    heap: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Dijkstra {
    fn shortest(&mut self, arcs: &[Arcs], seeds: &Arcs, is_goal: impl Fn(u32) -> bool) -> Option<u64> {
        self.distances.clear();
        self.distances.resize(arcs.len(), u64::MAX);
        self.heap.clear();
        self.relax(seeds, 0);
        while let Some(Reverse((moves, node))) = self.heap.pop() {
            if is_goal(node) {
                return Some(moves);
            }
            if moves == self.distances[node as usize] {
                self.relax(&arcs[node as usize], moves);
            }
        }
        None
    }

    fn relax(&mut self, arcs: &Arcs, moves: u64) {
        for &(next, cost) in arcs {
            if moves + cost < self.distances[next as usize] {
                self.distances[next as usize] = moves + cost;
                self.heap.push(Reverse((moves + cost, next)));
            }
        }
    }
}

/// The published method. Node `4 * cell + side` is the tile on `cell` with the empty cell on `side`.
pub struct Textbook {
    grid: Grid,
    arcs: Vec<Arcs>,
    search: Dijkstra,
}

impl Textbook {
    pub fn new(board: &Board) -> Self {
        let mut textbook = Self { grid: Grid::new(board), arcs: Vec::new(), search: Dijkstra::default() };
        textbook.arcs.resize(4 * textbook.grid.len(), Vec::new());
        for pos in super::families::open_cells(board) {
            let tile = textbook.grid.cell(pos);
            for (side, empty) in textbook.grid.neighbours(tile).collect::<Vec<_>>() {
                textbook.arcs[4 * tile + side] = textbook.tile_moves(empty, tile);
            }
        }
        textbook
    }

    fn tile_moves(&mut self, empty: usize, tile: usize) -> Arcs {
        self.grid.approach(empty, tile);
        let reached = self.grid.neighbours(tile).filter(|&(_, next)| self.grid.steps[next] != UNREACHED);
        reached
            .map(|(side, next)| ((4 * next + (side ^ 1)) as u32, u64::from(self.grid.steps[next]) + 1))
            .collect()
    }

    pub fn distance(&mut self, setup: Setup) -> Option<u64> {
        let [empty, start, target] = [setup.empty, setup.start, setup.target].map(|pos| self.grid.cell(pos));
        let seeds = self.tile_moves(empty, start);
        self.search.shortest(&self.arcs, &seeds, |node| node as usize / 4 == target)
    }
}

/// `huarong`'s own state graph, as adjacency lists.
pub struct Exported {
    grid: Grid,
    /// For each cell, the nodes to its right and below it.
    numbers: Vec<[u32; 2]>,
    arcs: Vec<Arcs>,
    search: Dijkstra,
}

impl Exported {
    pub fn new(board: &Board) -> Self {
        let grid = Grid::new(board);
        let (mut numbers, mut count) = (vec![[0; 2]; grid.len()], 0);
        for cell in super::families::open_cells(board).into_iter().map(|pos| grid.cell(pos)) {
            for (_, next) in grid.neighbours(cell).filter(|&(_, next)| next > cell) {
                numbers[cell][usize::from(next > cell + 1)] = count;
                count += 1;
            }
        }
        let mut graph =
            Self { grid, numbers, arcs: vec![Vec::new(); count as usize], search: Dijkstra::default() };
        for arc in board.state_graph().arcs() {
            let [from, to] = [arc.from, arc.to]
                .map(|[one, other]| graph.node(graph.grid.cell(one), graph.grid.cell(other)));
            graph.arcs[from as usize].push((to, arc.cost));
        }
        graph
    }

    fn node(&self, one: usize, other: usize) -> u32 {
        self.numbers[one.min(other)][usize::from(one.abs_diff(other) > 1)]
    }

    fn edges_of(&self, pos: Pos) -> Vec<u32> {
        let cell = self.grid.cell(pos);
        self.grid.neighbours(cell).map(|(_, next)| self.node(cell, next)).collect()
    }

    pub fn first_moves(&mut self, setup: Setup) -> Arcs {
        let tile = self.grid.cell(setup.start);
        self.grid.approach(self.grid.cell(setup.empty), tile);
        let reached = self.grid.neighbours(tile).filter(|&(_, next)| self.grid.steps[next] != UNREACHED);
        reached.map(|(_, next)| (self.node(tile, next), u64::from(self.grid.steps[next]) + 1)).collect()
    }

    pub fn dijkstra(&mut self, setup: Setup) -> Option<u64> {
        let (seeds, goals) = (self.first_moves(setup), self.edges_of(setup.target));
        self.search.shortest(&self.arcs, &seeds, |node| goals.contains(&node))
    }
}

/// Contraction hierarchies from `fast_paths`, on the exported graph. It has no call for a distance
/// alone, so its times include unpacking the path.
pub struct Hierarchy {
    pub graph: Exported,
    prepared: FastGraph,
    calculator: PathCalculator,
}

impl Hierarchy {
    pub fn new(graph: Exported) -> Self {
        let mut input = InputGraph::new();
        for (from, arcs) in graph.arcs.iter().enumerate() {
            for &(to, cost) in arcs {
                input.add_edge(from, to as usize, cost as usize);
            }
        }
        // The node count follows from the edges, and the last nodes may have none.
        input.add_edge(graph.arcs.len(), graph.arcs.len() + 1, 1);
        input.freeze();
        let prepared = fast_paths::prepare(&input);
        Self { graph, calculator: fast_paths::create_calculator(&prepared), prepared }
    }

    pub fn distance(&mut self, setup: Setup) -> Option<u64> {
        let seeds = self.graph.first_moves(setup);
        self.search(&seeds, setup.target)
    }

    pub fn search(&mut self, seeds: &Arcs, target: Pos) -> Option<u64> {
        let sources = seeds.iter().map(|&(node, moves)| (node as usize, moves as usize)).collect();
        let goals = self.graph.edges_of(target).into_iter().map(|node| (node as usize, 0)).collect();
        let path = self.calculator.calc_path_multiple_sources_and_targets(&self.prepared, sources, goals)?;
        Some(path.get_weight() as u64)
    }
}
