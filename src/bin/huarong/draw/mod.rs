//! `huarong draw`. One unit of a picture is one cell.

mod heat;
mod sheet;
mod tiles;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use huarong::format::level::Pack;
use huarong::{Board, Pos, Solver, multi};

use self::sheet::{Caption, Size};
use crate::effort::Effort;
use crate::failure::{Abort, warn};
use crate::input::Input;
use crate::progress::Progress;
use crate::signals::SignalDelay;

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

pub fn run(args: &Args) -> Result<ExitCode, Abort> {
    let pack = args.input.levels(args.input.read()?)?;
    let mut total = 0;
    for (index, (_, level)) in pack.iter().enumerate() {
        let cells = level.board().rows() * level.board().cols();
        total += cells;
        let cause = if args.heat && level.setup().starts().len() > 1 {
            "a heat map is for one chosen tile, and this is an order of several; leave out --heat".to_owned()
        } else if cells > MAX_LEVEL_CELLS {
            format!("the level has {cells} cells, and a picture holds at most {MAX_LEVEL_CELLS}")
        } else if total > MAX_SHEET_CELLS {
            format!("the sheet is full, at {MAX_SHEET_CELLS} cells; split the pack")
        } else {
            continue;
        };
        return Err(Abort::about(args.input.level_name(index, pack.len()), cause));
    }
    // After a signal, the picture is finished with the plans that there are.
    let (mut delay, mut out) = (SignalDelay::default(), BufWriter::new(io::stdout().lock()));
    write_svg(&mut out, args, &pack, &mut delay).and_then(|()| out.flush()).map_err(Abort::Output)?;
    Ok(ExitCode::SUCCESS)
}

fn write_svg(
    out: &mut impl Write,
    args: &Args,
    pack: &Pack<multi::Puzzle>,
    delay: &mut SignalDelay,
) -> io::Result<()> {
    let count = pack.len();
    let has_captions = count > 1;
    let (mut captions, mut panels) = (Vec::new(), Vec::new());
    for (index, (title, level)) in pack.iter().enumerate() {
        let mut panel = panel(level.board(), args.heat);
        let title = title.map_or_else(|| format!("Level {}", index + 1), str::to_owned);
        let caption = if has_captions { Caption::new(&title, panel.cols) } else { Caption::default() };
        panel = Size { rows: panel.rows + caption.size.rows, cols: panel.cols.max(caption.size.cols) };
        captions.push(caption);
        panels.push(panel);
    }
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
    let (mut moves_left, mut crowded_out) = (MAX_MOVES, Vec::new());
    for (index, (_, level)) in pack.iter().enumerate() {
        let Pos { row, col } = corners[index];
        writeln!(out, r#"<g transform="translate({col} {})">"#, row + captions[index].size.rows)?;
        captions[index].write(out)?;
        if args.heat {
            heat::write(out, level)?;
        } else {
            let name = args.input.level_name(index, count);
            let mut moves = Vec::new();
            let planning = args.effort.start(&Solver::new(level.board()), level);
            let mut progress = Progress::new(Some(count as u64), "levels");
            progress.advance(index);
            let plan =
                planning.map(|planning| planning.map(|planning| planning.finish(delay, &mut progress)));
            drop(progress);
            match plan {
                Ok(Some(plan)) if plan.move_count() <= moves_left => moves.extend(plan.moves()),
                Ok(Some(_)) if count > 1 => crowded_out.push(index + 1),
                Ok(Some(_)) => warn(format_args!(
                    "{name}: there are over {MAX_MOVES} moves to play, so the picture is still"
                )),
                Ok(None) => warn(format_args!("{name}: the level has no solution, so the picture is still")),
                Err(error) => warn(format_args!("{name}: {error}, so the picture is still")),
            }
            moves_left -= moves.len() as u64;
            tiles::write(out, level, &moves)?;
        }
        writeln!(out, "</g>")?;
    }
    if let Some(first) = crowded_out.first() {
        warn(format_args!(
            "{}: a sheet plays at most {MAX_MOVES} moves in all, which leaves {} of its {count} levels still, \
             first level {first}; split the pack to see them move",
            args.input,
            crowded_out.len()
        ));
    }
    writeln!(out, "</svg>")
}

fn panel(board: &Board, has_legend: bool) -> Size {
    let mut size = Size { rows: board.rows(), cols: board.cols() };
    if has_legend {
        size = Size { rows: size.rows + heat::LEGEND_ROWS, cols: size.cols.max(heat::LEGEND_COLS) };
    }
    size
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
    for Pos { row, col } in setup.targets() {
        writeln!(out, r#"<circle cx="{col}.5" cy="{row}.5" {look}/>"#)?;
    }
    Ok(())
}
