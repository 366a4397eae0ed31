//! Reading a word at a time, for the formats that are keywords, numbers and moves.

use super::comments::{COMMENT_MARK, split_comment};
use super::error::{Cause, Excerpt, Refusal};

/// A word that a format needs, and what messages call it.
#[derive(Clone, Copy)]
pub(super) struct Keyword {
    pub word: &'static str,
    pub name: &'static str,
}

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    /// All the text that has not been read.
    pub rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub const fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    pub fn error(&self, cause: impl Into<Cause>) -> Refusal {
        Refusal::at(self.rest, cause)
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
    pub fn expect(&mut self, keyword: Keyword) -> Result<(), Refusal> {
        self.skip_to_word();
        if self.ends_within(keyword.word) {
            return Err(self.error(Cause::EndsBefore(keyword.name)));
        } else if !self.is_at(keyword.word) {
            return Err(self.unexpected(keyword.name));
        }
        self.word();
        Ok(())
    }

    /// The error for finding what comes next instead of `expected`.
    pub fn unexpected(&self, expected: &'static str) -> Refusal {
        if self.rest.trim_ascii_start().is_empty() {
            return self.error(Cause::EndsBefore(expected));
        }
        let line = self.clone().take_line();
        self.error(Cause::Unexpected { found: Excerpt::new(line), expected })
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
    let from_stray = word.trim_start_matches(|ch: char| ch.is_ascii_digit());
    match from_stray.chars().next() {
        None => Refusal::at(word, Cause::Overflow(Excerpt::new(word))),
        Some(_) if word.parse::<i64>().is_ok_and(i64::is_negative) => {
            Refusal::at(word, Cause::Negative(Excerpt::new(word)))
        }
        Some(found) => Refusal::at(from_stray, Cause::UnknownCharacter { found, expected: "a digit" }),
    }
}
