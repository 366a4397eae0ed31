//! From bytes to lines.
//!
//! The whole text is read first, and then *folded*: every blank but a tab becomes a space, and a full-width
//! character its plain twin. Each visible character stays one character, so columns match what an editor
//! shows. Parsers pass slices of the folded text about, and a [`Refusal`] names its place by such a slice.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8};

use super::alphabet::UNDECODABLE;
use super::error::{ErrorKind, ParseError, ReadError, Refusal};

/// This is more than the longest saved game.
const MAX_BYTES: usize = 256 << 20;

/// Titles in another encoding have fewer bytes than this.
const MAX_UNDECODABLE_BYTES: usize = 2 << 20;

/// A contest file fits, so it takes one read.
const FIRST_READ_BYTES: usize = 1 << 15;

/// The place of an error that is found before there is a text.
static WHOLE_FILE: &str = "";

/// Old Windows tools end a file with this.
const CTRL_Z: char = '\x1a';

pub(super) const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// The byte-order mark and the zero-width space.
pub(super) const INVISIBLE: [char; 2] = ['\u{FEFF}', '\u{200B}'];

/// Runs `parser` on what `reader` yields. A byte-order mark decides the encoding, and otherwise it is UTF-8.
pub(super) fn read<T>(
    reader: impl Read,
    parser: impl FnOnce(Lines<'_>) -> Result<T, Refusal>,
) -> Result<T, ReadError> {
    let mut bytes = Vec::with_capacity(FIRST_READ_BYTES);
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len())?;
    check_encoding(&bytes)?;
    let (source, ..) = UTF_8.decode(&bytes);
    Ok(parse_decoded(&source, parser)?)
}

/// Runs `parser` on `source`, which needs no decoder.
pub(super) fn parse<T>(
    source: &str,
    parser: impl FnOnce(Lines<'_>) -> Result<T, Refusal>,
) -> Result<T, ParseError> {
    check_size(source.len())?;
    parse_decoded(source, parser)
}

fn check_size(bytes: usize) -> Result<(), ParseError> {
    if bytes > MAX_BYTES {
        return Err(Refusal::over_limit(WHOLE_FILE, MAX_BYTES >> 20, "MiB in a file").locate_in(WHOLE_FILE));
    }
    Ok(())
}

/// Each undecodable byte becomes three, so a large file of them is refused before it is decoded whole.
fn check_encoding(bytes: &[u8]) -> Result<(), ParseError> {
    let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
    let mut undecodable = 0;
    for piece in bytes.chunks_exact(MAX_UNDECODABLE_BYTES) {
        undecodable += encoding.decode_without_bom_handling(piece).0.matches(UNDECODABLE).count();
        if undecodable >= MAX_UNDECODABLE_BYTES {
            let cause = "this file has millions of bytes that are not text; save it as UTF-8";
            return Err(Refusal::at(WHOLE_FILE, ErrorKind::Encoding, cause).locate_in(WHOLE_FILE));
        }
    }
    Ok(())
}

fn parse_decoded<T>(
    source: &str,
    parser: impl FnOnce(Lines<'_>) -> Result<T, Refusal>,
) -> Result<T, ParseError> {
    let written = with_line_feeds(source.trim_end().strip_suffix(CTRL_Z).unwrap_or(source));
    let folded = fold(&written);
    if let Some(offset) = folded.find('\0') {
        let cause = "a NUL is not text; save it as UTF-8, or a workbook or a numpy array as CSV";
        return Err(Refusal::at(&folded[offset..], ErrorKind::Encoding, cause).locate_in(&folded));
    }
    parser(Lines { folded: &folded, written: &written, number: 1 })
        .map_err(|refusal| refusal.locate_in(&folded))
}

/// Whether `text` is all printable ASCII, tabs and line feeds. It does not stop early, so it can be vectorised.
fn is_plain(text: &str) -> bool {
    text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~' | b'\t' | b'\n'))
}

fn with_line_feeds(source: &str) -> Cow<'_, str> {
    if is_plain(source) {
        source.into()
    } else {
        source.replace("\r\n", "\n").replace(LINE_ENDS, "\n").into()
    }
}

fn fold(written: &str) -> Cow<'_, str> {
    if is_plain(written) {
        return written.into();
    }
    let mut folded = String::with_capacity(written.len());
    for ch in written.chars().filter(|ch| !INVISIBLE.contains(ch)) {
        folded.push(match ch {
            '！'..='～' => char::from((u32::from(ch) - u32::from('！')) as u8 + b'!'),
            '−' => '-',
            '\t' | '\n' => ch,
            _ if ch.is_whitespace() => ' ',
            _ => ch,
        });
    }
    folded.into()
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// It counts from 1.
    pub number: usize,
    pub text: &'a str,
    /// The text before it was folded, which is how a title is kept.
    pub written: &'a str,
}

/// A stretch of whole lines. A clone looks ahead, so no stage has to store anything for each line.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    folded: &'a str,
    written: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    /// All the lines that are left, as one slice.
    pub const fn text(&self) -> &'a str {
        self.folded
    }

    /// The lines above `later`, which is a clone of these that has moved on.
    pub fn above(&self, later: &Self) -> Self {
        Self {
            folded: &self.folded[..self.folded.len() - later.folded.len()],
            written: &self.written[..self.written.len() - later.written.len()],
            number: self.number,
        }
    }

    /// Takes off the lines up to the first at which `is_end` says so, and returns them.
    pub fn split_off_until(&mut self, mut is_end: impl FnMut(Line<'a>) -> bool) -> Self {
        let (start, mut ahead) = (self.clone(), self.clone());
        while ahead.next().is_some_and(|line| !is_end(line)) {
            *self = ahead.clone();
        }
        start.above(self)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.folded.is_empty() {
            return None;
        }
        let line = Line {
            number: self.number,
            text: take_line(&mut self.folded),
            written: take_line(&mut self.written),
        };
        self.number += 1;
        Some(line)
    }
}

fn take_line<'a>(text: &mut &'a str) -> &'a str {
    let len = text.bytes().position(|byte| byte == b'\n').unwrap_or(text.len());
    let line = &text[..len];
    *text = &text[text.len().min(len + 1)..];
    line
}
