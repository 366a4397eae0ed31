//! Texts that are made of headings and pictures: one level, a pack, or a request in a stream.

use super::classify::without_comment;
use super::error::{Cause, ParseError};
use super::heading::Heading;
use super::input::Input;
use super::picture::{Content, Picture};
use super::rows::{Rows, check_limits};
use super::symbols::is_delimiter;
use super::titles::{self, Candidates};

/// Levels after their titles.
pub(super) type Titled<P> = Vec<(Option<String>, P)>;

/// Reads a text that is one picture.
pub(super) fn parse_one(input: &mut Input<'_>, content: Content) -> Result<Picture, ParseError> {
    let heading = Heading::parse(input, None, &mut Candidates::default(), &|_| false)?;
    let rows = Rows::parse(input, &heading, content, &|_| false)?;
    let width = rows.width();
    let picture = rows.into_one_level()?;
    Heading::parse(input, Some(width), &mut Candidates::default(), &|_| false)?;
    if input.has_ended() { Ok(picture) } else { Err(input.place().error(Cause::SecondGrid)) }
}

/// Reads one or more pictures, to the end of the text.
pub(super) fn parse_all(input: &mut Input<'_>, content: Content) -> Result<Titled<Picture>, ParseError> {
    let mut candidates = Candidates::default();
    let heading = Heading::parse(input, None, &mut candidates, &|_| false)?;
    parse_below(input, heading, &mut candidates, content)
}

/// Reads the pictures below `heading`, to the end of the text. The `candidates` for the first one's title are
/// replaced by those that remain below the last.
pub(super) fn parse_below(
    input: &mut Input<'_>,
    mut heading: Heading,
    candidates: &mut Candidates,
    content: Content,
) -> Result<Titled<Picture>, ParseError> {
    let (mut gaps, mut pictures, mut cells) = (vec![candidates.clone()], Vec::new(), 0);
    while pictures.is_empty() || !input.has_ended() {
        if without_comment(input.rest()).contains(is_delimiter) {
            gaps[pictures.len()].unpad();
        }
        let rows = Rows::parse(input, &heading, content, &|_| false)?;
        let width = rows.width();
        for picture in rows.into_levels()? {
            cells += picture.grid.len();
            check_limits(pictures.len() + 1, cells, picture.place)?;
            pictures.push(picture);
        }
        // Levels that only blank lines part have nothing between them.
        gaps.resize_with(pictures.len(), Candidates::default);
        let mut below = Candidates::below_level();
        heading = Heading::parse(input, Some(width), &mut below, &|_| false)?;
        gaps.push(below);
    }
    // A request in a stream ends at a comment, and more may follow.
    let is_whole = input.rest().is_empty();
    if !is_whole {
        gaps[pictures.len()].close();
    }
    let titles = titles::assign(&mut gaps, is_whole);
    *candidates = gaps.swap_remove(pictures.len());
    Ok(titles.into_iter().zip(pictures).collect())
}
