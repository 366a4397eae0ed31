//! The approach on boards up to 32×32: a flood that advances every row at once, one word a row.

use multiversion::multiversion;

use super::Approach;
use crate::grid::{Pos, Walls};

const SIDE: usize = u32::BITS as usize;
const GROUPS: usize = 4;
const WORDS: usize = SIDE / GROUPS;

/// A set of cells. Row `r` is word `r / 4` of group `r % 4`: each group fills one vector, and the
/// rows next to a group's are another whole group, so a step needs almost no shuffling.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Bitboard([[u32; WORDS]; GROUPS]);

impl Bitboard {
    /// The open cells, if the board fits.
    pub fn new(walls: &Walls) -> Option<Self> {
        let shape = walls.shape();
        (shape.rows() <= SIDE && shape.cols() <= SIDE)
            .then(|| Self::of(shape.positions().filter(|&pos| !walls.is_wall(pos))))
    }

    #[inline]
    pub(in crate::solver) fn run(&self, approach: &mut Approach) {
        flood(self, approach);
    }

    #[inline(always)]
    fn of(positions: impl Iterator<Item = Pos>) -> Self {
        let mut set = Self::default();
        positions.for_each(|pos| set.0[pos.row % GROUPS][pos.row / GROUPS] |= 1 << pos.col);
        set
    }

    #[inline(always)]
    fn contains(&self, pos: Pos) -> bool {
        self.0[pos.row % GROUPS][pos.row / GROUPS] >> pos.col & 1 != 0
    }

    #[inline(always)]
    fn meets(&self, other: &Self) -> bool {
        let mut common = 0;
        for group in 0..GROUPS {
            for word in 0..WORDS {
                common |= self.0[group][word] & other.0[group][word];
            }
        }
        common != 0
    }

    /// The cells of `open` that are next to one of these.
    #[inline(always)]
    fn spread(&self, open: &Self) -> Self {
        let [first, second, third, last] = self.0;
        let (mut before_first, mut after_last) = ([0; WORDS], [0; WORDS]);
        before_first[1..].copy_from_slice(&last[..WORDS - 1]);
        after_last[..WORDS - 1].copy_from_slice(&first[1..]);
        let rows = [before_first, first, second, third, last, after_last];
        let mut next = *open;
        for (group, words) in next.0.iter_mut().enumerate() {
            for (word, cells) in words.iter_mut().enumerate() {
                let own = rows[group + 1][word];
                *cells &= rows[group][word] | rows[group + 2][word] | own << 1 | own >> 1;
            }
        }
        next
    }
}

/// After `steps` steps the wave holds every cell that a walk of exactly that length can end on.
#[multiversion(targets("x86_64+avx2"))]
fn flood(open: &Bitboard, approach: &mut Approach) {
    let tile = approach.tile;
    let mut open = *open;
    open.0[tile.row % GROUPS][tile.row / GROUPS] ^= 1 << tile.col;
    let mut wave = Bitboard::of([approach.empty].into_iter());
    let mut unreached = approach.sides;
    let (mut steps, mut horizon) = (0, u32::MAX);
    while steps < horizon {
        let goals = Bitboard::of(unreached.map(|side| tile.step(side)));
        wave = advance(wave, &open, &goals, &mut steps, horizon);
        for side in unreached.filter(|&side| wave.contains(tile.step(side))) {
            approach.arrive(side, steps);
            unreached = unreached.without(side);
        }
        horizon = approach.horizon().saturating_sub(1);
    }
}

/// Spreads `wave` until it meets one of `goals` or `steps` reaches `horizon`.
#[inline(always)]
fn advance(mut wave: Bitboard, open: &Bitboard, goals: &Bitboard, steps: &mut u32, horizon: u32) -> Bitboard {
    while *steps < horizon && !wave.meets(goals) {
        wave = wave.spread(open);
        *steps += 1;
    }
    wave
}
