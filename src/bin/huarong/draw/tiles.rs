//! A level whose tiles play their moves in a loop, with no script.

use std::collections::BTreeMap;
use std::io::{self, Write};

use huarong::{Move, Pos, multi};

use super::{CHOSEN, write_targets, write_tray};
use crate::answer::taken_off_at_start;

const MOVE_MILLISECONDS: u32 = 160;
/// The rest before and after the solution, in moves.
const PAUSE: u32 = 8;
/// The time that a chosen tile takes to fade as it leaves, in moves.
const FADE: u32 = 2;

pub fn write(out: &mut impl Write, level: &multi::Puzzle, moves: &[Move]) -> io::Result<()> {
    let (setup, beats) = (level.setup(), moves.len() as u32 + 2 * PAUSE);
    let (journeys, departures) = journeys(setup, moves);
    write_tray(out, level.board())?;
    for home in level.board().open_positions().filter(|pos| setup.empties().binary_search(pos).is_err()) {
        let fill = if setup.starts().binary_search(&home).is_ok() { CHOSEN } else { "#ecd9b0" };
        write!(
            out,
            r#"<rect x=".05" y=".05" width=".9" height=".9" rx=".14" fill="{fill}" transform="translate({} {})">"#,
            home.col, home.row
        )?;
        if let Some(journey) = journeys.get(&home) {
            write_animation(out, home, journey, beats)?;
        }
        if let Some(&beat) = departures.get(&home) {
            write_fade(out, beat, beats)?;
        }
        writeln!(out, "</rect>")?;
    }
    write_targets(out, setup, r##"r=".26" fill="none" stroke="#1f9d74" stroke-width=".11""##)
}

/// A tile's moves, each with the beat on which it begins.
type Journey = Vec<(u32, Move)>;

/// By where a tile starts: its journey if it moves, and the beat on which it leaves the board if it does.
fn journeys(setup: &multi::Setup, moves: &[Move]) -> (BTreeMap<Pos, Journey>, BTreeMap<Pos, u32>) {
    let mut departures: BTreeMap<Pos, u32> =
        taken_off_at_start(setup).into_iter().map(|start| (start, PAUSE - FADE)).collect();
    let (mut journeys, mut homes) = (BTreeMap::<Pos, Journey>::new(), BTreeMap::new());
    for (beat, &slide) in (PAUSE..).zip(moves) {
        let home = homes.remove(&slide.origin()).unwrap_or(slide.origin());
        homes.insert(slide.destination(), home);
        journeys.entry(home).or_default().push((beat, slide));
        if slide.takes_tile_off() {
            departures.insert(home, beat + 1);
        }
    }
    (journeys, departures)
}

fn write_fade(out: &mut impl Write, beat: u32, beats: u32) -> io::Result<()> {
    let [begin, end] = [beat, beat + FADE].map(|beat| f64::from(beat) / f64::from(beats));
    write!(
        out,
        r#"<animate attributeName="opacity" dur="{}ms" repeatCount="indefinite" keyTimes="0;{begin:.5};{end:.5};1" values="1;1;0;0"/>"#,
        beats * MOVE_MILLISECONDS,
    )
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
