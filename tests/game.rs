//! Games against a naive model, and the generator.

mod common;

use std::ops::Bound;

use common::families::{Family, open_cells, solvable_setups};
use common::oracle::{self, State};
use common::{level, seeded};
use huarong::{
    Board, BoardError, Direction, Game, GenerateError, Generator, Move, Pos, Puzzle, Rating, Setup,
    SlideError, Solver,
};
use proptest::prelude::*;

#[derive(Clone, Copy, Debug)]
enum Action {
    Slide(Direction),
    Click(Pos),
    Undo,
    Redo,
    SaveAndLoad,
    Restart,
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let action = prop_oneof![
        10 => prop::sample::select(Direction::ALL.to_vec()).prop_map(Action::Slide),
        20 => (0..7_usize, 0..7_usize).prop_map(|(row, col)| Action::Click(Pos::new(row, col))),
        8 => Just(Action::Undo),
        6 => Just(Action::Redo),
        3 => Just(Action::SaveAndLoad),
        1 => Just(Action::Restart),
    ];
    prop::collection::vec(action, 0..80)
}

/// Keeps each step as the list of the states that it passes through.
struct Model {
    board: Board,
    state: State,
    done: Vec<Vec<State>>,
    undone: Vec<Vec<State>>,
}

impl Model {
    fn new(puzzle: &Puzzle) -> Self {
        Self {
            board: puzzle.board().clone(),
            state: (puzzle.setup().empty, puzzle.setup().start),
            done: vec![],
            undone: vec![],
        }
    }

    fn line(&self, direction: Direction) -> Vec<State> {
        std::iter::successors(Some(self.state), |&state| oracle::slide(&self.board, state, direction))
            .collect()
    }

    /// The states passed through, or `None` if the action is refused.
    fn act(&mut self, action: Action) -> Option<Vec<State>> {
        let step = match action {
            Action::Slide(direction) => self.line(direction).get(..2)?.to_vec(),
            Action::Click(pos) => Direction::ALL.into_iter().find_map(|direction| {
                let line = self.line(direction);
                Some(line[..line[1..].iter().position(|state| state.0 == pos)? + 2].to_vec())
            })?,
            Action::Undo => self.done.pop()?.into_iter().rev().collect(),
            Action::Redo => self.undone.pop()?.into_iter().rev().collect(),
            Action::SaveAndLoad | Action::Restart => return None,
        };
        if matches!(action, Action::Slide(_) | Action::Click(_)) {
            self.undone.clear();
        }
        if matches!(action, Action::Undo) { &mut self.undone } else { &mut self.done }.push(step.clone());
        self.state = step[step.len() - 1];
        Some(step)
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_game_follows_the_model_and_hints_win_from_anywhere(seed: u64, actions in actions()) {
        let board = Family::Random(15).board(6, seed);
        let puzzle = Puzzle::new(board.clone(), solvable_setups(&board, seed, 1)[0]).unwrap();
        let (mut game, mut model) = (Game::new(puzzle.clone()).unwrap(), Model::new(&puzzle));
        prop_assert_eq!(Ok(Some(game.par())), huarong::reference::distance(&board, puzzle.setup()));
        for action in actions {
            let before = game.clone();
            let moves: Option<Vec<Move>> = match action {
                Action::Slide(direction) => game.slide(direction).ok().map(|slide| vec![slide]),
                Action::Click(pos) => game.click(pos).ok().map(Iterator::collect),
                Action::Undo => game.undo().map(Iterator::collect),
                Action::Redo => game.redo().map(Iterator::collect),
                Action::SaveAndLoad => {
                    game = game.to_string().parse().unwrap();
                    None
                }
                Action::Restart => {
                    game.restart();
                    model = Model::new(&puzzle);
                    prop_assert_eq!(&game, &Game::new(puzzle.clone()).unwrap());
                    continue;
                }
            };
            prop_assert_eq!(moves.is_none(), game == before);
            let shown = |slide: Move| (slide.destination(), slide.origin(), slide.is_chosen());
            let animated = moves.map(|moves| moves.into_iter().map(shown).collect::<Vec<_>>());
            let change = |pair: &[State]| (pair[0].0, pair[1].0, pair[0].1 != pair[1].1);
            prop_assert_eq!(animated, model.act(action).map(|step| step.windows(2).map(change).collect()));
            prop_assert_eq!((game.empty(), game.tile()), model.state);
            let made: u64 = model.done.iter().map(|step| step.len() as u64 - 1).sum();
            prop_assert_eq!(game.moves_made(), made);
            prop_assert_eq!(game.can_undo(), !model.done.is_empty());
            prop_assert_eq!(game.can_redo(), !model.undone.is_empty());
        }

        let here = Setup { empty: game.empty(), start: game.tile(), ..puzzle.setup() };
        let solution = Solver::new(&board).solve(here).unwrap().unwrap();
        for (remaining, slide) in (1..=solution.move_count()).rev().zip(&solution) {
            prop_assert!(!game.is_won());
            prop_assert_eq!((game.moves_remaining(), game.hint()), (remaining, Some(slide)));
            game.slide(slide.direction()).unwrap();
        }
        prop_assert_eq!((game.is_won(), game.moves_remaining(), game.hint()), (true, 0, None));
    }
}

#[test]
fn illegal_slides_say_why() {
    let mut game = Game::new(level("+#.\nS..")).unwrap();
    assert_eq!(game.slide(Direction::Down), Err(SlideError::Blocked { direction: Direction::Down }));
    assert_eq!(game.click(Pos::new(0, 2)), Err(SlideError::Blocked { direction: Direction::Left }));
    assert_eq!(game.click(Pos::new(1, 1)), Err(SlideError::NotInLine { pos: Pos::new(1, 1) }));
    for pos in [Pos::new(0, 0), Pos::new(0, 1), Pos::new(usize::MAX, 0)] {
        assert_eq!(game.click(pos), Err(SlideError::NoTile { pos }));
    }
    assert_eq!(Game::new(level("_ST")).unwrap_err().to_string(), "the level has no solution");
}

#[test]
fn the_longest_game_still_loads() {
    let mut game = Game::new(level(&format!("+S{}", ".".repeat(4095)))).unwrap();
    let ends = [Pos::new(0, 4096), Pos::new(0, 0)];
    let refusal = ends.into_iter().cycle().find_map(|end| game.click(end).err());
    assert_eq!((refusal, game.moves_made()), (Some(SlideError::HistoryFull), 1 << 24));
    assert!(game.to_string().parse::<Game>().unwrap() == game);
}

#[test]
fn generated_levels_meet_the_request() {
    for (seed, (rows, cols, share, walls, par, regret)) in (0..).zip(
        [
            (8, 8, 0.2, 13, 30..=60, 40),
            (7, 9, 0.2, 13, 60..=70, 10),
            (5, 5, 0.0, 0, 21..=21, 0),
            (1, 2, 0.0, 0, 1..=9, 0),
            (9, 9, 0.9, 73, 1..=99, 0),
        ]
        .into_iter()
        .cycle()
        .take(100),
    ) {
        let generator = Generator::new()
            .seed(seed)
            .size(rows, cols)
            .wall_share(share)
            .par(par.clone())
            .min_regret(regret);
        let puzzle = generator.generate().unwrap();
        let board = puzzle.board();
        assert_eq!((board.rows(), board.cols(), open_cells(board).len()), (rows, cols, rows * cols - walls));
        let optimal = huarong::reference::distance(board, puzzle.setup()).unwrap().unwrap();
        assert!(
            par.contains(&optimal)
                && oracle::direct_distance(board, puzzle.setup()).unwrap() >= optimal + regret
        );
        assert_eq!(generator.generate(), Ok(puzzle));
    }
}

#[test]
fn a_given_board_keeps_its_walls() {
    let board = Family::Rooms.board(15, 1);
    let levels =
        [1, 2].map(|seed| Generator::new().seed(seed).board(board.clone()).par(40..50).generate().unwrap());
    for puzzle in &levels {
        assert_eq!(puzzle.board(), &board);
        assert!((40..50).contains(&Rating::of(puzzle).unwrap().par()));
    }
    assert_ne!(levels[0], levels[1]);
}

#[test]
fn a_large_board_gets_its_par_within_the_default_effort() {
    for (seed, par) in (0..).zip([60..=70, 500..=520]) {
        let puzzle = Generator::new().seed(seed).size(300, 300).par(par.clone()).generate().unwrap();
        assert!(par.contains(&Rating::of(&puzzle).unwrap().par()));
    }
}

#[test]
fn impossible_requests_end_in_an_error() {
    let generator = Generator::new;
    for (request, error) in [
        (generator().size(3, 3).par(1000..).effort(50), GenerateError::NotFound { effort: 50 }),
        (generator().effort(0), GenerateError::NotFound { effort: 0 }),
        (generator().min_regret(u64::MAX).effort(9), GenerateError::NotFound { effort: 9 }),
        (generator().board(".#.".parse().unwrap()).effort(9), GenerateError::NotFound { effort: 9 }),
        (generator().size(0, 3), BoardError::NoCells { rows: 0, cols: 3 }.into()),
        (generator().size(1, 1), GenerateError::NoRoom),
        (generator().wall_share(1.0), GenerateError::NoRoom),
        (generator().wall_share(f64::NAN), GenerateError::WallShare),
        (generator().wall_share(20.0), GenerateError::WallShare),
        (generator().par(..0), GenerateError::EmptyParRange),
        (generator().par((Bound::Excluded(u64::MAX), Bound::Unbounded)), GenerateError::EmptyParRange),
    ] {
        assert_eq!(request.generate(), Err(error));
    }
}
