//! Plans are kept as segments, each of which may stand for many moves.

use crate::grid::{Cell, Direction, Flood, Move, Shape, Walls};
use crate::multi::position::Position;
use crate::play::Pieces;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Segment {
    /// An empty cell takes a shortest way `around` a chosen tile. Empty cells are all alike, so one passes through
    /// another at the plain cost. In a plan, no walk moves a chosen tile.
    Walk { from: Cell, to: Cell, around: Cell, length: u32 },
    /// The tile at `from` slides.
    Slide { from: Cell, side: Direction },
}

impl Segment {
    pub const fn of(shape: &Shape, slide: Move) -> Self {
        Self::Slide { from: shape.cell_at(slide.origin()), side: slide.direction() }
    }

    /// Makes the segment's moves in `position`, and returns them.
    pub fn unfold(self, walls: &Walls, position: &mut Position, flood: &mut Flood) -> Vec<Move> {
        let slides = match self {
            Self::Slide { from, side } => vec![(walls.shape().pos(from), side)],
            Self::Walk { from, to, around, .. } => {
                flood.run(walls, &[(0, to)], &[around], from);
                let walk = flood.way_back(walls, from);
                // Empty cells on the way relay: the last goes first, and each other takes the next one's place.
                let relays = walk.split_inclusive(|&(origin, _)| position.is_empty(origin));
                relays.rev().flatten().copied().collect()
            }
        };
        let mut moves = Vec::with_capacity(slides.len());
        for (origin, direction) in slides {
            // A chosen tile that was pushed onto a target has left, and need not be moved again.
            if let Some(slide) = position.legal_move(walls, origin, direction) {
                position.apply(slide);
                moves.push(slide);
            }
        }
        moves
    }
}
