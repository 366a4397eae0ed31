//! Games against a naive model.

use huarong::{Board, Direction, Game, Move, Pos, Puzzle, Setup, SlideError, Solver};
use proptest::prelude::*;

use crate::common::families::{Family, positions, solvable_setups};
use crate::common::oracle::{self, State};
use crate::common::{level, seeded};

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

        let solution = Solver::new(&board).solve(game.setup()).unwrap().unwrap();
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
fn walk_to_takes_a_shortest_way_round_the_tile_as_one_step() {
    for seed in 0..40 {
        let board = Family::Random(25).board(6, seed);
        let puzzle = Puzzle::new(board.clone(), solvable_setups(&board, seed, 1)[0]).unwrap();
        let opening = Game::new(puzzle).unwrap();
        let walks =
            oracle::explore(&board, vec![(opening.empty(), opening.tile())], |from, to| from.1 == to.1);
        for pos in positions(&board) {
            let mut game = opening.clone();
            let steps = game.walk_to(pos).ok().map(|slides| slides.len() as u64);
            assert_eq!(steps, walks.get(&(pos, opening.tile())).copied().filter(|&steps| steps > 0));
            if steps.is_some() {
                assert_eq!(
                    (game.setup(), Some(game.moves_made())),
                    (Setup { empty: pos, ..opening.setup() }, steps)
                );
                assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
                assert_eq!(
                    (game.undo().map(|slides| slides.len() as u64), game.setup()),
                    (steps, opening.setup())
                );
            } else {
                assert_eq!(game, opening);
            }
        }
    }
}

#[test]
fn slide_all_is_all_or_nothing() {
    use Direction::{Down, Left, Right, Up};
    let mut game = Game::new(level("_ST\n...")).unwrap();
    game.slide(Left).unwrap();
    game.undo();
    let before = game.clone();
    assert_eq!(game.slide_all([Up, Left, Up]), Err(SlideError::Blocked { direction: Up }));
    assert_eq!(game.slide_all([Up; 0]).unwrap().len(), 0);
    assert!(game == before && game.can_redo());
    game.slide_all([Up, Left, Left, Down, Right]).unwrap();
    assert_eq!(game.to_string(), "huarong game 1\n_ST\n...\nplayed u-ll-d-R\nundone\nend\n");
    assert_eq!((game.undo().unwrap().len(), game.setup()), (5, before.setup()));
}
