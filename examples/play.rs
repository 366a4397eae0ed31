//! A game for the terminal: `cargo run --release --example play [LEVEL FILE]`

use std::error::Error;
use std::fs::File;
use std::io::{self, Write};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::{Color, Print, PrintStyledContent, StyledContent, Stylize};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use huarong::format::level::Pack;
use huarong::{Direction, Game, Generator, Pos, Puzzle, Solver};

const AUTO_SOLVE_STEP: Duration = Duration::from_millis(120);
const KEYS: &str = "arrows slide  h hint  u undo  r redo  s solve  0 restart  n next  q quit";

fn main() -> Result<(), Box<dyn Error>> {
    let given = match std::env::args_os().nth(1) {
        Some(path) => Pack::read(File::open(path)?).map_err(|error| error.to_string())?,
        None => Pack::default(),
    };
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
    let outcome = play_levels(given);
    execute!(io::stdout(), cursor::Show, LeaveAlternateScreen)?;
    terminal::disable_raw_mode()?;
    Ok(outcome.map_err(|error| error.to_string())?)
}

/// Plays the given levels, then generated ones that grow harder.
fn play_levels(given: Pack) -> Result<(), Box<dyn Error>> {
    let generated = (1_u64..).map(|seed| {
        let stage = seed.min(8);
        let side = 4 + stage as usize / 2;
        Generator::new()
            .seed(seed)
            .size(side, side + 2)
            .par(8 + 5 * stage..=14 + 6 * stage)
            .min_regret(2 * stage - 2)
            .generate()
            .map(|level| (None, level))
    });
    for (number, entry) in (1_u32..).zip(given.into_iter().map(Ok).chain(generated)) {
        let (title, level) = entry?;
        // A title must not steer the terminal.
        let title = title.unwrap_or_default().replace(char::is_control, " ");
        let name = format!("Level {number} {title}");
        let goes_on = match Game::new(level.clone()) {
            Ok(game) => play(name.trim_end(), game)?,
            Err(_) => excuse(name.trim_end(), &level)?,
        };
        if !goes_on {
            break;
        }
    }
    Ok(())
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

fn draw(name: &str, game: &Game, shows_hint: bool) -> io::Result<()> {
    let (board, mut out) = (game.puzzle().board(), io::stdout().lock());
    let end_line = || format!("{}\r\n", Clear(ClearType::UntilNewLine));
    let title = format!(" {name}   moves {}   par {}", game.moves_made(), game.par());
    queue!(
        out,
        cursor::MoveTo(0, 0),
        PrintStyledContent(title.bold()),
        Print(end_line()),
        Print(end_line())
    )?;
    let hint = if shows_hint { game.hint() } else { None };
    for row in 0..board.rows() {
        for is_upper_half in [true, false] {
            queue!(out, Print(" "))?;
            for pos in (0..board.cols()).map(|col| Pos::new(row, col)) {
                let arrow = match hint {
                    Some(hint) if hint.origin() == pos => Some(hint.direction()),
                    _ => None,
                };
                queue!(out, PrintStyledContent(cell(game, pos, arrow, is_upper_half)))?;
            }
            queue!(out, Print(end_line()))?;
        }
    }
    let status = match (game.is_won(), shows_hint) {
        (true, _) if game.moves_made() == game.par() => {
            "Solved in par! Press n for the next level.".to_owned()
        }
        (true, _) => {
            format!("Solved, {} over par. Press n for the next level.", game.moves_made() - game.par())
        }
        (false, true) => format!("{} moves to go.", game.moves_remaining()),
        (false, false) => "Bring the red tile @ to the target ( ).".to_owned(),
    };
    queue!(
        out,
        Print(end_line()),
        Print(format!(" {status}{} {}", end_line(), KEYS.dim())),
        Clear(ClearType::FromCursorDown)
    )?;
    out.flush()
}

/// Five columns of one of a cell's two lines.
fn cell(game: &Game, pos: Pos, arrow: Option<Direction>, is_upper_half: bool) -> StyledContent<String> {
    let is_wall = game.puzzle().board().is_wall(pos);
    let (background, mark) = match pos {
        _ if is_wall => (Color::AnsiValue(238), '#'),
        _ if pos == game.empty() => (Color::AnsiValue(16), ' '),
        _ if pos == game.tile() => (Color::AnsiValue(203), '@'),
        _ => (Color::AnsiValue(if (pos.row + pos.col) % 2 == 0 { 223 } else { 180 }), '·'),
    };
    let mark = arrow.map_or(mark, |direction| ['↑', '↓', '←', '→'][direction as usize]);
    let text = match (is_upper_half, pos == game.setup().target) {
        (false, _) => "     ".to_owned(),
        (true, true) => format!(" ({mark}) "),
        (true, false) => format!("  {mark}  "),
    };
    let foreground = if pos == game.empty() { Color::Green } else { Color::AnsiValue(16) };
    text.with(foreground).on(if arrow.is_some() { Color::AnsiValue(120) } else { background }).bold()
}
