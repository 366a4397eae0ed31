//! Lines of numbers, and the cells of 0 and 1 that contest files and tables share.

use super::error::{Cause, Excerpt, ParseError};
use super::grid::Grid;
use super::input::Input;
use super::symbols::{Alphabet, is_delimiter};

pub(super) const fn is_separator(ch: char) -> bool {
    Alphabet::Numbers.is_separator(ch)
}

pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// The fields of `row`, if its commas are decimal, as in `1,0;0,0`.
pub(super) fn decimal_fields(row: &str) -> Option<Vec<&str>> {
    let fields: Vec<&str> = row.split([' ', '"', ';']).filter(|field| !matches!(*field, "" | ",")).collect();
    // The first may be an index.
    let cells = &fields[usize::from(!fields.first()?.contains(','))..];
    let is_decimal =
        cells.len() > 1 && cells.iter().all(|cell| cell.contains(',') && cell_value(cell).is_some());
    is_decimal.then_some(fields)
}

/// The fields of `row`, whether its commas are decimal or not.
pub(super) fn cell_fields(row: &str) -> Vec<&str> {
    decimal_fields(row).unwrap_or_else(|| fields(row).collect())
}

/// Whether `line` holds numbers and nothing else. After a `;` they are a comment, unless they are a
/// spreadsheet's row whose first cell is empty.
pub(super) fn is_numbers(line: &str) -> bool {
    let is_number = |field: &str| {
        field.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') || cell_value(field).is_some()
    };
    let is_comment = line.starts_with(';') && (fields(line).count() < 2 || line.matches(';').count() < 2);
    !is_comment && fields(line).all(is_number) && line.contains(|ch: char| ch.is_ascii_alphanumeric())
}

/// Whether `field` stands for an open cell, if it is one cell: `1`, `1.0`, `1.000e+00` or `true`.
pub(super) fn cell_value(field: &str) -> Option<bool> {
    let (mantissa, exponent) = field.split_once(['e', 'E']).unwrap_or((field, "0"));
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, "0"));
    let is_zero = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte == b'0');
    if matches!(whole, "0" | "1") && is_zero(fraction) && is_zero(exponent.trim_start_matches(['+', '-'])) {
        return Some(whole == "1");
    }
    let is_true = field.eq_ignore_ascii_case("true");
    (is_true || field.eq_ignore_ascii_case("false")).then_some(is_true)
}

/// Skips to the next value of this line, and returns the delimiters passed.
#[inline]
pub(super) fn skip_gap(input: &mut Input<'_>) -> usize {
    let mut delimiters = 0;
    input.skip_while(|ch| {
        delimiters += usize::from(is_delimiter(ch));
        is_separator(ch)
    });
    delimiters
}

/// Reads one field of cells into `grid`, and returns their number: a run of 0 and 1, or one cell in a longer
/// spelling.
#[inline]
pub(super) fn read_cells(
    input: &mut Input<'_>,
    grid: &mut Grid,
    has_decimal_comma: bool,
) -> Result<usize, ParseError> {
    let ends_field = |ch| is_separator(ch) && !(has_decimal_comma && ch == ',');
    let mut count = 0;
    while !grid.is_over_limit() {
        let rest = input.rest();
        let digits = rest.bytes().take_while(|byte| matches!(byte, b'0' | b'1')).count();
        let stop = rest[digits..].chars().next();
        if let Some(found) = stop.filter(|&ch| !ends_field(ch)) {
            let field = rest.split(ends_field).next().unwrap_or_default();
            let Some(is_open) = cell_value(field).filter(|_| count == 0) else {
                if digits > 0 && matches!(found, '.' | 'e' | 'E') {
                    return Err(input.place().error(Cause::BadCell(Excerpt::new(field))));
                }
                return Err(input
                    .place()
                    .right(digits)
                    .error(Cause::UnknownCharacter { found, expected: "0 or 1 for a cell" }));
            };
            grid.push(!is_open);
            input.consume(field.len());
            return Ok(1);
        }
        for digit in rest[..digits].bytes() {
            grid.push(digit == b'0');
        }
        count += digits;
        input.consume(digits);
        if stop.is_some() || digits == 0 {
            break;
        }
    }
    Ok(count)
}
