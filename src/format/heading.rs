//! The comments and titles between two grids.

use std::collections::BTreeMap;

use super::error::{Cause, Location, ParseError};
use super::text::Text;
use super::title::{Alphabet, Title};

#[derive(Default)]
pub(super) struct Heading {
    /// The last comment or title that says anything.
    pub title: Option<String>,
    /// A line `Title: …` that comes first, which is how some packs name the level above.
    pub caption: Option<String>,
    /// Each kind of title met, where it was first met, and whether it was after the last comment.
    titles: BTreeMap<(Title, bool), Location>,
}

impl Heading {
    /// Reads up to a line that is no comment or title, or at which `is_end` says so. `above` is the
    /// width of the grid before, if there is one.
    pub fn parse(
        text: &mut Text<'_>,
        above: Option<usize>,
        is_end: impl Fn(&mut Text<'_>) -> bool,
    ) -> Result<Self, ParseError> {
        let (mut heading, mut adjoining) = (Self::default(), above);
        // A lone word is a title only at the top of the file, or if a grid follows before any comment.
        let (mut lone_word, mut is_top) = (None, above.is_none());
        loop {
            text.skip_blanks();
            let (place, next) = (text.place(), text.peek());
            if let (None | Some(';'), Some(word)) = (next, lone_word) {
                return Err(Location::error(word, Cause::TitleOrRow));
            }
            let line = if next == Some(';') {
                let passed = std::mem::take(&mut heading.titles).into_iter();
                heading.titles.extend(passed.map(|((title, _), place)| ((title, false), place)));
                (adjoining, is_top) = (None, false);
                text.next_if(|ch| ch == ';');
                text.read_title()
            } else {
                let title = if is_end(text) { None } else { Title::of(text.peek_line(), Alphabet::Symbols) };
                let Some(title) = title else { return Ok(heading) };
                if adjoining.is_some_and(|width| title.holds_row(width) || title.is_as_wide_as(width)) {
                    return Err(place.error(Cause::TitleOrRow));
                }
                lone_word = lone_word.or((!title.is_phrase() && !is_top).then_some(place));
                heading.titles.entry((title, true)).or_insert(place);
                let is_labelled =
                    text.peek_line().get(..6).is_some_and(|start| start.eq_ignore_ascii_case("title:"));
                for _ in 0..if is_labelled { 6 } else { 0 } {
                    text.next_if(|_| true);
                }
                let line = text.read_title();
                if is_labelled && adjoining.is_some() && heading.title.is_none() {
                    heading.caption = Some(line.clone());
                }
                line
            };
            heading.title = if line.is_empty() { heading.title } else { Some(line) };
        }
    }

    /// Checks that no title could be a row of the grid below, which has this `width`.
    pub fn check(&self, width: usize) -> Result<(), ParseError> {
        let is_row = |&(title, adjoins): &(Title, bool)| {
            title.holds_row(width) || adjoins && title.is_as_wide_as(width)
        };
        let first = self.titles.iter().filter(|(title, _)| is_row(title)).map(|(_, &place)| place).min();
        first.map_or(Ok(()), |place| Err(place.error(Cause::TitleOrRow)))
    }
}

/// Skips the heading of a format that begins with `keywords`, and those too. The error calls them
/// `expected`.
pub(super) fn skip_to(
    text: &mut Text<'_>,
    keywords: &[&str],
    expected: &'static str,
) -> Result<(), ParseError> {
    // No level or map is so narrow that two cells together would be a row of it.
    const WIDTH: usize = 4;
    let is_header =
        |line: &str| begins_with(line, keywords) && line.split_whitespace().count() <= keywords.len() + 1;
    let heading = Heading::parse(text, None, |text| is_header(text.peek_line()))?;
    if !is_header(text.peek_line()) {
        return Err(text.unexpected(expected));
    }
    if let Some((_, place)) = heading.titles.iter().find(|((title, _), _)| title.holds_row(WIDTH)) {
        return Err(place.error(Cause::TitleOrRow));
    }
    keywords.iter().try_for_each(|keyword| text.expect(keyword, expected))
}

/// Whether the first words of `line` are `keywords`, in either case.
pub(super) fn begins_with(line: &str, keywords: &[&str]) -> bool {
    let mut words = line.split_whitespace();
    keywords.iter().all(|keyword| words.next().is_some_and(|word| word.eq_ignore_ascii_case(keyword)))
}
