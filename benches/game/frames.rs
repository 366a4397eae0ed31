//! A game with several empty cells, played as a game's loop would: a thought in each frame, and now and then a move.
//!
//! Work is counted, so a script takes the same ticks each time that it is run. Each call counts with its quickest
//! time over a few runs, which leaves out the machine's own hiccups.

use huarong::multi::{Game, Planner, Puzzle};
use huarong::{Direction, Move, Pos, Solver};
use oorandom::Rand32;

use crate::common::families::below;
use crate::common::scoreboard::{Target, once};
use crate::common::stores::{Floor, Job, is_solvable, store};

const SLICE: u64 = 1_000_000;
const FRAMES: usize = 400;
const RUNS: usize = 3;

/// What the player does between two frames.
#[derive(Clone, Copy, Debug)]
enum Player {
    /// Waits for most of the planning, and then leaves the plan.
    Waits,
    /// Makes the plan's next move in every fifth frame.
    Follows,
    /// Slides, undoes, redoes and restarts at random, in one frame out of ten.
    Fiddles,
}

pub fn run() {
    let cramped = "..#T#..#\n....#_.#\nS...T._#\n##.#....\n.S.#...S\n.#..S#_.\n..#.._.#\n.#.#.#..";
    let mut levels: Vec<(String, Puzzle)> =
        vec![("8x8, cramped, 4 tiles".to_owned(), cramped.parse().unwrap())];
    let ring = format!("T{}\n.{}.\n{}__S", ".".repeat(1999), "#".repeat(1998), ".".repeat(1997));
    levels.push(("3x2000, a ring".to_owned(), ring.parse().unwrap()));
    for (size, floor, empty, job) in [
        (8, Floor::Scattered(10), 7, Job::Order(4)),
        (8, Floor::Scattered(0), 2, Job::Order(30)),
        (20, Floor::Scattered(10), 5, Job::Order(5)),
        (50, Floor::Scattered(10), 1, Job::Order(20)),
        (49, Floor::Aisles, 20, Job::Order(20)),
        (12, Floor::Scattered(20), 10, Job::Corner),
        (25, Floor::Loops, 30, Job::Corner),
        (50, Floor::Scattered(10), 5, Job::Corner),
    ] {
        let solvable = (1..100).map(|seed| store(size, floor, empty, job, seed)).find(is_solvable).unwrap();
        levels.push((format!("{size}x{size}, {floor:?}, {empty}% empty, {job:?}"), solvable));
    }
    for (name, level) in levels {
        println!("{name}");
        for player in [Player::Waits, Player::Follows, Player::Fiddles] {
            report(&level, player);
        }
    }
    leaving_off_the_plan();
    huge_order();
}

fn report(level: &Puzzle, player: Player) {
    let (mut frames, mut moves) = play(level, player);
    for _ in 1..RUNS {
        let (more_frames, more_moves) = play(level, player);
        assert_eq!((frames.len(), moves.len()), (more_frames.len(), more_moves.len()));
        for (least, time) in
            frames.iter_mut().chain(&mut moves).zip(more_frames.into_iter().chain(more_moves))
        {
            *least = least.min(time);
        }
    }
    frames.sort_by(f64::total_cmp);
    let (median, slowest) = (frames[frames.len() / 2], frames[frames.len() - 1]);
    let (frame_ratio, move_ratio) = (slowest / median, moves.into_iter().fold(0.0, f64::max) / median);
    println!(
        "  {:<8} median {:4.1} ms; slowest frame {frame_ratio:.1}x{}; slowest move {move_ratio:.2}x{}",
        format!("{player:?}"),
        1e3 * median,
        Target::AtMost(4.0).verdict(frame_ratio),
        Target::AtMost(1.0).verdict(move_ratio),
    );
}

/// The seconds of each frame after the first that had something to plan, and of each move.
fn play(level: &Puzzle, player: Player) -> (Vec<f64>, Vec<f64>) {
    let (mut game, rng) = (Game::new(level.clone()).unwrap(), &mut Rand32::new(1));
    let (mut frames, mut moves, mut was_planning) = (Vec::new(), Vec::new(), game.think(SLICE));
    for frame in 1..FRAMES {
        let (hint, legal) = (game.plan().unwrap().moves().next(), game.legal_moves());
        let stray = legal.iter().copied().find(|&slide| Some(slide) != hint);
        let slide = |game: &mut Game, slide: Option<Move>| game.slide_all(slide).is_ok();
        let (has_moved, time) = once(|| match (player, below(rng, 50)) {
            (Player::Waits, _) if frame % 140 == 0 => slide(&mut game, stray),
            (Player::Follows, _) if frame % 5 == 0 => slide(&mut game, hint),
            (Player::Fiddles, 0 | 1) => slide(&mut game, Some(legal[below(rng, legal.len())])),
            (Player::Fiddles, 2) => game.undo().is_some(),
            (Player::Fiddles, 3) => game.redo().is_some(),
            (Player::Fiddles, 4) if frame % 4 == 0 => {
                game.restart();
                true
            }
            _ => false,
        });
        moves.extend(time.0.filter(|_| has_moved));
        let (is_planning, time) = once(|| game.think(SLICE));
        frames.extend(time.0.filter(|_| was_planning || is_planning));
        was_planning = is_planning;
    }
    let now = Puzzle::new(level.board().clone(), game.setup()).unwrap();
    assert!(now.check(game.plan().unwrap()).is_ok());
    (frames, moves)
}

/// A chosen tile leaves by the target that the plan does not use, on a ring whose plan has millions of moves.
fn leaving_off_the_plan() {
    const COLS: usize = 3000;
    let inside = format!(".{}.\n", "#".repeat(COLS - 2)).repeat(3);
    let ring = format!("+S+{}\n{inside}{}S", ".".repeat(COLS - 3), ".".repeat(COLS - 1));
    let mut game = Game::new(ring.parse().unwrap()).unwrap();
    game.think(0);
    let (plan, mut slowest) = (game.plan().unwrap(), 0.0_f64);
    for direction in [Direction::Left, Direction::Right] {
        let mut game = game.clone();
        let (slide, time) = once(|| game.slide(Pos::new(0, 1), direction));
        assert!(slide.unwrap().takes_tile_off() && game.plan().unwrap().move_count() < plan.move_count());
        slowest = slowest.max(1e3 * time.0.unwrap());
    }
    println!(
        "5x{COLS} ring, a plan of {} moves: a tile leaves off the plan in {slowest:.2} ms{}",
        plan.move_count(),
        Target::AtMost(2.0).verdict(slowest)
    );
}

/// The longest slice on a million cells, where a tick may be a few passes over the board.
fn huge_order() {
    let order = store(1000, Floor::Scattered(10), 10, Job::Order(5), 1);
    let (planning, first) = once(|| Planner::new(&Solver::new(order.board())).start(order.setup()));
    let (mut planning, mut slowest) = (planning.unwrap().unwrap(), 0.0_f64);
    loop {
        let (goes_on, time) = once(|| planning.advance(SLICE));
        slowest = slowest.max(time.0.unwrap());
        if !goes_on {
            break;
        }
    }
    assert!(order.check(planning.best()).is_ok());
    println!(
        "1000x1000, an order of 5: first plan {:.1} s, slowest slice {:.0} ms",
        first.0.unwrap(),
        1e3 * slowest
    );
}
