//! Cutting one line: at a delimiter by the rules of CSV, at blanks, or into characters.

use std::cell::{OnceCell, RefCell};

use csv_core::ReadFieldResult;

use super::alphabet::ELLIPSIS;

pub(super) fn unquoted(field: &str) -> &str {
    field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(field, str::trim)
}

pub(super) const fn ends_value(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b',' | b';' | b'"')
}

/// The values of a line, whatever parts them.
pub(super) fn values(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|ch| u8::try_from(ch).is_ok_and(ends_value)).filter(|value| !value.is_empty())
}

/// Cuts lines at one delimiter. A space stands for any run of blanks.
pub(super) struct Splitter {
    pub delimiter: char,
    /// This takes long to build, and only quoted fields need it.
    csv: OnceCell<RefCell<csv_core::Reader>>,
}

impl Splitter {
    pub const fn new(delimiter: char) -> Self {
        Self { delimiter, csv: OnceCell::new() }
    }

    pub const fn split<'a>(&self, text: &'a str) -> Fields<'a, '_> {
        Fields::Apart { splitter: self, rest: Some(text) }
    }

    /// Takes the first field off `rest`, which becomes `None` after the last.
    fn take_field<'a>(&self, rest: &mut Option<&'a str>) -> Option<&'a str> {
        let is_typed = self.delimiter == ' ';
        let text = rest.take()?.trim_start_matches(|ch| ch == ' ' || ch == '\t' && self.delimiter != '\t');
        if is_typed && text.is_empty() {
            return None;
        }
        let end = if text.starts_with('"') {
            self.end_of_quoted(text)
        } else {
            text.bytes().position(|byte| char::from(byte) == self.delimiter || is_typed && byte == b'\t')
        };
        *rest = end.map(|end| &text[end + 1..]);
        Some(unquoted(text[..end.unwrap_or(text.len())].trim_ascii_end()))
    }

    /// Where the delimiter is that ends the quoted field at the start of `text`.
    fn end_of_quoted(&self, text: &str) -> Option<usize> {
        let build = || csv_core::ReaderBuilder::new().delimiter(self.delimiter as u8).build().into();
        let mut csv = self.csv.get_or_init(build).borrow_mut();
        csv.reset();
        let mut offset = 0;
        while offset < text.len() {
            let (outcome, read, _) = csv.read_field(&text.as_bytes()[offset..], &mut [0; 64]);
            offset += read;
            if matches!(outcome, ReadFieldResult::Field { .. }) {
                return Some(offset - 1);
            }
        }
        None
    }
}

/// The fields of a line, without their quotes and the blanks round them.
#[derive(Clone)]
pub(super) enum Fields<'a, 's> {
    Apart { splitter: &'s Splitter, rest: Option<&'a str> },
    Packed(Characters<'a>),
}

impl<'a> Iterator for Fields<'a, '_> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        match self {
            Self::Apart { splitter, rest } => splitter.take_field(rest),
            Self::Packed(characters) => characters.next(),
        }
    }
}

/// Each character of a packed row, as a slice. An ellipsis comes three times.
#[derive(Clone)]
pub(super) struct Characters<'a> {
    rest: &'a str,
    repeats: u8,
}

pub(super) const fn unpack(word: &str) -> Characters<'_> {
    Characters { rest: word, repeats: 0 }
}

impl<'a> Iterator for Characters<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let first = self.rest.chars().next()?;
        let (field, rest) = self.rest.split_at(first.len_utf8());
        if first == ELLIPSIS && self.repeats < 2 {
            self.repeats += 1;
        } else {
            (self.rest, self.repeats) = (rest, 0);
        }
        Some(field)
    }
}
