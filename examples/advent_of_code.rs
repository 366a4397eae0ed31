//! Advent of Code 2016, day 22, part 2: `cargo run --example advent_of_code examples/data/nodes.txt`

use std::collections::BTreeMap;
use std::error::Error;
use std::process::ExitCode;

use huarong::{Board, Pos, Setup, Solver};

struct Node {
    size: u64,
    used: u64,
}

/// Reads a row such as `/dev/grid/node-x0-y0  91T  66T  25T  72%`.
fn parse_row(row: &str) -> Option<(Pos, Node)> {
    let [name, size, used, _free, _share] = row.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let (x, y) = name.strip_prefix("/dev/grid/node-x")?.split_once("-y")?;
    let terabytes = |field: &str| field.strip_suffix('T')?.parse().ok();
    let pos = Pos::from_xy(x.parse::<u16>().ok()?.into(), y.parse::<u16>().ok()?.into());
    Some((pos, Node { size: terabytes(size)?, used: terabytes(used)? }))
}

fn fewest_moves(listing: &str) -> Result<u64, Box<dyn Error>> {
    let lines = (1..).zip(listing.trim_start_matches('\u{FEFF}').split_terminator('\n').map(str::trim));
    let mut nodes = BTreeMap::new();
    for (number, row) in
        lines.skip_while(|(_, line)| !line.contains("node-")).filter(|(_, line)| !line.is_empty())
    {
        let (pos, node) = parse_row(row)
            .ok_or_else(|| format!("line {number}: expected a node, its size, used, free and share"))?;
        if nodes.insert(pos, node).is_some() {
            return Err(format!("line {number}: this node is listed twice").into());
        }
    }
    let [(&empty, empty_node)] = nodes.iter().filter(|(_, node)| node.used == 0).collect::<Vec<_>>()[..]
    else {
        return Err("the listing must have exactly one node with 0T used".into());
    };
    let (rows, cols) =
        nodes.keys().fold((0, 0), |(rows, cols), pos| (rows.max(pos.row + 1), cols.max(pos.col + 1)));
    if nodes.len() != rows * cols {
        return Err(format!(
            "a grid {cols} wide and {rows} high has more than the {} nodes listed",
            nodes.len()
        )
        .into());
    }
    let board = Board::from_fn(rows, cols, |pos| nodes[&pos].used > empty_node.size)?;
    let setup = Setup { empty, start: Pos::from_xy(cols - 1, 0), target: Pos::from_xy(0, 0) };
    Ok(Solver::new(&board).distance(setup)?.ok_or("the data cannot reach x = 0")?)
}

fn run() -> Result<u64, Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: advent_of_code FILE")?;
    let listing =
        std::fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.to_string_lossy()))?;
    fewest_moves(&listing)
}

fn main() -> ExitCode {
    match run() {
        Ok(moves) => println!("{moves}"),
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

#[test]
fn solves_the_sample_and_refuses_a_damaged_one() {
    let sample = include_str!("data/nodes.txt");
    // Ten steps round the wall to the tile's left, one slide, and five moves for each of four more.
    assert_eq!(fewest_moves(sample).unwrap(), 10 + 1 + 5 * 4);
    assert!(fewest_moves(&sample.replacen("T ", " ", 1)).unwrap_err().to_string().starts_with("line 3"));
    assert!(fewest_moves(&sample.replace("x2-y2", "x9-y9")).unwrap_err().to_string().contains("listed"));
}
