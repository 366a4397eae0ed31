//! The lengths of empty cells' walks, flooded only as far as they are asked for, and kept.

use rustc_hash::FxHashMap;

use crate::board::Board;
use crate::grid::{Cell, CellSet, Direction, Pos, Shape};
use crate::multi::search::tuning::{FIRST_RADIUS, PIECE_WORK, TABLE_FLOOD_WORK, TABLE_WORK, TICK_WORK};

/// The answer takes another flood, and this tick of the search has had its share. Nothing is known of the
/// walk; asking again in a later tick goes on from here.
pub(super) struct Paused;

/// The cell that walks lead to, and the side of it on which the chosen tile stands in their way, if it does.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Goal {
    pub cell: Cell,
    pub tile_side: Option<Direction>,
}

/// The number of a [`WalkTable`].
#[derive(Clone, Copy)]
pub(super) struct TableId(usize);

/// The walks to one goal.
#[derive(Clone, Default)]
struct WalkTable {
    goal: Goal,
    /// Every walk this long or shorter is known. `u32::MAX` once all are.
    radius: u32,
    window: Window,
    /// By slot in the window: one more than the walk, or 0.
    lengths: Vec<u32>,
    /// The cells that were empty at the opening, with their walks, nearest first.
    empties: Vec<(u32, Cell)>,
}

/// A rectangle of the board.
#[derive(Clone, Copy, Default)]
struct Window {
    corner: Pos,
    rows: usize,
    cols: usize,
}

impl Window {
    fn around(shape: &Shape, centre: Pos, radius: usize) -> Self {
        let corner = Pos::new(centre.row.saturating_sub(radius), centre.col.saturating_sub(radius));
        let (bottom, right) =
            (shape.rows().min(centre.row + radius + 1), shape.cols().min(centre.col + radius + 1));
        Self { corner, rows: bottom - corner.row, cols: right - corner.col }
    }

    #[inline]
    fn slot(&self, pos: Pos) -> Option<usize> {
        let (row, col) = (pos.row.wrapping_sub(self.corner.row), pos.col.wrapping_sub(self.corner.col));
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }
}

#[derive(Clone)]
pub(super) struct Walks {
    board: Board,
    opening_empties: CellSet,
    ids: FxHashMap<Goal, TableId>,
    tables: Vec<WalkTable>,
    /// Cells with their slots in the window.
    queue: Vec<(Cell, u32)>,
    /// In this tick of the search.
    work: u64,
}

impl Walks {
    pub fn new(board: &Board, opening_empties: &CellSet) -> Self {
        Self {
            board: board.clone(),
            opening_empties: opening_empties.clone(),
            ids: FxHashMap::default(),
            tables: Vec::new(),
            queue: Vec::new(),
            work: 0,
        }
    }

    /// Ends a tick of the search, and returns its work.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    pub fn table_for(&mut self, goal: Goal) -> TableId {
        *self.ids.entry(goal).or_insert_with(|| {
            self.work += TABLE_WORK;
            self.tables.push(WalkTable { goal, ..WalkTable::default() });
            TableId(self.tables.len() - 1)
        })
    }

    /// The walk from `cell`, or `None` if it takes over `most` moves.
    #[inline]
    pub fn length_from(&mut self, id: TableId, cell: Cell, most: u32) -> Result<Option<u32>, Paused> {
        loop {
            let table = &self.tables[id.0];
            match table.window.slot(self.board.shape().pos(cell)).map(|slot| table.lengths[slot]) {
                Some(length @ 1..) => return Ok(Some(length - 1).filter(|&moves| moves <= most)),
                _ if table.radius >= most.max(1) => return Ok(None),
                _ => self.grow(id)?,
            }
        }
    }

    /// The `nth` nearest of the cells that were empty at the opening, after its walk, or `None` if that takes
    /// over `most` moves.
    #[inline]
    pub fn opening_empty(
        &mut self,
        id: TableId,
        nth: usize,
        most: u32,
    ) -> Result<Option<(u32, Cell)>, Paused> {
        loop {
            let table = &self.tables[id.0];
            match table.empties.get(nth) {
                Some(&empty) => return Ok(Some(empty).filter(|&(moves, _)| moves <= most)),
                None if table.radius >= most.max(1) => return Ok(None),
                None => self.grow(id)?,
            }
        }
    }

    /// Floods twice as far.
    fn grow(&mut self, id: TableId) -> Result<(), Paused> {
        if self.work >= TICK_WORK {
            return Err(Paused);
        }
        let (table, walls, shape) = (&mut self.tables[id.0], self.board.walls(), self.board.shape());
        let Goal { cell: goal, tile_side } = table.goal;
        let radius = FIRST_RADIUS.max(2 * table.radius);
        let window = Window::around(shape, shape.pos(goal), radius as usize);
        let slot_of =
            |cell| window.slot(shape.pos(cell)).expect("the window holds the goal and its neighbours");
        let strides = [(window.cols as u32).wrapping_neg(), window.cols as u32, u32::MAX, 1];
        let mut lengths = vec![0; window.rows * window.cols];
        let tile = tile_side.map(|side| slot_of(shape.beside(goal, side)));
        tile.into_iter().chain([slot_of(goal)]).for_each(|slot| lengths[slot] = 1);

        // Every neighbour is written to the queue and only a new one is kept, so nothing branches on walls.
        self.queue.resize(self.queue.len().max(lengths.len() + 1), Default::default());
        self.queue[0] = (goal, slot_of(goal) as u32);
        let (mut read, mut len) = (0, 1);
        while let Some(&(cell, slot)) =
            self.queue[..len].get(read).filter(|&&(_, slot)| lengths[slot as usize] <= radius)
        {
            let (exits, length) = (walls.exits(cell), lengths[slot as usize] + 1);
            Direction::for_each(
                #[inline(always)]
                |side| {
                    let next = slot.wrapping_add(strides[side.index()] * u32::from(exits.contains(side)));
                    let is_new = lengths[next as usize] == 0;
                    lengths[next as usize] += length * u32::from(is_new);
                    self.queue[len] = (shape.beside(cell, side), next);
                    len += usize::from(is_new);
                },
            );
            read += 1;
        }
        if let Some(slot) = tile {
            lengths[slot] = 0;
        }
        let empties = self.queue[..len].iter().filter(|(cell, _)| self.opening_empties.contains(*cell));
        table.empties = empties.map(|&(cell, slot)| (lengths[slot as usize] - 1, cell)).collect();
        self.work += TABLE_FLOOD_WORK * len as u64
            + size_of_val(&*lengths) as u64
            + PIECE_WORK * table.empties.len() as u64;
        (table.radius, table.window, table.lengths) =
            (if read == len { u32::MAX } else { radius }, window, lengths);
        Ok(())
    }
}
