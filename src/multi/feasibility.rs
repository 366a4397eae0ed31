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

use rustc_hash::FxHashMap;

use super::Position;
use crate::board::Board;
use crate::grid::{Cell, CellSet, Direction, Flood, ValidSetup, Walls};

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

pub(super) struct Feasibility<'a> {
    board: &'a Board,
    targets: &'a CellSet,
    /// By component: its empty cells.
    empties: FxHashMap<Cell, Vec<Cell>>,
    /// The board without the legs that take too many empty cells.
    passable: Walls,
    /// From the targets, over what is passable.
    flood: Flood,
}

/// The chosen tiles that can never reach a target, in reading order.
pub(super) fn stuck(board: &Board, position: &Position) -> Vec<Cell> {
    let mut tiles = if position.is_won() { Vec::new() } else { position.tile_cells().to_vec() };
    let mut empties = position.empties.clone();
    while !tiles.is_empty() {
        let feasibility = Feasibility::new(board, &empties, &position.targets);
        let (leaving, staying): (Vec<Cell>, Vec<Cell>) =
            tiles.iter().partition(|&&tile| feasibility.can_retrieve(tile));
        if leaving.is_empty() {
            break;
        }
        empties.toggle(&leaving);
        tiles = staying;
    }
    tiles
}

impl<'a> Feasibility<'a> {
    pub fn new(board: &'a Board, all_empties: &CellSet, targets: &'a CellSet) -> Self {
        let mut empties = FxHashMap::<Cell, Vec<Cell>>::default();
        for empty in all_empties.iter() {
            empties.entry(board.blocks().component(empty)).or_default().push(empty);
        }
        let mut feasibility =
            Self { board, targets, empties, passable: board.walls().clone(), flood: Flood::default() };
        // No leg sets out from a target.
        let is_junction = |&cell: &Cell| board.walls().exits(cell).len() > 2 && !targets.contains(cell);
        for junction in board.shape().cells().filter(is_junction) {
            for side in board.walls().exits(junction) {
                let Some(leg) = feasibility.leg(junction, side) else { continue };
                if leg.demand() >= feasibility.empties_with(junction).len() {
                    feasibility.passable.close_edge(junction, side);
                }
            }
        }
        feasibility.flood.fill_from_all(&feasibility.passable, targets.iter());
        feasibility
    }

    /// Whether `tile` can reach a target, if all other tiles are plain ones.
    pub fn can_retrieve(&self, tile: Cell) -> bool {
        let &[empty] = self.empties_with(tile) else { return self.departure(tile).is_some() };
        // A lone empty cell cannot take the tile from one cycle to another that touches it.
        let is_solvable = |target| {
            self.board
                .blocks()
                .departures(self.board.walls(), ValidSetup { empty, start: tile, target })
                .is_some()
        };
        self.targets.iter().any(is_solvable)
    }

    /// How `tile` sets out for a target, if there are several empty cells and it can reach one.
    pub fn departure(&self, tile: Cell) -> Option<Departure> {
        let (exits, cycle_exits) = (self.board.walls().exits(tile), self.board.blocks().cycles().exits(tile));
        let ahead = self.empties_ahead(tile);
        let with_empties = exits.filter(|side| ahead[side.index()] > 0);
        if with_empties.clone().any(|side| cycle_exits.contains(side))
            || exits.len() > 2 && with_empties.count() > 1
        {
            return self.flood.distance(tile).map(|_| Departure::Free);
        }
        let legs = exits.filter_map(|side| {
            let leg = self.leg(tile, side).filter(|leg| leg.demand() <= ahead[side.index()])?;
            Some((leg.cells.len() as u64 + self.flood.distance(leg.end)?, leg))
        });
        legs.min_by_key(|&(slides, _)| slides).map(|(_, leg)| Departure::By(leg))
    }

    /// The sides by which a free tile at `cell` gets nearer to a target.
    pub fn ways_on(&self, cell: Cell) -> impl Iterator<Item = Direction> {
        let distance = move |side| self.flood.distance(self.board.shape().step(cell, side));
        self.passable.exits(cell).filter(move |&side| distance(side) < self.flood.distance(cell))
    }

    /// The leg that leaves `from` by `side`. `None` if that is no bridge, or leads to a dead end.
    pub fn leg(&self, from: Cell, mut side: Direction) -> Option<Leg> {
        if self.board.blocks().cycles().exits(from).contains(side) {
            return None;
        }
        let mut leg = Leg { cells: Vec::new(), directions: Vec::new(), end: from, ends_at_target: false };
        loop {
            leg.end = self.board.shape().step(leg.end, side);
            leg.ends_at_target = self.targets.contains(leg.end);
            leg.cells.push(leg.end);
            leg.directions.push(side);
            let mut onward = self.board.walls().exits(leg.end).without(side.opposite());
            if leg.ends_at_target || onward.len() > 1 {
                return Some(leg);
            }
            side = onward.next()?;
        }
    }

    fn empties_with(&self, cell: Cell) -> &[Cell] {
        self.empties.get(&self.board.blocks().component(cell)).map_or(&[], Vec::as_slice)
    }

    /// By side: the empty cells that can reach that neighbour of `tile`.
    fn empties_ahead(&self, tile: Cell) -> [usize; 4] {
        let (walls, blocks, empties) = (self.board.walls(), self.board.blocks(), self.empties_with(tile));
        let mut counts = [0; 4];
        for side in walls.exits(tile) {
            let block = blocks.of_edge(tile, walls.shape().step(tile, side));
            counts[side.index()] = if blocks.exits_in(walls, tile, block) == walls.exits(tile) {
                empties.len()
            } else {
                empties.iter().filter(|&&empty| blocks.facing(walls, tile, empty) == Some(block)).count()
            };
        }
        counts
    }
}
