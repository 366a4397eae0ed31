//! The empty cell's walks on boards up to 32×32: a flood that advances the whole board at once.
//!
//! Colour the cells like a chessboard. Every step changes colour, so a wave holds cells of one
//! colour only: 16 to a row, and eight words for the whole board, which stay in registers.

use super::{Direction, Pos, Sides, Walls};

const SIDE: usize = 32;
const WORDS: usize = 8;
const ROW_BITS: usize = SIDE / 2;

/// The lowest bit of each row in a word.
const ROW_STARTS: u64 = 0x0001_0001_0001_0001;

/// A set of cells of one colour. Row `r` is in word `r % 8`, so that the rows above and below a
/// word's are simply the words before and after it.
type OneColour = [u64; WORDS];

const fn colour(pos: Pos) -> usize {
    (pos.row ^ pos.col) & 1
}

/// The word that holds `pos`, and its bit there.
const fn locate(pos: Pos) -> (usize, u64) {
    (pos.row % WORDS, 1 << (pos.row % SIDE / WORDS * ROW_BITS + pos.col % SIDE / 2))
}

/// The open cells of each colour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bitboard([OneColour; 2]);

impl Bitboard {
    /// `None` if the board does not fit.
    pub fn new(walls: &Walls) -> Option<Self> {
        let shape = walls.shape();
        (shape.rows() <= SIDE && shape.cols() <= SIDE).then(|| {
            let mut open = [[0; WORDS]; 2];
            shape.positions().for_each(|pos| {
                let (word, bit) = locate(pos);
                open[colour(pos)][word] |= if walls.is_wall(pos) { 0 } else { bit };
            });
            Self(open)
        })
    }

    /// By side: the steps from `empty` to that neighbour of `tile`, going round the tile. Only `sides`
    /// are measured, and all of them must be within reach.
    pub fn walks(&self, empty: Pos, tile: Pos, sides: Sides) -> [u32; 4] {
        match colour(tile) {
            0 => self.flood::<0, 1>(empty, tile, sides),
            _ => self.flood::<1, 0>(empty, tile, sides),
        }
    }

    /// The tile has colour `TILE`, and so all its neighbours have colour `GOAL`.
    fn flood<const TILE: usize, const GOAL: usize>(&self, empty: Pos, tile: Pos, sides: Sides) -> [u32; 4] {
        let mut open = self.0;
        let (word, bit) = locate(tile);
        open[TILE][word] ^= bit;
        let goals = Direction::ALL.map(|side| {
            let (word, bit) = locate(tile.beside(side));
            (word, if sides.contains(side) { bit } else { 0 })
        });

        let (word, bit) = locate(empty);
        let mut wave = std::array::from_fn(|index| if index == word { bit } else { 0 });
        let advance = |wave| spread::<GOAL>(spread::<TILE>(wave, &open[TILE]), &open[GOAL]);
        if colour(empty) == TILE {
            wave = spread::<GOAL>(wave, &open[GOAL]);
        }
        // No goal is nearer than this, so there is nothing to look for on the way.
        let nearest = empty.manhattan(tile) as u32 - 1;
        for _ in 0..nearest / 2 {
            wave = advance(wave);
        }
        let mut steps = [nearest; 4];
        // The empty cell can step back and forth, so a goal that the wave has reached stays in it.
        loop {
            let missing = goals.map(|(word, bit)| bit & !wave[word]);
            if missing.into_iter().fold(0, |any, bit| any | bit) == 0 {
                return steps;
            }
            for (steps, bit) in steps.iter_mut().zip(missing) {
                *steps += 2 * u32::from(bit != 0);
            }
            wave = advance(wave);
        }
    }
}

/// The cells of `open`, which have colour `TO`, that are next to a cell of `wave`.
#[inline(always)]
fn spread<const TO: usize>(wave: OneColour, open: &OneColour) -> OneColour {
    std::array::from_fn(|word| {
        let own = wave[word];
        let above = if word == 0 { wave[WORDS - 1] << ROW_BITS } else { wave[word - 1] };
        let below = if word == WORDS - 1 { wave[0] >> ROW_BITS } else { wave[word + 1] };
        // One neighbour in the row has the same bit. The other is to the left of an even column.
        let beside = if word % 2 == TO { own << 1 & !ROW_STARTS } else { (own & !ROW_STARTS) >> 1 };
        (above | below | own | beside) & open[word]
    })
}
