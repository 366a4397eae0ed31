//! Queries packed seven bits to a byte, so that millions fit in little memory.

use std::collections::TryReserveError;
use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;

use crate::grid::{Pos, Setup};

const MORE: u8 = 0x80;

/// Seven numbers of at most five bytes.
const MAX_QUERY_BYTES: usize = 35;

/// One query of a contest file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Query {
    /// The three cells, counted from 0.
    pub setup: Setup,
    /// The line on which it begins, from 1.
    pub line: usize,
}

#[derive(Default)]
pub(super) struct Packer {
    bytes: Vec<u8>,
    count: usize,
    line: usize,
}

impl Packer {
    /// `coordinates` count from 0, and `line` never decreases.
    #[inline]
    pub fn push(&mut self, line: usize, coordinates: [u32; 6]) -> Result<(), TryReserveError> {
        if self.bytes.capacity() - self.bytes.len() < MAX_QUERY_BYTES {
            // Doubling could ask for nearly twice what the longest file needs.
            self.bytes.try_reserve_exact(self.bytes.len() / 8 + 4096)?;
        }
        let lines_on = line - std::mem::replace(&mut self.line, line);
        for mut number in [lines_on as u32].into_iter().chain(coordinates) {
            while number >= MORE.into() {
                self.bytes.push(number as u8 | MORE);
                number >>= 7;
            }
            self.bytes.push(number as u8);
        }
        self.count += 1;
        Ok(())
    }

    pub fn finish(self) -> Queries {
        Queries { bytes: Arc::new(self.bytes), cursor: 0, remaining: self.count, line: 0 }
    }
}

/// The iterator of [`Contest::queries`](super::Contest::queries).
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Queries {
    bytes: Arc<Vec<u8>>,
    cursor: usize,
    remaining: usize,
    line: usize,
}

impl Queries {
    #[inline]
    fn unpack(&mut self) -> usize {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = self.bytes[self.cursor];
            self.cursor += 1;
            number |= usize::from(byte & !MORE) << shift;
            if byte & MORE == 0 {
                return number;
            }
            shift += 7;
        }
    }
}

impl Iterator for Queries {
    type Item = Query;

    #[inline]
    fn next(&mut self) -> Option<Query> {
        self.remaining = self.remaining.checked_sub(1)?;
        self.line += self.unpack();
        let [empty, start, target] = [(); 3].map(|()| Pos::new(self.unpack(), self.unpack()));
        Some(Query { setup: Setup { empty, start, target }, line: self.line })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl ExactSizeIterator for Queries {}

impl FusedIterator for Queries {}

impl fmt::Debug for Queries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Queries").field("remaining", &self.remaining).finish_non_exhaustive()
    }
}
