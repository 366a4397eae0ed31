//! Playing with several empty cells.

use huarong::format::level::Pack;
use huarong::format::moves;
use huarong::multi::{Game, Planner, Puzzle};
use huarong::{Direction, Pos, SlideError, Solver};
use oorandom::Rand32;
use rayon::prelude::*;

use super::levels::{fewest_moves, level, plan, random_level, random_order, scattered};
use crate::common::families::below;
use crate::common::stores::{Floor, Job, store};
use crate::common::{self, data};

#[test]
fn a_game_clicks_undoes_and_saves() {
    let mut game = Game::new(level("_.S..\n.#...\n....T\n_####")).unwrap();
    assert_eq!(game.click(Pos::new(1, 3)), Err(SlideError::NotInLine { pos: Pos::new(1, 3) }));
    assert_eq!(game.click(Pos::new(0, 0)), Err(SlideError::NoTile { pos: Pos::new(0, 0) }));
    assert_eq!(game.click(Pos::new(0, 2)).unwrap().len(), 2);
    assert_eq!(game.walk_to(Pos::new(2, 3)).unwrap().len(), 3);
    let before = game.clone();
    assert!(game.slide_all([(Pos::new(2, 0), Direction::Down), (Pos::new(2, 2), Direction::Up)]).is_err());
    assert_eq!(game, before);
    game.slide_all([(Pos::new(2, 0), Direction::Down), (Pos::new(2, 4), Direction::Left)]).unwrap();
    assert_eq!(game.undo().unwrap().len(), 2);

    let saved = "huarong multi game 1\n_.S..\n.#...\n....T\n_####\nplayed 0,0:lL 0,2:uu-2,2:l\nundone 3,0:d-2,3:l\nend\n";
    assert_eq!(game.to_string(), saved);
    assert_eq!(game.to_string().parse::<Game>().as_ref(), Ok(&game));
    for len in 1..saved.len() - 1 {
        assert!(game.to_string()[..len].parse::<Game>().is_err(), "{len}");
    }
    game.restart();
    assert!(!game.can_undo() && !game.can_redo() && game.setup() == *game.puzzle().setup());
}

#[test]
fn hints_win_from_anywhere_at_any_effort() {
    let mut games = 0;
    for seed in 0..60 {
        let rng = &mut Rand32::new(seed);
        let Ok(game) = Game::new(random_level(scattered(8, 8, 25, rng), 5, 1, rng).unwrap()) else {
            continue;
        };
        let mut game = game.effort([0, 3000, 100_000][seed as usize % 3]);
        assert_eq!(game.moves_remaining(), game.par());
        for _ in 0..20 {
            let _ = game.click(Pos::new(below(rng, 8), below(rng, 8)));
            assert_eq!(game.hint().is_none(), game.is_won());
        }
        for remaining in (1..=game.moves_remaining()).rev() {
            assert_eq!(game.moves_remaining(), remaining);
            let hint = game.hint().unwrap();
            assert_eq!(game.slide(hint.origin(), hint.direction()), Ok(hint));
        }
        assert!(game.is_won() && game.hint().is_none());
        games += 1;
    }
    assert!(games > 30);
}

/// Never edit these fixtures: they stand for what users have stored.
#[test]
fn text_of_version_1_opens_whole_and_is_what_gets_written() {
    let stored = |name: &str| std::fs::read_to_string(data(&format!("multi-v1/{name}.txt"))).unwrap();
    let game = common::stored_multi_game();
    assert_eq!(stored("game").parse::<Game>().as_ref(), Ok(&game));
    assert_eq!(game.to_string(), stored("game"));
    assert_eq!(&level(&stored("puzzle")), game.puzzle());
    assert_eq!(game.puzzle().to_string(), stored("puzzle"));

    let mut pack = Pack::default();
    pack.push(Some("第一关: two docks"), game.puzzle().clone());
    pack.push(None, level("S_+"));
    pack.push(Some("Won; already"), level("*_\n_T"));
    assert_eq!(Pack::read_multi(stored("pack").as_bytes()).unwrap(), pack);
    assert_eq!(pack.to_string(), stored("pack"));
}

/// Never edit this fixture.
#[test]
fn text_of_version_2_opens_whole_and_is_what_gets_written() {
    let (stored, game) =
        (std::fs::read_to_string(data("multi-v2/game.txt")).unwrap(), common::stored_order_game());
    assert_eq!(stored.parse::<Game>().as_ref(), Ok(&game));
    assert_eq!(game.to_string(), stored);
}

#[test]
fn taps_with_a_direction_make_every_move() {
    let mut game = Game::new(level("_S._\n.#_T")).unwrap();
    let ways = |game: &Game| {
        game.legal_moves().iter().map(|slide| (slide.origin(), slide.direction())).collect::<Vec<_>>()
    };
    let mut by_trial = Vec::new();
    for pos in game.puzzle().board().open_positions() {
        for direction in Direction::ALL {
            by_trial.extend(game.clone().slide(pos, direction).map(|_| (pos, direction)));
        }
    }
    assert_eq!(ways(&game), by_trial);
    assert_eq!(by_trial.len(), 6);

    let tile = Pos::new(0, 1);
    assert_eq!(game.click_toward(tile, Direction::Up), Err(SlideError::Blocked { direction: Direction::Up }));
    assert_eq!(game.click_toward(tile, Direction::Right).unwrap().len(), 2);
    assert_eq!(game.tiles(), [Pos::new(0, 2)]);
    while let Some(hint) = game.hint() {
        assert!(game.click_toward(hint.origin(), hint.direction()).unwrap().eq([hint]));
    }
    assert_eq!(game.puzzle().check(game.moves()), Ok(game.moves_made()));
}

#[test]
fn thinking_in_slices_ends_where_waiting_does() {
    let puzzle = store(25, Floor::Aisles, 20, Job::Corner, 1);
    let planner = Planner::new(&Solver::new(puzzle.board())).effort(2_000_000);
    let mut game = Game::with_planner(puzzle.clone(), planner.clone()).unwrap();
    assert!(game.plan().is_none() && game.par_plan().is_none());
    let mut frames = 0;
    while game.think(5_000) {
        frames += 1;
    }
    let (sliced, whole) = (game.plan().unwrap(), planner.plan(puzzle.setup()).unwrap().unwrap());
    assert!(frames > 3 && sliced.moves().eq(whole.moves()));
    assert_eq!((sliced.lower_bound(), game.par()), (whole.lower_bound(), whole.move_count()));
}

#[test]
fn undoing_along_a_plan_leaves_nothing_to_plan() {
    let puzzle = random_level(scattered(20, 20, 10, &mut Rand32::new(2)), 9, 1, &mut Rand32::new(3)).unwrap();
    let mut game = Game::new(puzzle).unwrap().effort(20_000);
    let par = game.par();
    assert!(!game.par_plan().unwrap().is_optimal());
    while let Some(hint) = game.hint() {
        game.slide(hint.origin(), hint.direction()).unwrap();
    }
    while game.undo().is_some() {
        assert!(!game.think(1));
        assert_eq!(game.plan().unwrap().move_count(), par - game.moves_made());
    }
}

#[test]
fn no_move_raises_the_moves_remaining_by_more_than_one() {
    let puzzle = level("S_.###_#\n...#.#..\n..#.....\n....#T..\n....#...\n..#._...\n.#....#.\n.......#");
    let mut game = Game::new(puzzle.clone()).unwrap().effort(500_000);
    for slide in plan(&puzzle, None).unwrap().moves() {
        let before = game.moves_remaining();
        game.slide(slide.origin(), slide.direction()).unwrap();
        assert!(game.moves_remaining() <= before + 1);
    }
}

/// Tiles leave, come back and are won with, all while the game keeps a plan that it never makes anew.
#[test]
fn a_games_plan_and_bound_stay_true_whatever_is_played() {
    let mut departures = 0;
    for seed in 0..80 {
        let rng = &mut Rand32::new(seed);
        let Some(Ok(game)) = random_order(scattered(3, 4, 10, rng), 3, 2, rng).map(Game::new) else {
            continue;
        };
        let mut game = game.effort([0, 1_000_000][seed as usize % 2]);
        let mut remaining = game.moves_remaining();
        for _ in 0..40 {
            let (legal, before) = (game.legal_moves(), game.clone());
            if legal.is_empty() || below(rng, 4) == 0 {
                game.undo();
            } else {
                game.slide_all([legal[below(rng, legal.len())]]).unwrap();
                let mut undone = game.clone();
                undone.undo();
                assert_eq!(undone.setup(), before.setup());
            }
            if let Some(last) = game.moves().last().filter(|_| game.moves_made() > before.moves_made()) {
                assert_eq!(last.takes_tile_off(), game.tiles().len() < before.tiles().len());
                assert_eq!(
                    game.clone().undo().unwrap().next().unwrap().brings_tile_back(),
                    last.takes_tile_off()
                );
            }
            assert!(game.plan().unwrap().moves().take(1).all(|hint| game.legal_moves().contains(&hint)));
            departures += u32::from(game.tiles().len() < before.tiles().len());
            let now = Puzzle::new(game.puzzle().board().clone(), game.setup()).unwrap();
            let plan = game.plan().unwrap();
            assert_eq!(now.check(plan.moves()), Ok(plan.move_count()), "{game}");
            assert!(
                Some(plan.lower_bound()) <= fewest_moves(&now) && plan.move_count() <= remaining + 1,
                "{game}"
            );
            remaining = if below(rng, 5) == 0 { game.moves_remaining() } else { plan.move_count() };
        }
        assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
        let mut text = Vec::new();
        moves::write_multi(&mut text, game.moves()).unwrap();
        assert!(moves::read_multi(&text[..]).unwrap().into_iter().eq(game.moves().map(Into::into)));
    }
    assert!(departures > 30);
}

#[test]
fn a_game_with_one_empty_cell_converts_with_its_history() {
    let mut single = huarong::Game::new("_ST\n...".parse().unwrap()).unwrap();
    single.walk_to(Pos::new(1, 2)).unwrap();
    single.click(Pos::new(0, 2)).unwrap();
    single.undo();
    let mut game = Game::from(single.clone());
    assert!(game.moves().eq(single.moves()) && game.moves_made() == 3);
    assert!(game.redo().unwrap().eq(single.redo().unwrap()));
    assert_eq!((game.par(), game.moves_remaining()), (single.par(), single.moves_remaining()));
}

fn long_game() -> Game {
    Game::new(store(20, Floor::Scattered(10), 5, Job::Order(5), 2)).unwrap().effort(3_000_000)
}

fn frames_left(game: &mut Game) -> usize {
    std::iter::from_fn(|| game.think(100_000).then_some(())).count()
}

#[test]
fn planning_goes_on_while_the_plan_is_followed() {
    let (mut game, frames) = (long_game(), frames_left(&mut long_game()));
    for _ in 0..frames - 2 {
        assert!(game.think(100_000));
    }
    game.slide_all(game.plan().unwrap().moves().take(3)).unwrap();
    game.undo();
    game.slide_all(game.plan().unwrap().moves().take(2)).unwrap();
    assert_eq!(frames_left(&mut game), 2);
    assert_eq!(game.moves_remaining() + 2, game.par());
}

#[test]
fn after_a_move_off_the_plan_even_the_first_plan_is_sliced() {
    let mut game = long_game().effort(0);
    let par = game.par();
    for _ in 0..40 {
        let hint = game.plan().unwrap().moves().next();
        let stray = game.legal_moves().into_iter().rfind(|&slide| Some(slide) != hint);
        game.slide_all(stray).unwrap();
    }
    let before = game.plan().unwrap().move_count();
    assert!(game.think(1) && game.plan().unwrap().move_count() == before && before > par);
    assert!(game.moves_remaining() < before);
}

/// The plan has millions of moves, and the walks of the second order keep shifting a chosen tile.
#[test]
fn a_tile_can_leave_off_a_long_plan() {
    for (cols, more_tiles) in [(3000, "."), (40, "S")] {
        let inside = format!(".{}.\n", "#".repeat(cols - 2)).repeat(3);
        let text = format!("+S+{}\n{inside}{}{more_tiles}S", ".".repeat(cols - 3), ".".repeat(cols - 2));
        for direction in [Direction::Left, Direction::Right] {
            let mut game = Game::new(level(&text)).unwrap().effort(0);
            let par = game.par();
            assert!(game.slide(Pos::new(0, 1), direction).unwrap().takes_tile_off());
            let (plan, now) =
                (game.plan().unwrap(), Puzzle::new(game.puzzle().board().clone(), game.setup()));
            assert!(plan.move_count() < par);
            if cols < 100 {
                assert_eq!(now.unwrap().check(&plan), Ok(plan.move_count()));
            }
        }
    }
}

#[test]
fn the_first_thought_gives_both_plans_and_so_does_par() {
    let mut played = long_game();
    played.slide_all(played.legal_moves().pop()).unwrap();
    let [mut thinking, asked] =
        [(); 2].map(|()| played.to_string().parse::<Game>().unwrap().effort(1_000_000));
    thinking.think(1);
    assert!(thinking.plan().is_some() && thinking.par_plan().is_some());
    assert!(asked.par() > 0 && asked.plan().is_some());
}

/// That the reading never waits is tested beside the game's locks, in `src/multi/game.rs`.
#[test]
fn the_plan_only_gets_shorter_while_another_thread_plans() {
    let mut game = long_game().effort(60_000_000);
    game.think(1);
    let first = game.plan().unwrap().move_count();
    std::thread::scope(|scope| {
        let hinting = scope.spawn(|| game.moves_remaining());
        let mut latest = first;
        while !hinting.is_finished() {
            let moves = game.plan().unwrap().move_count();
            assert!(moves <= std::mem::replace(&mut latest, moves));
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        let last = hinting.join().unwrap();
        assert!(last < first && last <= latest);
    });
}

#[test]
fn a_player_who_follows_the_hints_makes_par_across_a_reload() {
    (0..8).into_par_iter().for_each(|seed| {
        let order = store(12, Floor::Scattered(10), 6, Job::Order(5), seed);
        let Ok(mut game) = Game::new(order).map(|game| game.effort(5_000_000)) else { return };
        let par = game.par();
        while let Some(hint) = game.hint() {
            game.slide_all([hint]).unwrap();
            if game.moves_made() % 25 == 15 {
                game = game.to_string().parse::<Game>().unwrap().effort(5_000_000);
            }
        }
        assert!(game.moves_made() <= par, "{} against {par} with seed {seed}", game.moves_made());
    });
}

#[test]
fn a_player_who_keeps_moving_does_not_starve_par() {
    let (mut game, par) = (long_game(), long_game().par());
    for _ in 0..80 {
        game.think(100_000);
        let hint = game.plan().unwrap().moves().next();
        game.slide_all(game.legal_moves().into_iter().find(|&slide| Some(slide) != hint)).unwrap();
    }
    let mut fresh = long_game();
    fresh.think(0);
    assert!(par < fresh.par_plan().unwrap().move_count());
    assert_eq!(game.par_plan().unwrap().move_count(), par);
}

#[test]
fn a_click_through_a_wall_is_blocked() {
    let mut game = Game::new(level("S.#_\n....\n_T..")).unwrap();
    assert_eq!(game.click(Pos::new(0, 1)), Err(SlideError::Blocked { direction: Direction::Right }));
    assert_eq!(game.click(Pos::new(1, 1)), Err(SlideError::NotInLine { pos: Pos::new(1, 1) }));
    assert_eq!(game.click(Pos::new(0, 0)).unwrap().len(), 2);
}

#[test]
fn standard_conversions() {
    assert_eq!(huarong::Puzzle::try_from(level("S+")), Ok("S+".parse().unwrap()));
    assert!(huarong::Puzzle::try_from(level("S_+")).unwrap_err().to_string().contains("several"));
    assert_eq!(format!("{} {:>5}", Pos::new(2, 5), Direction::Up), "row 2, column 5    up");
    let mut pack = Pack::default();
    assert!(pack.is_empty());
    pack.extend([(Some(" One\n".to_owned()), level("S+")), (None, level("+S"))]);
    assert_eq!((pack.len(), pack.to_string().as_str()), (2, "; One\nS+\n;\n+S\n"));
}
