//! The stages that levels and tables share, run in order: all that can be known of a text short of its cells.

use super::alphabet::Alphabet;
use super::error::{Cause, Excerpt, Refusal};
use super::fields::{Dialect, LineKind};
use super::grids::{self, BlankLines, Grid};
use super::labels::{self, Extent, Labelling};
use super::text::Lines;
use super::titles::{self, RowShape};

/// A text that is cut into grids. Every line outside them is a header, or has been found to be no row.
pub(super) struct Layout<'a> {
    pub dialect: Dialect,
    /// There is at least one.
    pub grids: Vec<LabelledGrid<'a>>,
    /// The lines below the last grid.
    below: Lines<'a>,
}

/// A grid without its header.
pub(super) struct LabelledGrid<'a> {
    pub grid: Grid<'a>,
    pub labelling: Labelling,
    /// It takes in the index.
    pub extent: Extent,
}

impl LabelledGrid<'_> {
    pub fn has_index(&self) -> bool {
        self.labelling == Labelling::HeaderAndIndex
    }

    /// The cells in a row.
    pub fn width(&self) -> usize {
        self.extent.len - usize::from(self.has_index())
    }

    fn row_shape(&self) -> RowShape {
        RowShape { width: self.width(), spacing: self.extent.spacing, has_index: self.has_index() }
    }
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
        for mut grid in found {
            let labelling = labels::remove_header(&dialect, &mut grid)?;
            let extent = Extent::of(&dialect, &grid.rows).expect("a header has rows below it");
            let labelled = LabelledGrid { grid, labelling, extent };
            let shape_above = grids.last().map(LabelledGrid::row_shape);
            titles::check_gap(&dialect, &labelled.grid.above, shape_above, Some(labelled.row_shape()))?;
            grids.push(labelled);
        }
        titles::check_gap(&dialect, &below, grids.last().map(LabelledGrid::row_shape), None)?;
        Ok(Self { dialect, grids, below })
    }

    /// The grid of a text that may have only one.
    pub fn only_grid(&self) -> Result<&LabelledGrid<'a>, Refusal> {
        let Some(LabelledGrid { grid: second, .. }) = self.grids.get(1) else { return Ok(&self.grids[0]) };
        if self.dialect.records(&second.above).all(|record| record.is_blank()) {
            return Err(Refusal::at(second.above.text(), Cause::SecondLevel));
        }
        Err(Refusal::at(second.rows.text(), Cause::SecondGrid))
    }

    /// The title of each grid.
    pub fn titles(&self) -> Vec<Option<String>> {
        let gaps = self.grids.iter().map(|labelled| labelled.grid.above.clone());
        titles::assign(&self.dialect, gaps.chain([self.below.clone()]))
    }
}

fn without_rows(dialect: &Dialect, lines: &Lines<'_>) -> Refusal {
    match dialect.records(lines).find(|record| record.kind == LineKind::Text) {
        Some(record) => {
            let text = record.line.text.trim();
            Refusal::at(text, Cause::NoRows(Excerpt::new(text)))
        }
        None => Refusal::after(lines.text(), Cause::EndsBefore("the first row")),
    }
}
