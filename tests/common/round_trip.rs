//! The property that both the fuzzer and the seeded tests check: any bytes give a value or a tidy
//! error, and a value prints as text that parses back the same. Each function named after a
//! parser checks that, and tells whether the bytes parsed.

use std::ops::ControlFlow;

use huarong::format::{self, Document, ReadError, contest, level, moves, moving_ai, saved_game, table};
use huarong::{Direction, Setup};

pub fn contest(bytes: &[u8]) -> bool {
    check(contest::read(bytes).map(Document::Contest))
}

pub fn level(bytes: &[u8]) -> bool {
    let stream = level::read_each(bytes, |level| {
        check_with(
            level.map(|level| Document::Pack([level].into_iter().collect())).map_err(Into::into),
            |text| format::read_any(text),
        );
        ControlFlow::Continue(())
    });
    tidy(stream);
    check(level::read(bytes).map(Document::Levels))
}

pub fn moving_ai(bytes: &[u8]) -> bool {
    check(moving_ai::read(bytes).map(Document::Board))
}

pub fn saved_game(bytes: &[u8]) -> bool {
    check(saved_game::read_multi(bytes).map(Box::new).map(Document::MultiGame));
    check(saved_game::read(bytes).map(Document::Game))
}

pub fn detect(bytes: &[u8]) -> bool {
    check(table::read(bytes).map(Document::Board));
    let is_plain = check(format::read(bytes));
    let is_read = check_with(format::read_any(bytes), |text| format::read_any(text));
    assert!(is_read || !is_plain, "read_any takes all that read does");
    is_read
}

/// The one way in which the crate writes `document`.
pub fn print(document: &Document) -> Vec<u8> {
    let mut text = Vec::new();
    match document {
        Document::Contest(input) => contest::write(&mut text, input.board(), &setups(input)).unwrap(),
        Document::Levels(levels) => level::write(&mut text, levels).unwrap(),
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
    check_with(parsed, |text| format::read(text))
}

fn check_with(parsed: Result<Document, ReadError>, read: fn(&[u8]) -> Result<Document, ReadError>) -> bool {
    let Some(document) = tidy(parsed) else { return false };
    match (&document, &read(&print(&document)).unwrap()) {
        (Document::Contest(one), Document::Contest(other)) => {
            assert_eq!((one.board(), setups(one)), (other.board(), setups(other)));
        }
        (Document::Levels(one), Document::Levels(other)) => assert_eq!(one, other),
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
