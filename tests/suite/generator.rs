//! Generated levels: what is asked for, what they look like, and what a seed gives for ever.

use std::fmt::Write;
use std::ops::Bound;

use huarong::{Board, BoardError, GenerateError, Generator, Pos, Rating, Style, Symmetry, multi};

use crate::common;
use crate::common::families::{Family, open_cells, positions};
use crate::common::oracle;

const STYLES: [Style; 5] = [Style::Scattered, Style::Rooms, Style::Outlines, Style::Rings, Style::Mazes];
const SYMMETRIES: [Symmetry; 4] = [Symmetry::None, Symmetry::Mirror, Symmetry::Rotation, Symmetry::Both];

fn rating(generator: &Generator) -> Rating {
    Rating::of(&generator.generate().unwrap()).unwrap()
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
        (generator().regret(..0), GenerateError::EmptyRegretRange),
        (generator().par(..0), GenerateError::EmptyParRange),
        (generator().par((Bound::Excluded(u64::MAX), Bound::Unbounded)), GenerateError::EmptyParRange),
    ] {
        assert_eq!(request.generate(), Err(error));
    }
}

#[test]
fn the_default_is_a_real_puzzle_at_every_size() {
    for (side, seeds) in [(4, 100), (5, 100), (8, 200), (16, 50), (30, 20), (100, 5)] {
        let levels = (0..seeds).map(|seed| rating(&Generator::new().seed(seed).size(side, side)));
        let mut pars: Vec<u64> =
            levels.inspect(|rating| assert!(rating.tile_moves() >= 2)).map(Rating::par).collect();
        pars.sort_unstable();
        assert!(pars[0] >= 4 * side as u64, "{side}: {pars:?}");
        pars.dedup();
        assert!(pars.len() >= 5, "{side}: {pars:?}");
    }
    for seed in 0..100 {
        assert!((32..=70).contains(&rating(&Generator::new().seed(seed).par(..=70)).par()));
        assert!((1..=3).contains(&rating(&Generator::new().seed(seed).par(..=3)).par()));
    }
    assert_eq!(rating(&Generator::new().par(0..=0)).par(), 0);
}

#[test]
fn every_style_keeps_its_symmetry_and_has_no_pockets() {
    let sizes = [(1, 2), (2, 2), (7, 1), (3, 4), (8, 8), (9, 12), (13, 13), (20, 15)];
    for (style, symmetry) in STYLES.into_iter().flat_map(|style| SYMMETRIES.map(|symmetry| (style, symmetry)))
    {
        for (seed, (rows, cols)) in (0..24).zip(sizes.into_iter().cycle()) {
            let generator = Generator::new().seed(seed).size(rows, cols).style(style).symmetry(symmetry);
            let level = generator.generate().unwrap();
            let board = level.board();
            let keeps = |image: &dyn Fn(Pos) -> Pos| {
                positions(board).all(|pos| board.is_wall(pos) == board.is_wall(image(pos)))
            };
            let is_mirrored = keeps(&|pos| Pos::new(pos.row, cols - 1 - pos.col));
            let is_turned = keeps(&|pos| Pos::new(rows - 1 - pos.row, cols - 1 - pos.col));
            assert!(is_mirrored || !matches!(symmetry, Symmetry::Mirror | Symmetry::Both), "{level}");
            assert!(is_turned || !matches!(symmetry, Symmetry::Rotation | Symmetry::Both), "{level}");
            let connected = oracle::explore(board, vec![(level.setup().start, oracle::NOWHERE)], |_, _| true);
            assert_eq!(connected.len(), open_cells(board).len(), "{style:?}\n{level}");
        }
    }
}

#[test]
fn a_given_board_keeps_its_pockets() {
    let board: Board = "....#.\n....##\n......".parse().unwrap();
    assert_eq!(Generator::new().board(board.clone()).generate().unwrap().board(), &board);
}

#[test]
fn regret_can_rise_step_by_step() {
    for regret in (0..=34).step_by(2) {
        assert_eq!(rating(&Generator::new().seed(regret).regret(regret..=regret)).regret(), regret);
    }
}

/// Never edit this fixture: it stands for the daily puzzles of users' games.
#[test]
fn a_seed_gives_the_same_level_in_every_release() {
    let mut requests: Vec<Generator> = STYLES
        .into_iter()
        .flat_map(|style| {
            SYMMETRIES.map(|symmetry| Generator::new().size(9, 11).style(style).symmetry(symmetry))
        })
        .collect();
    requests.extend([
        Generator::new(),
        Generator::new().size(3, 3),
        Generator::new().size(7, 9).par(60..=70).min_regret(10),
        Generator::new().wall_share(0.45).par(..=70).regret(4..=8),
        Generator::new().board("......\n.##.#.\n......\n..#...".parse().unwrap()).par(30..),
        Generator::new().size(33, 33).par(300..=320),
        Generator::new().size(3, 5500).par(60..=70),
    ]);
    let mut text = String::new();
    for (number, request) in (0..).zip(requests) {
        let level = request.seed(20_261_225 + number).generate().unwrap();
        let rows: Vec<String> =
            level.board().to_string().lines().map(|row| row.chars().take(40).collect()).collect();
        let [empty, start, target] =
            [level.setup().empty, level.setup().start, level.setup().target].map(|pos| (pos.row, pos.col));
        writeln!(text, "{empty:?} {start:?} {target:?} {}", rows.join("/")).unwrap();
    }
    assert!(text.lines().eq(std::fs::read_to_string(common::data("seeds.txt")).unwrap().lines()), "{text}");
}

/// Never edit this fixture either. It also pins where a search stops, and what it says when it fails.
#[test]
fn a_seed_and_an_effort_give_the_same_outcome_in_every_release() {
    let given: Board = "......\n.##.#.\n......\n..#...".parse().unwrap();
    let requests = [
        Generator::new(),
        Generator::new().size(7, 9).par(60..=70).min_regret(10),
        Generator::new().size(9, 9).style(Style::Rooms).symmetry(Symmetry::Mirror).par(70..),
        Generator::new().size(6, 12).style(Style::Rings).par(..=90).regret(2..=6),
        Generator::new().board(given).par(45..),
        Generator::new().size(3, 3).par(1000..),
        Generator::new().size(5, 5).min_regret(500),
    ];
    let mut text = String::new();
    for (seed, request) in (0..).zip(requests) {
        let request = request.seed(seed);
        let mut variants = [0, 1, 7, 60, 400, 3000].map(|effort| request.clone().effort(effort)).to_vec();
        // The default effort shows in the number of candidates of a search that fails.
        variants.push(request);
        for variant in variants {
            match variant.generate() {
                Ok(level) => writeln!(text, "{}", level.to_string().trim_end().replace('\n', "/")),
                Err(GenerateError::NotFound { effort }) => writeln!(text, "nothing in {effort}"),
                Err(error) => panic!("{error}"),
            }
            .unwrap();
        }
    }
    let stored = std::fs::read_to_string(common::data("seeds-with-effort.txt")).unwrap();
    assert!(text.lines().eq(stored.lines()), "{text}");
}

#[test]
fn levels_with_several_empty_cells_need_them_all() {
    let looks = STYLES.into_iter().flat_map(|style| SYMMETRIES.map(|symmetry| (style, symmetry)));
    for (seed, (style, symmetry)) in (0..).zip(looks) {
        let (empties, targets) = (2 + seed % 2, 1 + seed % 3);
        let request =
            Generator::new().seed(seed as u64).size(5, 6).style(style).symmetry(symmetry).par(12..=20);
        let level = request.empties(empties).targets(targets).generate_multi().unwrap();
        let setup = level.setup();
        assert_eq!((setup.empties().len(), setup.targets().len()), (empties, targets));
        let par_with = |empties: &[Pos]| {
            huarong::reference::multi_distance(level.board(), setup.starts(), empties, setup.targets())
                .unwrap()
        };
        let par = par_with(setup.empties()).unwrap();
        assert!((12..=20).contains(&par), "{level}");
        for index in 0..empties {
            let others = [&setup.empties()[..index], &setup.empties()[index + 1..]].concat();
            assert!(par_with(&others).is_none_or(|without| without > par), "{level}");
        }
        let rating = multi::Rating::of(&level).unwrap();
        assert_eq!((rating.par(), rating.is_proven(), rating.needs_every_empty()), (par, true, true));
    }
}

#[test]
fn idle_empty_cells_must_be_allowed() {
    let request = Generator::new().size(4, 4).empties(3).par(2..=2).effort(500);
    assert_eq!(request.generate_multi(), Err(GenerateError::NotFound { effort: 500 }));
    let (level, miss) = request.nearest().unwrap();
    assert_eq!(miss.map(|miss| (miss.par, miss.regret, miss.candidates)), Some((false, false, 500)));
    let nearest = multi::Rating::of(&level).unwrap();
    assert_eq!((nearest.par(), nearest.needs_every_empty()), (2, false));
    assert_eq!(request.allow_idle_empties(true).nearest().unwrap().1, None);
}

#[test]
fn the_nearest_level_says_how_it_misses() {
    let small = Generator::new().size(3, 3).effort(200);
    for (request, expected) in [
        (small.clone().par(500..), (true, false)),
        (small.clone().regret(500..), (false, true)),
        (small.clone().par(500..).regret(500..), (true, true)),
        (small.empties(2).par(150..), (true, false)),
    ] {
        assert_eq!(request.nearest().unwrap().1.map(|miss| (miss.par, miss.regret)), Some(expected));
    }
}

#[test]
fn requests_that_cannot_be_met_are_refused_at_once() {
    let several = Generator::new().empties(3);
    assert_eq!(several.generate(), Err(GenerateError::NeedsMulti));
    for (request, error) in [
        (Generator::new().regret(5..6), GenerateError::OddRegret),
        (Generator::new().targets(0), GenerateError::NoEmptyOrTarget),
        (several.clone().min_regret(2), GenerateError::NoRegret),
        (several.clone().size(1, 3), GenerateError::NoRoom),
        (several.clone().par(121..), GenerateError::TooLong { empties: 3, limit: 120 }),
        (several.size(13, 12), GenerateError::TooLarge { empties: 3, limit: 144 }),
    ] {
        assert_eq!(request.generate_multi(), Err(error));
    }
    assert_eq!(Generator::new().generate_multi(), Generator::new().generate().map(Into::into));
}

/// Never edit this fixture, for the same reason.
#[test]
fn a_seed_gives_the_same_level_with_several_empty_cells_in_every_release() {
    let mut requests = STYLES.map(|style| Generator::new().style(style).empties(2)).to_vec();
    requests.extend([
        Generator::new().empties(3).par(30..=40),
        Generator::new().size(6, 7).symmetry(Symmetry::Both).empties(4).targets(2).par(15..),
        Generator::new().targets(3),
        Generator::new().empties(5).allow_idle_empties(true).par(20..=25),
        Generator::new().board("......\n.##.#.\n......".parse().unwrap()).empties(2).effort(40),
        Generator::new().size(5, 5).empties(20).wall_share(0.0).par(39..),
    ]);
    let mut text = String::new();
    for (seed, request) in (0..).zip(requests) {
        let outcome = request.seed(seed).generate_multi().map(|level| level.to_string().replace('\n', "/"));
        writeln!(text, "{outcome:?}").unwrap();
    }
    assert!(
        text.lines().eq(std::fs::read_to_string(common::data("seeds-multi.txt")).unwrap().lines()),
        "{text}"
    );
}

#[test]
fn a_miss_says_what_is_wrong() {
    let (_, miss) = Generator::new().size(3, 3).par(500..).effort(100).nearest().unwrap();
    let message = miss.unwrap().to_string();
    assert!(
        message.starts_with("none of 100 candidates met") && message.contains("par out of range"),
        "{message}"
    );
}
