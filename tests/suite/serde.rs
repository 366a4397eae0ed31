//! Serde data: what is stored, and what is refused.

use std::fmt::Debug;

use huarong::{Board, Direction, Game, Pos, Puzzle, Setup, multi};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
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

/// Never edit these fixtures.
#[test]
fn multi_data_of_version_3_opens_whole_and_is_what_gets_written() {
    let game = common::stored_order_game();
    let (order, far) =
        (game.puzzle().setup().clone(), multi::Setup::new(Pos::new(300, 2), [], [Pos::new(0, 70_000)]));
    let samples = (vec![order.clone(), far, game.setup()], game.puzzle().clone(), game);
    let stored = |name: &str| std::fs::read(common::data("multi-v3").join(name)).unwrap();
    for (format, name) in [
        (Format::Postcard, "serde.postcard"),
        (Format::Bitcode, "serde.bitcode"),
        (Format::MessagePack, "serde.msgpack"),
        (Format::Cbor, "serde.cbor"),
    ] {
        assert_eq!((format.write(&samples), &samples), (stored(name), &format.read(&stored(name))), "{name}");
    }
    assert_eq!(Tagged::Newtype(order), Format::MessagePack.read(&stored("tagged.msgpack")));
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Json,
    MessagePack,
    NamedMessagePack,
    Cbor,
    Postcard,
    Bitcode,
}

impl Format {
    /// Only these can be read without knowing the type, as tags and flattening need.
    const SELF_DESCRIBING: [Self; 4] = [Self::Json, Self::MessagePack, Self::NamedMessagePack, Self::Cbor];

    fn write(self, value: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Json => serde_json::to_vec(value).unwrap(),
            Self::MessagePack => rmp_serde::to_vec(value).unwrap(),
            Self::NamedMessagePack => rmp_serde::to_vec_named(value).unwrap(),
            Self::Cbor => {
                let mut bytes = Vec::new();
                ciborium::into_writer(value, &mut bytes).unwrap();
                bytes
            }
            Self::Postcard => postcard::to_allocvec(value).unwrap(),
            Self::Bitcode => bitcode::serialize(value).unwrap(),
        }
    }

    fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> T {
        match self {
            Self::Json => serde_json::from_slice(bytes).unwrap(),
            Self::MessagePack | Self::NamedMessagePack => rmp_serde::from_slice(bytes).unwrap(),
            Self::Cbor => ciborium::from_reader(bytes).unwrap(),
            Self::Postcard => postcard::from_bytes(bytes).unwrap(),
            Self::Bitcode => bitcode::deserialize(bytes).unwrap(),
        }
    }

    fn assert_reads_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(self, value: &T) {
        assert_eq!(&self.read::<T>(&self.write(value)), value, "{self:?}");
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Newtype(multi::Setup),
    Fields(Box<Whole>),
    Untagged { setup: Untagged },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Setup(multi::Setup),
    Whole(Box<Whole>),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flattened {
    number: u8,
    #[serde(flatten)]
    setup: multi::Setup,
    #[serde(flatten)]
    whole: Whole,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Whole {
    list: Vec<multi::Setup>,
    several: (multi::Puzzle, multi::Game),
    single: (Setup, Puzzle, Game),
}

#[test]
fn whatever_is_written_reads_back_in_every_format() {
    let cells = |count| (0..count).map(|col| Pos::new(1, col));
    let mut list: Vec<multi::Setup> =
        (0..4).map(|count| multi::Setup::order(cells(count), cells(2), [])).collect();
    list.extend([0x4F52_4452, 0x4F52_4453].map(|mark| multi::Setup::new(Pos::new(mark, mark), [], cells(1))));
    let (game, level) = (common::stored_order_game(), common::level("S+"));
    let single = (level.setup(), level.clone(), Game::new(level).unwrap());
    let whole = Whole { list, several: (game.puzzle().clone(), game), single };
    for format in Format::SELF_DESCRIBING.into_iter().chain([Format::Postcard, Format::Bitcode]) {
        format.assert_reads_back(&whole);
        whole.list.iter().for_each(|setup| format.assert_reads_back(setup));
    }
    for format in Format::SELF_DESCRIBING {
        format.assert_reads_back(&Tagged::Fields(whole.clone().into()));
        format.assert_reads_back(&Untagged::Whole(whole.clone().into()));
        for setup in &whole.list {
            format.assert_reads_back(&Tagged::Newtype(setup.clone()));
            format.assert_reads_back(&Untagged::Setup(setup.clone()));
            format.assert_reads_back(&Tagged::Untagged { setup: Untagged::Setup(setup.clone()) });
            format.assert_reads_back(&Flattened { number: 7, setup: setup.clone(), whole: whole.clone() });
        }
    }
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
