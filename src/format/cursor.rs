//! Reading a word at a time, for the formats that are keywords, numbers and moves.

use super::comments::{COMMENT_MARK, split_comment};
use super::error::{ErrorKind, Refusal, quoted};

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    /// All the text that has not been read.
    pub rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub const fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// Consumes the text up to the first byte that `is_end`, which must be ASCII.
    #[inline]
    pub fn take_until(&mut self, is_end: impl Fn(u8) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.bytes().position(is_end).unwrap_or(self.rest.len()));
        taken
    }

    /// Consumes the rest of the line, but not its end.
    pub fn take_line(&mut self) -> &'a str {
        self.take_until(|byte| byte == b'\n')
    }

    /// The same, and returns it without its comment and its outer blanks.
    pub fn take_bare_line(&mut self) -> &'a str {
        split_comment(self.take_line()).0.trim()
    }

    /// Consumes `mark` if it comes next, and tells whether it did.
    #[inline]
    pub fn consume(&mut self, mark: char) -> bool {
        let rest = self.rest.strip_prefix(mark);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    /// Skips blanks, line ends and comments, and tells whether a word follows.
    pub fn skip_to_word(&mut self) -> bool {
        loop {
            self.rest = self.rest.trim_ascii_start();
            if !self.consume(COMMENT_MARK) {
                return !self.rest.is_empty();
            }
            self.take_line();
        }
    }

    /// Consumes the next word, which may be on a later line. It is empty at the end of the text.
    pub fn word(&mut self) -> &'a str {
        self.skip_to_word();
        self.take_until(ends_word)
    }

    /// Whether the next word is `keyword`, in either case.
    pub fn is_at(&self, keyword: &str) -> bool {
        let mut ahead = self.clone();
        ahead.skip_to_word();
        let Some((word, after)) = ahead.rest.split_at_checked(keyword.len()) else { return false };
        word.eq_ignore_ascii_case(keyword) && after.bytes().next().is_none_or(ends_word)
    }

    /// Whether the text ends within `keyword`, or before it.
    pub fn ends_within(&self, keyword: &str) -> bool {
        let pairs = self.rest.bytes().zip(keyword.bytes());
        let shared = pairs.take_while(|(one, other)| one.eq_ignore_ascii_case(other)).count();
        shared < keyword.len() && self.rest[shared..].trim_ascii_start().is_empty()
    }

    /// Consumes `keyword`, which may be on a later line.
    pub fn expect(&mut self, keyword: &str) -> Result<(), Refusal> {
        self.skip_to_word();
        if self.ends_within(keyword) {
            return Err(Refusal::cut_off(self.rest, &format!("the word {keyword:?}")));
        } else if !self.is_at(keyword) {
            return Err(self.unexpected(&format!("the word {keyword:?}")));
        }
        self.word();
        Ok(())
    }

    /// The error for finding what comes next instead of `expected`.
    pub fn unexpected(&self, expected: &str) -> Refusal {
        if self.rest.trim_ascii_start().is_empty() {
            return Refusal::cut_off(self.rest, expected);
        }
        let line = self.clone().take_line();
        Refusal::at(line, ErrorKind::Unexpected, format!("expected {expected}, found {}", quoted(line)))
    }

    /// Consumes a whole number, up to the first byte that `is_end`.
    #[inline]
    pub fn number(&mut self, is_end: impl Fn(u8) -> bool) -> Result<u32, Refusal> {
        let word = self.take_until(is_end);
        match word.parse() {
            Ok(number) if !word.starts_with('+') => Ok(number),
            _ if word.is_empty() => Err(self.unexpected("a number")),
            _ => Err(why_no_number(word)),
        }
    }
}

pub(super) const fn ends_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n') || byte == COMMENT_MARK as u8
}

#[cold]
fn why_no_number(word: &str) -> Refusal {
    let cause = match word.matches(|ch: char| !ch.is_ascii_digit()).next() {
        None => format!("the number {} is too large; the limit is {}", quoted(word), u32::MAX),
        Some(_) if word.parse::<i64>().is_ok_and(i64::is_negative) => {
            format!("negative number {}", quoted(word))
        }
        Some(stray) => return Refusal::unknown(stray, "a digit"),
    };
    Refusal::at(word, ErrorKind::BadNumber, cause)
}
