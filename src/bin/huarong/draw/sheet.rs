//! Where the levels of a pack go on one sheet, and their captions.

use std::io::{self, Write};

use huarong::Pos;

/// A caption takes at least this many columns.
const CAPTION_COLS: usize = 4;

/// The widths of a Latin letter in the captions' font that fill one cell. A Chinese character takes two.
const LETTERS_PER_CELL: usize = 4;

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
    let mut corners = Vec::new();
    for panel in panels {
        if next.col > 0 && next.col + panel.cols > width {
            next = Pos::new(sheet.rows + 1, 0);
        }
        corners.push(next);
        sheet.rows = sheet.rows.max(next.row + panel.rows);
        sheet.cols = sheet.cols.max(next.col + panel.cols);
        next.col += panel.cols + 1;
    }
    (corners, sheet)
}

/// A title, wrapped to the width of its panel.
#[derive(Default)]
pub struct Caption {
    lines: Vec<String>,
    pub size: Size,
}

impl Caption {
    pub fn new(title: &str, panel_cols: usize) -> Self {
        let cols = panel_cols.max(CAPTION_COLS);
        let lines: Vec<String> =
            textwrap::wrap(title, LETTERS_PER_CELL * cols).iter().map(|line| escape(line)).collect();
        // A line is half a cell high, and the tray's frame takes as much.
        Self { size: Size { rows: (lines.len() + 1).div_ceil(2), cols }, lines }
    }

    /// Writes the lines above the origin.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        for (index, line) in self.lines.iter().enumerate() {
            let hundredths = 45 + 50 * (self.lines.len() - 1 - index);
            let (cells, hundredths) = (hundredths / 100, hundredths % 100);
            writeln!(out, r#"<text y="-{cells}.{hundredths:02}" font-size=".4">{line}</text>"#)?;
        }
        Ok(())
    }
}

/// XML has no way at all to write most control characters.
pub fn escape(text: &str) -> String {
    let is_unwritable = |ch: char| ch.is_control() && ch != '\t' || matches!(ch, '\u{FFFE}' | '\u{FFFF}');
    html_escape::encode_text(&text.replace(is_unwritable, "\u{FFFD}")).into_owned()
}
