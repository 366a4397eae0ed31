//! The stages that levels and tables share, run in order: all that can be known of a text short of its cells.

use super::alphabet::Alphabet;
use super::error::{ErrorKind, Refusal, end_of, quoted};
use super::fields::{Dialect, LineKind};
use super::grids::{self, BlankLines};
use super::labels::LabelledGrid;
use super::text::Lines;
use super::titles;

/// A text that is cut into grids. Every line outside them is a header, or has been found to be no row.
pub(super) struct Layout<'a> {
    pub dialect: Dialect,
    /// There is at least one.
    pub grids: Vec<LabelledGrid<'a>>,
    /// The lines below the last grid.
    below: Lines<'a>,
}

impl<'a> Layout<'a> {
    pub fn of(lines: Lines<'a>, alphabet: Alphabet, blank_lines: BlankLines) -> Result<Self, Refusal> {
        let dialect = Dialect::of(&lines, alphabet);
        dialect.check_quotes(&lines)?;
        let (found, below) = grids::find(&dialect, lines, blank_lines)?;
        if found.is_empty() {
            return Err(without_rows(&dialect, &below));
        }
        let mut grids: Vec<LabelledGrid<'a>> = Vec::new();
        for grid in found {
            let labelled = LabelledGrid::new(&dialect, grid)?;
            titles::check_gap(&dialect, &labelled.grid.above, grids.last(), Some(&labelled))?;
            grids.push(labelled);
        }
        titles::check_gap(&dialect, &below, grids.last(), None)?;
        Ok(Self { dialect, grids, below })
    }

    /// The grid of a text that may have only one.
    pub fn only_grid(&self) -> Result<&LabelledGrid<'a>, Refusal> {
        let Some(LabelledGrid { grid: second, .. }) = self.grids.get(1) else { return Ok(&self.grids[0]) };
        if self.dialect.records(&second.above).all(|record| record.is_blank()) {
            let cause =
                "this blank line parts two levels, but only one is expected; remove it if they are one order";
            return Err(Refusal::at(second.above.text(), ErrorKind::Unexpected, cause));
        }
        let cause = "a second grid begins here, but only one is expected";
        Err(Refusal::at(second.rows.text(), ErrorKind::Unexpected, cause))
    }

    /// The title of each grid.
    pub fn titles(&self) -> Vec<Option<String>> {
        let gaps = self.grids.iter().map(|labelled| labelled.grid.above.clone());
        titles::assign(&self.dialect, gaps.chain([self.below.clone()]))
    }
}

fn without_rows(dialect: &Dialect, lines: &Lines<'_>) -> Refusal {
    let Some(record) = dialect.records(lines).find(|record| record.kind == LineKind::Text) else {
        return Refusal::cut_off(end_of(lines.text()), "the first row");
    };
    let text = record.line.text.trim();
    let cause = format!("found {}, but no row of a level (# . _ S T) or of 0 and 1", quoted(text));
    Refusal::at(text, ErrorKind::Unexpected, cause)
}
