use crate::grid::{Cell, CellSet, Direction, SetBits, Walls};

/// A set of the cells within two steps of a centre. The others are no nearer than an
/// [old walk](super::OLD_WALK), so they never matter to the bound.
///
/// It is a square of bits, eight to a row, with the centre in row 3 and column 3.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Neighbourhood(u64);

impl Neighbourhood {
    const CENTRE: Self = Self(1 << 27);
    const ALL: u64 = u64::from_le_bytes([0, 0x08, 0x1C, 0x3E, 0x1C, 0x08, 0, 0]);

    /// By distance: the `empties` that are a walk of just that length from `centre`.
    pub fn by_distance(walls: &Walls, empties: &CellSet, centre: Cell) -> [Self; 3] {
        let own = |cell| if empties.contains(cell) { Self::CENTRE } else { Self::default() };
        let (mut one_away, mut two_away) = (Self::default(), Self::default());
        for first in walls.exits(centre) {
            let next = walls.shape().beside(centre, first);
            one_away = one_away.union(own(next).seen_from(first.opposite()));
            for second in walls.exits(next).without(first.opposite()) {
                let beyond = own(walls.shape().beside(next, second));
                two_away = two_away.union(beyond.seen_from(second.opposite()).seen_from(first.opposite()));
            }
        }
        [own(centre), one_away, two_away]
    }

    /// Those of the same cells that are also near the centre's neighbour on `side`, with that as the centre.
    #[inline]
    pub const fn seen_from(self, side: Direction) -> Self {
        Self(self.0.rotate_left([8, 64 - 8, 1, 64 - 1][side.index()]) & Self::ALL)
    }

    #[inline]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Each member, as a set of one.
    #[inline]
    pub fn members(self) -> impl Iterator<Item = Self> {
        SetBits(self.0).map(|bit| Self(1 << bit))
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
