//! Reading pictures of level symbols, one after another.

use super::error::{Cause, Location, ParseError};
use super::heading::Heading;
use super::rows::{self, Rows};
use super::symbols;
use super::text::Text;
use super::title::{Alphabet, Title};
use crate::board::Board;
use crate::grid::{MAX_CELLS, Pos, Role, Setup};
use crate::multi;
use crate::play::Puzzle;

const MAX_LEVELS: usize = 1 << 17;

/// What may stand on the cells of a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    WallsOnly,
    OneOfEach,
    /// One chosen tile, and any number of empty cells and targets.
    Several,
}

/// A picture that has been read, and may yet prove to lack one of the three roles.
pub(super) struct Picture {
    pub board: Board,
    pub title: Option<String>,
    pub place: Location,
    /// By role.
    found: [Vec<Pos>; 3],
}

impl Picture {
    /// Reads the rows below `heading`, up to a comment, a title, the end of the text, or a line at which
    /// `is_end` says so.
    pub fn parse(
        text: &mut Text<'_>,
        heading: Heading,
        content: Content,
        is_end: impl Fn(&mut Text<'_>) -> bool,
    ) -> Result<Self, ParseError> {
        let (begin, mut rows, mut line) = (text.place(), Rows::default(), String::new());
        let (mut found, mut first_lines) = ([const { Vec::new() }; 3], [0; 3]);
        while text.peek().is_some_and(|ch| ch != ';')
            && !is_end(text)
            && Title::of(text.peek_line(), Alphabet::Symbols).is_none()
        {
            let place = text.place();
            text.read_line(&mut line)?;
            let row = rows::without_comment(&line);
            if !row.starts_with(symbols::is_symbol)
                && 2 * row.matches(symbols::is_symbol).count() < row.chars().count()
                && !row.contains(char::REPLACEMENT_CHARACTER)
            {
                return Err(place.error(Cause::TitleOrRow));
            }
            rows.push_line(row, place, |symbol, pos| {
                let expected = if content == Content::WallsOnly { "# or ." } else { "one of # . _ S T * +" };
                let roles =
                    symbols::roles(symbol).filter(|roles| content != Content::WallsOnly || roles.is_empty());
                for &role in roles.ok_or(Cause::NoSymbol { found: symbol, expected })? {
                    if !found[role as usize].is_empty() && content != Content::Several {
                        return Err(Cause::Second { role, line: first_lines[role as usize] });
                    }
                    found[role as usize].push(pos);
                    first_lines[role as usize] = place.line;
                }
                Ok(symbol == symbols::WALL)
            })?;
            text.mark_progress();
            text.skip_blanks();
        }
        if rows.count() == 0 {
            return Err(text.unexpected("the first row"));
        }
        let board = rows.into_board(begin)?;
        heading.check(board.cols())?;
        Ok(Self { board, title: heading.title, place: begin, found })
    }

    /// Reads a text that is one picture.
    pub fn parse_alone(text: &mut Text<'_>, content: Content) -> Result<Self, ParseError> {
        let heading = Heading::parse(text, None, |_| false)?;
        let picture = Self::parse(text, heading, content, |_| false)?;
        Heading::parse(text, Some(picture.board.cols()), |_| false)?;
        if text.peek().is_some() { Err(text.place().error(Cause::SecondGrid)) } else { Ok(picture) }
    }

    /// Reads pictures to the end of the text. `convert` also learns whether its picture is the only one.
    pub fn parse_all<T>(
        text: &mut Text<'_>,
        content: Content,
        mut convert: impl FnMut(Self, bool) -> Result<T, ParseError>,
    ) -> Result<Vec<T>, ParseError> {
        let (mut levels, mut cells) = (Vec::new(), 0);
        let mut heading = Heading::parse(text, None, |_| false)?;
        loop {
            let mut picture = Self::parse(text, heading, content, |_| false)?;
            cells += picture.board.shape().area();
            for (count, limit, what) in
                [(levels.len() + 1, MAX_LEVELS, "levels in a file"), (cells, MAX_CELLS, "cells in a file")]
            {
                if count > limit {
                    return Err(picture.place.error(Cause::OverLimit { limit, what }));
                }
            }
            heading = Heading::parse(text, Some(picture.board.cols()), |_| false)?;
            if picture.title.is_none() && heading.caption.is_some() {
                heading.title.take_if(|title| Some(&*title) == heading.caption.as_ref());
                picture.title = heading.caption.take();
            }
            let is_last = text.peek().is_none();
            levels.push(convert(picture, is_last && levels.is_empty())?);
            if is_last {
                return Ok(levels);
            }
        }
    }

    pub fn has_walls_only(&self) -> bool {
        self.found.iter().all(Vec::is_empty)
    }

    /// The cells of `role`, of which there is at least one.
    fn cells(&self, role: Role) -> Result<&[Pos], ParseError> {
        let cells = &self.found[role as usize];
        if cells.is_empty() { Err(self.place.error(Cause::Missing(role))) } else { Ok(cells) }
    }

    pub fn puzzle(&self) -> Result<Puzzle, ParseError> {
        let setup = Setup {
            start: self.cells(Role::Start)?[0],
            target: self.cells(Role::Target)?[0],
            empty: self.cells(Role::Empty)?[0],
        };
        Ok(Puzzle::new(self.board.clone(), setup).expect("no symbol stands for an invalid setup"))
    }

    pub fn multi_puzzle(&self) -> Result<multi::Puzzle, ParseError> {
        let (starts, targets, empties) =
            (self.cells(Role::Start)?, self.cells(Role::Target)?, self.cells(Role::Empty)?);
        let setup =
            multi::Setup::order(starts.iter().copied(), empties.iter().copied(), targets.iter().copied());
        Ok(multi::Puzzle::new(self.board.clone(), setup).expect("no symbol stands for an invalid setup"))
    }
}
