//! The rules of the puzzle, written out once more with no help from the crate.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use huarong::{Board, Direction, Pos, Setup};

/// The empty cell, then the chosen tile.
pub type State = (Pos, Pos);

/// A place for the chosen tile that leaves the empty cell free to walk.
pub const NOWHERE: Pos = Pos::new(usize::MAX, usize::MAX);

/// Where a tile that slides in `direction` into `empty` comes from.
pub fn origin(Pos { row, col }: Pos, direction: Direction) -> Pos {
    match direction {
        Direction::Up => Pos::new(row + 1, col),
        Direction::Down => Pos::new(row.wrapping_sub(1), col),
        Direction::Left => Pos::new(row, col + 1),
        Direction::Right => Pos::new(row, col.wrapping_sub(1)),
    }
}

pub fn slide(board: &Board, (empty, tile): State, direction: Direction) -> Option<State> {
    let from = origin(empty, direction);
    (!board.is_wall(from)).then_some((from, if from == tile { empty } else { tile }))
}

/// Breadth-first search from `sources`, over the moves that `allows`.
pub fn explore(
    board: &Board,
    sources: Vec<State>,
    allows: impl Fn(State, State) -> bool,
) -> HashMap<State, u64> {
    let mut distances: HashMap<State, u64> = sources.iter().map(|&state| (state, 0)).collect();
    let mut queue = VecDeque::from(sources);
    while let Some(state) = queue.pop_front() {
        for next in Direction::ALL.into_iter().filter_map(|direction| slide(board, state, direction)) {
            if allows(state, next) && !distances.contains_key(&next) {
                distances.insert(next, distances[&state] + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

/// Every solvable state's distance from one target.
pub struct Distances {
    board: Board,
    pub by_state: HashMap<State, u64>,
}

impl Distances {
    pub fn new(board: &Board, target: Pos) -> Self {
        let won = super::families::open_cells(board)
            .into_iter()
            .filter(|&empty| empty != target)
            .map(|empty| (empty, target));
        Self { board: board.clone(), by_state: explore(board, won.collect(), |_, _| true) }
    }

    pub fn best_moves(&self, state: State) -> Vec<Direction> {
        let is_best = |&direction: &Direction| {
            slide(&self.board, state, direction)
                .is_some_and(|next| self.by_state.get(&next) < self.by_state.get(&state))
        };
        Direction::ALL.into_iter().filter(is_best).collect()
    }

    pub fn canonical(&self, mut state: State) -> Vec<Direction> {
        let step = || {
            let direction = *self.best_moves(state).first()?;
            state = slide(&self.board, state, direction)?;
            Some(direction)
        };
        std::iter::from_fn(step).collect()
    }
}

/// The fewest moves if each move of the chosen tile must bring it nearer the target.
pub fn direct_distance(board: &Board, setup: Setup) -> Option<u64> {
    let walks = explore(board, vec![(setup.target, NOWHERE)], |_, _| true);
    let steps = |pos| walks.get(&(pos, NOWHERE));
    let reached = explore(board, vec![(setup.empty, setup.start)], |(_, from), (_, to)| {
        from == to || steps(to) < steps(from)
    });
    reached.into_iter().filter(|&((_, tile), _)| tile == setup.target).map(|(_, moves)| moves).min()
}

/// Dijkstra's algorithm over (tile, the cell that it just left), with a flood for each state. Unlike a
/// search of every state, it can take a board of ten thousand cells.
pub fn state_graph_distance(board: &Board, Setup { empty, start, target }: Setup) -> Option<u64> {
    let index = |pos: Pos| pos.row * board.cols() + pos.col;
    let neighbours =
        |pos| Direction::ALL.map(|side| origin(pos, side)).into_iter().filter(|&next| !board.is_wall(next));
    let (mut queue, mut settled) = (BinaryHeap::from([Reverse((0, start, empty))]), HashSet::new());
    let mut flooded_by = vec![usize::MAX; board.rows() * board.cols()];
    while let Some(Reverse((moves, tile, empty))) = queue.pop() {
        if tile == target {
            return Some(moves);
        }
        if !settled.insert((tile, empty)) {
            continue;
        }
        let (mut sides_left, mut flood) = (neighbours(tile).count(), VecDeque::from([(empty, moves)]));
        (flooded_by[index(tile)], flooded_by[index(empty)]) = (settled.len(), settled.len());
        while let (Some((pos, moves)), 1..) = (flood.pop_front(), sides_left) {
            for next in neighbours(pos) {
                if next == tile {
                    sides_left -= 1;
                    queue.push(Reverse((moves + 1, pos, tile)));
                } else if std::mem::replace(&mut flooded_by[index(next)], settled.len()) != settled.len() {
                    flood.push_back((next, moves + 1));
                }
            }
        }
    }
    None
}
