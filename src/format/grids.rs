//! From lines to grids.
//!
//! A comment or a line of text ends a grid. Blank lines cut the rows between two such lines into *blocks*, and
//! the first of these rules that fits says what those are:
//!
//! 1. If every block is a whole level, each is a grid.
//! 2. If the rows are evenly spaced, they are one grid.
//! 3. They are also one if no block is a whole level, at most one has a chosen tile, and no line between them is
//!    a row of empty fields, which may be a row of missing values.
//! 4. Otherwise the file is refused.

use super::alphabet;
use super::error::{ErrorKind, Refusal};
use super::fields::{Dialect, LineKind};
use super::text::Lines;
use crate::grid::Role;

const MAX_LEVELS: usize = 1 << 17;

const AMBIGUOUS_BLANK: &str = "this blank line may part two levels or lie within one, which is ambiguous; \
    for two levels give each an 'S', a 'T' and a '_', and for one level or one order remove it";
const AMBIGUOUS_EMPTY_ROW: &str = "this line could be blank or a row of missing values, which is ambiguous; remove it, or fill in its cells";

/// The rows of one level or table.
pub(super) struct Grid<'a> {
    /// The comments, text and blank lines since the grid before.
    pub above: Lines<'a>,
    /// It begins with a row, and may have blank lines among the others.
    pub rows: Lines<'a>,
}

/// What blank lines among rows can do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlankLines {
    MayPartLevels,
    /// This is for a saved game, whose header and keywords frame its one level.
    PartNothing,
}

/// The grids, and the lines below the last.
pub(super) fn find<'a>(
    dialect: &Dialect,
    mut lines: Lines<'a>,
    blank_lines: BlankLines,
) -> Result<(Vec<Grid<'a>>, Lines<'a>), Refusal> {
    let mut grids = Vec::new();
    loop {
        let mut above = lines.split_off_until(|line| dialect.record(line).kind == LineKind::Row);
        if lines.text().is_empty() {
            return Ok((grids, above));
        }
        let mut has_blank_line = false;
        let mut run = lines.split_off_until(|line| {
            let record = dialect.record(line);
            has_blank_line |= record.is_blank();
            matches!(record.kind, LineKind::Comment | LineKind::Text)
        });
        let is_parted =
            has_blank_line && blank_lines == BlankLines::MayPartLevels && is_parted(dialect, run.clone())?;
        while !run.text().is_empty() {
            if grids.len() == MAX_LEVELS {
                return Err(Refusal::over_limit(run.text(), MAX_LEVELS, "levels in a file"));
            }
            let rows = run.split_off_until(|line| is_parted && dialect.record(line).is_blank());
            grids.push(Grid { above, rows });
            above = run.split_off_until(|line| !dialect.record(line).is_blank());
        }
    }
}

/// Whether each block of a `run` of rows and blank lines is a grid of its own.
fn is_parted(dialect: &Dialect, mut run: Lines<'_>) -> Result<bool, Refusal> {
    let is_evenly_spaced = is_evenly_spaced(dialect, &run);
    let (mut blocks, mut whole_levels, mut with_chosen_tile) = (0, 0, 0);
    // The first blank line at which rule 3 stops fitting.
    let mut doubt = None;
    let mut gap: Option<Lines<'_>> = None;
    while !run.text().is_empty() {
        let has = roles_in(dialect, &run.split_off_until(|line| dialect.record(line).is_blank()));
        blocks += 1;
        whole_levels += usize::from(has == [true; 3]);
        with_chosen_tile += usize::from(has[Role::Start as usize]);
        if let (Some(gap), None) = (&gap, &doubt) {
            if whole_levels < blocks && (whole_levels > 0 || with_chosen_tile > 1) {
                doubt = Some(Refusal::at(gap.text(), ErrorKind::Repeated(Role::Start), AMBIGUOUS_BLANK));
            } else if whole_levels < blocks {
                let empty_row = dialect.records(gap).find(|record| record.kind == LineKind::EmptyFields);
                doubt =
                    empty_row.map(|row| Refusal::at(row.line.text, ErrorKind::Ragged, AMBIGUOUS_EMPTY_ROW));
            }
        }
        gap = Some(run.split_off_until(|line| !dialect.record(line).is_blank()));
    }
    match doubt {
        Some(refusal) if !is_evenly_spaced => Err(refusal),
        _ => Ok(whole_levels == blocks),
    }
}

fn is_evenly_spaced(dialect: &Dialect, run: &Lines<'_>) -> bool {
    let mut numbers = dialect.rows(run).map(|row| row.line.number).peekable();
    let (Some(first), Some(second), Some(_)) = (numbers.next(), numbers.next(), numbers.peek()) else {
        // One gap shows no pattern, so it must not be a row of missing values.
        return dialect.records(run).all(|record| record.kind != LineKind::EmptyFields);
    };
    numbers.zip(2..).all(|(number, index)| number - first == index * (second - first))
}

/// For each role, whether some cell of the `block` has it.
fn roles_in(dialect: &Dialect, block: &Lines<'_>) -> [bool; 3] {
    let mut has = [false; 3];
    for row in dialect.rows(block) {
        for field in dialect.fields(&row) {
            for &role in dialect.alphabet.cell(field).and_then(alphabet::roles).unwrap_or_default() {
                has[role as usize] = true;
            }
        }
    }
    has
}
