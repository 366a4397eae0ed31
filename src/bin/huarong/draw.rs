//! `huarong draw`: an SVG whose tiles play the solution in a loop, with no script.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use huarong::{Move, Pos, Puzzle, Solver};

use crate::failure::{Failure, warn};
use crate::input::Input;

/// Beyond these, viewers stall.
const MAX_CELLS: usize = 128 * 128;
const MAX_MOVES: u64 = 10_000;

const CELL_PIXELS: usize = 44;
const MOVE_MILLISECONDS: u32 = 160;
/// The rest before and after the solution, in moves.
const PAUSE: u32 = 8;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
}

pub fn run(Args { input }: &Args) -> Result<ExitCode, Failure> {
    let level = input.one_puzzle(input.read()?)?;
    let cells = level.board().rows() * level.board().cols();
    if cells > MAX_CELLS {
        return Err(Failure::about(
            input,
            format_args!("the level has {cells} cells, and a picture holds at most {MAX_CELLS}"),
        ));
    }
    let moves = match Solver::new(level.board())
        .solve(level.setup())
        .map_err(|error| Failure::about(input, error))?
    {
        Some(solution) if solution.move_count() <= MAX_MOVES => solution.moves().collect(),
        other => {
            let reason = other.map_or_else(
                || "the level has no solution".to_owned(),
                |_| format!("the solution has over {MAX_MOVES} moves"),
            );
            warn(format_args!("{input}: {reason}, so the picture is still"));
            Vec::new()
        }
    };
    let mut out = BufWriter::new(io::stdout().lock());
    write_svg(&mut out, &level, &moves)?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

/// One unit of the picture is one cell.
fn write_svg(out: &mut impl Write, level: &Puzzle, moves: &[Move]) -> io::Result<()> {
    let (board, setup) = (level.board(), level.setup());
    let (rows, cols) = (board.rows(), board.cols());
    let [width, height] = [cols, rows].map(|cells| cells * CELL_PIXELS + CELL_PIXELS / 2);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-.25 -.25 {cols}.5 {rows}.5">"#
    )?;
    writeln!(out, "<title>A sliding puzzle: bring the red tile to the ring</title>")?;
    writeln!(
        out,
        r##"<rect x="-.25" y="-.25" width="{cols}.5" height="{rows}.5" rx=".3" fill="#5b3a24"/>"##
    )?;
    let open: Vec<Pos> = (0..rows * cols)
        .map(|cell| Pos::new(cell / cols, cell % cols))
        .filter(|&pos| !board.is_wall(pos))
        .collect();
    write!(out, r##"<path fill="#22140c" d=""##)?;
    open.iter().try_for_each(|pos| write!(out, "M{} {}h1v1h-1z", pos.col, pos.row))?;
    writeln!(out, r#""/>"#)?;

    let journeys = journeys(moves);
    for &home in open.iter().filter(|&&pos| pos != setup.empty) {
        let fill = if home == setup.start { "#d6402f" } else { "#ecd9b0" };
        write!(
            out,
            r#"<rect x=".05" y=".05" width=".9" height=".9" rx=".14" fill="{fill}" transform="translate({} {})">"#,
            home.col, home.row
        )?;
        if let Some(journey) = journeys.get(&home) {
            write_animation(out, home, journey, moves.len() as u32 + 2 * PAUSE)?;
        }
        writeln!(out, "</rect>")?;
    }
    let Pos { row, col } = setup.target;
    writeln!(
        out,
        r##"<circle cx="{col}.5" cy="{row}.5" r=".26" fill="none" stroke="#1f9d74" stroke-width=".11"/>"##
    )?;
    writeln!(out, "</svg>")
}

/// A tile's moves, each with the beat on which it begins.
type Journey = Vec<(u32, Move)>;

/// The journey of each tile that moves, by where it starts.
fn journeys(moves: &[Move]) -> BTreeMap<Pos, Journey> {
    let mut by_current_cell = BTreeMap::<Pos, Journey>::new();
    for (beat, &slide) in (PAUSE..).zip(moves) {
        let mut journey = by_current_cell.remove(&slide.origin()).unwrap_or_default();
        journey.push((beat, slide));
        by_current_cell.insert(slide.destination(), journey);
    }
    by_current_cell.into_values().map(|journey| (journey[0].1.origin(), journey)).collect()
}

fn write_animation(out: &mut impl Write, home: Pos, journey: &Journey, beats: u32) -> io::Result<()> {
    let mut frames = vec![(0, home)];
    frames.extend(
        journey.iter().flat_map(|&(beat, slide)| [(beat, slide.origin()), (beat + 1, slide.destination())]),
    );
    frames.push((beats, frames[frames.len() - 1].1));
    let times: Vec<String> =
        frames.iter().map(|&(beat, _)| format!("{:.5}", f64::from(beat) / f64::from(beats))).collect();
    let places: Vec<String> = frames.iter().map(|(_, pos)| format!("{} {}", pos.col, pos.row)).collect();
    write!(
        out,
        r#"<animateTransform attributeName="transform" type="translate" dur="{}ms" repeatCount="indefinite" keyTimes="{}" values="{}"/>"#,
        beats * MOVE_MILLISECONDS,
        times.join(";"),
        places.join(";"),
    )
}
