//! Drawing a game, in whatever room the terminal has.

use std::io::{self, Write};
use std::ops::Range;

use crossterm::style::{Color, Print, PrintStyledContent, StyledContent, Stylize};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue};
use huarong::{Board, Direction, Game, Pos};

const KEYS: &str = "arrows slide  h hint  u undo  r redo  s solve  0 restart  n next  q quit";

/// The lines above and below the board.
const TEXT_LINES: usize = 5;

/// The lines and columns of a cell, largest first.
const CELL_SIZES: [(usize, usize); 2] = [(2, 5), (1, 3)];

/// The part of a board that is shown, and the size of its cells.
#[derive(Debug, PartialEq)]
struct View {
    rows: Range<usize>,
    cols: Range<usize>,
    cell_lines: usize,
    cell_width: usize,
}

impl View {
    /// The largest cells that show the whole board, or else the part round `centre`.
    fn new(board: &Board, centre: Pos, (width, height): (u16, u16)) -> Self {
        let (lines, columns) =
            (usize::from(height).saturating_sub(TEXT_LINES), usize::from(width).saturating_sub(2));
        let fits =
            |&(tall, wide): &(usize, usize)| board.rows() * tall <= lines && board.cols() * wide <= columns;
        let (cell_lines, cell_width) = CELL_SIZES.into_iter().find(fits).unwrap_or(CELL_SIZES[1]);
        let around = |middle: usize, room: usize, len: usize| {
            let shown = room.clamp(1, len);
            let first = middle.saturating_sub(shown / 2).min(len - shown);
            first..first + shown
        };
        let rows = around(centre.row, lines / cell_lines, board.rows());
        Self { rows, cols: around(centre.col, columns / cell_width, board.cols()), cell_lines, cell_width }
    }
}

pub fn draw(name: &str, game: &Game, shows_hint: bool) -> io::Result<()> {
    let (view, mut out) =
        (View::new(game.puzzle().board(), game.empty(), terminal::size()?), io::stdout().lock());
    let end_line = format!("{}\r\n", Clear(ClearType::UntilNewLine));
    let title = format!(" {name}   moves {}   par {}", game.moves_made(), game.par());
    queue!(out, cursor::MoveTo(0, 0), PrintStyledContent(title.bold()), Print(end_line.repeat(2)))?;
    let hint = if shows_hint { game.hint() } else { None };
    for row in view.rows {
        for line in 0..view.cell_lines {
            queue!(out, Print(" "))?;
            for pos in view.cols.clone().map(|col| Pos::new(row, col)) {
                let arrow = hint.filter(|hint| hint.origin() == pos).map(huarong::Move::direction);
                queue!(out, PrintStyledContent(cell(game, pos, arrow, line, view.cell_width)))?;
            }
            queue!(out, Print(&end_line))?;
        }
    }
    let status = status(game, shows_hint);
    queue!(
        out,
        Print(format!("{end_line} {status}{end_line} {}", KEYS.dim())),
        Clear(ClearType::FromCursorDown)
    )?;
    out.flush()
}

fn status(game: &Game, shows_hint: bool) -> String {
    match (game.is_won(), shows_hint) {
        (true, _) if game.moves_made() == game.par() => {
            "Solved in par! Press n for the next level.".to_owned()
        }
        (true, _) => {
            format!("Solved, {} over par. Press n for the next level.", game.moves_made() - game.par())
        }
        (false, true) => format!("{} moves to go.", game.moves_remaining()),
        (false, false) => "Bring the red tile @ to the target ( ).".to_owned(),
    }
}

/// One `line` of a cell. The first has its mark.
fn cell(game: &Game, pos: Pos, arrow: Option<Direction>, line: usize, width: usize) -> StyledContent<String> {
    let (background, mark) = match pos {
        _ if game.puzzle().board().is_wall(pos) => (Color::AnsiValue(238), '#'),
        _ if pos == game.empty() => (Color::AnsiValue(16), ' '),
        _ if pos == game.tile() => (Color::AnsiValue(203), '@'),
        _ => (Color::AnsiValue(if (pos.row + pos.col) % 2 == 0 { 223 } else { 180 }), '·'),
    };
    let mark = arrow.map_or(mark, |direction| ['↑', '↓', '←', '→'][direction as usize]);
    let text = match line {
        0 if pos == game.setup().target => format!("({mark})"),
        0 => mark.to_string(),
        _ => String::new(),
    };
    let foreground = if pos == game.empty() { Color::Green } else { Color::AnsiValue(16) };
    let background = if arrow.is_some() { Color::AnsiValue(120) } else { background };
    format!("{text:^width$}").with(foreground).on(background).bold()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_board_fits_a_small_terminal() {
        let view = |rows, cols| View::new(&Board::new(rows, cols).unwrap(), Pos::new(rows - 1, 0), (80, 24));
        assert_eq!(view(8, 10), View { rows: 0..8, cols: 0..10, cell_lines: 2, cell_width: 5 });
        assert_eq!(view(12, 20), View { rows: 0..12, cols: 0..20, cell_lines: 1, cell_width: 3 });
        assert_eq!(view(40, 40), View { rows: 21..40, cols: 0..26, cell_lines: 1, cell_width: 3 });
    }
}
