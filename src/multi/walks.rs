//! The lengths of empty cells' walks, flooded only as far as they are asked for, and kept.

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Direction, Pos, Shape, Walls};

/// A flood first goes this far, which covers every detour on open ground, and then twice as far each time.
const FIRST_RADIUS: u32 = 4;

/// What these cost in time and memory, in units of effort.
const FLOOD_WORK: u64 = 2;
const LABEL_WORK: u64 = size_of::<u32>() as u64;
const FIELD_WORK: u64 = 200;

/// The cell that walks lead to, and the side of it on which the chosen tile stands in their way, if it does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Goal {
    pub cell: Cell,
    pub tile_side: Option<Direction>,
}

/// The number of a [`WalkTable`].
#[derive(Clone, Copy)]
pub(super) struct TableId(usize);

/// The walks to one goal.
struct WalkTable {
    goal: Goal,
    /// Every walk this long or shorter is known. `u32::MAX` once all are.
    radius: u32,
    window: Window,
    /// By place in the window: one more than the walk, or 0.
    labels: Vec<u32>,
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
    fn place(&self, pos: Pos) -> Option<usize> {
        let (row, col) = (pos.row.wrapping_sub(self.corner.row), pos.col.wrapping_sub(self.corner.col));
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }
}

pub(super) struct Walks<'a> {
    walls: &'a Walls,
    /// By cell.
    was_empty: Vec<bool>,
    ids: FxHashMap<Goal, TableId>,
    fields: Vec<WalkTable>,
    /// Cells with their places in the window.
    queue: Vec<(Cell, u32)>,
    pub work: u64,
    /// No flood starts once the work is this much. The search ends then, and reads no more answers.
    effort: u64,
}

impl<'a> Walks<'a> {
    pub fn new(walls: &'a Walls, was_empty: Vec<bool>, effort: u64) -> Self {
        Self {
            walls,
            was_empty,
            ids: FxHashMap::default(),
            fields: Vec::new(),
            queue: Vec::new(),
            work: 0,
            effort,
        }
    }

    pub fn to(&mut self, goal: Goal) -> TableId {
        *self.ids.entry(goal).or_insert_with(|| {
            self.work += FIELD_WORK;
            self.fields.push(WalkTable {
                goal,
                radius: 0,
                window: Window::default(),
                labels: Vec::new(),
                empties: Vec::new(),
            });
            TableId(self.fields.len() - 1)
        })
    }

    /// The walk from `cell`, if it takes at most `most` moves.
    #[inline]
    pub fn from(&mut self, id: TableId, cell: Cell, most: u32) -> Option<u32> {
        loop {
            let field = &self.fields[id.0];
            match field.window.place(self.walls.shape().pos(cell)).map(|place| field.labels[place]) {
                Some(label @ 1..) => return Some(label - 1).filter(|&moves| moves <= most),
                _ if field.radius >= most.max(1) || self.work >= self.effort => return None,
                _ => self.grow(id),
            }
        }
    }

    /// The cell of that `rank` among those that were empty at the opening, nearest first, after its walk,
    /// if that takes at most `most` moves.
    #[inline]
    pub fn opening_empty(&mut self, id: TableId, rank: usize, most: u32) -> Option<(u32, Cell)> {
        loop {
            let field = &self.fields[id.0];
            match field.empties.get(rank) {
                Some(&empty) => return Some(empty).filter(|&(moves, _)| moves <= most),
                None if field.radius >= most.max(1) || self.work >= self.effort => return None,
                None => self.grow(id),
            }
        }
    }

    fn grow(&mut self, id: TableId) {
        let (field, shape) = (&mut self.fields[id.0], self.walls.shape());
        let Goal { cell: goal, tile_side } = field.goal;
        let radius = FIRST_RADIUS.max(2 * field.radius);
        let window = Window::around(shape, shape.pos(goal), radius as usize);
        let place_of =
            |cell| window.place(shape.pos(cell)).expect("the window holds the goal and its neighbours");
        let strides = [(window.cols as u32).wrapping_neg(), window.cols as u32, u32::MAX, 1];
        let mut labels = vec![0; window.rows * window.cols];
        let tile = tile_side.map(|side| place_of(shape.step(goal, side)));
        tile.into_iter().chain([place_of(goal)]).for_each(|place| labels[place] = 1);

        // Every neighbour is written to the queue and only a new one is kept, so nothing branches on walls.
        self.queue.resize(self.queue.len().max(labels.len() + 1), Default::default());
        self.queue[0] = (goal, place_of(goal) as u32);
        let (mut read, mut len) = (0, 1);
        while let Some(&(cell, place)) =
            self.queue[..len].get(read).filter(|&&(_, place)| labels[place as usize] <= radius)
        {
            let (exits, label) = (self.walls.exits(cell), labels[place as usize] + 1);
            Direction::for_each(
                #[inline(always)]
                |side| {
                    let next = place.wrapping_add(strides[side.index()] * u32::from(exits.contains(side)));
                    let is_new = labels[next as usize] == 0;
                    labels[next as usize] += label * u32::from(is_new);
                    self.queue[len] = (shape.step(cell, side), next);
                    len += usize::from(is_new);
                },
            );
            read += 1;
        }
        if let Some(place) = tile {
            labels[place] = 0;
        }
        let empties = self.queue[..len].iter().filter(|(cell, _)| self.was_empty[cell.index()]);
        field.empties = empties.map(|&(cell, place)| (labels[place as usize] - 1, cell)).collect();
        self.work +=
            FLOOD_WORK * len as u64 + LABEL_WORK * (labels.len() + 2 * field.empties.capacity()) as u64;
        (field.radius, field.window, field.labels) =
            (if read == len { u32::MAX } else { radius }, window, labels);
    }
}
