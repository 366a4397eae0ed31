//! The moves of a game so far, grouped into the steps that undo and redo work in.

use std::iter::FusedIterator;

use crate::grid::{Direction, Move, Placement, Pos, Setup, Walls};

/// The most moves that a game holds, made and undone together. It bounds a saved game.
const MAX_MOVES: usize = 1 << 24;

/// Why a slide is illegal. The game is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum SlideError {
    /// A wall or the border is where the tile would come from.
    #[error("no tile can slide {direction:?}")]
    Blocked {
        /// The way the tile would slide.
        direction: Direction,
    },
    /// The cell is empty, a wall or off the board.
    #[error("there is no tile at row {}, column {}", pos.row, pos.col)]
    NoTile {
        /// The position given.
        pos: Pos,
    },
    /// The tile shares neither a row nor a column with the empty cell.
    #[error("the tile at row {}, column {} is not in line with the empty cell", pos.row, pos.col)]
    NotInLine {
        /// The position given.
        pos: Pos,
    },
    /// The game already holds 2²⁴ moves.
    #[error("a game holds at most {MAX_MOVES} moves")]
    HistoryFull,
}

/// A line of tiles sliding one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Step {
    pub direction: Direction,
    pub tiles: usize,
}

/// One byte a move, so that the longest history stays small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Entry {
    Begins(Direction),
    Continues,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct History {
    position: Placement,
    /// The moves made, then those that were undone.
    entries: Vec<Entry>,
    made: usize,
}

impl History {
    pub const fn new(setup: Setup) -> Self {
        Self { position: Placement::opening(setup), entries: Vec::new(), made: 0 }
    }

    pub const fn position(&self) -> Placement {
        self.position
    }

    pub const fn moves_made(&self) -> usize {
        self.made
    }

    pub fn can_redo(&self) -> bool {
        self.made < self.entries.len()
    }

    /// Plays a step of at least one tile, and forgets what was undone.
    pub fn play(&mut self, walls: &Walls, step: Step) -> Result<Slides, SlideError> {
        let Step { direction, tiles } = step;
        let mut trial = self.position;
        for _ in 0..tiles {
            if !trial.allows(walls, direction) {
                return Err(SlideError::Blocked { direction });
            }
            trial.slide(direction);
        }
        if self.made + tiles > MAX_MOVES {
            return Err(SlideError::HistoryFull);
        }
        self.entries.truncate(self.made);
        self.entries.push(Entry::Begins(direction));
        self.made += tiles;
        self.entries.resize(self.made, Entry::Continues);
        Ok(self.apply(step))
    }

    pub fn undo(&mut self) -> Option<Slides> {
        let begin = self.entries[..self.made].iter().rposition(|&entry| entry != Entry::Continues)?;
        let step = self.step_at(begin)?;
        self.made = begin;
        Some(self.apply(Step { direction: step.direction.opposite(), ..step }))
    }

    pub fn redo(&mut self) -> Option<Slides> {
        let step = self.step_at(self.made)?;
        self.made += step.tiles;
        Some(self.apply(step))
    }

    fn step_at(&self, begin: usize) -> Option<Step> {
        let [Entry::Begins(direction), rest @ ..] = &self.entries[begin..] else { return None };
        Some(Step {
            direction: *direction,
            tiles: 1 + rest.iter().take_while(|&&entry| entry == Entry::Continues).count(),
        })
    }

    fn apply(&mut self, step: Step) -> Slides {
        let slides = Slides { position: self.position, step };
        for _ in 0..step.tiles {
            self.position.slide(step.direction);
        }
        slides
    }
}

/// The moves of one step of a [`Game`](crate::Game), in the order in which to animate them.
///
/// The game has already made them, whether or not they are read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slides {
    position: Placement,
    step: Step,
}

impl Iterator for Slides {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.step.tiles = self.step.tiles.checked_sub(1)?;
        Some(self.position.slide(self.step.direction))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.step.tiles, Some(self.step.tiles))
    }
}

impl ExactSizeIterator for Slides {}

impl FusedIterator for Slides {}
