//! The comments and titles between two pictures.

use std::collections::BTreeMap;

use super::classify::{Alphabet, Kind, Title, classify};
use super::error::{Cause, Excerpt, Location, ParseError};
use super::grid::is_symbol;
use super::input::Input;
use super::pack::tidy_title;

/// The titles that a heading offers the levels round it.
#[derive(Default)]
pub(super) struct Names {
    /// The last comment or title that says anything, and whether that is a field `Title: …`.
    pub title: Option<String>,
    pub is_field: bool,
    /// A field `Title: …` that comes first below a level, as in Sokoban packs.
    pub caption: Option<String>,
}

#[derive(Default)]
pub(super) struct Heading {
    pub names: Names,
    /// Each kind of title met, whether it was after the last comment, and where it was first met.
    titles: BTreeMap<(Title, bool), Location>,
    /// The error for the first title, if no picture follows.
    unread: Option<ParseError>,
    /// The line of the latest field, such as `Author: Ann`, and whether its block has a known one.
    fields: Option<(usize, bool)>,
    /// The title from before that block.
    title_before_fields: Option<String>,
}

impl Heading {
    /// Reads up to a row, or a line at which `is_end` says so. `above` is the width of the picture before,
    /// if there is one.
    pub fn parse(
        input: &mut Input<'_>,
        above: Option<usize>,
        is_end: impl Fn(&mut Input<'_>) -> bool,
    ) -> Result<Self, ParseError> {
        let (mut heading, mut adjoining) = (Self::default(), above);
        // A lone word is a title only at the top of the file, or if a picture follows before any comment.
        let (mut lone_word, mut is_top): (Option<Location>, _) = (None, above.is_none());
        loop {
            let (place, kind) = (input.place(), classify(input.rest(), Alphabet::Symbols));
            if let Some(word) = lone_word.filter(|_| input.has_ended() || kind == Kind::Comment) {
                return Err(word.error(Cause::TitleOrRow));
            }
            if input.has_ended() || kind == Kind::Row || kind != Kind::Comment && is_end(input) {
                return Ok(heading);
            }
            if kind == Kind::Comment {
                let passed = std::mem::take(&mut heading.titles).into_iter();
                heading.titles.extend(passed.map(|((title, _), place)| ((title, false), place)));
                (adjoining, is_top) = (None, false);
                heading.names.set(comment(input), false);
            } else if let Kind::Title(title) = kind {
                adjoining.map_or(Ok(()), |width| title.check(place, width, true))?;
                lone_word = lone_word.or((!title.is_phrase && !is_top).then_some(place));
                heading.titles.entry((title, true)).or_insert(place);
                heading.unread.get_or_insert_with(|| {
                    title
                        .stray_error(place)
                        .unwrap_or_else(|| place.error(Cause::NoRows(Excerpt::new(input.rest()))))
                });
                heading.add_title(input, adjoining.is_some());
            }
            input.next_line();
        }
    }

    /// In a block of fields with a `Title:` or an `Author:`, only the former is a title.
    fn add_title(&mut self, input: &Input<'_>, is_below_level: bool) {
        let (line, names) = (input.place().line, &mut self.names);
        let Some((key, _)) = input.rest().split_once(':') else {
            return names.set(tidy_title(input.written()), false);
        };
        let block = self.fields.filter(|&(latest, _)| latest + 1 == line);
        if block.is_none() {
            self.title_before_fields.clone_from(&names.title);
        }
        let (is_title, was_known) =
            (key.eq_ignore_ascii_case("title"), block.is_some_and(|(_, is_known)| is_known));
        let is_known = was_known || is_title || key.eq_ignore_ascii_case("author");
        self.fields = Some((line, is_known));
        if !is_known {
            return names.set(tidy_title(input.written()), false);
        }
        if !was_known {
            names.title = self.title_before_fields.take();
        }
        let value = written_after(input, [':', '：']).filter(|_| is_title);
        if is_below_level && names.title.is_none() && names.caption.is_none() {
            names.caption = value;
        } else {
            names.set(value, true);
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

    /// The error for finding no picture below.
    pub fn without_picture(self, input: &mut Input<'_>) -> ParseError {
        self.unread.filter(|_| input.has_ended()).unwrap_or_else(|| input.unexpected("the first row"))
    }
}

impl Names {
    fn set(&mut self, title: Option<String>, is_field: bool) {
        if title.is_some() {
            (self.title, self.is_field) = (title, is_field);
        }
    }
}

/// What the comment on this line says.
pub(super) fn comment(input: &Input<'_>) -> Option<String> {
    written_after(input, [';', '；'])
}

fn written_after(input: &Input<'_>, marks: [char; 2]) -> Option<String> {
    tidy_title(input.written().split_once(marks)?.1)
}

/// Skips the heading of a format that begins with `keywords`, and those too. The error calls them
/// `expected`.
pub(super) fn skip_to(
    input: &mut Input<'_>,
    keywords: &[&str],
    expected: &'static str,
) -> Result<(), ParseError> {
    // No level or map is so narrow that two cells together would be a row of it.
    const WIDTH: usize = 4;
    // A title may begin with the same words, as in "Huarong game for two".
    let is_header = |line: &str| {
        let mut after = line.split_whitespace().skip(keywords.len());
        begins_with(line, keywords) && (after.next() == Some("height") || after.next().is_none())
    };
    let begin = input.place();
    loop {
        let heading = Heading::parse(input, None, |input| is_header(input.rest()))?;
        if input.has_ended() {
            return Err(begin.error(Cause::Lacks(expected)));
        }
        for (&(title, _), &place) in &heading.titles {
            title.check(place, WIDTH, false)?;
        }
        if is_header(input.rest()) {
            break;
        }
        // A ruled line or a number is no row of a level.
        if input.rest().matches(is_symbol).count() > 1 {
            return Err(input.unexpected(expected));
        }
        input.next_line();
    }
    keywords.iter().try_for_each(|keyword| input.expect(keyword, expected))
}

/// Whether the first words of `line` are `keywords`, in either case.
pub(super) fn begins_with(line: &str, keywords: &[&str]) -> bool {
    let mut words = line.split_whitespace();
    keywords.iter().all(|keyword| words.next().is_some_and(|word| word.eq_ignore_ascii_case(keyword)))
}
