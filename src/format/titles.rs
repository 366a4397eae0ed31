//! Which of the lines round a level is its title.
//!
//! A field `Title: …` wins. Failing that, it is the last comment or line of text above the level. A field
//! between two levels may belong to either, and [`assign`] decides.

use super::input::Input;
use super::symbols::is_delimiter;

const MAX_TITLE_CHARS: usize = 1024;

/// The lines between two levels that could be the title of one.
#[derive(Clone, Default)]
pub(super) struct Candidates {
    /// The last comment or line of text that says anything.
    line: Option<String>,
    /// The last field `Title: …`, other than the caption.
    field: Option<String>,
    caption: Option<Caption>,
    /// Whether a level is above, with no comment since.
    is_below_level: bool,
    /// Whether a blank line comes before the caption.
    has_blank_line: bool,
    /// The run of fields such as `Date: today` that is being read.
    run: Option<FieldRun>,
}

/// The first field `Title: …` below a level, where Sokoban packs have it.
#[derive(Clone)]
struct Caption {
    title: String,
    /// Whether no line of text comes between it and the level.
    is_first: bool,
    /// Whether a blank line parts it from the level below, and none from the level above.
    is_nearer: bool,
    /// Whether a comment comes before the next level.
    is_closed: bool,
}

/// In a run of fields with a `Title:` or an `Author:`, the others are no titles. Alone, `Level: a` is one.
#[derive(Clone)]
struct FieldRun {
    last_line: usize,
    has_known_key: bool,
    line_before: Option<String>,
}

impl Candidates {
    pub fn below_level() -> Self {
        Self { is_below_level: true, ..Self::default() }
    }

    /// The title of the level below, if nothing under that level names it.
    pub fn title_below(&self) -> Option<String> {
        self.field_above_next().or(self.line.as_ref()).cloned()
    }

    fn field_above_next(&self) -> Option<&String> {
        self.field.as_ref().or(self.caption.as_ref().map(|caption| &caption.title))
    }

    pub fn add_blank_line(&mut self) {
        match &mut self.caption {
            None => self.has_blank_line = true,
            Some(caption) => caption.is_nearer |= !self.has_blank_line && !caption.is_closed,
        }
    }

    /// Notes that a comment ends the level above.
    pub fn close(&mut self) {
        self.is_below_level = false;
        if let Some(caption) = &mut self.caption {
            caption.is_closed = true;
        }
    }

    pub fn add_comment(&mut self, input: &Input<'_>) {
        self.close();
        // `;;;` is a spreadsheet's empty row.
        if input.rest().contains(|ch| ch != ';') {
            self.set_line(written_after(input, [';', '；']).and_then(tidy_title));
        }
    }

    pub fn add_text(&mut self, input: &Input<'_>) {
        let Some((key, _)) = input.rest().split_once(':') else {
            return self.set_line(unpadded(input.written()));
        };
        let (number, is_title) = (input.place().line, key.eq_ignore_ascii_case("title"));
        let mut run = match self.run.take() {
            Some(run) if run.last_line + 1 == number => FieldRun { last_line: number, ..run },
            _ => FieldRun { last_line: number, has_known_key: false, line_before: self.line.clone() },
        };
        run.has_known_key |= is_title || key.eq_ignore_ascii_case("author");
        if run.has_known_key {
            self.line.clone_from(&run.line_before);
        } else {
            self.set_line(unpadded(input.written()));
        }
        self.run = Some(run);
        if let Some(title) = written_after(input, [':', '：']).and_then(unpadded).filter(|_| is_title) {
            self.add_field(title);
        }
    }

    /// Notes that a spreadsheet saved the level below, and so has padded a comment too.
    pub fn unpad(&mut self) {
        self.line = self.line.as_deref().and_then(unpadded);
    }

    fn add_field(&mut self, title: String) {
        if !self.is_below_level || self.caption.is_some() {
            self.field = Some(title);
            return;
        }
        self.caption =
            Some(Caption { title, is_first: self.line.is_none(), is_nearer: false, is_closed: false });
        // What stood above the caption is about the same level as the caption is.
        self.line = None;
        if let Some(run) = &mut self.run {
            run.line_before = None;
        }
    }

    fn set_line(&mut self, text: Option<String>) {
        if text.is_some() {
            self.line = text;
        }
    }
}

impl Caption {
    /// Whether it names the level above it, given the candidates `above` that level.
    fn names_level_above(&self, above: &Candidates) -> bool {
        match (above.field_above_next(), &above.line) {
            (Some(_), _) => self.is_nearer && self.is_closed,
            (None, Some(_)) => self.is_nearer || self.is_closed,
            (None, None) => self.is_nearer || self.is_closed || self.is_first,
        }
    }
}

/// The title of each level, from the candidates in the `gaps` round them: one above each, and one below the
/// last. A caption that the last level does not take stays in the last gap.
///
/// If the text `is_whole` and its last level has a caption, then every caption names the level above it, and
/// a field above the first of several levels names the pack.
pub(super) fn assign(gaps: &mut [Candidates], is_whole: bool) -> Vec<Option<String>> {
    let is_named_above = gaps.len() == 2 && gaps[0].field_above_next().is_some();
    let has_captions = is_whole && !is_named_above && gaps.last().is_some_and(|gap| gap.caption.is_some());
    let mut titles = Vec::new();
    for index in 1..gaps.len() {
        let above = std::mem::take(&mut gaps[index - 1]);
        let caption =
            gaps[index].caption.take_if(|caption| has_captions || caption.names_level_above(&above));
        titles.push(caption.map(|caption| caption.title).or_else(|| above.title_below()));
    }
    titles
}

/// A title as it is kept: on one line, trimmed and cut to length. `None` if that leaves nothing.
pub(super) fn tidy_title(title: &str) -> Option<String> {
    let line = title.replace(['\0', '\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'], " ");
    let is_blank = |ch: char| ch.is_whitespace() || matches!(ch, '\u{FEFF}' | '\u{200B}');
    let start: String = line.trim_start_matches(is_blank).chars().take(MAX_TITLE_CHARS).collect();
    Some(start.trim_end_matches(is_blank).to_owned()).filter(|title| !title.is_empty())
}

/// A title without the empty cells and the quotes that a spreadsheet puts round it.
fn unpadded(line: &str) -> Option<String> {
    let cell = line.trim_matches(|ch: char| is_delimiter(ch) || ch.is_whitespace());
    match cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')) {
        Some(quoted) if cell.len() < line.trim().len() => tidy_title(&quoted.replace("\"\"", "\"")),
        _ => tidy_title(cell),
    }
}

fn written_after<'a>(input: &'a Input<'_>, marks: [char; 2]) -> Option<&'a str> {
    Some(input.written().split_once(marks)?.1)
}
