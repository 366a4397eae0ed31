//! Boards, puzzles and games serialise as their text, so reading validates them and no cache is
//! stored.

use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::alphabet::Alphabet;
use super::error::{ParseError, Refusal};
use super::fields::{Dialect, LineKind};
use super::text;
use crate::board::Board;
use crate::multi;
use crate::play::{Game, Puzzle};

struct TextVisitor<T>(&'static str, fn(&str) -> Result<T, ParseError>);

impl<T> Visitor<'_> for TextVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.1(text).map_err(|error| E::custom(format_args!("in {}, {error}", self.0)))
    }
}

macro_rules! as_text {
    ($($public:ty => $name:literal by $parse:expr),*) => {$(
        impl Serialize for $public {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $public {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                // Some formats can lend only a short `str`, but hand over a `String` of any length.
                deserializer.deserialize_string(TextVisitor($name, $parse))
            }
        }
    )*};
}

as_text!(
    Board => "the text of a board" by untitled_board,
    Puzzle => "the text of a level" by str::parse,
    Game => "the text of a saved game" by str::parse,
    multi::Puzzle => "the text of a level" by str::parse,
    multi::Game => "the text of a saved game" by str::parse
);

/// Almost any prose that ends in dots would be a board under a title, so stored data has none.
fn untitled_board(source: &str) -> Result<Board, ParseError> {
    text::parse(source, |lines| {
        let dialect = Dialect::of(&lines, Alphabet::Symbols);
        let title = dialect.records(&lines).find(|record| record.kind == LineKind::Text);
        title.map_or(Ok(()), |title| Err(Refusal::title_or_row(title.line.text)))
    })?;
    source.parse()
}
