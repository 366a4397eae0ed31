//! Whatever is played, a game's advice is true. Both kinds of game are held against `reference`.

use std::collections::HashMap;

use huarong::{Direction, Move, Pos, Solver, multi, reference};
use oorandom::Rand32;
use rayon::prelude::*;

use crate::common::families::below;
use crate::multi::levels::{level, random_level, random_order, scattered};

/// Moves that claim to win, and the fewest that a game says are needed.
struct Advice {
    moves: Vec<Move>,
    move_count: u64,
    lower_bound: u64,
}

#[derive(Clone, Copy, Debug)]
enum Action {
    /// Slides the tile at this cell, if it can go that way.
    Slide(Pos, Direction),
    /// Makes up to so many moves of the plan, as one step.
    Follow(usize),
    Click(Pos),
    Walk(Pos),
    Undo,
    Redo,
    Restart,
    Clone,
    SaveAndLoad,
    Think(u64),
    /// Asks for the hint and par, which finishes the planning.
    Wait,
}

/// What the two kinds of game have in common.
trait Game: Clone {
    fn level(&self) -> multi::Puzzle;
    fn position(&self) -> multi::Setup;
    fn act(&mut self, action: Action);
    /// From the position now and from the opening, unless it has not planned yet.
    fn advice(&self) -> Option<[Advice; 2]>;
    fn final_hint(&self) -> Option<Move>;
    /// If the moves made begin the final plan for par: by how many moves following the hints misses par.
    fn miss_on_the_plan_for_par(&self) -> Option<u64>;
}

impl Game for multi::Game {
    fn level(&self) -> multi::Puzzle {
        self.puzzle().clone()
    }

    fn position(&self) -> multi::Setup {
        self.setup()
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Slide(pos, direction) => drop(self.slide(pos, direction)),
            Action::Follow(count) => {
                let moves = self.plan().into_iter().flat_map(|plan| plan.moves());
                self.slide_all(moves.take(count)).unwrap();
            }
            Action::Click(pos) => drop(self.click(pos)),
            Action::Walk(pos) => drop(self.walk_to(pos)),
            Action::Undo => drop(self.undo()),
            Action::Redo => drop(self.redo()),
            Action::Restart => self.restart(),
            Action::Clone => *self = self.clone(),
            Action::SaveAndLoad => *self = self.to_string().parse().unwrap(),
            Action::Think(work) => drop(self.think(work)),
            Action::Wait => {
                assert_eq!(self.par(), self.par_plan().unwrap().move_count());
                assert_eq!(self.moves_remaining(), self.plan().unwrap().move_count());
                assert_eq!(self.hint(), self.plan().unwrap().moves().next());
            }
        }
    }

    fn advice(&self) -> Option<[Advice; 2]> {
        Some([self.plan()?, self.par_plan()?].map(|plan| Advice {
            moves: plan.moves().collect(),
            move_count: plan.move_count(),
            lower_bound: plan.lower_bound(),
        }))
    }

    fn final_hint(&self) -> Option<Move> {
        self.hint()
    }

    fn miss_on_the_plan_for_par(&self) -> Option<u64> {
        let (total, par) = (self.moves_made() + self.moves_remaining(), self.par());
        let start = self.par_plan()?.moves().take(self.moves().len());
        start.eq(self.moves()).then(|| total.saturating_sub(par))
    }
}

impl Game for huarong::Game {
    fn level(&self) -> multi::Puzzle {
        self.puzzle().clone().into()
    }

    fn position(&self) -> multi::Setup {
        self.setup().into()
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Slide(_, direction) => drop(self.slide(direction)),
            Action::Follow(count) => {
                let solution = Solver::new(self.puzzle().board()).solve(self.setup()).unwrap().unwrap();
                self.slide_all(solution.moves().take(count)).unwrap();
            }
            Action::Click(pos) => drop(self.click(pos)),
            Action::Walk(pos) => drop(self.walk_to(pos)),
            Action::Undo => drop(self.undo()),
            Action::Redo => drop(self.redo()),
            Action::Restart => self.restart(),
            Action::Clone => *self = self.clone(),
            Action::SaveAndLoad => *self = self.to_string().parse().unwrap(),
            Action::Think(_) | Action::Wait => {}
        }
    }

    fn advice(&self) -> Option<[Advice; 2]> {
        let mut opening = self.clone();
        opening.restart();
        Some([(self.clone(), self.moves_remaining()), (opening, self.par())].map(|(mut game, count)| {
            let mut moves = Vec::new();
            while let Some(hint) = game.hint() {
                moves.push(game.slide(hint.direction()).unwrap());
            }
            Advice { moves, move_count: count, lower_bound: count }
        }))
    }

    fn final_hint(&self) -> Option<Move> {
        self.hint()
    }

    fn miss_on_the_plan_for_par(&self) -> Option<u64> {
        let solution = Solver::new(self.puzzle().board()).solve(self.puzzle().setup()).unwrap()?;
        let total = self.moves_made() + self.moves_remaining();
        solution.moves().take(self.moves().len()).eq(self.moves()).then(|| total - self.par())
    }
}

fn random_action(level: &multi::Puzzle, now: &multi::Setup, rng: &mut Rand32) -> Action {
    let pos = Pos::new(below(rng, level.board().rows()), below(rng, level.board().cols()));
    match below(rng, 32) {
        0..6 => {
            let (empty, direction) = (now.empties()[below(rng, now.empties().len())], below(rng, 4));
            let direction = Direction::ALL[direction];
            Action::Slide(empty.neighbor(direction.opposite()).unwrap_or(pos), direction)
        }
        6..9 => Action::Follow(1),
        9..12 => Action::Follow(usize::MAX),
        12 => Action::Click(pos),
        13 => Action::Walk(pos),
        14..19 => Action::Undo,
        19 => Action::Redo,
        20 => [Action::Restart, Action::Clone, Action::SaveAndLoad, Action::Wait][below(rng, 4)],
        21 => Action::SaveAndLoad,
        22..28 => Action::Think(0),
        28..31 => Action::Think(below(rng, 5000) as u64),
        _ => Action::Think(u64::MAX),
    }
}

/// Checks a game's advice, and remembers the fewest moves of each position that it meets.
#[derive(Default)]
struct Judge {
    fewest: HashMap<multi::Setup, u64>,
    actions: Vec<Action>,
}

impl Judge {
    fn act(&mut self, game: &mut impl Game, action: Action) {
        self.actions.push(action);
        game.act(action);
        let level = game.level();
        let now = multi::Puzzle::new(level.board().clone(), game.position()).unwrap();
        let story = format!("{level}after {:?}", self.actions);
        if let Some([plan, par]) = game.advice() {
            self.check(&now, &plan, &story);
            self.check(&level, &par, &story);
        }
        // A copy is asked, so that the game itself is left with its planning unfinished.
        let hint = game.clone().final_hint();
        assert_eq!(hint.is_none(), self.fewest_moves(&now) == 0, "{story}");
        let is_illegal = matches!(now.check(hint), Err(huarong::ReplayError::IllegalMove { .. }));
        assert!(!is_illegal, "{story}");
        if matches!(action, Action::SaveAndLoad) {
            assert_eq!(game.clone().miss_on_the_plan_for_par().unwrap_or(0), 0, "{story}");
        }
    }

    fn check(&mut self, puzzle: &multi::Puzzle, advice: &Advice, story: &str) {
        let fewest = self.fewest_moves(puzzle);
        assert_eq!(puzzle.check(advice.moves.iter().copied()), Ok(advice.move_count), "{story}");
        assert!((advice.lower_bound..=advice.move_count).contains(&fewest), "{story}");
        assert_eq!(advice.moves.is_empty(), fewest == 0, "{story}");
    }

    fn fewest_moves(&mut self, puzzle: &multi::Puzzle) -> u64 {
        let (board, setup) = (puzzle.board(), puzzle.setup());
        *self.fewest.entry(setup.clone()).or_insert_with(|| {
            reference::multi_distance(board, setup.starts(), setup.empties(), setup.targets())
                .unwrap()
                .unwrap()
        })
    }
}

/// Plays the games that `make` gives, and checks that enough of them are won and then undone.
fn play_at_random<G: Game>(seeds: u64, make: impl Fn(&mut Rand32) -> Option<G> + Sync) {
    let undone_wins = (0..seeds).into_par_iter().map(|seed| {
        let (rng, mut judge, mut undone_wins) = (&mut Rand32::new(seed), Judge::default(), 0);
        let Some(mut game) = make(rng) else { return 0 };
        let is_won = |now: multi::Setup| now.targets().contains(&now.starts()[0]);
        for _ in 0..50 {
            let (action, was_won) =
                (random_action(&game.level(), &game.position(), rng), is_won(game.position()));
            judge.act(&mut game, action);
            undone_wins += u64::from(matches!(action, Action::Undo) && was_won && !is_won(game.position()));
        }
        undone_wins
    });
    assert!(undone_wins.sum::<u64>() > seeds / 2);
}

#[test]
fn with_several_empty_cells_and_orders() {
    play_at_random(600, |rng| {
        let board = scattered(1 + below(rng, 3), 4, 10, rng);
        let order = random_order(board, 1 + below(rng, 3), 3, rng)?;
        Some(multi::Game::new(order).ok()?.effort([0, 3000, 10_000_000][below(rng, 3)]))
    });
}

#[test]
fn with_one_empty_cell() {
    play_at_random(100, |rng| {
        let puzzle = random_level(scattered(4, 4, 10, rng), 1, 1, rng)?;
        huarong::Game::new(puzzle.try_into().ok()?).ok()
    });
}

#[test]
fn after_a_win_is_undone() {
    let slide = |col, direction| Action::Slide(Pos::new(0, col), direction);
    for (text, first_moves) in [
        ("+T_S", vec![slide(1, Direction::Right)]),
        ("SST+SS", vec![slide(4, Direction::Left), slide(2, Direction::Right), slide(3, Direction::Left)]),
    ] {
        let (mut game, mut judge) = (multi::Game::new(level(text)).unwrap(), Judge::default());
        let to_the_end = [Action::Think(0), Action::Follow(usize::MAX), Action::Think(0), Action::Undo];
        for action in first_moves.into_iter().chain(to_the_end).chain([Action::Think(0), Action::Wait]) {
            judge.act(&mut game, action);
        }
    }
}
