//! `huarong draw`. One unit of a picture is one cell.

mod heat;
mod sheet;
mod tiles;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use huarong::format::level::Pack;
use huarong::{Board, Move, Pos, Solver, multi};

use self::sheet::Size;
use crate::failure::{Failure, warn};
use crate::input::Input;
use crate::solve::Effort;

/// Beyond these, viewers stall. A sheet can hold more than one level, since it is seen in parts.
const MAX_LEVEL_CELLS: usize = 128 * 128;
const MAX_SHEET_CELLS: usize = 8 * MAX_LEVEL_CELLS;
const MAX_MOVES: u64 = 10_000;

const CELL_PIXELS: usize = 44;
const CHOSEN: &str = "#d6402f";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Shade each cell by the moves that bring the chosen tile there, in place of playing the solution
    #[arg(long)]
    heat: bool,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let pack = args.input.levels(args.input.read()?)?;
    let mut total = 0;
    for (index, (_, level)) in pack.iter().enumerate() {
        let cells = level.board().rows() * level.board().cols();
        total += cells;
        let cause = if cells > MAX_LEVEL_CELLS {
            format!("the level has {cells} cells, and a picture holds at most {MAX_LEVEL_CELLS}")
        } else if total > MAX_SHEET_CELLS {
            format!("the sheet is full, at {MAX_SHEET_CELLS} cells; split the pack")
        } else {
            continue;
        };
        return Err(Failure::about(args.input.level_name(index, pack.iter().len()), cause));
    }
    let mut out = BufWriter::new(io::stdout().lock());
    write_svg(&mut out, args, &pack).and_then(|()| out.flush()).map_err(Failure::Output)?;
    Ok(ExitCode::SUCCESS)
}

fn write_svg(out: &mut impl Write, args: &Args, pack: &Pack<multi::Puzzle>) -> io::Result<()> {
    let count = pack.iter().len();
    let has_captions = count > 1;
    let panels: Vec<Size> =
        pack.iter().map(|(_, level)| panel(level.board(), has_captions, args.heat)).collect();
    let (corners, Size { rows, cols }) = sheet::arrange(&panels);
    let [width, height] = [cols, rows].map(|cells| cells * CELL_PIXELS + CELL_PIXELS / 2);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-.25 -.25 {cols}.5 {rows}.5" font-family="sans-serif">"#
    )?;
    let title = pack.iter().next().and_then(|(title, _)| title).filter(|_| !has_captions);
    let title = sheet::escape(title.unwrap_or("A sliding puzzle: bring the red tile to the ring"));
    writeln!(out, "<title>{title}</title>")?;
    if has_captions || args.heat {
        // The words must show on a dark page too.
        writeln!(out, r##"<rect x="-.25" y="-.25" width="{cols}.5" height="{rows}.5" fill="#fff"/>"##)?;
    }
    let mut moves_left = MAX_MOVES;
    for (index, (title, level)) in pack.iter().enumerate() {
        let Pos { row, col } = corners[index];
        writeln!(out, r#"<g transform="translate({col} {})">"#, row + usize::from(has_captions))?;
        if has_captions {
            sheet::write_caption(out, title.unwrap_or(&format!("Level {}", index + 1)), panels[index])?;
        }
        if args.heat {
            heat::write(out, level)?;
        } else {
            let moves = moves_to_play(args, level, moves_left).unwrap_or_else(|reason| {
                warn(format_args!(
                    "{}: {reason}, so the picture is still",
                    args.input.level_name(index, count)
                ));
                Vec::new()
            });
            moves_left -= moves.len() as u64;
            tiles::write(out, level, &moves)?;
        }
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

fn panel(board: &Board, has_caption: bool, has_legend: bool) -> Size {
    let mut size = Size { rows: board.rows(), cols: board.cols() };
    if has_caption {
        size = Size { rows: size.rows + 1, cols: size.cols.max(sheet::CAPTION_COLS) };
    }
    if has_legend {
        size = Size { rows: size.rows + heat::LEGEND_ROWS, cols: size.cols.max(heat::LEGEND_COLS) };
    }
    size
}

fn moves_to_play(args: &Args, level: &multi::Puzzle, most: u64) -> Result<Vec<Move>, String> {
    match args.effort.plan(&Solver::new(level.board()), level) {
        Some(plan) if plan.move_count() <= most => Ok(plan.moves().collect()),
        Some(_) => Err(format!("there are over {MAX_MOVES} moves to play")),
        None => Err("the level has no solution".to_owned()),
    }
}

/// The frame and the walls, with the floor of the open cells.
fn write_tray(out: &mut impl Write, board: &Board) -> io::Result<()> {
    let (rows, cols) = (board.rows(), board.cols());
    writeln!(
        out,
        r##"<rect x="-.25" y="-.25" width="{cols}.5" height="{rows}.5" rx=".3" fill="#5b3a24"/>"##
    )?;
    write!(out, r##"<path fill="#22140c" d=""##)?;
    board.open_positions().try_for_each(|pos| write!(out, "M{} {}h1v1h-1z", pos.col, pos.row))?;
    writeln!(out, r#""/>"#)
}

fn write_targets(out: &mut impl Write, setup: &multi::Setup, look: &str) -> io::Result<()> {
    setup
        .targets()
        .iter()
        .try_for_each(|Pos { row, col }| writeln!(out, r#"<circle cx="{col}.5" cy="{row}.5" {look}/>"#))
}
