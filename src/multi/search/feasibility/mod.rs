//! Whether a chosen tile can reach a target at all, in time that is linear in the board.
//!
//! The tile parts the board, and within one part the empty cells can be arranged at will (Auletta, Monti,
//! Parente and Persiano, 1999). Call the tile *free* if it has an empty cell on a cycle with it, or stands
//! at a junction with empty cells in two parts. A free tile can go round any cycle. At a junction it can
//! step aside, and so let all but one of the empty cells past.
//!
//! That leaves the bridges. The tile crosses them in *legs*, from one junction to the next junction or
//! target. A leg takes an empty cell ahead for each slide, and one more to be free again at its end.
//!
//! A tile that leaves only adds an empty cell, and moves can be taken back. So an order can be retrieved
//! if its tiles can be one after another, each turning into an empty cell where it stands.

mod counts;
mod reach;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use self::counts::Counts;
use crate::board::Board;
use crate::graph::Block;
use crate::grid::{Cell, CellSet, Direction, Flood, Walls};
use crate::multi::position::Position;

/// The cells that the tile enters along a run of bridges.
pub(super) struct Leg {
    pub cells: Vec<Cell>,
    pub directions: Vec<Direction>,
    pub end: Cell,
    pub ends_at_target: bool,
}

impl Leg {
    /// The empty cells that must be ahead of the tile when it sets out.
    fn demand(&self) -> usize {
        self.cells.len() + usize::from(!self.ends_at_target)
    }
}

/// How a chosen tile sets out.
pub(super) enum Departure {
    /// It is free where it stands.
    Free,
    /// It takes this leg with the empty cells that are ahead already.
    By(Leg),
}

#[derive(Clone)]
pub(crate) struct Feasibility {
    board: Board,
    targets: Arc<CellSet>,
    /// The blocks that hold a target.
    target_blocks: FxHashSet<Block>,
    empties: CellSet,
    /// The same, by preorder number.
    counts: Counts,
    /// The board without the legs that take more empty cells than there were at first. More may have appeared since,
    /// so a "yes" is always right, and a "no" only until then.
    passable: Walls,
    /// From the targets, over what is passable.
    flood: Flood,
}

/// The chosen tiles that can never reach a target, in reading order.
pub(crate) fn stuck(board: &Board, position: &Position) -> Vec<Cell> {
    let mut tiles: Vec<Cell> = position.tile_cells().iter().copied().filter(|_| !position.is_won()).collect();
    let mut empties = position.empties.clone();
    while !tiles.is_empty() {
        let (mut feasibility, count) = (Feasibility::new(board, empties, &position.targets), tiles.len());
        // Nearest first, since each makes way for those behind it.
        tiles.sort_by_key(|&tile| feasibility.flood.distance(tile));
        tiles.retain(|&tile| {
            let can_leave = feasibility.can_retrieve(tile);
            if can_leave {
                feasibility.toggle(tile);
            }
            !can_leave
        });
        if tiles.len() == count {
            break;
        }
        empties = feasibility.empties;
    }
    tiles.sort_unstable();
    tiles
}

impl Feasibility {
    pub fn of(board: &Board, position: &Position) -> Self {
        Self::new(board, position.empties.clone(), &position.targets)
    }

    fn new(board: &Board, empties: CellSet, targets: &Arc<CellSet>) -> Self {
        let (walls, shape, blocks) = (board.walls(), board.shape(), board.blocks());
        let blocks_of =
            |cell| walls.exits(cell).map(move |side| blocks.of_edge(cell, shape.beside(cell, side)));
        let mut feasibility = Self {
            board: board.clone(),
            targets: targets.clone(),
            target_blocks: targets.iter().flat_map(blocks_of).collect(),
            counts: Counts::new(shape.area(), empties.iter().map(|empty| blocks.preorder(empty))),
            empties,
            passable: walls.clone(),
            flood: Flood::default(),
        };
        // No leg sets out from a target.
        let is_junction = |&cell: &Cell| walls.exits(cell).len() > 2 && !targets.contains(cell);
        for junction in shape.cells().filter(is_junction) {
            for side in walls.exits(junction) {
                let Some(leg) = feasibility.leg(junction, side, usize::MAX) else { continue };
                if leg.demand() >= feasibility.empties_with(junction) {
                    feasibility.passable.close_edge(junction, side);
                }
            }
        }
        feasibility.flood.fill_from_all(&feasibility.passable, targets.iter());
        feasibility
    }

    /// Catches up with moves that have led to these `empties`.
    pub fn follow(&mut self, empties: &CellSet) {
        for cell in self.empties.differences(empties) {
            self.toggle(cell);
        }
    }

    fn toggle(&mut self, cell: Cell) {
        let change = if self.empties.contains(cell) { -1 } else { 1 };
        self.counts.add(self.board.blocks().preorder(cell), change);
        self.empties.toggle(&[cell]);
    }

    /// Whether `tile` can reach a target, if all other tiles are plain ones.
    pub fn can_retrieve(&self, tile: Cell) -> bool {
        if self.empties_with(tile) != 1 {
            return self.departure(tile).is_some();
        }
        // A lone empty cell cannot take the tile from one cycle to another that touches it.
        let (ahead, shape) = (self.empties_ahead(tile), self.board.shape());
        let mut sides = self.board.walls().exits(tile).filter(|side| ahead[side.index()] == 1);
        sides.any(|side| {
            self.target_blocks.contains(&self.board.blocks().of_edge(tile, shape.beside(tile, side)))
        })
    }

    /// How `tile` sets out for a target, if there are several empty cells and it can reach one.
    pub(super) fn departure(&self, tile: Cell) -> Option<Departure> {
        let (exits, ahead) = (self.board.walls().exits(tile), self.empties_ahead(tile));
        if self.is_free(tile, ahead) {
            return self.flood.distance(tile).map(|_| Departure::Free);
        }
        let legs = exits.filter_map(|side| {
            let leg = self
                .leg(tile, side, ahead[side.index()])
                .filter(|leg| leg.demand() <= ahead[side.index()])?;
            Some((leg.cells.len() as u64 + self.flood.distance(leg.end)?, leg))
        });
        legs.min_by_key(|&(slides, _)| slides).map(|(_, leg)| Departure::By(leg))
    }

    /// Whether `tile` is free, with so many empty cells `ahead` by each side.
    fn is_free(&self, tile: Cell, ahead: [usize; 4]) -> bool {
        let (exits, cycle_exits) = (self.board.walls().exits(tile), self.board.blocks().cycles().exits(tile));
        let with_empties = exits.filter(|side| ahead[side.index()] > 0);
        with_empties.clone().any(|side| cycle_exits.contains(side))
            || exits.len() > 2 && with_empties.count() > 1
    }

    /// The sides by which a free tile at `cell` gets nearer to a target.
    pub fn ways_on(&self, cell: Cell) -> impl Iterator<Item = Direction> {
        let distance = move |side| self.flood.distance(self.board.shape().beside(cell, side));
        self.passable.exits(cell).filter(move |&side| distance(side) < self.flood.distance(cell))
    }

    /// The leg that leaves `from` by `side`. `None` if that is no bridge, leads to a dead end, or has more than
    /// `most_cells`.
    pub(super) fn leg(&self, from: Cell, side: Direction, most_cells: usize) -> Option<Leg> {
        if self.board.blocks().cycles().exits(from).contains(side) {
            return None;
        }
        let mut leg = Leg { cells: Vec::new(), directions: Vec::new(), end: from, ends_at_target: false };
        for (cell, heading) in self.board.walls().corridor(from, side).take(most_cells) {
            (leg.end, leg.ends_at_target) = (cell, self.targets.contains(cell));
            leg.cells.push(cell);
            leg.directions.push(heading);
            if leg.ends_at_target || self.board.walls().exits(cell).len() > 2 {
                return Some(leg);
            }
        }
        None
    }

    /// The empty cells that are connected to `cell`.
    pub fn empties_with(&self, cell: Cell) -> usize {
        self.counts.within(self.board.blocks().component_range(cell))
    }

    /// By side: the empty cells that can reach that neighbour of `tile`.
    fn empties_ahead(&self, tile: Cell) -> [usize; 4] {
        self.board.blocks().count_by_side(self.board.walls(), tile, |numbers| self.counts.within(numbers))
    }
}
