//! The comments and titles above a picture, and the checks that none of them is a row in disguise.

use std::collections::BTreeMap;

use super::classify::{LineKind, Title, classify, is_empty_row};
use super::error::{Cause, Excerpt, Location, ParseError};
use super::input::Input;
use super::labels::{Index, Labels};
use super::symbols::{Alphabet, is_symbol};
use super::titles::Candidates;

/// Tells whether the input has come to a line that ends a heading or a picture.
pub(super) type IsEnd<'a> = &'a dyn Fn(&mut Input<'_>) -> bool;

#[derive(Default)]
pub(super) struct Heading {
    /// Whether it ends with the header of the picture below, and the index that this may announce.
    pub has_header: bool,
    pub index: Option<Index>,
    /// Where each kind of title was first met, with whether it adjoins the picture below: no comment is between.
    titles: BTreeMap<(Title, bool), Location>,
    /// The error for the first title, if no picture follows.
    unread: Option<ParseError>,
}

impl Heading {
    /// Reads up to a row, or a line at which `is_end` says so, and adds to the `candidates` for a title.
    /// `above` is the width of the picture before, if there is one.
    pub fn parse(
        input: &mut Input<'_>,
        above: Option<usize>,
        candidates: &mut Candidates,
        is_end: IsEnd<'_>,
    ) -> Result<Self, ParseError> {
        let (mut heading, mut adjoining_width) = (Self::default(), above);
        // A lone word such as `xxo` may be all that is left of a level in another notation. So it is a title only
        // at the top of the file, or if a picture follows before any comment.
        let (mut lone_word, mut is_top): (Option<Location>, bool) = (None, above.is_none());
        let mut semicolons = 0;
        loop {
            if input.blank_lines_above() > 0 {
                candidates.add_blank_line();
            }
            let is_at_end = input.has_ended() || is_end(input);
            if let Some(labels) = if is_at_end { None } else { Labels::at(input, Alphabet::Symbols)? } {
                labels.skip_header(input);
                return Ok(Self { has_header: true, index: labels.index, ..heading });
            }
            let (place, line) = (input.place(), input.rest());
            let kind = if is_empty_row(line, semicolons) {
                LineKind::Blank
            } else {
                classify(line, Alphabet::Symbols)
            };
            semicolons = line.matches(';').count();
            if let Some(word) = lone_word.filter(|_| input.has_ended() || kind == LineKind::Comment) {
                return Err(word.error(Cause::TitleOrRow));
            }
            if input.has_ended() {
                return Ok(heading);
            }
            match kind {
                LineKind::Comment => {
                    heading.set_titles_apart();
                    (adjoining_width, is_top) = (None, false);
                    candidates.add_comment(input);
                }
                LineKind::Row => return Ok(heading),
                _ if is_at_end => return Ok(heading),
                LineKind::Blank => candidates.add_blank_line(),
                LineKind::Title(title) => {
                    if let Some(width) = adjoining_width {
                        title.check(place, width, true)?;
                    }
                    if !title.is_phrase && !is_top {
                        lone_word.get_or_insert(place);
                    }
                    heading.add_title(title, input);
                    candidates.add_text(input);
                }
            }
            input.next_line();
        }
    }

    fn add_title(&mut self, title: Title, input: &Input<'_>) {
        let place = input.place();
        self.titles.entry((title, true)).or_insert(place);
        if self.unread.is_none() {
            let no_rows = || place.error(Cause::NoRows(Excerpt::new(input.rest())));
            self.unread = Some(title.stray_error(place).unwrap_or_else(no_rows));
        }
    }

    /// Notes that a comment parts the titles so far from the picture below.
    fn set_titles_apart(&mut self) {
        for ((title, _), place) in std::mem::take(&mut self.titles) {
            self.titles.insert((title, false), place);
        }
    }

    /// Checks that no title could be a row of the picture below, which has this `width`.
    pub fn check(&self, width: usize) -> Result<(), ParseError> {
        let errors = self
            .titles
            .iter()
            .filter_map(|(&(title, adjoins), &place)| title.check(place, width, adjoins).err());
        errors.min_by_key(ParseError::line).map_or(Ok(()), Err)
    }

    /// Whether it has any line besides comments and blanks.
    pub const fn has_text(&self) -> bool {
        self.unread.is_some()
    }

    /// The error for finding no picture below.
    pub fn without_picture(&self, input: &mut Input<'_>) -> ParseError {
        self.unread.clone().filter(|_| input.has_ended()).unwrap_or_else(|| input.unexpected("the first row"))
    }
}

/// Skips the titles above a map or a saved game, up to the line that `is_first`. The error calls it `expected`.
pub(super) fn skip_to(
    input: &mut Input<'_>,
    is_first: IsEnd<'_>,
    expected: &'static str,
) -> Result<(), ParseError> {
    // No level or map is so narrow that two cells together would be a row of it.
    const WIDTH: usize = 4;
    let begin = input.place();
    loop {
        let heading = Heading::parse(input, None, &mut Candidates::default(), is_first)?;
        if input.has_ended() {
            return Err(begin.error(Cause::Lacks(expected)));
        }
        for (&(title, _), &place) in &heading.titles {
            title.check(place, WIDTH, false)?;
        }
        if is_first(input) {
            return Ok(());
        }
        if holds_cells(input.rest()) {
            return Err(input.unexpected(expected));
        }
        input.next_line();
    }
}

/// Whether a `line` that is not text may be a row of a level. `-----` and `2013` are not, and can be skipped.
fn holds_cells(line: &str) -> bool {
    line.matches(is_symbol).count() > 1
}

/// Whether `line` is the `keywords` and at most a version. `Huarong game for two` is only a title.
pub(super) fn is_header(line: &str, keywords: &[&str]) -> bool {
    begins_with(line, keywords) && line.split_whitespace().count() <= keywords.len() + 1
}

/// Whether the first words of `line` are `keywords`, in either case.
pub(super) fn begins_with(line: &str, keywords: &[&str]) -> bool {
    let mut words = line.split_whitespace();
    keywords.iter().all(|keyword| words.next().is_some_and(|word| word.eq_ignore_ascii_case(keyword)))
}
