//! Redraws `docs/scaling.svg`: time against board size on one core, on logarithmic axes.

mod common;

use common::families::Family;
use common::scoreboard::once;
use common::{Workload, on_threads, prepared, unbuilt, unindexed};
use huarong::Solver;
use plotters::prelude::*;

const SIZES: [u32; 9] = [16, 32, 45, 64, 128, 256, 512, 1024, 2048];
const FAMILIES: [Family; 4] = [Family::Random(20), Family::Rooms, Family::Braid, Family::Necklace];
const PANELS: [&str; 4] = ["Graph build", "Index build", "Query, no index", "Query, prepared"];
const COLOURS: [RGBColor; 4] =
    [RGBColor(0, 114, 178), RGBColor(230, 159, 0), RGBColor(0, 158, 115), RGBColor(204, 121, 167)];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let times = on_threads(1, || FAMILIES.map(|family| SIZES.map(|size| measure(family, size))));
    let root = SVGBackend::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/scaling.svg"), (900, 680))
        .into_drawing_area();
    root.fill(&WHITE)?;
    for (panel, area) in root.split_evenly((2, 2)).iter().enumerate() {
        let seconds = if panel < 2 { 1e-6..100.0 } else { 1e-8..1.0 };
        let mut chart = ChartBuilder::on(area)
            .caption(PANELS[panel], ("sans-serif", 20))
            .margin(14)
            .x_label_area_size(38)
            .y_label_area_size(56)
            .build_cartesian_2d((100.0..1e7).log_scale(), seconds.log_scale())?;
        let power = |value: &f64| format!("{value:.0e}");
        chart
            .configure_mesh()
            .max_light_lines(0)
            .x_desc("cells")
            .y_desc("seconds")
            .label_style(("sans-serif", 14))
            .x_label_formatter(&power)
            .y_label_formatter(&power)
            .draw()?;
        for ((family, times), colour) in FAMILIES.iter().zip(&times).zip(COLOURS) {
            let points = SIZES.iter().zip(times).map(|(&size, times)| (f64::from(size * size), times[panel]));
            let style = colour.stroke_width(2);
            chart
                .draw_series(LineSeries::new(points, style))?
                .label(family.to_string())
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::LowerRight)
            .label_font(("sans-serif", 14))
            .background_style(WHITE)
            .draw()?;
    }
    Ok(root.present()?)
}

/// Seconds for each panel.
fn measure(family: Family, size: u32) -> [f64; 4] {
    const QUERIES: u32 = 40;
    let board = family.board(size as usize, 1);
    let workload = Workload::new(&board, QUERIES as usize);
    let rounds = (512 / size).max(1);
    let best = |run: &dyn Fn() -> Option<f64>| (0..rounds).filter_map(|_| run()).fold(f64::MAX, f64::min);
    let query = |solver: &Solver| {
        let answers = || workload.setups.iter().map(|&setup| solver.distance(setup).unwrap());
        best(&|| once(|| assert!(answers().eq(workload.answers.iter().copied()))).1.0) / f64::from(QUERIES)
    };
    let graph = best(&|| {
        let board = unbuilt(&board);
        once(|| board.state_graph().arc_count()).1.0
    });
    [graph, best(&|| once(|| prepared(&board)).1.0), query(&unindexed(&board)), query(&prepared(&board))]
}
