//! Where a command's input comes from, and in what format.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use huarong::format::{self, Document, ReadError, contest, level, moving_ai, saved_game};
use huarong::{Game, Puzzle, Setup};

use crate::failure::Failure;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// A header, a grid of 0 and 1, and queries
    Contest,
    /// One or more pictures of # . _ S T
    Level,
    /// A saved game, taken at its current position
    Game,
    /// A Moving AI map, which has walls only
    Map,
}

#[derive(clap::Args)]
pub struct Input {
    /// The file to read [default: standard input]
    pub file: Option<PathBuf>,
    /// The file's format [default: told from its content]
    #[arg(long)]
    pub format: Option<Format>,
}

impl Input {
    pub fn read(&self) -> Result<Document, Failure> {
        let document = match self.path() {
            Some(path) => File::open(path).map_err(ReadError::from).and_then(|file| self.parse(file)),
            None => self.parse(io::stdin().lock()),
        };
        document.map_err(|error| Failure::about(self, error))
    }

    /// The puzzles of any document but a contest file, which may hold too many to list.
    pub fn puzzles(&self, document: Document) -> Result<Vec<Puzzle>, Failure> {
        match document {
            Document::Levels(levels) => Ok(levels),
            Document::Game(game) => {
                Ok(vec![current_position(&game).map_err(|error| Failure::about(self, error))?])
            }
            Document::Board(_) => Err(Failure::about(
                self,
                "this has walls only: 'S', 'T' and '_' are missing \
                 (`huarong generate --board FILE` adds them)",
            )),
            _ => Err(Failure::about(self, "expected a level or a saved game")),
        }
    }

    pub fn one_puzzle(&self, document: Document) -> Result<Puzzle, Failure> {
        match <[Puzzle; 1]>::try_from(self.puzzles(document)?) {
            Ok([puzzle]) => Ok(puzzle),
            Err(levels) => {
                Err(Failure::about(self, format_args!("expected one level, found {}", levels.len())))
            }
        }
    }

    fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path != Path::new("-"))
    }

    fn parse(&self, reader: impl Read) -> Result<Document, ReadError> {
        match self.format {
            None => format::read(reader),
            Some(Format::Contest) => contest::read(reader).map(Document::Contest),
            Some(Format::Level) => level::read(reader).map(Document::Levels),
            Some(Format::Game) => saved_game::read(reader).map(Document::Game),
            Some(Format::Map) => moving_ai::read(reader).map(Document::Board),
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path().unwrap_or(Path::new("standard input")).display().fmt(f)
    }
}

fn current_position(game: &Game) -> Result<Puzzle, huarong::SetupError> {
    let level = game.puzzle();
    Puzzle::new(level.board().clone(), Setup { empty: game.empty(), start: game.tile(), ..level.setup() })
}
