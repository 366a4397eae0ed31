//! The moves of a game so far, grouped into the steps that undo and redo work in.

use std::iter::FusedIterator;

use super::rules::{MAX_MOVES, Pieces, SlideError};
use crate::grid::{Cell, Direction, Move, Mover, Pos, Shape, Walls};

/// A move in four bytes, so that the longest history stays small: its origin in the low 24 bits, then
/// its direction, its mover, and whether it begins a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Entry(u32);

impl Entry {
    const DIRECTION_SHIFT: u32 = 24;
    const MOVER_SHIFT: u32 = 26;
    const BEGINS: u32 = 1 << 28;

    fn new(shape: &Shape, slide: Move, begins: bool) -> Self {
        let flags = (slide.mover() as u32) << Self::MOVER_SHIFT | (Self::BEGINS * u32::from(begins));
        let origin = shape.cell_at(slide.origin()).index() as u32;
        Self(origin | (slide.direction().index() as u32) << Self::DIRECTION_SHIFT | flags)
    }

    fn slide(self, shape: &Shape) -> Move {
        let origin = Cell::new((self.0 % (1 << Self::DIRECTION_SHIFT)) as usize);
        let direction = Direction::ALL[(self.0 >> Self::DIRECTION_SHIFT) as usize % 4];
        Move::new(shape.pos(origin), direction, Mover::ALL[(self.0 >> Self::MOVER_SHIFT) as usize % 4])
    }

    const fn begins(self) -> bool {
        self.0 & Self::BEGINS != 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct History<P> {
    shape: Shape,
    pieces: P,
    /// The moves made, then those that were undone.
    entries: Vec<Entry>,
    made: usize,
}

impl<P> History<P> {
    pub const fn new(shape: Shape, pieces: P) -> Self {
        Self { shape, pieces, entries: Vec::new(), made: 0 }
    }

    pub const fn pieces(&self) -> &P {
        &self.pieces
    }

    pub const fn moves_made(&self) -> usize {
        self.made
    }

    /// The moves made.
    pub fn moves(&self) -> Slides {
        Slides { shape: self.shape, entries: self.entries[..self.made].to_vec(), read: 0 }
    }

    /// The same history, with other `pieces` that stand for the same position.
    pub fn with_pieces<Q>(&self, pieces: Q) -> History<Q> {
        History { shape: self.shape, pieces, entries: self.entries.clone(), made: self.made }
    }

    pub fn can_redo(&self) -> bool {
        self.made < self.entries.len()
    }

    /// The moves made and the moves undone, each with whether it begins a step.
    pub fn record(&self) -> [impl Iterator<Item = (Move, bool)>; 2] {
        <[&[Entry]; 2]>::from(self.entries.split_at(self.made))
            .map(|entries| entries.iter().map(|entry| (entry.slide(&self.shape), entry.begins())))
    }
}

impl<P: Pieces> History<P> {
    /// Plays one step, given as tiles and the ways that they slide. That forgets what was undone. A step
    /// that fails, or has no moves, changes nothing.
    pub fn play(
        &mut self,
        walls: &Walls,
        moves: impl IntoIterator<Item = (Pos, Direction)>,
    ) -> Result<Slides, SlideError> {
        let mut step = Vec::new();
        for (origin, direction) in moves {
            let refusal = match self.pieces.legal_move(walls, origin, direction) {
                None => SlideError::Blocked { direction },
                Some(_) if self.made + step.len() == MAX_MOVES => SlideError::HistoryFull,
                Some(slide) => {
                    step.push(Entry::new(&self.shape, slide, step.is_empty()));
                    self.pieces.apply(slide);
                    continue;
                }
            };
            self.reversed(step).for_each(|slide| self.pieces.apply(slide));
            return Err(refusal);
        }
        if !step.is_empty() {
            self.entries.truncate(self.made);
            self.entries.extend(&step);
            self.made += step.len();
        }
        Ok(Slides { shape: self.shape, entries: step, read: 0 })
    }

    pub fn undo(&mut self) -> Option<Slides> {
        let begin = self.entries[..self.made].iter().rposition(|entry| entry.begins())?;
        let slides = self.reversed(self.entries[begin..self.made].to_vec());
        self.made = begin;
        slides.clone().for_each(|slide| self.pieces.apply(slide));
        Some(slides)
    }

    pub fn redo(&mut self) -> Option<Slides> {
        let step = self.entries[self.made..].chunk_by(|_, next| !next.begins()).next()?;
        let slides = Slides { shape: self.shape, entries: step.to_vec(), read: 0 };
        self.made += slides.len();
        slides.clone().for_each(|slide| self.pieces.apply(slide));
        Some(slides)
    }

    /// The moves that take back `step`.
    fn reversed(&self, mut step: Vec<Entry>) -> Slides {
        step.reverse();
        for (index, entry) in step.iter_mut().enumerate() {
            *entry = Entry::new(&self.shape, entry.slide(&self.shape).reversed(), index == 0);
        }
        Slides { shape: self.shape, entries: step, read: 0 }
    }
}

/// Moves of a [`Game`](crate::Game), such as those of one step, in the order in which to animate them.
///
/// The game has already made them, whether or not they are read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slides {
    shape: Shape,
    entries: Vec<Entry>,
    read: usize,
}

impl Iterator for Slides {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let slide = self.entries.get(self.read)?.slide(&self.shape);
        self.read += 1;
        Some(slide)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.entries.len() - self.read;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Slides {}

impl FusedIterator for Slides {}
