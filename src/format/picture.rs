//! Reading pictures of level symbols, one after another.

use super::classify::{Alphabet, Kind, classify, without_comment};
use super::error::{Cause, Location, ParseError};
use super::grid::{self, Grid, is_symbol};
use super::heading::{Heading, Names};
use super::input::Input;
use super::pack::Pack;
use crate::board::Board;
use crate::grid::{MAX_CELLS, Pos, Role};
use crate::multi;
use crate::play::Puzzle;

const MAX_LEVELS: usize = 1 << 17;

/// What may stand on the cells of a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    WallsOnly,
    OneOfEach,
    Several,
}

/// A picture that has been read, and may yet prove to lack one of the three roles.
pub(super) struct Picture {
    pub board: Board,
    pub place: Location,
    /// By role.
    found: [Vec<Pos>; 3],
}

impl Picture {
    /// Reads the rows below `heading`, up to a comment, a title, the end of the text, or a line at which
    /// `is_end` says so.
    pub fn parse(
        input: &mut Input<'_>,
        heading: Heading,
        content: Content,
        is_end: impl Fn(&mut Input<'_>) -> bool,
    ) -> Result<(Names, Self), ParseError> {
        let (begin, mut rows) = (input.place(), Grid::default());
        let (mut found, mut first_lines) = ([const { Vec::new() }; 3], [0; 3]);
        let expected = if content == Content::WallsOnly { "# or ." } else { "one of # . _ S T * +" };
        while !input.has_ended() && !is_end(input) {
            let (place, kind) = (input.place(), classify(input.rest(), Alphabet::Symbols));
            if kind == Kind::Row {
                let row = without_comment(input.row()?);
                if !looks_like_symbols(row) {
                    return Err(place.error(Cause::TitleOrRow));
                }
                rows.push_row(row, place, |symbol, pos| {
                    let roles =
                        grid::roles(symbol).filter(|roles| content != Content::WallsOnly || roles.is_empty());
                    for &role in roles.ok_or(Cause::NoSymbol { found: symbol, expected })? {
                        if !found[role as usize].is_empty() && content != Content::Several {
                            return Err(Cause::Second { role, line: first_lines[role as usize] });
                        }
                        found[role as usize].push(pos);
                        first_lines[role as usize] = place.line;
                    }
                    Ok(symbol == grid::WALL)
                })?;
            } else if kind != Kind::Blank {
                break;
            }
            input.next_line();
        }
        if rows.rows() == 0 {
            return Err(heading.without_picture(input));
        }
        let board = rows.into_board(begin)?;
        heading.check(board.cols())?;
        Ok((heading.names, Self { board, place: begin, found }))
    }

    /// Reads a text that is one picture.
    pub fn parse_alone(input: &mut Input<'_>, content: Content) -> Result<Self, ParseError> {
        let heading = Heading::parse(input, None, |_| false)?;
        let (_, picture) = Self::parse(input, heading, content, |_| false)?;
        Heading::parse(input, Some(picture.board.cols()), |_| false)?;
        if input.has_ended() { Ok(picture) } else { Err(input.place().error(Cause::SecondGrid)) }
    }

    /// Reads pictures to the end of the text, and gives each its title.
    pub fn parse_all(input: &mut Input<'_>, content: Content) -> Result<Pack<Self>, ParseError> {
        let (mut names, mut pictures, mut cells) = (Vec::new(), Vec::new(), 0);
        let mut heading = Heading::parse(input, None, |_| false)?;
        while pictures.is_empty() || !input.has_ended() {
            let (above, picture) = Self::parse(input, heading, content, |_| false)?;
            cells += picture.board.shape().area();
            for (count, limit, what) in
                [(pictures.len() + 1, MAX_LEVELS, "levels in a file"), (cells, MAX_CELLS, "cells in a file")]
            {
                if count > limit {
                    return Err(picture.place.error(Cause::OverLimit { limit, what }));
                }
            }
            heading = Heading::parse(input, Some(picture.board.cols()), |_| false)?;
            names.push(above);
            pictures.push(picture);
        }
        names.push(heading.names);
        Ok(titles(names).into_iter().zip(pictures).collect())
    }

    pub fn has_walls_only(&self) -> bool {
        self.found.iter().all(Vec::is_empty)
    }

    pub fn multi_puzzle(self) -> Result<multi::Puzzle, ParseError> {
        if let Some(role) = [Role::Start, Role::Target, Role::Empty]
            .into_iter()
            .find(|&role| self.found[role as usize].is_empty())
        {
            return Err(self.place.error(Cause::Missing(role)));
        }
        let cells = |role: Role| self.found[role as usize].iter().copied();
        let setup = multi::Setup::order(cells(Role::Start), cells(Role::Empty), cells(Role::Target));
        Ok(multi::Puzzle::new(self.board, setup).expect("no symbol stands for an invalid setup"))
    }

    /// The level of a picture that was read with one of each role.
    pub fn puzzle(self) -> Result<Puzzle, ParseError> {
        let level = self.multi_puzzle()?;
        let setup = level.setup().single().expect("a second of any role was refused");
        Ok(Puzzle::new(level.board().clone(), setup).expect("the setup is valid"))
    }
}

/// If not, a message about its first odd character would mislead.
fn looks_like_symbols(row: &str) -> bool {
    let mut cells = row.chars().filter(|&ch| !Alphabet::Symbols.is_separator(ch));
    cells.clone().next().is_some_and(is_symbol)
        || 2 * row.matches(is_symbol).count() >= cells.clone().count()
        || cells.any(|ch| ch == char::REPLACEMENT_CHARACTER)
}

/// The title of each level, from the `names` above each and those below the last.
///
/// A caption names the level above if that has no title, or if the last level has a caption too. Otherwise
/// it names the level below.
fn titles(mut names: Vec<Names>) -> Vec<Option<String>> {
    let has_captions = names.last().is_some_and(|below| below.caption.is_some());
    let mut titles = Vec::new();
    for index in 1..names.len() {
        let Names { title, is_field, caption } = std::mem::take(&mut names[index - 1]);
        let above = title.or(caption);
        let below = names[index].caption.take_if(|_| has_captions || above.is_none());
        // A field above the first of several levels names the whole pack.
        titles.push(if is_field && names.len() > 2 { below.or(above) } else { above.or(below) });
    }
    titles
}
