//! A floor plan as a spreadsheet saves it: a bare table with 0 for a wall and 1 for an open cell.

use super::contest::{self, is_separator};
use super::error::{Cause, Location, ParseError};
use super::rows::Rows;
use super::text::{self, Text};
use super::title::{Alphabet, Title};
use crate::board::Board;

/// Whether a text that begins with `start` is such a table. It is not if it is a valid contest file,
/// which with no other digits has one cell and at most one query.
pub(super) fn begins(start: &str) -> bool {
    let is_heading = |line: &&str| contest::is_comment(line) || Title::of(line, Alphabet::Numbers).is_some();
    let mut lines = start.lines().map(str::trim).skip_while(is_heading);
    let is_binary = |line: &str| line.chars().all(|ch| matches!(ch, '0' | '1') || is_separator(ch));
    let widest = |line: &str| line.split(is_separator).map(str::len).max();
    let Some(first) = lines.next() else { return false };
    let mut lines = lines.filter(|line| contest::is_numbers(line));
    let is_packed = |line: &str| !line.trim().contains(is_separator);
    let is_regular = match lines.clone().next() {
        Some(second) if is_packed(first) && is_packed(second) => widest(first) == widest(second),
        _ => widest(first) == Some(1),
    };
    is_regular && is_binary(first) && lines.all(is_binary) && text::parse(start, contest::parse).is_err()
}

pub(super) fn parse(text: &mut Text<'_>) -> Result<Board, ParseError> {
    let (mut rows, mut line, mut last_title, mut margin) = (Rows::default(), String::new(), None, None);
    loop {
        text.skip_blanks();
        let place = text.place();
        if text.peek().is_none() {
            let board = rows.into_board(place)?;
            return match last_title {
                Some((title, place))
                    if Title::holds_row(title, board.cols()) || title.is_as_wide_as(board.cols()) =>
                {
                    Err(Location::error(place, Cause::TitleOrRow))
                }
                _ => Ok(board),
            };
        }
        text.read_line(&mut line)?;
        if line.chars().all(is_separator) || contest::is_comment(&line) {
            continue;
        }
        if let Some(title) = (rows.count() == 0).then(|| Title::of(&line, Alphabet::Numbers)).flatten() {
            last_title = Some((title, place));
            continue;
        }
        // Empty cells may pad the table, but one within it would shift the rest of its row.
        let (mut delimiters, mut is_first) = (0, true);
        for (column, found) in line.chars().enumerate() {
            match found {
                '0' | '1' => {
                    let most = if is_first { *margin.get_or_insert(delimiters) } else { 1 };
                    if delimiters > most || is_first && delimiters < most {
                        return Err(place.right(column).error(Cause::EmptyField));
                    }
                    rows.push(found == '0');
                    (delimiters, is_first) = (0, false);
                }
                _ if is_separator(found) => delimiters += usize::from(matches!(found, ',' | ';')),
                _ => {
                    return Err(place
                        .right(column)
                        .error(Cause::UnknownCharacter { found, expected: "0 or 1 in the table" }));
                }
            }
        }
        rows.end_row(place, |cells| {
            line.chars()
                .enumerate()
                .filter(|(_, ch)| ch.is_ascii_digit())
                .nth(cells)
                .map_or(line.chars().count(), |(column, _)| column)
        })?;
        text.mark_progress();
    }
}
