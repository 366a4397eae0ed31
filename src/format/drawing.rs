//! A level or a board as it is drawn in symbols: reading the drawings of a text, and writing one.

use std::fmt::{self, Write};

use super::alphabet::{self, Alphabet, WALL};
use super::cells;
use super::error::{ErrorKind, Refusal};
use super::grids::BlankLines;
use super::labels::LabelledGrid;
use super::layout::Layout;
use super::text::Lines;
use crate::board::Board;
use crate::grid::{MAX_CELLS, Pos, Role};
use crate::multi;
use crate::play::Puzzle;

/// What may stand on the cells of a drawing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    WallsOnly,
    OneOfEach,
    Several,
}

/// A grid of symbols, which may yet prove to lack one of the three roles.
pub(super) struct Drawing<'a> {
    /// The text from its first cell on.
    pub place: &'a str,
    pub title: Option<String>,
    pub board: Board,
    /// For each role, the cells that have it.
    positions: [Vec<Pos>; 3],
}

impl<'a> Drawing<'a> {
    /// Reads a text that is one drawing. Its title is not looked for.
    pub fn parse_one(lines: Lines<'a>, content: Content, blank_lines: BlankLines) -> Result<Self, Refusal> {
        let layout = Layout::of(lines, Alphabet::Symbols, blank_lines)?;
        Self::read(&layout, layout.only_grid()?, content)
    }

    /// Reads one or more drawings, with their titles.
    pub fn parse_all(lines: Lines<'a>, content: Content) -> Result<Vec<Self>, Refusal> {
        let layout = Layout::of(lines, Alphabet::Symbols, BlankLines::MayPartLevels)?;
        let (mut drawings, mut cells) = (Vec::new(), 0);
        for (grid, title) in layout.grids.iter().zip(layout.titles()) {
            let drawing = Self::read(&layout, grid, content)?;
            cells += drawing.board.shape().area();
            if cells > MAX_CELLS {
                return Err(Refusal::over_limit(drawing.place, MAX_CELLS, "cells in a file"));
            }
            drawings.push(Self { title, ..drawing });
        }
        Ok(drawings)
    }

    fn read(layout: &Layout<'a>, grid: &LabelledGrid<'a>, content: Content) -> Result<Self, Refusal> {
        let expected = if content == Content::WallsOnly { "# or ." } else { "one of # . _ S T * +" };
        let mut positions: [Vec<Pos>; 3] = Default::default();
        let mut first_lines = [None; 3];
        let board = cells::read(&layout.dialect, grid, expected, |cell| {
            for &role in alphabet::roles(cell.value).unwrap_or_default() {
                match (content, first_lines[role as usize].replace(cell.line)) {
                    (Content::WallsOnly, _) => return Err(Refusal::unknown(cell.field, expected)),
                    (Content::OneOfEach, Some(line)) => return Err(repeated(cell.field, role, line)),
                    _ => positions[role as usize].push(cell.pos),
                }
            }
            Ok(cell.value == WALL)
        })?;
        Ok(Self { place: grid.grid.rows.text().trim_start(), title: None, board, positions })
    }

    pub fn has_walls_only(&self) -> bool {
        self.positions.iter().all(Vec::is_empty)
    }

    pub fn multi_puzzle(self) -> Result<multi::Puzzle, Refusal> {
        let missing = |role: &Role| self.positions[*role as usize].is_empty();
        if let Some(role) = [Role::Start, Role::Target, Role::Empty].into_iter().find(missing) {
            let cause =
                format!("the level is missing '{}', {}", alphabet::symbol(|own| own == role), role.name());
            return Err(Refusal::at(self.place, ErrorKind::Missing(role), cause));
        }
        let [empties, starts, targets] = self.positions;
        let setup = multi::Setup::order(starts, empties, targets);
        Ok(multi::Puzzle::new(self.board, setup).expect("no symbol stands for an invalid setup"))
    }

    /// The level of a drawing that was read with one of each role.
    pub fn puzzle(self) -> Result<Puzzle, Refusal> {
        Ok(self.multi_puzzle()?.try_into().expect("a second of any role was refused"))
    }
}

fn repeated(field: &str, role: Role, line: usize) -> Refusal {
    let (symbol, name) = (alphabet::symbol(|own| own == role), role.name());
    let advice = "a ';' line separates levels, and `multi` takes several";
    let cause = format!("a second '{symbol}': {name} is already on line {line} ({advice})");
    Refusal::at(field, ErrorKind::Repeated(role), cause)
}

/// Draws `board`, where `has` tells what stands on each open cell.
pub(super) fn write(out: &mut impl Write, board: &Board, has: impl Fn(Pos, Role) -> bool) -> fmt::Result {
    for pos in board.shape().positions() {
        out.write_char(if board.is_wall(pos) { WALL } else { alphabet::symbol(|role| has(pos, role)) })?;
        if pos.col + 1 == board.cols() {
            out.write_char('\n')?;
        }
    }
    Ok(())
}
