//! Serde data: what is stored, and what is refused.

use std::fmt::Debug;

use huarong::{Board, Direction, Game, Pos, Puzzle, Setup, multi};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_str, from_value, json, to_value};

use crate::common;

type Samples = (Pos, Setup, [Direction; 4], Board, Puzzle, Game);

/// Never edit this fixture: it stands for the data that users have stored.
#[test]
fn data_of_version_1_opens_whole_and_is_what_gets_written() {
    let stored = std::fs::read_to_string(common::data("v1/serde.json")).unwrap();
    let puzzle = common::level("..._\n..#S\nT...");
    let mut game = Game::new(puzzle.clone()).unwrap();
    game.slide(Direction::Up).unwrap();
    game.slide(Direction::Up).unwrap();
    game.undo();
    let samples: Samples =
        (Pos::new(2, 0), puzzle.setup(), Direction::ALL, puzzle.board().clone(), puzzle, game);
    assert_eq!(from_str::<Samples>(&stored).unwrap(), samples);
    assert_eq!(to_value(&samples).unwrap(), from_str::<Value>(&stored).unwrap());
}

/// A binary format stores the order of fields and variants, which JSON does not show.
#[test]
fn the_binary_encoding_of_version_1_is_kept() {
    let puzzle = common::level("..._\n..#S\nT...");
    let game = Game::new(common::level("S+")).unwrap();
    let samples: Samples =
        (Pos::new(2, 300), puzzle.setup(), Direction::ALL, puzzle.board().clone(), puzzle, game);
    let stored: &[u8] =
        b"\x02\xAC\x02\x00\x03\x01\x03\x02\x00\x00\x01\x02\x03\x0F....\n..#.\n....\n\x0F..._\n..#S\nT...\n\
        \x24huarong game 1\nS+\nplayed\nundone\nend\n";
    assert_eq!(postcard::to_allocvec(&samples).unwrap(), stored);
    assert_eq!(postcard::from_bytes::<Samples>(stored).unwrap(), samples);
}

#[test]
fn reading_validates() {
    for (error, cause) in [
        (from_value::<Pos>(json!({ "row": -1, "col": 0 })).unwrap_err(), "invalid value"),
        (from_value::<Pos>(json!({ "x": 1, "y": 0 })).unwrap_err(), "unknown field"),
        (from_value::<Board>(json!("..\n.")).unwrap_err(), "line 2, column 2: ragged row"),
        (from_value::<Board>(json!("this is not a board\nat all\n..")).unwrap_err(), "line 1, column 1"),
        (from_value::<Board>(json!(7)).unwrap_err(), "expected the text of a board"),
        (from_value::<Board>(json!(".".repeat(Board::MAX_CELLS + 1))).unwrap_err(), "over the limit"),
        (from_value::<Puzzle>(json!("_S.")).unwrap_err(), "missing 'T'"),
        (from_value::<Game>(json!("huarong game 1\nS+\nplayed u\nundone\nend")).unwrap_err(), "illegal move"),
    ] {
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn several_empty_cells_are_stored_as_text_too() {
    let puzzle: multi::Puzzle = "S_+".parse().unwrap();
    let mut game = multi::Game::new(puzzle.clone()).unwrap();
    game.click(Pos::new(0, 0)).unwrap();
    let cell = |col: usize| json!({ "row": 0, "col": col });
    let stored = json!([
        { "start": cell(0), "empties": [cell(1), cell(2)], "targets": [cell(2)] },
        "S_+\n",
        "huarong multi game 1\nS_+\nplayed 0,1:R\nundone\nend\n",
    ]);
    let samples = (puzzle.setup().clone(), puzzle, game);
    assert_eq!(to_value(&samples).unwrap(), stored);
    assert_eq!(from_value::<(multi::Setup, multi::Puzzle, multi::Game)>(stored).unwrap(), samples);
    let shuffled = json!({ "start": cell(0), "empties": [cell(2), cell(1), cell(2)], "targets": [cell(2)] });
    assert_eq!(from_value::<multi::Setup>(shuffled).unwrap(), samples.0);
}

/// Never edit these fixtures.
#[test]
fn multi_data_of_version_1_opens_whole_and_is_what_gets_written() {
    type Samples = (multi::Setup, multi::Setup, multi::Puzzle, multi::Game);
    let game = common::stored_multi_game();
    let far = multi::Setup::new(Pos::new(300, 2), [], [Pos::new(0, 70_000)]);
    let samples: Samples = (game.puzzle().setup().clone(), far, game.puzzle().clone(), game);

    let bytes = assert_opens("multi-v1", &samples);
    assert_eq!(postcard::to_allocvec(&samples).unwrap(), bytes);
}

/// Never edit these fixtures.
#[test]
fn multi_data_of_version_2_opens_whole() {
    let game = common::stored_order_game();
    assert_opens("multi-v2", &(game.puzzle().setup().clone(), game.puzzle().clone(), game));
}

/// Checks that the stored JSON is what gets written too, and returns the stored postcard.
fn assert_opens<T: Serialize + DeserializeOwned + PartialEq + Debug>(folder: &str, samples: &T) -> Vec<u8> {
    let json = std::fs::read_to_string(common::data(folder).join("serde.json")).unwrap();
    assert_eq!(&from_str::<T>(&json).unwrap(), samples);
    assert_eq!(serde_json::to_string(samples).unwrap(), json.trim_end());
    let bytes = std::fs::read(common::data(folder).join("serde.postcard")).unwrap();
    assert_eq!(&postcard::from_bytes::<T>(&bytes).unwrap(), samples);
    bytes
}

/// Formats that store a list by columns, as bitcode does, need that.
#[test]
fn every_setup_has_the_same_three_fields_in_a_compact_format() {
    let odd = [0x4F52_4452, 0x4F52_4453].map(|mark| multi::Setup::new(Pos::new(mark, mark), [], []));
    let mut setups =
        ["S+", "+SS", "S_+"].map(|text| text.parse::<multi::Puzzle>().unwrap().setup().clone()).to_vec();
    setups.extend(odd.into_iter().chain([multi::Setup::order([], [], [])]));
    let bytes = postcard::to_allocvec(&setups).unwrap();
    assert_eq!(postcard::take_from_bytes::<Vec<(Pos, Vec<Pos>, Vec<Pos>)>>(&bytes).unwrap().1, [0_u8; 0]);
    assert_eq!(postcard::from_bytes::<Vec<multi::Setup>>(&bytes).unwrap(), setups);

    let too_few =
        postcard::to_allocvec(&(Pos::new(0x4F52_4453, 2), vec![Pos::new(0, 0)], vec![Pos::new(0, 1)]));
    assert!(postcard::from_bytes::<multi::Setup>(&too_few.unwrap()).is_err());
}

#[test]
fn an_order_is_stored_whole_in_either_kind_of_format() {
    type Samples = (multi::Setup, multi::Puzzle, multi::Game, u8);
    let puzzle: multi::Puzzle = "+SS".parse().unwrap();
    let samples: Samples = (puzzle.setup().clone(), puzzle.clone(), multi::Game::new(puzzle).unwrap(), 7);
    let cell = |col: usize| json!({ "row": 0, "col": col });
    let stored = json!([
        { "starts": [cell(1), cell(2)], "empties": [cell(0)], "targets": [cell(0)] },
        "+SS\n",
        "huarong multi game 2\n+SS\nplayed\nundone\nend\n",
        7,
    ]);
    assert_eq!(to_value(&samples).unwrap(), stored);
    assert_eq!(from_value::<Samples>(stored).unwrap(), samples);
    assert_eq!(postcard::from_bytes::<Samples>(&postcard::to_allocvec(&samples).unwrap()).unwrap(), samples);
}
