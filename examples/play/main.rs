//! A game for the terminal: `cargo run --release --example play [FILE]`

mod screen;

use std::error::Error;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use huarong::format::{self, Document};
use huarong::{Direction, Game, GenerateError, Generator, Puzzle, Solver};

use crate::screen::draw;

const AUTO_SOLVE_STEP: Duration = Duration::from_millis(120);

const USAGE: &str = "usage: play [FILE]

Plays the levels or the saved game in FILE, which have one empty cell, and then new levels.";

/// A level with its title, and its game if one was saved.
type Entry = (Option<String>, Puzzle, Option<Game>);

fn main() -> ExitCode {
    let outcome = match std::env::args_os().nth(1) {
        Some(word) if word == "--help" || word == "-h" => {
            println!("{USAGE}");
            Ok(())
        }
        Some(path) => {
            let path = Path::new(&path);
            open(path).map_err(|error| format!("{}: {error}", path.display()).into()).and_then(run)
        }
        None => run(Vec::new()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("play: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn open(path: &Path) -> Result<Vec<Entry>, Box<dyn Error>> {
    let pack = match format::read(File::open(path)?)? {
        Document::Game(game) => return Ok(vec![(None, game.puzzle().clone(), Some(game))]),
        Document::Pack(pack) => pack,
        _ => return Err("expected levels or a saved game, with one empty cell".into()),
    };
    let mut entries = Vec::new();
    for (number, (title, level)) in (1..).zip(pack) {
        entries.push((title, level.try_into().map_err(|error| format!("level {number}: {error}"))?, None));
    }
    Ok(entries)
}

fn run(given: Vec<Entry>) -> Result<(), Box<dyn Error>> {
    if !io::stdout().is_terminal() {
        return Err("this game needs a terminal".into());
    }
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
    let outcome = play_levels(given);
    execute!(io::stdout(), cursor::Show, LeaveAlternateScreen)?;
    terminal::disable_raw_mode()?;
    outcome
}

/// Plays the given levels, then generated ones that grow harder.
fn play_levels(given: Vec<Entry>) -> Result<(), Box<dyn Error>> {
    for (number, entry) in (1_u32..).zip(given.into_iter().map(Ok).chain((1..).map(generated))) {
        let (title, level, saved) = entry?;
        // A title must not steer the terminal.
        let title = title.unwrap_or_default().replace(char::is_control, " ");
        let name = format!("Level {number} {title}");
        let goes_on = match saved.or_else(|| Game::new(level.clone()).ok()) {
            Some(game) => play(name.trim_end(), game)?,
            None => excuse(name.trim_end(), &level)?,
        };
        if !goes_on {
            break;
        }
    }
    Ok(())
}

fn generated(seed: u64) -> Result<Entry, GenerateError> {
    let stage = seed.min(8);
    let side = 4 + stage as usize / 2;
    let request =
        Generator::new().size(side, side + 2).par(8 + 5 * stage..=14 + 6 * stage).min_regret(2 * stage - 2);
    Ok((None, request.seed(seed).generate()?, None))
}

/// The key that was pressed, with Ctrl-C and Esc as `q`. Other events give `None`.
fn next_key() -> io::Result<Option<KeyCode>> {
    let Event::Key(KeyEvent { code, modifiers, kind: KeyEventKind::Press, .. }) = event::read()? else {
        return Ok(None);
    };
    let quits = code == KeyCode::Esc || code == KeyCode::Char('c') && modifiers == KeyModifiers::CONTROL;
    Ok(Some(if quits { KeyCode::Char('q') } else { code }))
}

/// Says why a level cannot be played, and returns whether the player wants another.
fn excuse(name: &str, level: &Puzzle) -> Result<bool, Box<dyn Error>> {
    let obstacle = Solver::new(level.board()).obstacle(level.setup())?.ok_or("the level is solvable")?;
    let text = format!(" {name} has no solution.\r\n {obstacle}\r\n\r\n Press any key for the next level.");
    execute!(io::stdout(), cursor::MoveTo(0, 0), Clear(ClearType::All), Print(text))?;
    loop {
        if let Some(key) = next_key()? {
            return Ok(key != KeyCode::Char('q'));
        }
    }
}

/// Returns whether the player wants another level.
fn play(name: &str, mut game: Game) -> io::Result<bool> {
    let (mut shows_hint, mut solves_itself) = (false, false);
    loop {
        draw(name, &game, shows_hint)?;
        if solves_itself && !event::poll(AUTO_SOLVE_STEP)? {
            match game.hint() {
                Some(hint) => slide(&mut game, hint.direction()),
                None => solves_itself = false,
            }
            continue;
        }
        let Some(key) = next_key()? else { continue };
        (shows_hint, solves_itself) =
            (key == KeyCode::Char('h'), key == KeyCode::Char('s') && !solves_itself);
        match key {
            KeyCode::Char('q') => return Ok(false),
            KeyCode::Char('n') => return Ok(true),
            KeyCode::Char('u') => drop(game.undo()),
            KeyCode::Char('r') => drop(game.redo()),
            KeyCode::Char('0') => game.restart(),
            KeyCode::Up => slide(&mut game, Direction::Up),
            KeyCode::Down => slide(&mut game, Direction::Down),
            KeyCode::Left => slide(&mut game, Direction::Left),
            KeyCode::Right => slide(&mut game, Direction::Right),
            _ => {}
        }
    }
}

fn slide(game: &mut Game, direction: Direction) {
    if !game.is_won() {
        // An illegal move changes nothing, which is all the answer that it needs.
        let _ = game.slide(direction);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_game_opens_where_it_was_left() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/data/saved.txt");
        assert_eq!(open(&path).unwrap()[0].2.as_ref().map(Game::moves_made), Some(5));
    }
}
