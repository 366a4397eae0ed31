//! A random grid reads the same however it is saved, and is refused at the line where it is damaged.

use std::fmt::Write;

use huarong::format::table::Wall;
use huarong::format::{self, Document, ReadError};
use oorandom::Rand32;

use crate::common::families::below;

type Rows = Vec<Vec<String>>;

fn pick<T: Copy>(rng: &mut Rand32, options: &[T]) -> T {
    options[below(rng, options.len())]
}

/// A level or a table, and the text in which the crate would write it.
fn random_grid(rng: &mut Rand32, is_level: bool, delimiter: &str) -> (Rows, String) {
    let (rows, cols) = (4 + below(rng, 4), 3 + below(rng, 5));
    let mut cells: Vec<char> = (0..rows * cols).map(|_| pick(rng, &['.', '.', '#'])).collect();
    if is_level {
        let first = below(rng, cells.len());
        for (offset, symbol) in [(0, 'S'), (1, '_'), (5, 'T')] {
            cells[(first + offset) % (rows * cols)] = symbol;
        }
    }
    let comma = if matches!(delimiter, ";" | "\t") { ["0,0", "1,0"] } else { ["0.0", "1.0"] };
    let bits = pick(rng, &[["0", "1"], ["False", "True"], ["0.000e+00", "1.000e+00"], comma]);
    let spell =
        |&cell: &char| if is_level { cell.to_string() } else { bits[usize::from(cell == '.')].to_owned() };
    let clean = cells.chunks(cols).map(|row| String::from_iter(row) + "\n").collect();
    (cells.chunks(cols).map(|row| row.iter().map(spell).collect()).collect(), clean)
}

#[derive(Debug)]
struct Style {
    delimiter: &'static str,
    is_quoted: bool,
    title: Option<&'static str>,
    header: Option<Vec<String>>,
    has_index: bool,
    margin: usize,
    line_end: &'static str,
    is_utf16: bool,
}

impl Style {
    fn random(rng: &mut Rand32, delimiter: &'static str, cols: usize) -> Self {
        let is_sheet = matches!(delimiter, "," | ";" | "\t");
        let (stem, corner) = (pick(rng, &["", "V", "Bay "]), pick(rng, &[None, Some(""), Some("row")]));
        let names = corner.map(String::from).into_iter().chain((0..cols).map(|col| format!("{stem}{col}")));
        let header = (is_sheet && below(rng, 2) == 0).then(|| names.collect());
        Self {
            delimiter,
            is_quoted: is_sheet && below(rng, 4) == 0,
            title: pick(rng, &[None, Some("Level 12"), Some("第三关"), Some("Almost there..."), Some("; 7")]),
            has_index: header.is_some() && corner.is_some(),
            header,
            margin: usize::from(is_sheet) * pick(rng, &[0, 0, 2]),
            line_end: pick(rng, &["\n", "\r\n", "\r"]),
            is_utf16: below(rng, 4) == 0,
        }
    }

    /// The file, and the number of its line that holds the first row.
    fn save(&self, rows: &Rows) -> (Vec<u8>, usize) {
        let mut lines: Rows = self.title.map(|title| vec![title.to_owned()]).into_iter().collect();
        lines.extend(self.header.clone());
        let first_line = lines.len() + 1;
        for (number, row) in rows.iter().enumerate() {
            lines.push(self.has_index.then(|| number.to_string()).into_iter().chain(row.clone()).collect());
        }
        let mut text = String::new();
        for (number, line) in lines.iter().enumerate() {
            let quote = |field: &String| if self.is_quoted { format!("\"{field}\"") } else { field.clone() };
            let fields: Vec<String> = line.iter().map(quote).collect();
            let margin = if number == 0 && self.title.is_some() { 0 } else { self.margin };
            write!(text, "{}{}{}", self.delimiter.repeat(margin), fields.join(self.delimiter), self.line_end)
                .unwrap();
        }
        let utf16 = || format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        (if self.is_utf16 { utf16() } else { text.clone().into_bytes() }, first_line)
    }
}

fn damage(rng: &mut Rand32, row: &mut Vec<String>, delimiter: &str) {
    let words: &[&str] = match delimiter {
        "" => &["x", "o", "0", "@", "-"],
        " " => &["dock", "nan", "x", "-1", "100", "0.5"],
        _ => &["dock", "nan", "x", "-1", "100", "0.5", "#N/A", ""],
    };
    let (word, col) = (pick(rng, words).to_owned(), below(rng, row.len()));
    match below(rng, 4) {
        0 => row[col] = word,
        1 if !word.is_empty() => row.fill(word),
        2 => {
            row.push(
                row.iter().find(|cell| !cell.contains(['S', '_', 'T'])).map_or(".".into(), Clone::clone),
            );
        }
        _ => drop(row.remove(col)),
    }
}

fn read(bytes: &[u8]) -> Result<String, usize> {
    match format::read(bytes) {
        Ok(Document::Table(table)) => Ok(table.board(Wall::Zero).to_string()),
        Ok(Document::Pack(pack)) => Ok(pack.iter().map(|(_, level)| level.to_string()).collect()),
        Err(ReadError::Parse(error)) => Err(error.line()),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_grid_reads_the_same_however_it_is_saved_and_is_refused_where_it_is_damaged() {
    let mut rng = Rand32::new(43);
    for number in 0..20_000 {
        let is_level = number % 2 == 0;
        let delimiter = pick(&mut rng, &[",", ";", "\t", " ", if is_level { "" } else { "," }]);
        let (mut rows, clean) = random_grid(&mut rng, is_level, delimiter);
        let style = Style::random(&mut rng, delimiter, rows[0].len());
        assert_eq!(read(&style.save(&rows).0), Ok(clean), "{rows:?} {style:?}");

        let anywhere = below(&mut rng, rows.len());
        let damaged = pick(&mut rng, &[0, rows.len() - 1, anywhere]);
        damage(&mut rng, &mut rows[damaged], delimiter);
        let (bytes, first_line) = style.save(&rows);
        assert_eq!(read(&bytes), Err(first_line + damaged), "{rows:?} {style:?}");
    }
}
