//! Serde for [`multi::Setup`].
//!
//! With one chosen tile it is a struct of `start`, `empties` and `targets`. An order has `starts` in place
//! of `start`. A compact format names no fields, so there an order has a [`MARK`] for its `start`, and its
//! `starts` follow as a fourth field.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::grid::Pos;
use crate::multi;

/// "ORDR" in each coordinate, which is off every board.
const MARK: Pos = Pos::new(0x4F52_4452, 0x4F52_4452);

impl Serialize for multi::Setup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_order = self.starts().len() != 1 || self.start() == MARK;
        let is_marked = is_order && !serializer.is_human_readable();
        let mut fields = serializer.serialize_struct("Setup", 3 + usize::from(is_marked))?;
        match (is_order, is_marked) {
            (false, _) => fields.serialize_field("start", &self.start())?,
            (true, false) => fields.serialize_field("starts", self.starts())?,
            (true, true) => fields.serialize_field("start", &MARK)?,
        }
        fields.serialize_field("empties", self.empties())?;
        fields.serialize_field("targets", self.targets())?;
        if is_marked {
            fields.serialize_field("starts", self.starts())?;
        }
        fields.end()
    }
}

impl<'de> Deserialize<'de> for multi::Setup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Setup", &["start", "empties", "targets", "starts"], SetupVisitor)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    #[serde(default, deserialize_with = "present")]
    start: Option<Pos>,
    empties: Vec<Pos>,
    targets: Vec<Pos>,
    #[serde(default, deserialize_with = "present")]
    starts: Option<Vec<Pos>>,
}

/// A field that may be left out, but is not written as an `Option`.
fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

struct SetupVisitor;

impl<'de> Visitor<'de> for SetupVisitor {
    type Value = multi::Setup;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a setup with `start` or `starts`, `empties` and `targets`")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<multi::Setup, A::Error> {
        let Fields { start, empties, targets, starts } =
            Fields::deserialize(MapAccessDeserializer::new(map))?;
        match (start, starts) {
            (Some(start), None) => Ok(multi::Setup::new(start, empties, targets)),
            (None | Some(MARK), Some(starts)) => Ok(multi::Setup::order(starts, empties, targets)),
            (None, None) => Err(Error::missing_field("start")),
            (Some(_), Some(_)) => Err(Error::custom("a setup has `start` or `starts`, not both")),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<multi::Setup, A::Error> {
        let start: Pos = fields.next_element()?.ok_or_else(|| Error::invalid_length(0, &self))?;
        let mut list =
            |index| fields.next_element::<Vec<Pos>>()?.ok_or_else(|| Error::invalid_length(index, &self));
        let (empties, targets) = (list(1)?, list(2)?);
        let starts = if start == MARK { list(3)? } else { vec![start] };
        Ok(multi::Setup::order(starts, empties, targets))
    }
}
