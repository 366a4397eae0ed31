//! What is a title, what is a row, and what is too close to tell. In these texts `/` ends a line.

use huarong::format::table::Wall;
use huarong::format::{self, Document, ErrorKind, ParseError, ReadError};
use huarong::{Game, Puzzle, Role, Solver};

fn read(text: impl AsRef<[u8]>) -> Result<Document, ParseError> {
    let bytes: Vec<u8> = text.as_ref().iter().map(|&byte| if byte == b'/' { b'\n' } else { byte }).collect();
    format::read(bytes.as_slice()).map_err(|error| match error {
        ReadError::Parse(error) => error,
        other => panic!("{other}"),
    })
}

fn answers(text: &str) -> Vec<u64> {
    match read(text) {
        Ok(Document::Pack(pack)) => pack
            .iter()
            .map(|(_, level)| {
                Solver::new(level.board()).distance(level.setup().single().unwrap()).unwrap().unwrap()
            })
            .collect(),
        other => panic!("{text}: {other:?}"),
    }
}

#[test]
fn a_row_may_be_typed_in_many_ways() {
    for text in [
        "…/_ST",
        "... ; top row/_ST",
        "...;top/_ST;",
        "_ST/… ; bottom",
        "．．．/＿ＳＴ",
        ". . ./_ S T",
        ".,.,.,/_,S,T",
        ".;.;./_;S;T",
    ] {
        assert_eq!(answers(text), [5], "{text}");
    }
}

#[test]
fn real_titles_are_skipped() {
    for title in [
        "Level #1",
        "Almost there...",
        "Almost there…",
        "第三关",
        "Huarong game",
        "Test",
        "Start",
        "Stage 1",
        "# Intro",
        "A + Bee",
        "Level: a",
        "Puzzle 12 (easy)",
        "Уровень 2",
        "by someone/Easy",
        "Pack/; 1",
        "; 1/Easy",
    ] {
        assert_eq!(answers(&format!("{title}/+S")), [1], "{title}");
        for width in 3..16 {
            assert_eq!(
                answers(&format!("{title}/{:.<width$}/{:.<width$}", "_ST", "")),
                [5],
                "{title}, {width}"
            );
        }
    }
    assert_eq!(answers("Level: a//+S//Level: b//+S"), [1, 1]);
    assert_eq!(answers("+S/Title: One"), [1]);
    assert_eq!(answers("Easy/+S/Hard/_ST/..."), [1, 5]);
}

#[test]
fn a_line_that_might_be_a_row_is_named_with_a_hint() {
    for (text, line) in [
        ("... top row/_ST", 1),
        ("Level 1: .../_ST", 1),
        ("o o o/_ST", 1),
        ("a b c/_ST", 1),
        ("abc/_ST", 1),
        ("Xxo/_ST", 1),
        ("口田口/_ST", 1),
        (".. top row/_ST", 1),
        ("...top/_ST", 1),
        ("row 1: . . ./_ST", 1),
        ("口口口/_ST", 1),
        ("|...|/_ST", 1),
        ("_ST/... bottom row", 2),
        ("_ST/xyz", 2),
        ("_ST/Row 2: …", 2),
        ("_ST/abcd", 2),
        ("; 1/+S/; 2/xxo/oxx/; 3/+S", 4),
        ("; 1/+S/; 2/abc/def/; 3/+S", 4),
        ("xxo/oxx/; 2/+S", 1),
        ("1/+S", 1),
        ("2013/+S", 1),
        ("::::::::/+S", 1),
        ("1 2 none/1 2 0/1 1", 1),
        ("x,x,x/1,1,1/1,0,1", 1),
        ("first: _ST../huarong game 1/S+/played/undone/end", 1),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.line() == line && error.to_string().contains("';'"), "{text}: {error}");
    }
}

#[test]
fn rows_of_0_and_1_are_a_table_unless_they_are_a_contest() {
    for text in [
        "1,1,0/1,1,1",
        "1 1 0/1 1 1/",
        "Floor plan;;/;1;1;0;/;1;1;1;/;;;;",
        "\"1\"\t\"1\"\t\"0\"/1\t1\t1",
        "110/111",
    ] {
        assert!(
            matches!(read(text), Ok(Document::Table(table)) if table.board(Wall::Zero).to_string() == "..#\n...\n"),
            "{text}"
        );
    }
    for text in ["1 1 0/1", "1,1,1/1/1,1,1,1,1,1"] {
        assert!(matches!(read(text), Ok(Document::Contest(_))), "{text}");
    }
    for (text, place) in
        [("1,1,0,1/1,1,1", (2, 6)), ("1,1,1,1/1,,1,1", (2, 3)), (",1,1/1,1,", (1, 1)), ("1 1/1 x", (2, 3))]
    {
        let error = read(text).unwrap_err();
        assert_eq!((error.line(), error.column()), place, "{text}: {error}");
    }
}

#[test]
fn a_saved_game_cut_anywhere_says_so() {
    let saved = "huarong game 1\n_ST\n...\nplayed u ll\nundone d R\nend";
    for len in 1..saved.len() {
        for error in [saved[..len].parse::<Game>().unwrap_err(), read(&saved[..len]).unwrap_err()] {
            assert!(
                error.kind() == ErrorKind::CutOff && error.to_string().contains("cut off"),
                "{len}: {error}"
            );
        }
    }
}

#[test]
fn undecodable_bytes_and_nuls_are_named() {
    let texts: [&[u8]; 6] = [
        b"\x85/_ST",
        b"_ST/\x85",
        b"\x85\x85/_ST...",
        b"type octile/height\xA01",
        b"1\xA02\xA01/1\xA01/1\xA01\xA01\xA02\xA01\xA01",
        b"S\0+\0",
    ];
    for text in texts {
        let error = read(text).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Encoding && error.to_string().contains("save it as UTF-8"),
            "{error}"
        );
    }
}

#[test]
fn errors_have_kinds() {
    for (text, kind) in [
        ("_SX", ErrorKind::UnknownCharacter),
        ("abc/_ST", ErrorKind::TitleOrRow),
        ("_ST/..", ErrorKind::Ragged),
        ("2 2 0/1 1", ErrorKind::CutOff),
        ("1 2 0/1 1/x", ErrorKind::Unexpected),
        ("9999 9999 0", ErrorKind::OverLimit),
        ("2 -2 0", ErrorKind::BadNumber),
        ("_S.", ErrorKind::Missing(Role::Target)),
        ("huarong game 9", ErrorKind::Version),
        ("huarong game 1/S+/played u/undone/end", ErrorKind::IllegalMove),
        ("huarong game 1/_ST/played/undone/end", ErrorKind::Unsolvable),
    ] {
        assert_eq!(read(text).unwrap_err().kind(), kind, "{text}");
    }
    assert_eq!("_STS".parse::<Puzzle>().unwrap_err().kind(), ErrorKind::Repeated(Role::Start));
}
