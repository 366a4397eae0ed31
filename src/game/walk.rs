use super::{History, Pieces, SlideError, Slides};
use crate::grid::{Flood, Move, Pos, Walls};

impl<P: Pieces> History<P> {
    /// Brings the nearest empty cell to `pos` by a shortest way round the chosen tile, as one step.
    pub fn walk_to(&mut self, walls: &Walls, pos: Pos) -> Result<Slides, SlideError> {
        let (shape, pieces) = (walls.shape(), self.pieces());
        if walls.is_wall(pos) || pieces.is_empty(pos) {
            return Err(SlideError::NoTile { pos });
        }
        let (mut flood, tile) = (Flood::default(), shape.cell_at(pieces.tile()));
        let nearest =
            flood.find(walls, shape.cell_at(pos), Some(tile), |cell| pieces.is_empty(shape.pos(cell)));
        let Some(empty) = nearest else { return Err(SlideError::Unreachable { pos }) };
        self.play(walls, Move::chain(shape.pos(empty), flood.way_back(walls, empty)))
    }
}
