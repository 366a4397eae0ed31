//! The rows of one level, or of one board, as they are read.

use super::classify::without_comment;
use super::error::{Cause, Location, ParseError};
use super::grid::Grid;
use super::input::Input;
use super::moving_ai;
use super::symbols::{self, Alphabet, UNDECODABLE, is_symbol};
use crate::board::Board;
use crate::grid::{Pos, Role};
use crate::multi;
use crate::play::Puzzle;

const ROLES: [Role; 3] = [Role::Start, Role::Target, Role::Empty];

/// What may stand on the cells of a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    WallsOnly,
    OneOfEach,
    Several,
}

/// Rows of level symbols, which may yet prove to lack one of the three roles.
pub(super) struct Picture {
    pub place: Location,
    pub grid: Grid,
    content: Content,
    /// Each cell that has a role.
    found: Vec<(Role, Pos)>,
    /// By role: where the first cell that has it is written.
    first_places: [Option<Location>; 3],
}

impl Picture {
    pub fn new(place: Location, content: Content) -> Self {
        Self { place, grid: Grid::default(), content, found: Vec::new(), first_places: [None; 3] }
    }

    /// Reads the rest of the line as the next row.
    pub fn push_row(&mut self, input: &mut Input<'_>) -> Result<(), ParseError> {
        let Self { grid, content, found, first_places, .. } = self;
        let (start, row) = (input.place(), without_comment(input.row()?));
        if row.contains('@')
            && row.chars().all(|ch| moving_ai::is_wall(ch).is_some())
            && first_places[Role::Empty as usize].is_none()
        {
            return Err(start.error(Cause::MapWithoutHeader));
        }
        if !looks_like_symbols(row) {
            return Err(start.error(Cause::TitleOrRow));
        }
        let expected = if *content == Content::WallsOnly { "# or ." } else { "one of # . _ S T * +" };
        grid.push_row(row, start, |symbol, pos, place| {
            let roles =
                symbols::roles(symbol).filter(|roles| *content != Content::WallsOnly || roles.is_empty());
            for &role in roles.ok_or(Cause::NoSymbol { found: symbol, expected })? {
                match first_places[role as usize] {
                    None => first_places[role as usize] = Some(place),
                    Some(_) if *content == Content::Several => {}
                    Some(first) => return Err(Cause::Second { role, line: first.line }),
                }
                found.push((role, pos));
            }
            Ok(symbol == symbols::WALL)
        })
    }

    /// Adds the rows of the picture `below`.
    pub fn append(&mut self, below: Self) -> Result<(), ParseError> {
        let rows_above = self.grid.rows();
        self.grid.append(below.grid, below.place)?;
        for role in ROLES {
            let (ours, theirs) = (&mut self.first_places[role as usize], below.first_places[role as usize]);
            if let (Some(first), Some(second), Content::OneOfEach) = (*ours, theirs, self.content) {
                return Err(second.error(Cause::Second { role, line: first.line }));
            }
            *ours = ours.or(theirs);
        }
        for (role, pos) in below.found {
            self.found.push((role, Pos::new(rows_above + pos.row, pos.col)));
        }
        Ok(())
    }

    pub fn has(&self, role: Role) -> bool {
        self.first_places[role as usize].is_some()
    }

    pub fn is_whole_level(&self) -> bool {
        ROLES.into_iter().all(|role| self.has(role))
    }

    pub fn has_walls_only(&self) -> bool {
        self.found.is_empty()
    }

    pub fn board(&self) -> Result<Board, ParseError> {
        self.grid.board(self.place)
    }

    pub fn multi_puzzle(self) -> Result<multi::Puzzle, ParseError> {
        if let Some(role) = ROLES.into_iter().find(|&role| !self.has(role)) {
            return Err(self.place.error(Cause::Missing(role)));
        }
        let cells =
            |wanted: Role| self.found.iter().filter(move |(role, _)| *role == wanted).map(|&(_, pos)| pos);
        let setup = multi::Setup::order(cells(Role::Start), cells(Role::Empty), cells(Role::Target));
        Ok(multi::Puzzle::new(self.board()?, setup).expect("no symbol stands for an invalid setup"))
    }

    /// The level of a picture that was read with one of each role.
    pub fn puzzle(self) -> Result<Puzzle, ParseError> {
        Ok(self.multi_puzzle()?.try_into().expect("a second of any role was refused"))
    }
}

/// Whether `row` is near enough to a row for an error about one character to help, as `#..X#` is and `XXXXX`
/// is not.
fn looks_like_symbols(row: &str) -> bool {
    let mut cells = row.chars().filter(|&ch| !Alphabet::Symbols.is_separator(ch));
    cells.clone().next().is_some_and(is_symbol)
        || 2 * row.matches(is_symbol).count() >= cells.clone().count()
        || cells.any(|ch| ch == UNDECODABLE)
}
