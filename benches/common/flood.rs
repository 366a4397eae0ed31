//! A plain breadth-first flood, written for speed: a padded grid and reused buffers.

use huarong::{Board, Pos};

pub const UNREACHED: u32 = u32::MAX;

pub struct Grid {
    stride: usize,
    is_open: Vec<bool>,
    pub steps: Vec<u32>,
    queue: Vec<u32>,
}

impl Grid {
    pub fn new(board: &Board) -> Self {
        let stride = board.cols() + 2;
        let len = stride * (board.rows() + 2);
        let mut grid =
            Self { stride, is_open: vec![false; len], steps: vec![UNREACHED; len], queue: Vec::new() };
        for pos in super::families::open_cells(board) {
            let cell = grid.cell(pos);
            grid.is_open[cell] = true;
        }
        grid
    }

    pub fn len(&self) -> usize {
        self.is_open.len()
    }

    pub fn cell(&self, pos: Pos) -> usize {
        (pos.row + 1) * self.stride + pos.col + 1
    }

    /// Up, down, left and right.
    pub fn around(&self, cell: usize) -> [usize; 4] {
        [cell - self.stride, cell + self.stride, cell - 1, cell + 1]
    }

    /// The open neighbours, each with its place in [`Self::around`].
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> {
        self.around(cell).into_iter().enumerate().filter(|&(_, next)| self.is_open[next])
    }

    /// Floods all that `from` reaches, and returns the number of cells.
    pub fn fill(&mut self, from: usize) -> usize {
        self.flood(from, |_| false)
    }

    /// Floods from `from` without crossing `tile`, until it has reached all of the tile's neighbours.
    pub fn approach(&mut self, from: usize, tile: usize) {
        let (goals, mut missing) = (self.around(tile), self.neighbours(tile).count());
        self.is_open[tile] = false;
        self.flood(from, |cell| {
            missing -= usize::from(goals.contains(&cell));
            missing == 0
        });
        self.is_open[tile] = true;
    }

    fn flood(&mut self, from: usize, mut is_last: impl FnMut(usize) -> bool) -> usize {
        self.steps.fill(UNREACHED);
        self.queue.clear();
        self.steps[from] = 0;
        self.queue.push(from as u32);
        let mut head = 0;
        while let Some(cell) = self.queue.get(head).map(|&cell| cell as usize).filter(|&cell| !is_last(cell))
        {
            head += 1;
            for next in self.around(cell) {
                if self.is_open[next] && self.steps[next] == UNREACHED {
                    self.steps[next] = self.steps[cell] + 1;
                    self.queue.push(next as u32);
                }
            }
        }
        head
    }
}
