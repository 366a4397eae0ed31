//! Where a command's input comes from, and in what format.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use huarong::format::level::Pack;
use huarong::format::table::{self, Table, Wall};
use huarong::format::{self, Document, ReadError, contest, moving_ai, saved_game};
use huarong::{Board, multi};

use crate::failure::Abort;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// The NOIP 2013 format: a header, a grid of 0 and 1, and queries
    Contest,
    /// One or more levels: # is a wall, . a tile, _ an empty cell, S a chosen tile and T a target
    Level,
    /// A saved game, taken at its current position
    Game,
    /// A Moving AI map, which has walls only
    Map,
    /// A bare table of 0 and 1, which needs --wall-is
    Table,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum WallValue {
    #[value(name = "0")]
    Zero,
    #[value(name = "1")]
    One,
}

#[derive(clap::Args)]
pub struct Input {
    /// The file to read [default: standard input]
    pub file: Option<PathBuf>,
    /// The file's format [default: told from its content]
    #[arg(long)]
    pub format: Option<Format>,
    /// The file is a table of 0 and 1, and this value is a wall
    #[arg(long, value_name = "VALUE")]
    pub wall_is: Option<WallValue>,
}

impl Input {
    /// A table comes as its board.
    pub fn read(&self) -> Result<Document, Abort> {
        let wall = match self.wall_is {
            Some(WallValue::Zero) => Wall::Zero,
            Some(WallValue::One) => Wall::One,
            None => {
                return match self.parse(self.open()?) {
                    Ok(Document::Table(table)) => Err(self.ask_for_wall(&table)),
                    other => other.map_err(|error| Abort::about(self, error)),
                };
            }
        };
        if self.format.is_some_and(|format| format != Format::Table) {
            return Err(Abort::about("--wall-is", "it is for a table; every other format has its own walls"));
        }
        match table::read(self.open()?) {
            Ok(table) => Ok(Document::Board(table.board(wall))),
            Err(error) => Err(Abort::about(self, format_args!("{error} (--wall-is reads a table)"))),
        }
    }

    fn ask_for_wall(&self, table: &Table) -> Abort {
        let [zeros, ones] = [Wall::One, Wall::Zero].map(|wall| table.board(wall).open_positions().count());
        let cause = format!("this table has 0 in {zeros} of its cells and 1 in {ones}");
        Abort::about(self, cause + ", and does not say which is a wall; give --wall-is 0 or --wall-is 1")
    }

    pub fn open(&self) -> Result<Box<dyn Read>, Abort> {
        Ok(match self.path() {
            Some(path) => Box::new(File::open(path).map_err(|error| Abort::about(self, error))?),
            None => Box::new(io::stdin().lock()),
        })
    }

    /// The levels of a document, with their titles. A saved game is taken at its current position.
    pub fn levels(&self, document: Document) -> Result<Pack<multi::Puzzle>, Abort> {
        let (board, setup) = match document {
            Document::Pack(pack) => return Ok(pack),
            Document::Game(game) => (game.puzzle().board().clone(), game.setup().into()),
            Document::MultiGame(game) => (game.puzzle().board().clone(), game.setup()),
            Document::Board(_) => {
                let cause = "this has walls only: 'S', 'T' and '_' are missing \
                    (`huarong generate --board FILE` and `huarong hardest FILE` add them)";
                return Err(Abort::about(self, cause));
            }
            _ => return Err(Abort::about(self, "expected a level or a saved game")),
        };
        Ok(Pack::from_iter([(None, multi::Puzzle::new(board, setup).expect("a game stays valid"))]))
    }

    /// Reads the walls of any format, with their titles.
    pub fn boards(&self) -> Result<Vec<(Option<String>, Board)>, Abort> {
        Ok(match self.read()? {
            Document::Board(board) => vec![(None, board)],
            Document::Contest(contest) => vec![(None, contest.board().clone())],
            other => {
                self.levels(other)?.into_iter().map(|(title, level)| (title, level.board().clone())).collect()
            }
        })
    }

    /// Reads the walls of a file that must hold one board.
    pub fn board(&self) -> Result<Board, Abort> {
        match <[_; 1]>::try_from(self.boards()?) {
            Ok([(_, board)]) => Ok(board),
            Err(boards) => {
                Err(Abort::about(self, format_args!("expected one level, found {}", boards.len())))
            }
        }
    }

    /// What a message calls one of `count` levels.
    pub fn level_name(&self, index: usize, count: usize) -> String {
        if count == 1 { self.to_string() } else { format!("{self}: level {}", index + 1) }
    }

    /// `None` for standard input.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path != Path::new("-"))
    }

    fn parse(&self, reader: impl Read) -> Result<Document, ReadError> {
        match self.format {
            None => format::read(reader),
            Some(Format::Contest) => contest::read(reader).map(Document::Contest),
            Some(Format::Level) => Pack::read_multi(reader).map(Document::Pack),
            Some(Format::Game) => saved_game::read_multi(reader).map(Box::new).map(Document::MultiGame),
            Some(Format::Table) => table::read(reader).map(Document::Table),
            Some(Format::Map) => moving_ai::read(reader).map(Document::Board),
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path().unwrap_or(Path::new("standard input")).display().fmt(f)
    }
}
