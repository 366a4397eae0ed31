//! The rows between two headings, and what the blank lines among them mean.
//!
//! Blank lines part levels if every block of rows is a whole level. Otherwise the rows are one level, if they
//! are double-spaced or all its `S` are in one block. Anything else could be either, and is refused.

use super::classify::{LineKind, classify, is_empty_row};
use super::error::{Cause, Location, ParseError};
use super::heading::{Heading, IsEnd};
use super::input::Input;
use super::labels::{Index, Labels};
use super::picture::{Content, Picture};
use super::symbols::Alphabet;
use crate::grid::{MAX_CELLS, Role};

pub(super) const MAX_LEVELS: usize = 1 << 17;

/// Checks the limits of a file that has come to so many `levels` and `cells` at `place`.
pub(super) fn check_limits(levels: usize, cells: usize, place: Location) -> Result<(), ParseError> {
    for (count, limit, what) in
        [(levels, MAX_LEVELS, "levels in a file"), (cells, MAX_CELLS, "cells in a file")]
    {
        if count > limit {
            return Err(place.error(Cause::OverLimit { limit, what }));
        }
    }
    Ok(())
}

pub(super) struct Rows {
    /// The rows, cut at each blank line that has an `S` since the last cut. There is at least one.
    parts: Vec<Picture>,
    /// The blank line at each cut.
    cuts: Vec<Location>,
    /// Whether some blank line is no cut, and so lies below a block that is no whole level.
    has_inner_blank: bool,
    /// The fewest and the most blank lines between two rows.
    spacing: (usize, usize),
}

impl Rows {
    /// Reads the rows below `heading`, up to a comment, a title, the end of the text, or a line at which
    /// `is_end` says so.
    pub fn parse(
        input: &mut Input<'_>,
        heading: &Heading,
        content: Content,
        is_end: IsEnd<'_>,
    ) -> Result<Self, ParseError> {
        let mut index = heading.index.clone();
        if !is_at_row(input, index.as_ref(), is_end) {
            return Err(heading.without_picture(input));
        }
        let mut rows =
            Self { parts: Vec::new(), cuts: Vec::new(), has_inner_blank: false, spacing: (usize::MAX, 0) };
        let (mut part, mut cells_before) = (Picture::new(input.place(), content), 0);
        loop {
            if let Some(index) = &mut index {
                index.skip_label(input)?;
            }
            let semicolons = input.rest().matches(';').count();
            part.grid.has_header = heading.has_header;
            part.push_row(input)?;
            check_limits(rows.parts.len() + 1, cells_before + part.grid.len(), part.place)?;
            input.next_line();
            while is_empty_row(input.rest(), semicolons) {
                input.skip_as_blank();
            }
            if !is_at_row(input, index.as_ref(), is_end) || Labels::at(input, Alphabet::Symbols)?.is_some() {
                break;
            }

            let (place, blank_lines) = (input.place(), input.blank_lines_above());
            rows.spacing = (rows.spacing.0.min(blank_lines), rows.spacing.1.max(blank_lines));
            if blank_lines > 0 && part.has(Role::Start) {
                cells_before += part.grid.len();
                rows.parts.push(std::mem::replace(&mut part, Picture::new(place, content)));
                rows.cuts.push(Location { line: place.line - blank_lines, column: 1 });
            } else {
                rows.has_inner_blank |= blank_lines > 0;
            }
        }
        rows.parts.push(part);
        heading.check(rows.parts[0].grid.width())?;
        Ok(rows)
    }

    /// The width of the last row.
    pub fn width(&self) -> usize {
        self.parts.last().map_or(0, |part| part.grid.width())
    }

    pub fn into_levels(self) -> Result<Vec<Picture>, ParseError> {
        if self.are_whole_levels() { Ok(self.parts) } else { Ok(vec![self.into_one_level()?]) }
    }

    pub fn into_one_level(self) -> Result<Picture, ParseError> {
        let is_parted = self.parts.get(1).is_some_and(|second| second.has(Role::Start));
        if is_parted && self.are_whole_levels() {
            return Err(self.cuts[0].error(Cause::SecondLevel));
        }
        if is_parted && !self.is_double_spaced() {
            // The cut that is next to the first block that is no whole level, and has an `S` below.
            let first_broken = self.parts.iter().position(|part| !part.is_whole_level()).unwrap_or(0);
            let last_chosen = self.parts.iter().rposition(|part| part.has(Role::Start)).unwrap_or(1);
            return Err(self.cuts[first_broken.clamp(1, last_chosen) - 1].error(Cause::AmbiguousBlank));
        }
        self.join()
    }

    /// All the rows as one picture, whatever blank lines are among them.
    pub fn join(self) -> Result<Picture, ParseError> {
        let mut parts = self.parts.into_iter();
        let mut whole = parts.next().expect("there is a first row");
        for part in parts {
            whole.append(part)?;
        }
        Ok(whole)
    }

    fn are_whole_levels(&self) -> bool {
        !self.has_inner_blank && self.parts.iter().all(Picture::is_whole_level)
    }

    /// Whether a blank line follows every row. If some gaps are wider, they may part double-spaced levels, so then
    /// there must not be enough for two.
    fn is_double_spaced(&self) -> bool {
        let (fewest, most) = self.spacing;
        let parts_with = |role| self.parts.iter().filter(|part| part.has(role)).count();
        fewest > 0 && (fewest == most || parts_with(Role::Target) < 2 || parts_with(Role::Empty) < 2)
    }
}

fn is_at_row(input: &mut Input<'_>, index: Option<&Index>, is_end: IsEnd<'_>) -> bool {
    if input.has_ended() || is_end(input) {
        return false;
    }
    classify(input.rest(), Alphabet::Symbols) == LineKind::Row
        || index.is_some_and(|index| index.is_at_row(input))
}
