//! Several empty cells and orders, on one core. An argument picks a part: `small`, `proofs`, `stores`, `corridors`,
//! `orders`, `shapes`, `small-orders`, `gaps`, `generator`, or `plot`, which redraws `docs/effort.svg` and runs only when it is named.

#[path = "../common/mod.rs"]
mod common;
mod gaps;
mod plot;
mod proofs;
mod shapes;
mod small;
mod stores;

use std::process::ExitCode;

use common::scoreboard::{Target, once};
use huarong::{Generator, multi};

fn main() -> ExitCode {
    let parts: [(&str, fn()); 10] = [
        ("small", small::run),
        ("proofs", proofs::run),
        ("stores", stores::retrievals),
        ("corridors", stores::corridors),
        ("orders", stores::orders),
        ("shapes", shapes::run),
        ("small-orders", gaps::small_orders),
        ("gaps", gaps::run),
        ("generator", generator),
        ("plot", || plot::draw().unwrap()),
    ];
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    for (name, run) in parts {
        if wanted.as_ref().map_or(name != "plot", |wanted| wanted == name) {
            run();
        }
    }
    common::scoreboard::exit_status()
}

fn generator() {
    let mut milliseconds = Vec::new();
    for seed in 0..100 {
        let (level, time) = once(|| Generator::new().seed(seed).empties(3).par(30..=40).generate_multi());
        let rating = multi::Rating::of(&level.unwrap()).unwrap();
        assert!((30..=40).contains(&rating.par()) && rating.is_proven() && rating.needs_every_empty());
        milliseconds.push(1e3 * time.0.unwrap());
    }
    milliseconds.sort_by(f64::total_cmp);
    let (median, slowest) = (milliseconds[50], milliseconds[99]);
    println!(
        "8x8, 3 empty cells, par 30 to 40: slowest {slowest:.0} ms, median {median:.0} ms{}",
        Target::AtMost(100.0).verdict(median)
    );
}
