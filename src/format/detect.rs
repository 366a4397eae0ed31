//! Telling the formats apart by their content.

use std::io::Read;

use super::alphabet::{Alphabet, counts_upwards};
use super::contest::{self, Contest};
use super::drawing::{Content, Drawing};
use super::error::{ErrorKind, ReadError, Refusal, end_of};
use super::fields::{Dialect, LineKind, Spacing};
use super::pack::Pack;
use super::table::{self, Table};
use super::text::{self, Lines};
use super::{moving_ai, saved_game, splitter};
use crate::board::Board;
use crate::multi;
use crate::play::Game;

/// No title or header has this many cells of the wrong alphabet, so counting can stop at such a lead.
const DECISIVE_LEAD: usize = 1 << 12;

/// What a file turned out to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Document {
    /// A [`contest`] file.
    Contest(Contest),
    /// One or more [levels](super::level), with their titles. [`Puzzle`](crate::Puzzle) converts from a level
    /// that has one of each symbol.
    Pack(Pack<multi::Puzzle>),
    /// A [`moving_ai`] map, or rows of `#` and `.` alone.
    Board(Board),
    /// A [`table`] of 0 and 1, of which either may be the wall.
    Table(Table),
    /// A [`saved_game`].
    Game(Game),
    /// A [`saved_game`] with several empty cells.
    MultiGame(Box<multi::Game>),
}

/// Reads a file in whichever format its content suggests.
///
/// ```
/// use huarong::format::{self, Document};
///
/// assert!(matches!(format::read("; A level\nS+\n".as_bytes())?, Document::Pack(_)));
/// assert!(matches!(format::read("1 2 0\n1 1\n".as_bytes())?, Document::Contest(_)));
/// # Ok::<(), format::ReadError>(())
/// ```
///
/// # Errors
///
/// If the reader fails, or the text is malformed in that format.
pub fn read(reader: impl Read) -> Result<Document, ReadError> {
    text::read(reader, parse)
}

fn parse(lines: Lines<'_>) -> Result<Document, Refusal> {
    if lines.text().trim_ascii_start().is_empty() {
        return Err(Refusal::at(end_of(lines.text()), ErrorKind::CutOff, "the text is empty"));
    }
    // A contest file comes first, since it is the one that is timed. No other format can pass for one but a table.
    let contest_refusal = match contest::parse(lines.clone()) {
        Ok(contest) if begins_as_contest(&lines) => return Ok(Document::Contest(contest)),
        Ok(contest) => {
            let table = table::parse_with_header(lines);
            return Ok(table.map_or(Document::Contest(contest), Document::Table));
        }
        Err(refusal) => refusal,
    };
    if saved_game::SINGLE.find(lines.clone()).is_ok() {
        saved_game::parse(lines).map(Document::Game)
    } else if saved_game::MULTI.find(lines.clone()).is_ok() {
        saved_game::parse_multi(lines).map(Box::new).map(Document::MultiGame)
    } else if moving_ai::header(lines.clone()).is_ok() {
        moving_ai::parse(lines).map(Document::Board)
    } else if commoner_alphabet(&lines) == Alphabet::Symbols {
        parse_drawings(lines.clone()).map_err(|refusal| moving_ai::missing_header(&lines).unwrap_or(refusal))
    } else {
        let table = table::parse(lines.clone()).map(Document::Table);
        table.map_err(|refusal| if begins_as_contest(&lines) { contest_refusal } else { refusal })
    }
}

fn parse_drawings(lines: Lines<'_>) -> Result<Document, Refusal> {
    let drawings = Drawing::parse_all(lines, Content::Several)?;
    match &drawings[..] {
        [only] if only.has_walls_only() => Ok(Document::Board(only.board.clone())),
        _ => Pack::of_drawings(drawings, Drawing::multi_puzzle).map(Document::Pack),
    }
}

/// The alphabet with more cells. A row counts if it is half cells, or all cells if it is packed, so an index has no
/// say.
fn commoner_alphabet(lines: &Lines<'_>) -> Alphabet {
    let [symbols, bits] = [Alphabet::Symbols, Alphabet::Bits].map(|alphabet| Dialect::of(lines, alphabet));
    let cells_in = |dialect: &Dialect, line| {
        let record = dialect.record(line);
        if record.kind != LineKind::Row {
            return 0;
        }
        let cells = dialect.fields(&record).filter(|field| dialect.alphabet.is_cell(field)).count();
        let least = if record.spacing == Spacing::Packed { record.len } else { record.len.div_ceil(2) };
        if cells >= least { cells } else { 0 }
    };
    let (mut symbol_count, mut bit_count) = (0, 0);
    for line in lines.clone() {
        symbol_count += cells_in(&symbols, line);
        bit_count += cells_in(&bits, line);
        if symbol_count.abs_diff(bit_count) > DECISIVE_LEAD {
            break;
        }
    }
    // With no cells at all, the choice only decides whose error is given.
    let begins_with_digits = || {
        let first =
            symbols.records(lines).find(|record| matches!(record.kind, LineKind::Row | LineKind::Text));
        first.is_some_and(|record| {
            record.body.contains(|ch: char| ch.is_ascii_digit()) && !Alphabet::Bits.has_word(record.body)
        })
    };
    let has_numbers = || contest::number_lines(lines).next().is_some() || begins_with_digits();
    if bit_count > symbol_count || symbol_count == 0 && has_numbers() {
        Alphabet::Bits
    } else {
        Alphabet::Symbols
    }
}

/// Whether the first line of numbers is more like the header of a contest than like a row of a table, which
/// may be mistyped: `2 3 1` is, and `1,1,1`, `1,1,2` and `0,9,9` above rows of three are not.
fn begins_as_contest(lines: &Lines<'_>) -> bool {
    let dialect = Dialect::of(lines, Alphabet::Bits);
    let mut records = contest::number_lines(lines).map(|line| dialect.record(line));
    let Some(first) = records.next() else { return false };
    let mut values = splitter::values(first.line.text);
    let (len, cells) = (first.len, values.clone().filter(|value| Alphabet::Bits.is_cell(value)).count());
    if cells == values.clone().count() || dialect.fields(&first).all(|field| Alphabet::Bits.is_cell(field)) {
        return false;
    }
    let Some(second) = records.next() else { return !counts_upwards(values) };
    if values.next() == Some("0") {
        return false;
    } else if second.len != len {
        return true;
    }
    // Both lines are as long, as in a table, or in a contest whose header gives three columns.
    match values.next().map(str::parse::<usize>) {
        Some(Ok(cols)) => len == 3 && cols == 3,
        _ => len == 3 && cells < 2,
    }
}
