//! The empty cell's walks round a tile that blocks a narrow passage, read off the tile's detours.
//!
//! Flood from the empty cell `_`. Say that the flood has come to the near side `n` of the tile `S`, and that a later wave
//! is a single cell `b`, the *bottleneck*:
//!
//! ```text
//! # # # # # # # # # #
//! . f S n . _ . b . .      a way from b to f goes round the whole board
//! # # # . . . # # # #
//! ```
//!
//! Every way to a side `f` that is still dry passes `b`, from `_` and from `n` alike. So the walk to `f` is the detour
//! from `n`, with the steps from `_` to `b` in place of those from `n`.

use crate::graph::{Detours, NO_WAY};
use crate::grid::{Cell, Direction, Flood, Walls};

/// The empty cell, and the tile that it must go round.
pub(super) struct Blockage<'a> {
    pub empty: Cell,
    pub tile: Cell,
    /// The plain distance between them.
    pub to_tile: u64,
    pub detours: &'a Detours,
}

impl Blockage<'_> {
    /// By side: the steps to that neighbour of the tile. `None` if a flood of `most_cells` shows no bottleneck.
    pub fn walks(&self, walls: &Walls, flood: &mut Flood, most_cells: u64) -> Option<[u64; 4]> {
        let (bottleneck, from_empty) = self.find_bottleneck(walls, flood, most_cells)?;
        let neighbour = |side| walls.shape().beside(self.tile, side);
        let mut steps = [NO_WAY; 4];
        for side in walls.exits(self.tile) {
            steps[side.index()] = flood.distance(neighbour(side)).unwrap_or(NO_WAY);
        }
        let near = Direction::ALL.into_iter().min_by_key(|side| steps[side.index()])?;
        let from_near = flood.run(walls, &[(0, bottleneck)], &[self.tile], neighbour(near))?;
        for (walk, detour) in steps.iter_mut().zip(self.detours.leaving(near)) {
            if *walk == NO_WAY && detour != 0 {
                *walk = u64::from(detour) - from_near + from_empty;
            }
        }
        Some(steps)
    }

    /// The first bottleneck, and its distance from the empty cell.
    fn find_bottleneck(&self, walls: &Walls, flood: &mut Flood, mut cells_left: u64) -> Option<(Cell, u64)> {
        // A flood spreads two ways at least, so this one would not get as far as the tile.
        if cells_left <= 2 * self.to_tile {
            return None;
        }
        let (mut first_of_wave, mut wave, mut wave_len) = (self.empty, 0, 0);
        flood.spread(walls, &[(0, self.empty)], &[self.tile], |cell, steps| {
            if steps > wave {
                if wave_len == 1 && steps >= self.to_tile {
                    return true;
                }
                (first_of_wave, wave, wave_len) = (cell, steps, 0);
            }
            (wave_len, cells_left) = (wave_len + 1, cells_left - 1);
            cells_left == 0
        })?;
        (cells_left > 0).then_some((first_of_wave, wave))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::random::Random;

    #[test]
    fn every_walk_agrees_with_a_flood() {
        let (mut random, mut flood, mut by_detour) = (Random::new(1), Flood::default(), 0);
        for round in 0..60 {
            let board = Board::from_fn(8, 9, |_| random.below(100) < 10 + round / 2).unwrap();
            let walls = board.walls();
            for tile in walls.open_cells() {
                for empty in walls.open_cells().filter(|&empty| empty != tile) {
                    let Some(to_tile) = flood.run(walls, &[(0, empty)], &[], tile) else { continue };
                    let blockage =
                        Blockage { empty, tile, to_tile, detours: board.state_graph().detours(tile) };
                    let Some(steps) = blockage.walks(walls, &mut flood, 20) else { continue };
                    for side in walls.exits(tile) {
                        let walk = flood.run(walls, &[(0, empty)], &[tile], walls.shape().beside(tile, side));
                        assert_eq!(
                            steps[side.index()],
                            walk.unwrap_or(NO_WAY),
                            "{empty:?}, {tile:?}, {board:?}"
                        );
                        by_detour += usize::from(walk.is_some() && flood.len() > 30);
                    }
                }
            }
        }
        assert!(by_detour > 500, "only {by_detour} walks went beyond the flood");
    }
}
