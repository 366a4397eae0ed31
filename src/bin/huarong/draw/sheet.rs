//! Where the levels of a pack go on one sheet, and their captions.

use std::io::{self, Write};

use huarong::Pos;

/// A caption takes one row, and at least this many columns.
pub const CAPTION_COLS: usize = 4;

/// A width and a height, in cells.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

/// The corner of each panel, in rows that make the sheet a little wider than tall, and the sheet's size.
pub fn arrange(panels: &[Size]) -> (Vec<Pos>, Size) {
    let area: usize = panels.iter().map(|panel| (panel.rows + 1) * (panel.cols + 1)).sum();
    let (width, mut next, mut sheet) = ((2 * area).isqrt(), Pos::new(0, 0), Size::default());
    let corners = panels.iter().map(|panel| {
        if next.col > 0 && next.col + panel.cols > width {
            next = Pos::new(sheet.rows + 1, 0);
        }
        let corner = next;
        sheet = Size {
            rows: sheet.rows.max(corner.row + panel.rows),
            cols: sheet.cols.max(corner.col + panel.cols),
        };
        next.col += panel.cols + 1;
        corner
    });
    (corners.collect(), sheet)
}

/// Writes `title` above a panel, as small as it must be to fit.
pub fn write_caption(out: &mut impl Write, title: &str, panel: Size) -> io::Result<()> {
    // In tenths of the font's size: a Latin letter is about 0.6 wide, and a Chinese character 1.
    let length: usize = title.chars().map(|ch| if ch < '\u{1100}' { 6 } else { 10 }).sum();
    let thousandths = (10_000 * panel.cols / length.max(1)).clamp(1, 420);
    writeln!(out, r#"<text y="-.45" font-size=".{thousandths:03}">{}</text>"#, escape(title))
}

/// XML has no way at all to write most control characters.
pub fn escape(text: &str) -> String {
    let is_unwritable = |ch: char| ch.is_control() && ch != '\t' || matches!(ch, '\u{FFFE}' | '\u{FFFF}');
    html_escape::encode_text(&text.replace(is_unwritable, "\u{FFFD}")).into_owned()
}
