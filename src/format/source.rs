//! Decoded text, cut into lines, within the limits.
//!
//! A long line comes in pieces. Where they are cut depends on the text alone, never on the reader.

use std::io;

use super::error::{Cause, Location, ReadError};

/// The longest piece of a line, and the text that tells a file's format.
pub(super) const PIECE_BYTES: usize = 1 << 14;

/// The most that is looked at to tell a header from a row: a few lines of 100,000 columns.
const MAX_AHEAD_BYTES: usize = 1 << 22;

const MAX_FILE_BYTES: usize = 1 << 30;

/// The most bytes between two things of value, which ends an endless run of blanks or comments.
/// The widest row fits, in any encoding.
const MAX_IDLE_BYTES: usize = 1 << 26;

/// The most blanks after a line that still counts as the last.
const LAST_BLANKS: usize = 256;

/// Appends some more text, and tells whether there may be more after it.
pub(super) type Supply<'a> = &'a mut dyn FnMut(&mut String) -> io::Result<bool>;

pub(super) struct Source<'a> {
    supply: Supply<'a>,
    /// With `\n` for every line end, and no NULs. What is before the `cursor` has been handed out.
    text: String,
    cursor: usize,
    after_carriage_return: bool,
    has_ended: bool,
    /// Where the next piece begins.
    pub place: Location,
    pub file_bytes: usize,
    pub idle_bytes: usize,
    /// Why the text ended early. It replaces whatever a parser makes of that.
    pub fault: Option<ReadError>,
}

impl<'a> Source<'a> {
    pub fn new(supply: Supply<'a>) -> Self {
        Self {
            supply,
            text: String::new(),
            cursor: 0,
            after_carriage_return: false,
            has_ended: false,
            place: Location::START,
            file_bytes: 0,
            idle_bytes: 0,
            fault: None,
        }
    }

    /// The next piece, and whether its line goes on. It waits for no text beyond the line's end.
    pub fn piece(&mut self) -> Option<(&str, bool)> {
        let mut line_len = self.text[self.cursor..].find('\n');
        while line_len.is_none() && !self.has_ended && self.text.len() - self.cursor <= PIECE_BYTES {
            self.fill();
            line_len = self.text.find('\n');
        }
        let ahead = Some(&self.text[self.cursor..]).filter(|ahead| !ahead.is_empty())?;
        let line = &ahead[..line_len.unwrap_or(ahead.len())];
        let (piece, is_cut) = (prefix(line, PIECE_BYTES), line.len() > PIECE_BYTES);
        self.cursor += piece.len();
        if is_cut || line_len.is_none() {
            self.place = self.place.right(piece.chars().count());
        } else {
            self.cursor += 1;
            self.place = Location { line: self.place.line + 1, column: 1 };
        }
        Some((piece, is_cut))
    }

    /// The next `len` bytes, or all that remain, and whether that is all.
    pub fn window(&mut self, len: usize) -> (&str, bool) {
        while !self.has_ended && self.text.len() - self.cursor <= len {
            self.fill();
        }
        let ahead = &self.text[self.cursor..];
        (prefix(ahead, len), ahead.len() <= len)
    }

    /// What is left of the line in hand if that `is_cut`, and the next `count` lines that are not blank, up to one that
    /// `is_last`. It waits for no text beyond those.
    pub fn lines_ahead(&mut self, is_cut: bool, count: usize, is_last: impl Fn(&str) -> bool) -> &str {
        let (mut wanted, mut len, mut searched) = (count + usize::from(is_cut), 0, 0);
        while wanted > 0 {
            let ahead = &self.text[self.cursor..];
            if let Some(offset) = ahead[searched..].find('\n') {
                let line = ahead[len..searched + offset].trim();
                wanted = if is_last(line) && (len > 0 || !is_cut) {
                    0
                } else {
                    wanted - usize::from(!line.is_empty())
                };
                len = searched + offset + 1;
                searched = len;
            } else if self.has_ended || ahead.len() > MAX_AHEAD_BYTES {
                len = ahead.len();
                break;
            } else {
                searched = ahead.len();
                self.fill();
            }
        }
        prefix(&self.text[self.cursor..], len.min(MAX_AHEAD_BYTES))
    }

    pub fn has_only_blanks(&mut self) -> bool {
        let (ahead, is_all) = self.window(LAST_BLANKS);
        is_all && ahead.trim().is_empty()
    }

    #[cold]
    fn fill(&mut self) {
        self.text.drain(..std::mem::take(&mut self.cursor));
        let start = self.text.len();
        match (self.supply)(&mut self.text) {
            Ok(has_more) => self.has_ended = !has_more,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => self.fail(error.into()),
        }
        self.file_bytes += self.text.len() - start;
        self.idle_bytes += self.text.len() - start;
        for (bytes, limit, what) in [
            (self.file_bytes, MAX_FILE_BYTES, "bytes in a file"),
            (self.idle_bytes, MAX_IDLE_BYTES, "bytes of blanks, titles and comments in a row"),
        ] {
            if bytes > limit {
                self.fail(self.place.error(Cause::OverLimit { limit, what }).into());
            }
        }
        if self.after_carriage_return || !is_plain(&self.text[start..]) {
            self.unify_line_ends(start);
        }
    }

    fn unify_line_ends(&mut self, start: usize) {
        // Without its NULs, plain text in UTF-16 is UTF-8 too.
        for ch in self.text.split_off(start).chars().filter(|&ch| ch != '\0') {
            match (ch, std::mem::replace(&mut self.after_carriage_return, ch == '\r')) {
                ('\n', true) => {}
                ('\r' | '\u{85}' | '\u{2028}' | '\u{2029}', _) => self.text.push('\n'),
                _ => self.text.push(ch),
            }
        }
    }

    fn fail(&mut self, fault: ReadError) {
        (self.fault, self.has_ended) = (Some(fault), true);
    }
}

/// Whether `text` is all printable ASCII and line feeds. It does not stop early, which lets it be vectorised.
pub(super) fn is_plain(text: &str) -> bool {
    text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~' | b'\n'))
}

/// The whole characters in the first `len` bytes of `text`.
pub(super) fn prefix(text: &str, len: usize) -> &str {
    (0..=len.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}
