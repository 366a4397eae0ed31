//! The property that both the fuzzer and the seeded tests check: any bytes give a value or a tidy
//! error, and a value prints as text that parses back the same. Each function named after a
//! parser checks that, and tells whether the bytes parsed.

use huarong::format::table::{self, Wall};
use huarong::format::{self, Document, ReadError, contest, level, moves, moving_ai, saved_game};
use huarong::{Direction, Setup};

pub fn contest(bytes: &[u8]) -> bool {
    check(contest::read(bytes).map(Document::Contest))
}

pub fn level(bytes: &[u8]) -> bool {
    let Some(levels) = tidy(level::read(bytes)) else { return false };
    let mut text = Vec::new();
    level::write(&mut text, &levels).unwrap();
    assert_eq!(level::read(text.as_slice()).unwrap(), levels);
    true
}

pub fn moving_ai(bytes: &[u8]) -> bool {
    check(moving_ai::read(bytes).map(Document::Board))
}

pub fn saved_game(bytes: &[u8]) -> bool {
    check(saved_game::read_multi(bytes).map(Box::new).map(Document::MultiGame));
    check(saved_game::read(bytes).map(Document::Game))
}

pub fn detect(bytes: &[u8]) -> bool {
    check(table::read(bytes).map(Document::Table));
    check(format::read(bytes))
}

/// The one way in which the crate writes `document`.
pub fn print(document: &Document) -> Vec<u8> {
    let mut text = Vec::new();
    match document {
        Document::Contest(input) => contest::write(&mut text, input.board(), &setups(input)).unwrap(),
        Document::Board(board) => moving_ai::write(&mut text, board).unwrap(),
        Document::Game(game) => text.extend(game.to_string().bytes()),
        Document::Pack(pack) => pack.write(&mut text).unwrap(),
        Document::MultiGame(game) => text.extend(game.to_string().bytes()),
        other => unreachable!("{other:?}"),
    }
    text
}

fn setups(input: &contest::Contest) -> Vec<Setup> {
    input.queries().map(|query| query.setup).collect()
}

fn check(parsed: Result<Document, ReadError>) -> bool {
    let document = match tidy(parsed) {
        // The crate writes no tables.
        Some(Document::Table(table)) => Document::Board(table.board(Wall::One)),
        Some(document) => document,
        None => return false,
    };
    match (&document, &format::read(print(&document).as_slice()).unwrap()) {
        (Document::Contest(one), Document::Contest(other)) => {
            assert_eq!((one.board(), setups(one)), (other.board(), setups(other)));
        }
        (Document::Game(one), Document::Game(other)) => assert_eq!(one, other),
        (Document::Pack(one), Document::Pack(other)) => assert_eq!(one, other),
        (Document::MultiGame(one), Document::MultiGame(other)) => assert_eq!(one, other),
        (Document::Board(one), Document::Board(other)) => {
            assert_eq!(one, other);
            assert_eq!(one.to_string().parse().as_ref(), Ok(one));
        }
        different => panic!("the format changed: {different:?}"),
    }
    true
}

pub fn moves(bytes: &[u8]) -> bool {
    tidy(moves::read_multi(bytes));
    let Some(parsed) = tidy(moves::read(bytes)) else { return false };
    let initial = |direction: &Direction| format!("{direction:?}").as_bytes()[0];
    assert_eq!(moves::read(parsed.iter().map(initial).collect::<Vec<u8>>().as_slice()).unwrap(), parsed);
    true
}

fn tidy<T>(parsed: Result<T, ReadError>) -> Option<T> {
    let check_message = |error: &ReadError| {
        let message = error.to_string();
        assert!(
            message.starts_with("line ")
                && message.chars().count() < 320
                && !message.contains(char::is_control),
            "{message}"
        );
    };
    parsed.inspect_err(check_message).ok()
}
