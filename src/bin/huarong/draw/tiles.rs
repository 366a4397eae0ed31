//! A level whose tiles play their moves in a loop, with no script.

use std::collections::BTreeMap;
use std::io::{self, Write};

use huarong::{Move, Pos, multi};

use super::{CHOSEN, write_targets, write_tray};

const MOVE_MILLISECONDS: u32 = 160;
/// The rest before and after the solution, in moves.
const PAUSE: u32 = 8;

pub fn write(out: &mut impl Write, level: &multi::Puzzle, moves: &[Move]) -> io::Result<()> {
    let (setup, journeys) = (level.setup(), journeys(moves));
    write_tray(out, level.board())?;
    for home in level.board().open_positions().filter(|pos| setup.empties().binary_search(pos).is_err()) {
        let fill = if home == setup.start() { CHOSEN } else { "#ecd9b0" };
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
    write_targets(out, setup, r##"r=".26" fill="none" stroke="#1f9d74" stroke-width=".11""##)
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
