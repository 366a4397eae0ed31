//! The one way in which every format reads text: streamed, decoded, located and bounded.
//!
//! Parsers see `\n` for every line end and a space for every other blank. When the input fails or
//! passes a limit they see it end, and the real cause then replaces whatever they made of that.

mod folder;

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use folder::Folder;

use super::error::{Cause, Excerpt, Location, ParseError, ReadError};
use crate::grid::MAX_CELLS;

const READ_BYTES: usize = 1 << 13;

/// How far ahead a parser can look.
const LOOKAHEAD_BYTES: usize = 1 << 12;

const MAX_FILE_BYTES: usize = 1 << 30;

/// The most bytes between two things of value, which ends an endless run of blanks or comments.
/// The widest row fits, in any encoding.
const MAX_IDLE_BYTES: usize = 1 << 26;

/// The widest row, and room for blanks around it.
const MAX_LINE_BYTES: usize = MAX_CELLS + (1 << 16);

/// The most characters of a title that are kept. They always fit in the lookahead.
pub(super) const MAX_TITLE_CHARS: usize = LOOKAHEAD_BYTES / 4;

/// Old Windows tools end a file with this.
const CTRL_Z: char = '\x1a';

/// The most characters of a number, leading zeros included.
const MAX_WORD_BYTES: usize = 64;

pub(super) struct Text<'a> {
    reader: DecodeReaderBytes<&'a mut dyn Read, Vec<u8>>,
    folder: Folder,
    buffer: String,
    cursor: usize,
    place: Location,
    bytes_read: usize,
    idle_bytes: usize,
    has_ended: bool,
    io_error: Option<io::Error>,
    over_limit: Option<ParseError>,
}

/// Runs `parser` on what `reader` yields.
pub(super) fn read<T>(
    mut reader: impl Read,
    parser: impl FnOnce(&mut Text<'_>) -> Result<T, ParseError>,
) -> Result<T, ReadError> {
    let mut text = Text::new(&mut reader);
    let parsed = text.run(parser);
    text.io_error.map_or_else(|| Ok(parsed?), |error| Err(error.into()))
}

/// Runs `parser` on `source`.
pub(super) fn parse<T>(
    source: &str,
    parser: impl FnOnce(&mut Text<'_>) -> Result<T, ParseError>,
) -> Result<T, ParseError> {
    Text::new(&mut source.as_bytes()).run(parser)
}

impl<'a> Text<'a> {
    fn new(reader: &'a mut dyn Read) -> Self {
        Self {
            // A byte-order mark decides the encoding, and otherwise it is UTF-8.
            reader: DecodeReaderBytesBuilder::new()
                .encoding(Some(encoding_rs::UTF_8))
                .bom_override(true)
                .build(reader),
            folder: Folder::default(),
            buffer: String::new(),
            cursor: 0,
            place: Location::START,
            bytes_read: 0,
            idle_bytes: 0,
            has_ended: false,
            io_error: None,
            over_limit: None,
        }
    }

    fn run<T>(&mut self, parser: impl FnOnce(&mut Self) -> Result<T, ParseError>) -> Result<T, ParseError> {
        let parsed = parser(self);
        self.over_limit.take().map_or(parsed, Err)
    }

    /// Where the next character is.
    #[inline]
    pub const fn place(&self) -> Location {
        self.place
    }

    /// Notes that something of value was read.
    #[inline]
    pub const fn mark_progress(&mut self) {
        self.idle_bytes = 0;
    }

    #[inline(always)]
    pub fn peek(&mut self) -> Option<char> {
        match self.buffer.as_bytes().get(self.cursor) {
            Some(&byte) if byte.is_ascii() => Some(byte.into()),
            _ => self.ahead(1).chars().next(),
        }
    }

    /// Consumes the next character if it satisfies `wanted`.
    #[inline(always)]
    pub fn next_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Option<char> {
        let ch = self.peek().filter(|&ch| wanted(ch))?;
        self.cursor += ch.len_utf8();
        self.place =
            if ch == '\n' { Location { line: self.place.line + 1, column: 1 } } else { self.place.right(1) };
        Some(ch)
    }

    #[inline]
    pub fn skip_while(&mut self, unwanted: impl Fn(char) -> bool) {
        while self.next_if(&unwanted).is_some() {}
    }

    /// Skips a lone space between two numbers, and tells whether there was one.
    #[inline(always)]
    pub fn skip_space_before_digit(&mut self) -> bool {
        let is_there = matches!(self.buffer.as_bytes()[self.cursor..], [b' ', b'0'..=b'9', ..]);
        self.skip_ascii(is_there.into());
        is_there
    }

    /// Skips spaces and line ends.
    pub fn skip_blanks(&mut self) {
        self.skip_while(|ch| matches!(ch, ' ' | '\n'));
    }

    pub fn skip_line(&mut self) {
        self.skip_while(|ch| ch != '\n');
    }

    /// Consumes the rest of the line, and returns it as it was written.
    pub fn read_title(&mut self) -> String {
        let len = self.peek_line().len();
        let written = self.folder.unfold(&self.buffer[self.cursor..][..len], self.cursor);
        self.skip_line();
        written.trim_start().chars().take(MAX_TITLE_CHARS).collect::<String>().trim_end().to_owned()
    }

    /// Skips blanks and lines that start with `;`.
    pub fn skip_comments(&mut self) {
        self.skip_blanks();
        while self.peek() == Some(';') {
            self.skip_line();
            self.skip_blanks();
        }
    }

    /// Skips blanks and comments, and tells whether that was all that remained.
    pub fn ends_after_comments(&mut self) -> bool {
        self.skip_comments();
        self.peek().is_none()
    }

    /// At least the next few thousand characters, or all that remain.
    pub fn lookahead(&mut self) -> &str {
        self.ahead(LOOKAHEAD_BYTES)
    }

    /// As much of the current line as [`Self::lookahead`] shows.
    pub fn peek_line(&mut self) -> &str {
        self.lookahead().lines().next().unwrap_or_default()
    }

    /// Consumes the rest of the line into `line`, without the spaces at its end.
    pub fn read_line(&mut self, line: &mut String) -> Result<(), ParseError> {
        line.clear();
        while let Some(ch) = self.next_if(|ch| ch != '\n') {
            if line.len() >= MAX_LINE_BYTES {
                return Err(self.place.error(Cause::OverLimit { limit: MAX_CELLS, what: "cells" }));
            }
            line.push(ch);
        }
        line.truncate(line.trim_end().len());
        Ok(())
    }

    /// Whether the next word is `keyword`, in either case.
    pub fn is_at(&mut self, keyword: &str) -> bool {
        self.peek_word(|ch| ch == ' ').eq_ignore_ascii_case(keyword)
    }

    /// Whether the text ends within `keyword`.
    pub fn ends_within(&mut self, keyword: &str) -> bool {
        let rest = self.ahead(MAX_WORD_BYTES);
        rest.len() < MAX_WORD_BYTES
            && keyword.get(..rest.trim_end().len()).is_some_and(|start| {
                start.len() < keyword.len() && start.eq_ignore_ascii_case(rest.trim_end())
            })
    }

    /// Consumes blanks and `keyword`. The error calls what is missing `expected`.
    pub fn expect(&mut self, keyword: &str, expected: &'static str) -> Result<(), ParseError> {
        self.skip_blanks();
        if !self.is_at(keyword) {
            return Err(self.unexpected(expected));
        }
        self.skip_ascii(keyword.len());
        Ok(())
    }

    /// The error for finding what comes next instead of `expected`.
    pub fn unexpected(&mut self, expected: &'static str) -> ParseError {
        let place = self.place;
        place.error(match self.peek() {
            None => Cause::EndsBefore(expected),
            Some(_) => Cause::Unexpected { found: Excerpt::new(self.peek_line()), expected },
        })
    }

    /// Consumes a whole number that ends at a separator or with its line.
    #[inline(always)]
    pub fn number(&mut self, is_separator: impl Fn(char) -> bool) -> Result<u32, ParseError> {
        let ahead = self.ahead(MAX_WORD_BYTES + 1);
        let (mut value, mut digits) = (0_u64, 0);
        while let Some(digit @ b'0'..=b'9') = ahead.as_bytes().get(digits).filter(|_| digits < MAX_WORD_BYTES)
        {
            value = (10 * value + u64::from(digit - b'0')).min(1 << u32::BITS);
            digits += 1;
        }
        let is_whole =
            digits > 0 && ahead[digits..].chars().next().is_none_or(|ch| ch == '\n' || is_separator(ch));
        let Some(value) = u32::try_from(value).ok().filter(|_| is_whole) else {
            return Err(self.bad_number(is_separator));
        };
        self.skip_ascii(digits);
        self.mark_progress();
        Ok(value)
    }

    #[cold]
    fn bad_number(&mut self, is_separator: impl Fn(char) -> bool) -> ParseError {
        let place = self.place;
        let word = self.peek_word(is_separator);
        match word.char_indices().find(|(_, ch)| !ch.is_ascii_digit()) {
            None if word.is_empty() => self.unexpected("a number"),
            None => place.error(Cause::Overflow(Excerpt::new(word))),
            Some((0, '-')) if word[1..].starts_with(|ch: char| ch.is_ascii_digit()) => {
                place.error(Cause::Negative(Excerpt::new(word)))
            }
            Some((digits, found)) => {
                place.right(digits).error(Cause::UnknownCharacter { found, expected: "a digit" })
            }
        }
    }

    fn peek_word(&mut self, is_separator: impl Fn(char) -> bool) -> &str {
        let ahead = self.ahead(4 * MAX_WORD_BYTES);
        let end = ahead
            .char_indices()
            .find(|&(index, ch)| index >= MAX_WORD_BYTES || ch == '\n' || is_separator(ch));
        &ahead[..end.map_or(ahead.len(), |(index, _)| index)]
    }

    #[inline]
    const fn skip_ascii(&mut self, len: usize) {
        self.cursor += len;
        self.place = self.place.right(len);
    }

    /// At least `bytes` of text, or all that remains.
    #[inline]
    fn ahead(&mut self, bytes: usize) -> &str {
        while self.buffer.len() - self.cursor < bytes && !self.has_ended {
            self.refill();
        }
        &self.buffer[self.cursor..]
    }

    #[cold]
    fn refill(&mut self) {
        self.folder.discard(self.cursor, self.buffer.len() - self.cursor);
        self.buffer.drain(..std::mem::take(&mut self.cursor));
        self.read_more();
        // Only the end of the file tells whether a Ctrl-Z is part of the text.
        while let Some(len) = self.len_before_ctrl_z() {
            if self.has_ended {
                return self.buffer.truncate(len);
            }
            self.read_more();
        }
    }

    /// The length of the buffer without the Ctrl-Z and the few blanks that it ends with, if it does.
    fn len_before_ctrl_z(&self) -> Option<usize> {
        let (len, last) =
            self.buffer.char_indices().rev().take(MAX_WORD_BYTES).find(|(_, ch)| !ch.is_whitespace())?;
        (last == CTRL_Z).then_some(len)
    }

    fn read_more(&mut self) {
        let mut decoded = [0; READ_BYTES];
        match self.reader.read(&mut decoded) {
            Ok(count) => {
                self.bytes_read += count;
                self.idle_bytes += count;
                self.has_ended = count == 0;
                let text =
                    std::str::from_utf8(&decoded[..count]).expect("the decoder writes whole characters");
                self.folder.fold(text, &mut self.buffer);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => (self.io_error, self.has_ended) = (Some(error), true),
        }
        for (bytes, limit, what) in [
            (self.bytes_read, MAX_FILE_BYTES, "bytes in a file"),
            (self.idle_bytes, MAX_IDLE_BYTES, "bytes of blanks, titles and comments in a row"),
        ] {
            if bytes > limit {
                (self.over_limit, self.has_ended) =
                    (Some(self.place.error(Cause::OverLimit { limit, what })), true);
            }
        }
    }
}
