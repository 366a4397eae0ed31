//! The plan and its bound against work, on two stores. Work is counted, so any machine draws the same.

use huarong::Solver;
use huarong::multi::{Planner, Puzzle};
use plotters::prelude::*;

use crate::common::stores::{Floor, Job, store};

const PLAN: RGBColor = RGBColor(0, 114, 178);
const BOUND: RGBColor = RGBColor(230, 159, 0);

pub fn draw() -> Result<(), Box<dyn std::error::Error>> {
    let stores = [
        ("80×80, 30% empty, corner to corner", store(80, Floor::Scattered(0), 30, Job::Corner, 0)),
        ("100×100, 20% walls, 20% empty, straight", store(100, Floor::Scattered(20), 20, Job::Straight, 0)),
    ];
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/effort.svg");
    let root = SVGBackend::new(path, (900, 340)).into_drawing_area();
    root.fill(&WHITE)?;
    for ((caption, store), area) in stores.iter().zip(root.split_evenly((1, 2))) {
        let points = progress(store);
        let mut chart = ChartBuilder::on(&area)
            .caption(caption, ("sans-serif", 18))
            .margin(14)
            .x_label_area_size(38)
            .y_label_area_size(50)
            .build_cartesian_2d((1e4..1e9).log_scale(), 0.0..1.1 * points[0].1[0])?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .x_desc("work")
            .y_desc("moves")
            .label_style(("sans-serif", 14))
            .x_label_formatter(&|work| format!("{work:.0e}"))
            .y_label_formatter(&|moves| format!("{moves:.0}"))
            .draw()?;
        for (index, (name, colour)) in [("plan", PLAN), ("lower bound", BOUND)].into_iter().enumerate() {
            let (line, style) =
                (points.iter().map(|&(work, moves)| (work, moves[index])), colour.stroke_width(2));
            let series = chart.draw_series(LineSeries::new(line, style))?;
            series.label(name).legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
        }
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::LowerRight).label_font(("sans-serif", 14)).draw()?;
    }
    Ok(root.present()?)
}

/// The work so far, with the plan's moves and its bound.
fn progress(store: &Puzzle) -> Vec<(f64, [f64; 2])> {
    let planner = Planner::new(&Solver::new(store.board())).effort(u64::MAX);
    let (mut planning, mut points) = (planner.start(store.setup()).unwrap().unwrap(), Vec::new());
    let (mut done, mut work) = (0, 10_000_u32);
    while work < 1_000_000_000 {
        planning.advance((work - done).into());
        let moves = [planning.best().move_count(), planning.best().lower_bound()];
        points.push((work.into(), moves.map(|moves| f64::from(moves as u32))));
        (done, work) = (work, work + work / 2);
    }
    points
}
