//! The one way in which every format reads: a line at a time, with blank lines left out.
//!
//! Lines are *folded*: every blank becomes a space, and a full-width character its plain twin. Each visible
//! character stays one character, so columns match what an editor shows.

use std::io::Read;

use super::error::{Cause, Excerpt, Location, ParseError, ReadError};
use super::source::{PIECE_BYTES, Source, is_plain, prefix};
use crate::grid::MAX_CELLS;

const READ_BYTES: usize = 1 << 13;

/// [`Input::rest`] shows at least this much of a long line, which is more than any number or keyword.
const LOOKAHEAD_BYTES: usize = 1 << 12;

/// The widest row, and room for blanks around it.
const MAX_ROW_BYTES: usize = MAX_CELLS + (1 << 16);

/// The most digits of a number, leading zeros included.
const MAX_DIGITS: usize = 64;

/// Old Windows tools end a file with this.
const CTRL_Z: char = '\x1a';

/// How some binary files begin once they are decoded, and what they are.
const BINARY_FILES: [(&str, &str); 3] = [
    ("PK\x03\x04", "a spreadsheet or an archive"),
    ("\u{FFFD}\u{FFFD}\x11", "a spreadsheet"),
    ("\u{FFFD}NUMPY", "a numpy array (.npy)"),
];

pub(super) struct Input<'a> {
    pub source: Source<'a>,
    /// Makes the text seem to end at the first comment after the line with this number.
    pub request_line: Option<usize>,
    /// The pieces of the line that are in hand, folded. What is before the `cursor` has been read.
    line: String,
    cursor: usize,
    is_cut: bool,
    has_ended: bool,
    /// The latest piece, as it was written.
    written: String,
    place: Location,
    /// The number of the last line before this one that was not blank.
    line_above: usize,
}

/// Runs `parser` on what `reader` yields. A byte-order mark decides the encoding, and otherwise it is UTF-8.
pub(super) fn read<T>(
    mut reader: impl Read,
    parser: impl FnOnce(&mut Input<'_>) -> Result<T, ParseError>,
) -> Result<T, ReadError> {
    let (mut decoder, mut bytes) = (encoding_rs::UTF_8.new_decoder(), [0; READ_BYTES]);
    let mut supply = |text: &mut String| {
        let count = reader.read(&mut bytes)?;
        text.reserve(decoder.max_utf8_buffer_length(count).expect("a read is short"));
        let _ = decoder.decode_to_string(&bytes[..count], text, count == 0);
        Ok(count > 0)
    };
    Input::run(Source::new(&mut supply), parser)
}

/// Runs `parser` on `text`, which needs no decoder.
pub(super) fn parse<T>(
    mut text: &str,
    parser: impl FnOnce(&mut Input<'_>) -> Result<T, ParseError>,
) -> Result<T, ParseError> {
    let mut supply = |supplied: &mut String| {
        let part;
        (part, text) = text.split_at(prefix(text, READ_BYTES).len());
        supplied.push_str(part);
        Ok(!text.is_empty())
    };
    Input::run(Source::new(&mut supply), parser).map_err(|error| match error {
        ReadError::Parse(error) => error,
        ReadError::Io(_) => unreachable!("the text is in memory"),
    })
}

impl<'a> Input<'a> {
    fn run<T>(
        source: Source<'a>,
        parser: impl FnOnce(&mut Self) -> Result<T, ParseError>,
    ) -> Result<T, ReadError> {
        let mut input = Self {
            source,
            request_line: None,
            line: String::new(),
            cursor: 0,
            is_cut: false,
            has_ended: false,
            written: String::new(),
            place: Location::START,
            line_above: 0,
        };
        input.skip_as_blank();
        if let Some((_, kind)) =
            BINARY_FILES.iter().find(|(signature, _)| input.rest().starts_with(signature))
        {
            return Err(input.place.error(Cause::NotText(kind)).into());
        }
        let parsed = parser(&mut input);
        input.source.fault.map_or_else(|| Ok(parsed?), Err)
    }

    /// What is left of the line, or the start of that if it is long.
    #[inline]
    pub fn rest(&self) -> &str {
        &self.line[self.cursor..]
    }

    /// Where [`Self::rest`] begins.
    pub const fn place(&self) -> Location {
        self.place
    }

    /// The line as it was written, if none of it has been read.
    pub fn written(&self) -> &str {
        &self.written
    }

    /// Whether there was no further line to go to.
    pub fn has_ended(&self) -> bool {
        let ends_request =
            |first_line| first_line < self.place.line && self.line.trim_start().starts_with(';');
        self.has_ended || self.request_line.is_some_and(ends_request)
    }

    /// Skips the rest of the line, to the first visible character after it.
    pub fn next_line(&mut self) {
        self.line_above = self.place.line;
        self.skip_as_blank();
    }

    /// The same, and the line counts as a blank one.
    pub fn skip_as_blank(&mut self) {
        while self.is_cut {
            self.is_cut = self.source.piece().is_some_and(|(_, is_cut)| is_cut);
        }
        loop {
            self.line.clear();
            (self.cursor, self.place) = (0, self.source.place);
            self.has_ended = !self.add_piece();
            self.skip_while(|ch| ch == ' ');
            if self.has_ended || !self.rest().is_empty() {
                return;
            }
        }
    }

    pub const fn blank_lines_above(&self) -> usize {
        self.place.line.saturating_sub(self.line_above + 1)
    }

    /// Notes that something of value was read.
    pub const fn mark_progress(&mut self) {
        self.source.idle_bytes = 0;
    }

    /// Passes `len` bytes that were of value.
    #[inline]
    pub fn consume(&mut self, len: usize) {
        self.mark_progress();
        self.skip(len);
    }

    /// Consumes `mark` if it comes next, and tells whether it did.
    pub fn consume_mark(&mut self, mark: char) -> bool {
        let is_next = self.rest().starts_with(mark);
        self.skip(is_next.into());
        is_next
    }

    /// Skips characters of this line.
    #[inline]
    pub fn skip_while(&mut self, mut is_skipped: impl FnMut(char) -> bool) {
        loop {
            let end = self.rest().find(|ch| !is_skipped(ch));
            let is_done = end.is_some() || !self.is_cut;
            self.skip(end.unwrap_or(self.rest().len()));
            if is_done {
                return;
            }
        }
    }

    /// Skips blanks, line ends and comments, and tells whether a word follows.
    pub fn skip_to_word(&mut self) -> bool {
        self.skip_while(|ch| ch == ' ');
        while !self.has_ended() && (self.rest().is_empty() || self.rest().starts_with(';')) {
            self.next_line();
        }
        !self.has_ended()
    }

    /// All that is left of the line.
    pub fn row(&mut self) -> Result<&str, ParseError> {
        while self.is_cut && self.add_piece() {
            if self.rest().len() > MAX_ROW_BYTES {
                return Err(self.place.error(Cause::OverLimit { limit: MAX_CELLS, what: "cells" }));
            }
        }
        self.mark_progress();
        Ok(self.rest().trim_end())
    }

    /// The next few thousand characters, folded, and whether they are all. They end with a line, or within a long one
    /// with a field.
    pub fn window(&mut self) -> (String, bool) {
        let mut window = self.rest().to_owned() + if self.is_cut { "" } else { "\n" };
        let (ahead, is_all) = self.source.window(PIECE_BYTES);
        fold(ahead, &mut window);
        if !is_all {
            let line_end = window.rfind('\n').filter(|end| window.len() - end < LOOKAHEAD_BYTES);
            let field_end = window.rfind([',', ';', ' ']).filter(|end| window.len() - end < MAX_DIGITS);
            window.truncate(line_end.or(field_end).unwrap_or(window.len()));
        }
        (window, is_all)
    }

    /// The line, or the start of it if it is long, folded but for its tabs. None of it may have been read.
    pub fn line_with_tabs(&self) -> String {
        fold_but_for_tabs(&self.written)
    }

    /// The same for `count` whole lines that are not blank, from this one on, or fewer where a request ends.
    pub fn lines_ahead(&mut self, count: usize) -> String {
        let is_last = |line: &str| self.request_line.is_some() && line.starts_with([';', '；']);
        let ahead = self.source.lines_ahead(self.is_cut, count - 1, is_last);
        let text =
            fold_but_for_tabs(&[self.written.as_str(), if self.is_cut { "" } else { "\n" }, ahead].concat());
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        lines.map(|line| line.trim_end_matches(CTRL_Z)).collect::<Vec<_>>().join("\n")
    }

    /// Whether the next word is `keyword`, in either case.
    pub fn is_at(&self, keyword: &str) -> bool {
        let Some((word, after)) = self.rest().split_at_checked(keyword.len()) else { return false };
        word.eq_ignore_ascii_case(keyword) && (after.is_empty() || after.starts_with(' '))
    }

    /// Whether the text ends within `keyword`.
    pub fn ends_within(&mut self, keyword: &str) -> bool {
        let len = self.rest().len();
        len < keyword.len()
            && self.rest().eq_ignore_ascii_case(&keyword[..len])
            && self.source.has_only_blanks()
    }

    /// Consumes `keyword`, which may be on a later line. An error calls it `expected`.
    pub fn expect(&mut self, keyword: &str, expected: &'static str) -> Result<(), ParseError> {
        self.skip_to_word();
        if self.ends_within(keyword) {
            return Err(self.place.error(Cause::EndsBefore(expected)));
        }
        if !self.is_at(keyword) {
            return Err(self.unexpected(expected));
        }
        self.consume(keyword.len());
        self.skip_while(|ch| ch == ' ');
        Ok(())
    }

    /// The error for finding what comes next instead of `expected`.
    pub fn unexpected(&mut self, expected: &'static str) -> ParseError {
        if self.has_ended() || self.rest().is_empty() && self.source.has_only_blanks() {
            return self.place.error(Cause::EndsBefore(expected));
        }
        self.place.error(Cause::Unexpected { found: Excerpt::new(self.rest()), expected })
    }

    /// Consumes a whole number that ends at a separator or with its line.
    #[inline]
    pub fn number(&mut self, is_separator: impl Fn(char) -> bool) -> Result<u32, ParseError> {
        let word = self.rest().split(is_separator).next().unwrap_or_default();
        let cause = match word.find(|ch: char| !ch.is_ascii_digit()) {
            None if word.is_empty() => return Err(self.unexpected("a number")),
            None => match word.parse() {
                Ok(number) if word.len() <= MAX_DIGITS => {
                    self.consume(word.len());
                    return Ok(number);
                }
                _ => Cause::Overflow(Excerpt::new(word)),
            },
            Some(0) if word.parse::<i64>().is_ok_and(i64::is_negative) => Cause::Negative(Excerpt::new(word)),
            Some(digits) => {
                self.skip(digits);
                Cause::UnknownCharacter {
                    found: self.rest().chars().next().unwrap_or_default(),
                    expected: "a digit",
                }
            }
        };
        Err(self.place.error(cause))
    }

    #[inline]
    fn skip(&mut self, len: usize) {
        self.place = self.place.right(self.rest()[..len].chars().count());
        self.cursor += len;
        while self.is_cut && self.rest().len() < LOOKAHEAD_BYTES {
            self.line.drain(..std::mem::take(&mut self.cursor));
            self.add_piece();
        }
    }

    fn add_piece(&mut self) -> bool {
        self.is_cut = false;
        let Some((piece, is_cut)) = self.source.piece() else { return false };
        piece.clone_into(&mut self.written);
        fold(piece, &mut self.line);
        self.is_cut = is_cut;
        if !is_cut {
            if self.rest().trim_end().ends_with(CTRL_Z) && self.source.has_only_blanks() {
                self.line.truncate(self.line.trim_end().len() - 1);
                self.written = self.written.replace(CTRL_Z, "");
            }
            self.line.truncate(self.cursor + self.rest().trim_end().len());
        }
        true
    }
}

fn fold_but_for_tabs(text: &str) -> String {
    let mut folded = String::new();
    for part in text.split('\t') {
        fold(part, &mut folded);
        folded.push('\t');
    }
    folded.pop();
    folded
}

/// Appends `text` to `folded`.
fn fold(text: &str, folded: &mut String) {
    if is_plain(text) {
        return folded.push_str(text);
    }
    for ch in text.chars() {
        match ch {
            // The byte-order mark and the zero-width space.
            '\u{FEFF}' | '\u{200B}' => {}
            '！'..='～' => folded.push(char::from((u32::from(ch) - u32::from('！')) as u8 + b'!')),
            '−' => folded.push('-'),
            _ if ch.is_whitespace() && ch != '\n' => folded.push(' '),
            _ => folded.push(ch),
        }
    }
}
