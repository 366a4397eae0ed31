//! The text round the grids: whether it may be left out, and which of it is a level's title.

use std::collections::BTreeSet;

use super::alphabet::Alphabet;
use super::comments::is_comment;
use super::error::{ErrorKind, Refusal};
use super::fields::{DELIMITERS, Dialect, LineKind, Record, Spacing};
use super::labels::{LabelledGrid, are_different};
use super::splitter::{unpack, values};
use super::text::{INVISIBLE, LINE_ENDS, Lines};

const MAX_TITLE_CHARS: usize = 1024;

/// Refuses any text in the `gap` between two grids that could be a row of the one `above` or `below`.
pub(super) fn check_gap(
    dialect: &Dialect,
    gap: &Lines<'_>,
    above: Option<&LabelledGrid<'_>>,
    below: Option<&LabelledGrid<'_>>,
) -> Result<(), Refusal> {
    // A lone word may be all that is left of a row, and so may any label of an index. Below a grid, such text
    // must be the title of another.
    let mut needs_grid = None;
    let mut is_cut_off = below.is_none();
    for (number, record) in dialect.records(gap).enumerate() {
        is_cut_off |= record.kind == LineKind::Comment && needs_grid.is_some();
        if record.kind != LineKind::Text {
            continue;
        }
        let text = record.line.text.trim_start();
        if above.into_iter().chain(below).any(|grid| could_be_row(dialect.alphabet, text, grid)) {
            return Err(Refusal::title_or_row(text));
        }
        if above.is_some_and(|grid| values(text).count() == 1 || grid.has_index() && number == 0) {
            needs_grid = needs_grid.or(Some(text));
        }
    }
    match needs_grid {
        Some(text) if is_cut_off => Err(Refusal::title_or_row(text)),
        _ => Ok(()),
    }
}

/// Whether `text` could be a mistyped row of the `grid`. This is the readers' only guess, and it errs towards a refusal.
fn could_be_row(alphabet: Alphabet, text: &str, grid: &LabelledGrid<'_>) -> bool {
    let (width, spacing) = (grid.width(), grid.extent.spacing);
    let cell_words = text.split_whitespace().filter(|word| alphabet.is_cell(word)).count();
    if !alphabet.has_word(text) || cell_words >= 2 || longest_run(alphabet, text) >= (width - 1).max(2) {
        return true;
    }
    let characters = values(text).flat_map(str::chars);
    let len = characters.clone().count();
    let cells = characters.clone().filter(|&ch| alphabet.packs(ch) && !ch.is_lowercase()).count();
    if values(text).count() > 1 {
        // Such are `exit . exit`, `dock . lift` above spaced rows, and `..xx ..`.
        let has_cell = spacing == Spacing::Blanks && values(text).any(|word| alphabet.is_cell(word));
        return values(text).count() == width && (has_cell || !are_different(values(text)))
            || alphabet.has_mark(text) && 2 * cells > len;
    }
    // Such are `xxo`, and above three cells `abc` and `xST`.
    let kinds = characters.flat_map(char::to_lowercase).collect::<BTreeSet<char>>().len();
    let is_one_case = text.contains(char::is_lowercase) != text.contains(char::is_uppercase);
    let is_repetitive = kinds < len.min(3) && text.contains(char::is_alphabetic);
    is_repetitive || len == width && (kinds <= 3 && is_one_case || 2 * cells > len)
}

/// The most cells that stand together in `text`, packed or apart. Those at the end of a word are part of it, as
/// in `there...`, and so is the number in `Floor 101`.
fn longest_run(alphabet: Alphabet, text: &str) -> usize {
    let (mut run, mut longest) = (0, 0);
    for (number, word) in values(text).enumerate() {
        let may_be_packed = alphabet == Alphabet::Symbols || number == 0;
        if alphabet.is_cell(word) {
            run += 1;
        } else if may_be_packed && word.chars().all(|ch| alphabet.packs(ch)) {
            run += unpack(word).count();
        } else {
            let leading = word.chars().take_while(|&ch| alphabet.packs(ch) && !ch.is_alphabetic());
            longest = longest.max(run + if may_be_packed { leading.count() } else { 0 });
            run = 0;
        }
        longest = longest.max(run);
    }
    longest
}

/// Skips the titles above a map or a saved game, up to the text that `is_header`. A message gives its `first_line`.
pub(super) fn skip_to_header<'a>(
    mut lines: Lines<'a>,
    first_line: &str,
    is_header: impl Fn(&str) -> bool,
) -> Result<Lines<'a>, Refusal> {
    let all = lines.text();
    loop {
        let from_here = lines.clone();
        let Some(line) = lines.next() else {
            let cause = format!("expected the line {first_line:?}, but the text does not have it");
            return Err(Refusal::at(all, ErrorKind::Unexpected, cause));
        };
        let text = line.text.trim_start();
        if text.is_empty() || is_comment(text) {
            continue;
        }
        if is_header(from_here.text()) {
            return Ok(from_here);
        }
        // A level above the header would be lost.
        let has_symbols = text.contains(|ch| Alphabet::Symbols.packs(ch));
        if has_symbols
            && longest_run(Alphabet::Symbols, text) > 1 + usize::from(Alphabet::Symbols.has_word(text))
        {
            return Err(Refusal::title_or_row(text));
        }
    }
}

/// What the lines between two levels offer as a title.
#[derive(Default)]
struct TitleCandidates {
    /// The first and the last line `Title: …`.
    first_field: Option<String>,
    last_field: Option<String>,
    /// Whether a blank line follows the first of those, and none precedes it.
    belongs_above: bool,
    /// The last comment or other line of text that says anything.
    last_line: Option<String>,
}

/// The title of each level, from the `gaps` round them: one above each, and one below the last.
///
/// A title is a field `Title: …`, or else the last comment or text above the level. Such fields stand below their
/// levels if the last level has one below it. They also do if the first level has none above it, and some such
/// field touches the level above it but not the one below. Otherwise they stand above.
pub(super) fn assign<'a>(dialect: &Dialect, gaps: impl Iterator<Item = Lines<'a>>) -> Vec<Option<String>> {
    let candidates: Vec<TitleCandidates> = gaps.map(|gap| candidates_in(dialect, &gap)).collect();
    let has_field = |found: &TitleCandidates| found.first_field.is_some();
    let are_below = candidates.last().is_some_and(has_field)
        || !has_field(&candidates[0]) && candidates.iter().any(|found| found.belongs_above);
    let mut titles = Vec::new();
    for (above, below) in candidates.iter().zip(&candidates[1..]) {
        let field = if are_below { &below.first_field } else { &above.last_field };
        titles.push(field.as_ref().or(above.last_line.as_ref()).cloned());
    }
    titles
}

fn candidates_in(dialect: &Dialect, gap: &Lines<'_>) -> TitleCandidates {
    let mut found = TitleCandidates::default();
    // The lines `Key: …` below a `Title:` or an `Author:` describe the same level, and name none.
    let mut is_among_fields = false;
    let mut is_first_blank = true;
    for record in dialect.records(gap) {
        if record.is_blank() && std::mem::take(&mut is_first_blank) {
            found.belongs_above = found.first_field.is_some();
        }
        let text = record.line.text.trim_start_matches([' ', '\t', ',', ';', '"']);
        let key = text.split_once(':').map(|(key, _)| key).filter(|_| record.kind == LineKind::Text);
        let has_key = |name: &str| key.is_some_and(|key| key.eq_ignore_ascii_case(name));
        is_among_fields = has_key("title") || has_key("author") || is_among_fields && key.is_some();
        let Some(said) = what_it_says(dialect, &record) else { continue };
        if has_key("title") {
            let title = said.split_once([':', '：']).and_then(|(_, title)| tidy_title(title));
            found.first_field = found.first_field.or_else(|| title.clone());
            found.last_field = title.or(found.last_field);
        } else if !is_among_fields {
            found.last_line = tidy_title(&said).or(found.last_line);
        }
    }
    found
}

/// A comment or a line of text as it was written, without its `;` and the padding of a spreadsheet.
fn what_it_says(dialect: &Dialect, record: &Record<'_>) -> Option<String> {
    let (text, written) = (record.line.text.trim(), record.line.written);
    match record.kind {
        LineKind::Comment if text.bytes().all(|byte| byte == b';') => None,
        LineKind::Comment if !dialect.is_sheet() && is_comment(text) => {
            written.split_once([';', '；']).map(|(_, comment)| comment.to_owned())
        }
        LineKind::Comment => Some(unpadded(written).trim_start_matches([';', '；']).to_owned()),
        LineKind::Text => Some(unpadded(written)),
        _ => None,
    }
}

fn unpadded(line: &str) -> String {
    let field = line.trim_matches(|ch: char| DELIMITERS.contains(&ch) || ch.is_whitespace());
    match field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(quoted) if field.len() < line.trim_matches(' ').len() => quoted.replace("\"\"", "\""),
        _ => field.to_owned(),
    }
}

/// A title as it is kept: on one line, trimmed and cut to length. `None` if that leaves nothing.
pub(super) fn tidy_title(title: &str) -> Option<String> {
    let line = title.replace(|ch| ch == '\0' || LINE_ENDS.contains(&ch), " ");
    let is_blank = |ch: char| ch.is_whitespace() || INVISIBLE.contains(&ch);
    let start: String = line.trim_start_matches(is_blank).chars().take(MAX_TITLE_CHARS).collect();
    Some(start.trim_end_matches(is_blank).to_owned()).filter(|title| !title.is_empty())
}
