//! Serde for [`multi::Setup`].
//!
//! With one chosen tile it is a struct of `start`, `empties` and `targets`. An order has `starts` in place of `start`.
//!
//! A compact format names no fields, and some need every value to have the same ones. So there an order's `start` is
//! [`COUNT_ROW`] and the number of its chosen tiles, whose cells come first among its `empties`. Version 2 of the
//! format has [`MARK`] instead, with `starts` as a fourth field.
//!
//! Inside a tagged enum, serde says that every format is readable. So `starts` may also come without its name.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::grid::Pos;
use crate::multi;

/// "ORDR" in each coordinate, which is off every board.
const MARK: Pos = Pos::new(0x4F52_4452, 0x4F52_4452);

/// "ORDS", which is no row of any board.
const COUNT_ROW: usize = 0x4F52_4453;

impl Serialize for multi::Setup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let single = match *self.starts() {
            [start] if start != MARK && start.row != COUNT_ROW => Some(start),
            _ => None,
        };
        let has_names = serializer.is_human_readable();
        let mut fields = serializer.serialize_struct("Setup", 3)?;
        if let Some(start) = single {
            fields.serialize_field("start", &start)?;
            fields.serialize_field("empties", self.empties())?;
        } else if has_names {
            fields.serialize_field("starts", self.starts())?;
            fields.serialize_field("empties", self.empties())?;
        } else {
            fields.serialize_field("start", &Pos::new(COUNT_ROW, self.starts().len()))?;
            fields.serialize_field("empties", &[self.starts(), self.empties()].concat())?;
        }
        fields.serialize_field("targets", self.targets())?;
        fields.end()
    }
}

/// The setup that has these three fields.
fn from_fields<E: Error>(start: Pos, cells: &[Pos], targets: Vec<Pos>) -> Result<multi::Setup, E> {
    if start.row != COUNT_ROW {
        return Ok(multi::Setup::new(start, cells.to_vec(), targets));
    }
    let (starts, empties) = cells
        .split_at_checked(start.col)
        .ok_or_else(|| E::custom("an order has fewer cells than chosen tiles"))?;
    Ok(multi::Setup::order(starts.to_vec(), empties.to_vec(), targets))
}

impl<'de> Deserialize<'de> for multi::Setup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor = SetupVisitor { is_readable: deserializer.is_human_readable() };
        deserializer.deserialize_struct("Setup", &["start", "empties", "targets", "starts"], visitor)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SetupFields {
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

/// The first of the fields that have no names. Only a readable format can tell which it is.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a position, or a list of them")]
enum FirstField {
    Start(Pos),
    Starts(Vec<Pos>),
}

struct SetupVisitor {
    is_readable: bool,
}

impl<'de> Visitor<'de> for SetupVisitor {
    type Value = multi::Setup;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a setup with `start` or `starts`, `empties` and `targets`")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<multi::Setup, A::Error> {
        let SetupFields { start, empties, targets, starts } =
            SetupFields::deserialize(MapAccessDeserializer::new(map))?;
        match (start, starts) {
            (Some(start), None) => from_fields(start, &empties, targets),
            (None | Some(MARK), Some(starts)) => Ok(multi::Setup::order(starts, empties, targets)),
            (None, None) => Err(Error::missing_field("start")),
            (Some(_), Some(_)) => Err(Error::custom("a setup has `start` or `starts`, not both")),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<multi::Setup, A::Error> {
        let first = if self.is_readable {
            fields.next_element()?
        } else {
            fields.next_element()?.map(FirstField::Start)
        };
        let first = first.ok_or_else(|| Error::invalid_length(0, &self))?;
        let mut list =
            |index| fields.next_element::<Vec<Pos>>()?.ok_or_else(|| Error::invalid_length(index, &self));
        let (empties, targets) = (list(1)?, list(2)?);
        match first {
            FirstField::Starts(starts) => Ok(multi::Setup::order(starts, empties, targets)),
            FirstField::Start(MARK) => Ok(multi::Setup::order(list(3)?, empties, targets)),
            FirstField::Start(start) => from_fields(start, &empties, targets),
        }
    }
}
