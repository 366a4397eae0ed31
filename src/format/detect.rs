//! Telling the formats apart by their content.

use std::io::Read;

use super::classify::{Alphabet, Kind, classify, without_comment};
use super::contest::{self, Contest};
use super::error::{Cause, ErrorKind, ParseError, ReadError};
use super::grid::is_symbol;
use super::input::{self, Input};
use super::numbers::{cell_value, is_numbers};
use super::pack::Pack;
use super::picture::{Content, Picture};
use super::table::{Labels, cell_fields};
use super::{heading, moving_ai, saved_game, table};
use crate::board::Board;
use crate::multi;
use crate::play::{Game, Puzzle};

/// However long a line of symbols is, it may be only a rule drawn above the numbers.
const MAX_SAY: usize = 4;

/// No heading has this many lines of numbers. Looking further would be a tenth of a contest run.
const TELLING_LINES: usize = 8;

/// What a file turned out to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Document {
    /// A [`contest`] file.
    Contest(Contest),
    /// One or more [levels](super::level).
    Levels(Vec<Puzzle>),
    /// A [`moving_ai`] map, rows of `#` and `.` alone, or a [`table`].
    Board(Board),
    /// A [`saved_game`].
    Game(Game),
    /// Levels with their titles. Only [`read_any`] gives this, in place of [`Self::Levels`].
    Pack(Pack<multi::Puzzle>),
    /// A [`saved_game`] with several empty cells.
    MultiGame(Box<multi::Game>),
}

/// Reads a file in whichever format its first lines suggest.
///
/// ```
/// use huarong::format::{self, Document};
///
/// assert!(matches!(format::read("; A level\nS+\n".as_bytes())?, Document::Levels(_)));
/// assert!(matches!(format::read("1 2 0\n1 1\n".as_bytes())?, Document::Contest(_)));
/// # Ok::<(), format::ReadError>(())
/// ```
///
/// # Errors
///
/// If the reader fails, or the text is malformed in that format.
pub fn read(reader: impl Read) -> Result<Document, ReadError> {
    input::read(reader, |input| parse(input, Content::OneOfEach))
}

/// As [`read`], but levels keep their titles, and may have several of each symbol.
///
/// # Errors
///
/// If the reader fails, or the text is malformed in that format.
pub fn read_any(reader: impl Read) -> Result<Document, ReadError> {
    input::read(reader, |input| parse(input, Content::Several))
}

fn parse(input: &mut Input<'_>, content: Content) -> Result<Document, ParseError> {
    if input.has_ended() {
        return Err(input.place().error(Cause::NoText));
    }
    let (window, is_all) = input.window();
    let lines = telling_lines(&window);
    if saved_game::SINGLE.begins(&lines) {
        saved_game::parse(input).map(Document::Game)
    } else if saved_game::MULTI.begins(&lines) {
        saved_game::parse_multi(input).map(Box::new).map(Document::MultiGame)
    } else if lines.iter().any(|line| heading::begins_with(line, &moving_ai::KEYWORDS)) {
        moving_ai::parse(input).map(Document::Board)
    } else if has_pictures(&lines) || is_all && !lines.iter().any(|line| is_numbers(line)) {
        parse_pictures(input, content)
    } else if is_table(&lines, &window, is_all) {
        table::parse(input).map(Document::Board)
    } else {
        contest::parse(input).map(Document::Contest)
    }
}

fn parse_pictures(input: &mut Input<'_>, content: Content) -> Result<Document, ParseError> {
    let pack = Picture::parse_all(input, content)?;
    if let Some((_, picture)) =
        pack.iter().next().filter(|(_, first)| pack.iter().len() == 1 && first.has_walls_only())
    {
        Ok(Document::Board(picture.board.clone()))
    } else if content == Content::Several {
        pack.try_map(Picture::multi_puzzle).map(Document::Pack)
    } else {
        pack.into_iter().map(|(_, picture)| picture.puzzle()).collect::<Result<_, _>>().map(Document::Levels)
    }
}

/// The lines of `window` that are not blank, up to its first few of numbers.
fn telling_lines(window: &str) -> Vec<&str> {
    let (mut lines, mut number_lines) = (Vec::new(), 0);
    for line in window.lines().map(str::trim).filter(|line| !line.is_empty()) {
        lines.push(line);
        number_lines += usize::from(is_numbers(line));
        if number_lines == TELLING_LINES {
            break;
        }
    }
    lines
}

/// Whether the `lines` are pictures rather than numbers. A line of either kind may also be a title above
/// the other, so all get their say.
fn has_pictures(lines: &[&str]) -> bool {
    let (mut symbols, mut digits) = (0, 0);
    for line in lines {
        match classify(line, Alphabet::Symbols) {
            // This is how a pack with the title `1;2;3` begins.
            Kind::Comment if is_numbers(line) && line.starts_with("; ") => {}
            _ if is_numbers(line) => digits += line.len(),
            Kind::Comment => symbols = symbols.max(1),
            Kind::Row => {
                let row = without_comment(line);
                if row.contains(['S', 's']) && row.chars().all(is_symbol) {
                    return true;
                }
                symbols += row.matches(is_symbol).count().min(MAX_SAY);
            }
            Kind::Blank | Kind::Title(_) => {}
        }
    }
    symbols > digits
}

/// Whether the `lines` of numbers begin as a table does, and the `window` is not a valid contest file.
fn is_table(lines: &[&str], window: &str, is_all: bool) -> bool {
    let rows: Vec<&str> =
        lines.iter().copied().filter(|line| classify(line, Alphabet::Numbers) == Kind::Row).collect();
    let [first, second] = [0, 1].map(|index| cell_fields(rows.get(index).unwrap_or(&"")));
    let cells = first.iter().filter(|field| cell_value(field).is_some()).count();
    // A header would give the width of the rows below it.
    let is_mistyped_table = || {
        rows.len() > 1
            && first[1].parse() != Ok(first.len())
            && rows.iter().all(|row| cell_fields(row).len() == first.len())
    };
    let begins_well = match (&first[..], &second[..]) {
        ([], _) => false,
        _ if cells == first.len() => true,
        (&[packed], &[below]) if packed.len() > 1 => is_binary(packed) && packed.len() == below.len(),
        (&[packed], _) if packed.len() > 1 => is_binary(packed) && packed.parse::<u32>().is_err(),
        _ => 2 * cells > first.len() && is_mistyped_table(),
    };
    let has_labels = || {
        lines
            .windows(2)
            .take_while(|pair| Some(&pair[0]) != rows.get(1))
            .any(|pair| Labels::of(pair[0], pair[1]).is_some())
    };
    let is_contest = || match input::parse(window, contest::parse) {
        Ok(_) => true,
        Err(error) => !is_all && error.kind() == ErrorKind::CutOff,
    };
    (begins_well || has_labels()) && !is_contest()
}

fn is_binary(field: &str) -> bool {
    field.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}
