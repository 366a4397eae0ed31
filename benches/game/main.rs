//! Hints and level generation, and then frames. The argument `frames` picks those alone.

#[path = "../common/mod.rs"]
mod common;
mod frames;

use std::process::ExitCode;

use common::families::{Family, below, random_setups, solvable_setups};
use common::flood::Grid;
use common::scoreboard::{Scoreboard, Target, Time, once};
use huarong::{Board, Direction, Game, Generator, Pos, Puzzle, Rating};
use oorandom::Rand32;
use pathfinding::directed::astar::astar;

fn main() -> ExitCode {
    if !std::env::args().any(|word| word == "frames") {
        let mut scores = Scoreboard::new();
        hints_against_astar(&mut scores);
        hints_against_flood(&mut scores);
        hints_after_an_edit(&mut scores);
        generation(&mut scores);
        scores.finish();
    }
    frames::run();
    common::scoreboard::exit_status()
}

/// What it costs to change a wall in mid-game.
fn hints_after_an_edit(scores: &mut Scoreboard) {
    for size in [30, 300] {
        let board = Family::Random(20).board(size, 1);
        let setup = solvable_setups(&board, 1, 1)[0];
        let door = (0..size).map(|col| Pos::new(size / 2, col)).find(|&pos| board.is_wall(pos)).unwrap();
        scores.time(&format!("random20 {size}/edit and hint"), 1, || {
            let mut board = board.clone();
            board.set_wall(door, false).unwrap();
            let map = huarong::Solver::new(&board).with_threads(1).to_target(setup.target).unwrap();
            assert!(map.best_moves(setup.empty, setup.start).unwrap().next().is_some());
        });
    }
}

/// Games at `points` evenly spaced points of each of `levels` levels, after a few stray moves.
fn games_in_progress(board: &Board, levels: usize, points: u64) -> Vec<Game> {
    let (mut games, mut rng) = (Vec::new(), Rand32::new(1));
    for setup in solvable_setups(board, 1, levels) {
        let mut game = Game::new(Puzzle::new(board.clone(), setup).unwrap()).unwrap();
        for point in (1..=points).rev() {
            while game.moves_remaining() > game.par() * point / points {
                game.slide(game.hint().unwrap().direction()).unwrap();
            }
            let mut strayed = game.clone();
            for _ in 0..below(&mut rng, 8) {
                let _ = strayed.slide(Direction::ALL[below(&mut rng, 4)]);
            }
            games.extend((!strayed.is_won()).then_some(strayed));
        }
    }
    games
}

/// The mean time of a hint, and the time of the slowest.
fn time_hints(scores: &mut Scoreboard, name: &str, games: &[Game]) -> (Time, Time) {
    for game in games {
        let mut next = game.clone();
        next.slide(game.hint().unwrap().direction()).unwrap();
        assert_eq!(next.moves_remaining() + 1, game.moves_remaining());
    }
    let mean = scores.time(&format!("{name}/hint"), games.len(), || {
        assert!(games.iter().all(|game| game.hint().is_some()));
    });
    let best_of_five = |game: &Game| (0..5).filter_map(|_| once(|| game.hint()).1.0).fold(f64::MAX, f64::min);
    let slowest = games.iter().max_by_key(|game| best_of_five(game).to_bits()).unwrap();
    (mean, scores.time(&format!("{name}/slowest hint"), 1, || slowest.hint().unwrap()))
}

fn hints_against_astar(scores: &mut Scoreboard) {
    let games = games_in_progress(&Family::Random(20).board(30, 1), 8, 5);
    let (mean, slowest) = time_hints(scores, "random20 30", &games);
    let remaining: Vec<u64> = games.iter().map(Game::moves_remaining).collect();
    let theirs = scores.time("random20 30/A* over (empty, tile)", games.len(), || {
        assert!(games.iter().map(plain_astar).eq(remaining.iter().copied()));
    });
    scores.ratio("A* / hint", theirs, mean, Target::AtLeast(100.0));
    scores.ratio("A* / slowest hint", theirs, slowest, Target::AtLeast(100.0));
}

fn plain_astar(game: &Game) -> u64 {
    let (board, target) = (game.puzzle().board(), game.puzzle().setup().target);
    let gap = |one: Pos, other: Pos| (one.row.abs_diff(other.row) + one.col.abs_diff(other.col)) as u64;
    let successors = |&(empty, tile): &(Pos, Pos)| {
        let Pos { row, col } = empty;
        let around = [
            Pos::new(row.wrapping_sub(1), col),
            Pos::new(row + 1, col),
            Pos::new(row, col.wrapping_sub(1)),
            Pos::new(row, col + 1),
        ];
        around
            .into_iter()
            .filter(|&next| !board.is_wall(next))
            .map(move |next| ((next, if next == tile { empty } else { tile }), 1))
    };
    // The empty cell must reach the tile, and each of the tile's steps after the first takes three moves.
    let estimate = |&(empty, tile): &(Pos, Pos)| {
        if tile == target { 0 } else { gap(empty, tile) + 3 * (gap(tile, target) - 1) }
    };
    astar(&(game.empty(), game.tile()), successors, estimate, |&(_, tile)| tile == target).unwrap().1
}

fn hints_against_flood(scores: &mut Scoreboard) {
    for family in [Family::Random(20), Family::Corridors] {
        let (board, name) = (family.board(100, 1), format!("{family} 100"));
        let games = games_in_progress(&board, 20, if family == Family::Corridors { 1 } else { 5 });
        let (_, slowest) = time_hints(scores, &name, &games);
        let mut grid = Grid::new(&board);
        let starts: Vec<usize> = games.iter().map(|game| grid.cell(game.empty())).collect();
        let flood = scores.time(&format!("{name}/flood fill"), starts.len(), || {
            assert!(starts.iter().all(|&from| grid.fill(from) > 4000));
        });
        scores.ratio("slowest hint / flood fill", slowest, flood, Target::AtMost(2.0));
    }
}

fn generation(scores: &mut Scoreboard) {
    let is_wanted = |puzzle: &Puzzle| {
        Rating::of(puzzle).is_some_and(|rating| (30..=60).contains(&rating.par()) && rating.regret() >= 40)
    };
    let mut median = |name: &str, make: &dyn Fn(u64) -> Puzzle| {
        let runs = (0..100).map(|seed| once(|| make(seed))).inspect(|(puzzle, _)| assert!(is_wanted(puzzle)));
        let mut times: Vec<f64> = runs.filter_map(|(_, time)| time.0).collect();
        times.sort_by(f64::total_cmp);
        scores.record(&format!("{name}, slowest of 100 seeds"), Time(times.last().copied()));
        scores.record(&format!("{name}, median"), Time(Some(times[50])))
    };
    let generator = Generator::new().size(8, 8).wall_share(0.2).par(30..=60).min_regret(40);
    let ours = median("8x8 level/generator", &|seed| generator.clone().seed(seed).generate().unwrap());
    let blind = median("8x8 level/blind sampling", &|seed| {
        let mut rng = Rand32::new(seed);
        let sample = || {
            let (mut cells, mut walls) = (64, 13);
            let board = Board::from_fn(8, 8, |_| {
                let is_wall = below(&mut rng, cells) < walls;
                (cells, walls) = (cells - 1, walls - usize::from(is_wall));
                is_wall
            });
            let board = board.unwrap();
            let setup = random_setups(&board, rng.rand_u32().into()).next().unwrap();
            Puzzle::new(board, setup).unwrap()
        };
        std::iter::repeat_with(sample).find(is_wanted).unwrap()
    });
    scores.ratio("blind sampling / generator", blind, ours, Target::AtLeast(5.0));
}
