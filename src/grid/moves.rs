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
    mover: Mover,
}

/// The tile that makes a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mover {
    Plain,
    Chosen,
    /// A chosen tile of an order, which then leaves the board.
    Leaving,
    /// Such a tile, on its way back.
    Returning,
}

impl Mover {
    pub const ALL: [Self; 4] = [Self::Plain, Self::Chosen, Self::Leaving, Self::Returning];
}

impl Move {
    pub(crate) const fn new(origin: Pos, direction: Direction, mover: Mover) -> Self {
        Self { origin, direction, mover }
    }

    pub(crate) const fn mover(self) -> Mover {
        self.mover
    }

    /// The move that takes this one back.
    pub(crate) const fn reversed(self) -> Self {
        let mover = match self.mover {
            Mover::Leaving => Mover::Returning,
            Mover::Returning => Mover::Leaving,
            other => other,
        };
        Self::new(self.destination(), self.direction.opposite(), mover)
    }

    /// The tiles that slide in turn into `empty` and the cells that they leave, each with its direction.
    pub(crate) fn chain(
        mut empty: Pos,
        directions: impl Iterator<Item = Direction>,
    ) -> impl Iterator<Item = (Pos, Direction)> {
        directions.map(move |direction| {
            empty = empty.beside(direction.opposite());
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
        self.origin.beside(self.direction)
    }

    /// The way the tile slides.
    #[must_use]
    pub const fn direction(self) -> Direction {
        self.direction
    }

    /// Whether the tile is the one that must reach the target.
    #[must_use]
    pub const fn is_chosen(self) -> bool {
        !matches!(self.mover, Mover::Plain)
    }

    /// Whether the tile leaves the board after this move, so that its destination is empty too. A chosen tile of an
    /// [order](crate::multi::Setup::order) does so on a target, unless it is the last.
    ///
    /// ```
    /// use huarong::{Direction, Pos, multi::Game};
    ///
    /// let mut game = Game::new("+SS".parse()?)?;
    /// assert!(game.slide(Pos::new(0, 1), Direction::Left)?.takes_tile_off());
    /// assert!(game.undo().expect("a move was made").all(|slide| slide.brings_tile_back()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn takes_tile_off(self) -> bool {
        matches!(self.mover, Mover::Leaving)
    }

    /// Whether this move undoes one that [took a tile off](Self::takes_tile_off). The tile appears on its origin,
    /// and slides from there.
    #[must_use]
    pub const fn brings_tile_back(self) -> bool {
        matches!(self.mover, Mover::Returning)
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
        let origin = self.empty.beside(direction.opposite());
        Move { origin, direction, mover: if origin == self.tile { Mover::Chosen } else { Mover::Plain } }
    }

    /// Makes the move in `direction`, which the caller knows to be legal.
    #[inline]
    pub fn slide(&mut self, direction: Direction) -> Move {
        let slide = self.preview(direction);
        if slide.is_chosen() {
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
