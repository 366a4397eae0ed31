//! Several chosen tiles.

use huarong::multi::{Game, Planner, Puzzle};
use huarong::{Direction, Pos, ReplayError, Solver};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::levels::{
    assert_exact, check_seeded, check_stored, fewest_moves, level, plan, random_order, scattered,
};

/// Any picture of up to 4×4 cells that is an order.
fn orders() -> impl Strategy<Value = Puzzle> {
    let rows = |(rows, cols)| {
        prop::collection::vec(prop::collection::vec(select(b"....####SS__T+*".as_slice()), cols), rows)
    };
    let parse = |rows: Vec<Vec<u8>>| String::from_utf8(rows.join(&b'\n')).unwrap().parse().ok();
    (1..=4_usize, 3..=4_usize).prop_flat_map(rows).prop_filter_map("a symbol is missing", parse)
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn plans_match_the_plain_search(order in orders()) {
        let expected = fewest_moves(&order);
        assert_exact(&order, expected);
        let stuck = Planner::new(&Solver::new(order.board())).stuck(order.setup()).unwrap();
        prop_assert_eq!(stuck.is_empty(), expected.is_some());
        prop_assert!(plan(&order, Some(0)).map(|plan| plan.lower_bound()) <= expected);
    }
}

#[test]
fn seeded_cramped_orders() {
    check_seeded(1000, |rng| random_order(scattered(4, 4, 25, rng), 3, 2, rng));
}

#[test]
fn the_stored_answers() {
    for (puzzle, answer) in check_stored("orders/cramped") {
        assert_eq!(fewest_moves(&puzzle), answer);
    }
    check_stored("orders/open");
}

#[test]
fn a_tile_that_leaves_frees_another() {
    let stuck = |text| {
        let order = level(text);
        Planner::new(&Solver::new(order.board())).stuck(order.setup()).unwrap()
    };
    assert_eq!(stuck("+.S"), [Pos::new(0, 2)]);
    assert_eq!(stuck("+SS"), []);
    assert_eq!(stuck("S#+S..S"), [Pos::new(0, 0), Pos::new(0, 6)]);
}

#[test]
fn every_tile_must_arrive_and_the_last_one_stays() {
    let (order, first) = (level("+SS"), (Pos::new(0, 1), Direction::Left));
    assert!(matches!(order.check([first]), Err(ReplayError::OffTarget { .. })));
    let end = plan(&order, None).unwrap().final_setup();
    assert_eq!(end, *level("*__").setup());

    let mut game = Game::new(order.clone()).unwrap();
    game.slide_all([first]).unwrap();
    assert_eq!((game.tiles(), game.is_won()), (vec![Pos::new(0, 2)], false));
    game.undo().unwrap();
    assert_eq!(game.setup(), *order.setup());
}
