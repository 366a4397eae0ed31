//! A level with each cell shaded by the moves that bring the chosen tile there.

use std::collections::BTreeMap;
use std::io::{self, Write};

use colorous::VIRIDIS;
use huarong::{Pos, Solver, multi};

use super::{CHOSEN, write_targets, write_tray};

/// The room that the legend takes below the board, in cells.
pub const LEGEND_ROWS: usize = 2;
pub const LEGEND_COLS: usize = 6;

const OUT_OF_REACH: &str = "#b9b2a8";
const WITH_MORE: &str = "#f7c9a0";

pub fn write(out: &mut impl Write, level: &multi::Puzzle) -> io::Result<()> {
    let (board, setup) = (level.board(), level.setup());
    let reach = multi::Planner::new(&Solver::new(board)).reach(setup.starts()[0], setup.empties());
    let costs: BTreeMap<Pos, Option<u64>> = reach.expect("a level is valid").into_iter().collect();
    let most = costs.values().flatten().copied().max().unwrap_or(0);
    write_tray(out, board)?;
    for pos @ Pos { row, col } in board.open_positions() {
        // Viridis grows lighter all the way, so it can be ordered without telling hues apart.
        let (fill, ink, label) = match costs.get(&pos) {
            Some(&Some(cost)) => {
                let shade = VIRIDIS.eval_rational((cost * 255 / most.max(1)) as usize, 256);
                (format!("#{shade:x}"), if 2 * cost > most { "#000" } else { "#fff" }, cost.to_string())
            }
            Some(None) => (WITH_MORE.to_owned(), "#000", "+".to_owned()),
            None => (OUT_OF_REACH.to_owned(), "#000", "×".to_owned()),
        };
        let outline = if pos == setup.starts()[0] {
            format!(r#" stroke="{CHOSEN}" stroke-width=".14""#)
        } else if setup.empties().binary_search(&pos).is_ok() {
            r##" stroke="#fff" stroke-width=".07" stroke-dasharray=".14 .1""##.to_owned()
        } else {
            String::new()
        };
        writeln!(
            out,
            r#"<rect x="{col}.05" y="{row}.05" width=".9" height=".9" rx=".14" fill="{fill}"{outline}/>"#
        )?;
        let size = 130 / label.chars().count().max(4);
        writeln!(
            out,
            r#"<text x="{col}.5" y="{row}.61" font-size=".{size:02}" text-anchor="middle" fill="{ink}">{label}</text>"#
        )?;
    }
    write_targets(out, setup, r##"r=".39" fill="none" stroke="#ff8ad8" stroke-width=".07""##)?;
    write_legend(out, board.rows(), most, setup.empties().len() > 1)
}

fn write_legend(out: &mut impl Write, rows: usize, most: u64, has_several: bool) -> io::Result<()> {
    let unit = if has_several { "moves with one empty cell" } else { "moves" };
    writeln!(out, r#"<g transform="translate(0 {rows}.5)" font-size=".28">"#)?;
    for step in 0..LEGEND_COLS * 10 {
        let shade = VIRIDIS.eval_rational(step, LEGEND_COLS * 10);
        let (cells, tenths) = (step / 10, step % 10);
        write!(out, r##"<rect x="{cells}.{tenths}" width=".11" height=".3" fill="#{shade:x}"/>"##)?;
    }
    if has_several {
        write!(
            out,
            r#"<rect x="2.7" y=".9" width=".3" height=".3" fill="{WITH_MORE}"/><text x="3.1" y="1.15">+ needs more of them</text>"#
        )?;
    }
    writeln!(
        out,
        r#"
<text y=".65">0</text><text x="{LEGEND_COLS}" y=".65" text-anchor="end">{most} {unit}</text>
<rect y=".9" width=".3" height=".3" fill="{OUT_OF_REACH}"/><text x=".4" y="1.15">× out of reach</text>
<text y="1.58">red: the tile · dashed: empty · ring: target</text>
</g>"#
    )
}
