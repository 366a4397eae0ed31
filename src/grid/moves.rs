use super::{Direction, Pos, Setup, Walls};

/// One tile sliding into the empty cell.
///
/// ```
/// use huarong::{Direction, Game, Pos};
///
/// let mut game = Game::new("S+".parse()?)?;
/// let slid = game.slide(Direction::Right)?;
/// assert_eq!((slid.origin(), slid.destination()), (Pos::new(0, 0), Pos::new(0, 1)));
/// assert!(slid.is_chosen());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    origin: Pos,
    direction: Direction,
    is_chosen: bool,
}

impl Move {
    pub(crate) const fn new(origin: Pos, direction: Direction, is_chosen: bool) -> Self {
        Self { origin, direction, is_chosen }
    }

    /// The move that takes this one back.
    pub(crate) const fn reversed(self) -> Self {
        Self::new(self.destination(), self.direction.opposite(), self.is_chosen)
    }

    /// The tiles that slide in turn into `empty` and the cells that they leave, each with its direction.
    pub(crate) fn chain(
        mut empty: Pos,
        directions: impl Iterator<Item = Direction>,
    ) -> impl Iterator<Item = (Pos, Direction)> {
        directions.map(move |direction| {
            empty = empty.step(direction.opposite());
            (empty, direction)
        })
    }

    /// Where the tile was. This cell is empty afterwards.
    #[must_use]
    pub const fn origin(self) -> Pos {
        self.origin
    }

    /// Where the tile ends. This cell was empty before.
    #[must_use]
    pub const fn destination(self) -> Pos {
        self.origin.step(self.direction)
    }

    /// The way the tile slides.
    #[must_use]
    pub const fn direction(self) -> Direction {
        self.direction
    }

    /// Whether the tile is the one that must reach the target.
    #[must_use]
    pub const fn is_chosen(self) -> bool {
        self.is_chosen
    }
}

impl From<Move> for Direction {
    fn from(slide: Move) -> Self {
        slide.direction
    }
}

impl From<Move> for (Pos, Direction) {
    fn from(slide: Move) -> Self {
        (slide.origin, slide.direction)
    }
}

/// All that changes during play: where the empty cell and the chosen tile are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Placement {
    pub empty: Pos,
    pub tile: Pos,
}

impl Placement {
    pub const fn opening(setup: Setup) -> Self {
        Self { empty: setup.empty, tile: setup.start }
    }

    pub const fn setup(self, target: Pos) -> Setup {
        Setup { empty: self.empty, start: self.tile, target }
    }

    /// The move in `direction`, which the caller knows to be legal.
    #[inline]
    pub fn preview(self, direction: Direction) -> Move {
        let origin = self.empty.step(direction.opposite());
        Move { origin, direction, is_chosen: origin == self.tile }
    }

    /// Makes the move in `direction`, which the caller knows to be legal.
    #[inline]
    pub fn slide(&mut self, direction: Direction) -> Move {
        let slide = self.preview(direction);
        if slide.is_chosen {
            self.tile = self.empty;
        }
        self.empty = slide.origin;
        slide
    }

    /// Whether there is a tile that can slide in `direction`.
    #[inline]
    pub fn allows(self, walls: &Walls, direction: Direction) -> bool {
        !walls.is_wall(self.preview(direction).origin)
    }
}
