//! Every format: as people save it, as they mistype it, and at its limits.

use std::io::{self, Read};

use huarong::format::{self, ReadError, contest, moves, moving_ai, saved_game};
use huarong::{Board, Direction, Game, Pos, Puzzle};

use crate::common::families::below;
use crate::common::round_trip::{self, print};
use crate::common::{self, level, read_contest, setup};

const CONTEST: &str = "2 3 2\n1 1 1\n1 1 0\n1 1 1 2 2 1\n2 2 1 3 1 300\n";
const LEVELS: &str = "; 1\n_ST\n..#\n; 2\nS+\n; 3\n*\n_\n";
const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";
const GAME: &str = "huarong game 1\n_ST\n...\nplayed u ll\nundone d R\nend\n";
const MOVES: &str = "ul ld\nR\n";

/// Gives one byte at a time, and is interrupted before each.
struct Trickle<'a>(&'a [u8], bool);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        if self.1 { Err(io::ErrorKind::Interrupted.into()) } else { self.0.read(&mut buffer[..1]) }
    }
}

fn reprinted(bytes: &[u8]) -> Result<String, String> {
    format::read(Trickle(bytes, false))
        .map(|document| String::from_utf8(print(&document)).unwrap())
        .map_err(|error| error.to_string())
}

fn full_width(text: &str) -> String {
    text.chars()
        .map(|ch| if ch.is_ascii_graphic() { char::from_u32(ch as u32 + 0xFEE0).unwrap() } else { ch })
        .collect()
}

fn as_saved(clean: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    let texts = [
        clean.replace('\n', "\r"),
        clean.replace('\n', "\r\r\n"),
        format!("{windows}\x1a"),
        format!("{}\x1a\r\n", clean.trim_end()),
        clean.trim_end().to_owned(),
        format!("\n \n{}", clean.replace('\n', "\n\n")),
        clean.replace(' ', "\t").replace('\n', "\t\n\t"),
        clean.replace(' ', "\u{A0}").replace('\n', " \u{3000}\n  "),
        full_width(clean).replace(' ', "\u{3000}"),
        clean.to_lowercase(),
        clean.to_uppercase(),
    ];
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let encodings = [
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        [b"; \xB5\xDA\xC8\xFD\n", clean.as_bytes()].concat(),
    ];
    texts.into_iter().map(String::into_bytes).chain(encodings).collect()
}

#[test]
fn clean_files_give_the_right_values() {
    let input = contest::read(CONTEST.as_bytes()).unwrap();
    assert_eq!(input.board().to_string(), "...\n..#\n");
    let queries: Vec<_> = input.queries().map(|query| (query.line, query.setup)).collect();
    assert_eq!(queries, [(4, setup([(0, 0), (0, 1), (1, 0)])), (5, setup([(1, 1), (0, 2), (0, 299)]))]);
    let setups: Vec<_> = format::level::read(LEVELS.as_bytes()).unwrap().iter().map(Puzzle::setup).collect();
    assert_eq!(
        setups,
        [[(0, 0), (0, 1), (0, 2)], [(0, 1), (0, 0), (0, 1)], [(1, 0), (0, 0), (0, 0)]].map(setup)
    );
    let terrain = "type octile\nheight 1\nwidth 8\nmap\n.GSE@OTW";
    assert_eq!(moving_ai::read(terrain.as_bytes()).unwrap().to_string(), "....####\n");
}

#[test]
fn files_as_people_save_them_read_the_same() {
    for clean in [CONTEST, LEVELS, MAP, GAME] {
        let titled = ["Puzzles for week 3\n", "华容道\n\n", "; 2013\n"]
            .map(|title| format!("{title}{clean}").into_bytes());
        for saved in as_saved(clean).iter().chain(&titled) {
            // A title is kept as it was written.
            let text =
                reprinted(saved).map(|text| text.replace('１', "1").replace('２', "2").replace('３', "3"));
            assert_eq!(text.as_deref(), Ok(clean), "{:?}", String::from_utf8_lossy(saved));
        }
    }
    for saved in as_saved(MOVES) {
        use Direction::{Down, Left, Right, Up};
        assert_eq!(moves::read(saved.as_slice()).unwrap(), [Up, Left, Left, Down, Right]);
    }
}

#[test]
fn contest_layouts_read_the_same() {
    for text in [
        CONTEST.replace('\n', " "),
        CONTEST.replace(' ', "\n"),
        CONTEST.replace("1 1 1\n1 1 0", "111\n110"),
        CONTEST.replace("1 1 1\n1 1 0", "111\n110").replace('\n', " "),
        CONTEST.replace("2 1\n2 2", "2 1 2 2"),
        CONTEST.replace(' ', ", "),
        format!("\"{}\"", CONTEST.trim_end().replace(' ', "\",\"").replace('\n', "\"\n\"")),
        "Case 1,,,,,\n2,3,2,,,\n1,1,1,,,\n1,1,0,,,\n,,,,,\n1,1,1,2,2,1\n2,2,1,3,1,300\n".to_owned(),
        ";;;;;\n2;3;2;;;\n1;1;1;;;\n1;1;0;;;\n1;1;1;2;2;1\n2;2;1;3;1;0300\n;;;;;\n".to_owned(),
        format!("2013 NOIP day 2\n# sample\n{CONTEST}"),
    ] {
        assert_eq!(reprinted(text.as_bytes()).as_deref(), Ok(CONTEST), "{text:?}");
    }
    assert_eq!(read_contest("2 1 0\n0\n1\n".as_bytes()), ("#\n.".parse().unwrap(), vec![]));
}

#[test]
fn errors_name_line_column_and_cause() {
    let game = |from, to| GAME.replace(from, to);
    for (text, expected) in [
        ("", "1, column 1: the text is empty"),
        ("2 3\n1 1 1", "1, column 4: the header needs 3 numbers"),
        ("2 x 1\n1 1 1", "1, column 3: unknown character 'x'"),
        ("0 3 0", "1, column 1: a 0x3 board has no cells"),
        ("2 3 0\n1 1\n1 1 1", "2, column 1: ragged row: expected 3 cells, found 2"),
        ("2 3 0\n1 1 1 1\n1 1", "2, column 1: ragged row: expected 3 cells, found 4"),
        ("2 3 0\n111\n1111", "3, column 1: ragged row: expected 3 cells, found 4"),
        ("2 3 0\n111\n1 1 1", "3, column 1: rows with and without spaces"),
        ("2 3 0\n1 1 1\n111", "3, column 1: rows with and without spaces"),
        ("2 3 0\n1 1 1\n1 2 1", "3, column 3: unknown character '2'; expected 0 or 1"),
        ("2 3 0\n1,1,1\n1,,1,1", "3, column 4: an empty field"),
        ("2 3 0\n1 1 1\n", "3, column 1: truncated grid: expected 2 rows, found 1"),
        ("2 3 1\n1 1 1\n1 1 1 2 1 1", "3, column 1: truncated grid: expected 2 rows, found 1"),
        ("1 3 1\n1 1 1\n0 1 1\n1 1 1 2 1 1", "3, column 1: more rows than the 1 declared"),
        ("1 2 2\n1 1\n1 1 1 2 1 1\n", "4, column 1: fewer queries than declared: expected 2, found 1"),
        ("1 2 0\n1 1\n1 1 1 2 1 1\n", "3, column 1: more queries than the 0 declared"),
        ("1 2 2\n1 1\n1 1 1 2 1\n1 1 1 2 1 1 1", "3, column 1: a query needs 6 numbers, found 5"),
        ("1 2 1\n1 1\n1 1 1 2 1 1 1", "3, column 13: a query needs 6 numbers, found 7"),
        ("1 2 1\n1 1\n1 1 0 1 1 1", "3, column 5: a coordinate is 0, but rows and columns start at 1"),
        ("1 2 1\n1 1\n1 -1 1 2 1 1", "3, column 3: negative number \"-1\""),
        ("1 2 1\n1 1\n1 4294967296 1 2 1 1", "3, column 3: the number \"4294967296\" is too large"),
        ("1 2 1\n1 1\n1 1.5 1 2 1 1", "3, column 4: unknown character '.'"),
        (
            "1 2 0\n1 1\n\x1b[2Jand a great deal more",
            "3, column 1: expected nothing after the last query, found \"\\u{1b}[2Jand a great deal…\"",
        ),
        ("_ST\n..\n...", "2, column 3: ragged row: expected 3 cells, found 2"),
        ("#XYZ\n#_ST#", "1, column 2: unknown character 'X'"),
        ("#..X#\n#_ST#", "1, column 4: unknown character 'X'"),
        ("XXXXX\n#_ST#", "1, column 1: this could be a title or a mistyped row"),
        ("_ST.\n. ..", "2, column 3: \"..\" is no cell"),
        ("_ST\n. .", "2, column 4: ragged row"),
        ("_ST\x1a\n...", "1, column 4: unknown character '\\u{1a}'"),
        ("; a\n  _.T", "2, column 3: the level is missing 'S'"),
        ("_S.", "1, column 1: the level is missing 'T'"),
        (".ST", "1, column 1: the level is missing '_'"),
        ("; only a comment", "1, column 17: the text ends before the first row"),
        (&MAP.replace("...\n", ""), "6, column 1: truncated grid"),
        (&format!("{MAP}..."), "7, column 1: more rows than the 2 declared"),
        (&MAP.replace('@', "#"), "5, column 2: unknown character '#'"),
        (&MAP.replace("width 3", "width 4"), "5, column 4: ragged row"),
        (&MAP.replace("height", "rows"), "2, column 1: expected the word \"height\""),
        (&game("game 1", "game 2"), "1, column 14: this saved game has version 2"),
        (&game("u ll", "u lll"), "4, column 10: illegal move: no tile can slide Left"),
        (&game("d R", "u R"), "5, column 8: illegal move"),
        (&game("u ll", "ull"), "4, column 9: the moves of one step must all go the same way"),
        (&game("end\n", ""), "6, column 1: the text ends before the word \"end\""),
        (&game("end\n", "end u"), "6, column 5: expected nothing after \"end\""),
        ("huarong game 1\n_ST\nplayed\nundone\nend", "2, column 1: the level has no solution"),
    ] {
        let message = reprinted(text.as_bytes()).unwrap_err();
        assert!(message.starts_with(&format!("line {expected}")), "{text:?} gave: {message}");
    }
    for (text, expected) in [
        ("_ST\n\n.*.", "line 3, column 2: a second 'S': the chosen tile is already on line 1"),
        ("_S+", "line 1, column 3: a second '_'"),
        ("_STT", "line 1, column 4: a second 'T'"),
    ] {
        assert!(text.parse::<Puzzle>().unwrap_err().to_string().starts_with(expected), "{text}");
    }
    assert!(
        moves::read("ul\ndx".as_bytes())
            .unwrap_err()
            .to_string()
            .starts_with("line 2, column 2: unknown character 'x'")
    );
    assert!(reprinted(b"_ST\n.\xFF.").unwrap_err().contains("save it as UTF-8"));
    assert_eq!(LEVELS.parse::<Puzzle>().unwrap_err().line(), 5);
    assert_eq!("..\n.S".parse::<Board>().unwrap_err().column(), 2);
}

#[test]
fn a_failing_reader_is_not_taken_for_the_end() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    assert!(matches!(format::read(LEVELS.as_bytes().chain(Broken)), Err(ReadError::Io(_))));
}

#[test]
fn mutated_files_never_panic_and_print_back_the_same() {
    let mut rng = oorandom::Rand32::new(6);
    let checks = [
        round_trip::contest,
        round_trip::level,
        round_trip::moving_ai,
        round_trip::saved_game,
        round_trip::moves,
        round_trip::detect,
    ];
    for (number, check) in checks.into_iter().enumerate() {
        let samples = [CONTEST, LEVELS, MAP, GAME, MOVES].into_iter().flat_map(as_saved);
        let samples: Vec<Vec<u8>> = samples.filter(|sample| check(sample)).collect();
        let mut parsed = 0;
        for _ in 0..5000 {
            let mut bytes = samples[below(&mut rng, samples.len())].clone();
            for _ in 0..=below(&mut rng, 2) {
                let (at, copied) = (below(&mut rng, bytes.len()), bytes[below(&mut rng, bytes.len())]);
                match below(&mut rng, 4) {
                    0 => bytes[at] = copied,
                    1 => bytes[at] = rng.rand_u32() as u8,
                    2 => bytes.insert(at, copied),
                    _ => drop(bytes.remove(at)),
                }
            }
            parsed += usize::from(check(&bytes));
        }
        assert!((200..4800).contains(&parsed), "parser {number} took {parsed} of the mutants");
    }
}

/// Never edit this fixture: it stands for the games that users have saved.
#[test]
fn a_saved_game_of_version_1_opens_whole() {
    let mut game: Game = saved_game::read(std::fs::File::open(common::data("v1/game.txt")).unwrap()).unwrap();
    assert_eq!(game.puzzle(), &level("..._\n..#S\nT..."));
    assert_eq!(
        (game.par(), game.moves_made(), game.empty(), game.tile()),
        (28, 5, Pos::new(2, 0), Pos::new(0, 3))
    );
    assert_eq!(std::iter::from_fn(|| game.redo()).map(|step| step.len()).collect::<Vec<_>>(), [2, 1]);
    assert_eq!(
        std::iter::from_fn(|| game.undo()).map(|step| step.len()).collect::<Vec<_>>(),
        [1, 2, 3, 1, 1]
    );
}
