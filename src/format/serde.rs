//! Boards, puzzles and games serialise as their text, so reading validates them and no cache is
//! stored. Positions, setups and directions serialise field by field.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::ParseError;
use crate::board::Board;
use crate::game::Game;
use crate::grid::{Direction, Pos, Setup};
use crate::puzzle::Puzzle;

struct TextVisitor<T>(&'static str, PhantomData<T>);

impl<T: FromStr<Err = ParseError>> Visitor<'_> for TextVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(|error| E::custom(format_args!("in {}, {error}", self.0)))
    }
}

macro_rules! as_text {
    ($($public:ty => $name:literal),*) => {$(
        impl Serialize for $public {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $public {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                // Some formats can lend only a short `str`, but hand over a `String` of any length.
                deserializer.deserialize_string(TextVisitor($name, PhantomData))
            }
        }
    )*};
}

as_text!(Board => "the text of a board", Puzzle => "the text of a level", Game => "the text of a saved game");

#[derive(Serialize, Deserialize)]
#[serde(remote = "Pos", rename = "Pos", deny_unknown_fields)]
struct PosFields {
    row: usize,
    col: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Setup", rename = "Setup", deny_unknown_fields)]
struct SetupFields {
    empty: Pos,
    start: Pos,
    target: Pos,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Direction", rename = "Direction")]
enum DirectionNames {
    Up,
    Down,
    Left,
    Right,
}

macro_rules! as_fields {
    ($($public:ty => $mirror:ty),*) => {$(
        impl Serialize for $public {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$mirror>::serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $public {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$mirror>::deserialize(deserializer)
            }
        }
    )*};
}

as_fields!(Pos => PosFields, Setup => SetupFields, Direction => DirectionNames);
