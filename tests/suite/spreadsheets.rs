//! Tables, levels and packs as other programs save them. In these texts `/` ends a line.

use std::io::{self, Read};

use huarong::format::level::Pack;
use huarong::format::table::{self, Wall};
use huarong::format::{self, Document, ErrorKind, moves, saved_game};
use huarong::{Puzzle, Solver, multi};

/// What the text holds, as we would write it, or the error.
fn read(text: impl AsRef<[u8]>) -> String {
    let bytes: Vec<u8> = text.as_ref().iter().map(|&byte| if byte == b'/' { b'\n' } else { byte }).collect();
    let outcome = match format::read(bytes.as_slice()) {
        Ok(Document::Board(board)) => board.to_string(),
        Ok(Document::Table(table)) => table.board(Wall::Zero).to_string(),
        Ok(Document::Pack(pack)) => pack.to_string(),
        Ok(Document::Contest(contest)) => format!("{} queries", contest.queries().len()),
        Ok(other) => panic!("{other:?}"),
        Err(error) => error.to_string(),
    };
    outcome.trim_end().replace('\n', "/")
}

#[test]
fn tables_of_numpy_pandas_and_r() {
    for text in [
        "1.0,1.0,1.0/1.0,0.0,1.0",
        "1.000000000000000000e+00 1.0e0 1E+00/1.00 0.000000000000000000e+00 1",
        "TRUE,True,true/TRUE,False,TRUE",
        "1,0;1,0;1,0/1,0;0,0;1,0",
        "1,00\t1,00\t1,00/1,00\t0,00\t1,00",
        "\"1,0\",\"1,0\",\"1,0\"/\"1,0\",\"0,0\",\"1,0\"",
        ",0,1,2/0,1,1,1/1,1,0,1",
        "\t0\t1\t2/0\t1\t1\t1/1\t1\t0\t1",
        ";0;1;2/0;1,0;1,0;1,0/1;1,0;0,0;1,0",
        ";a;b;c/0;1;1;1/1;1;0;1",
        "0,1,2/1,1,1/1,0,1",
        "\ta\tb\tc/0\t1\t1\t1/1\t1\t0\t1",
        "\tFloor plan/\t1\t1\t1/\t1\t0\t1",
        "Floor plan/,a,b,c/0,True,True,True/1,True,False,True",
        "\"\",\"V1\",\"V2\",\"V3\"/\"1\",1,1,1/\"2\",1,0,1",
    ] {
        assert_eq!(read(text), ".../.#.", "{text}");
    }
    for text in [",0,1/0,1,1/1,1,0", "\t0\t1/0\t1\t1/1\t1\t0", "A,B/1,1/1,0", "1,0 1,0/1,0 0,0"] {
        assert_eq!(read(text), "../.#", "{text}");
    }
    assert_eq!(read("A/True/False"), "./#");
    assert_eq!(read("; 1/True,False"), ".#");
    assert_eq!(read("A,B/0,1/1,1"), "#./..");
    for text in ["# c0 c1 c2/1 1 1/1 0 1/# end", "10,20,30/1,1,1/1,0,1", "Stage 1-1/1 1 1/1 0 1"] {
        assert_eq!(read(text), ".../.#.", "{text}");
    }
    assert_eq!(read("Stage 1-1/1 0 0/1 1 1/1 1 1"), ".##/.../...");
}

/// Writes `rows` in every way that pandas and R label them.
fn with_labels(rows: &[Vec<&str>]) -> Vec<String> {
    let count = |stem: &str, first: usize, len: usize| {
        (first..first + len).map(|n| format!("{stem}{n}")).collect::<Vec<_>>()
    };
    let letters = |len| ('A'..='Z').take(len).map(String::from).collect::<Vec<_>>();
    let names =
        |len| count("Bay ", 0, len).iter().rev().map(|name| format!("\"{name}\"")).collect::<Vec<_>>();
    let kinds = |len| [count("", 0, len), count("", 1, len), count("V", 1, len), letters(len), names(len)];
    let mut texts = Vec::new();
    for delimiter in [",", ";", "\t", "  "] {
        let line = |first: &str, fields: &[&str]| format!("{first}{}", fields.join(delimiter));
        for header in kinds(rows[0].len()) {
            let header: Vec<&str> = header.iter().map(String::as_str).collect();
            let plain: Vec<String> = rows.iter().map(|row| line("", row)).collect();
            texts.push(format!("{}/{}", line("", &header), plain.join("/")));
            for index in kinds(rows.len()) {
                let labelled: Vec<String> =
                    rows.iter().zip(index).map(|(row, label)| line(&(label + delimiter), row)).collect();
                for corner in
                    [String::new(), delimiter.into(), format!("\"\"{delimiter}"), format!("row{delimiter}")]
                {
                    texts.push(format!("{}/{}", line(&corner, &header), labelled.join("/")));
                }
            }
        }
    }
    texts
}

#[test]
fn a_grid_reads_the_same_with_any_labels() {
    for (grid, clean) in [
        ("1 1 1/1 0 1/1 1 1", ".../.#./..."),
        ("0 1 1/1 0 1/0 0 1/1 1 1", "#../.#./##./..."),
        ("True True True False/True False True True/True True True True", "...#/.#../...."),
        (". . . _/. . # S/T . . .", "..._/..#S/T..."),
    ] {
        let rows: Vec<Vec<&str>> = grid.split('/').map(|row| row.split(' ').collect()).collect();
        for text in with_labels(&rows) {
            assert!(
                read(&text).rsplit_once(clean).is_some_and(
                    |(title, end)| end.is_empty() && (title.is_empty() || title.starts_with(';'))
                ),
                "{text}: {}",
                read(&text)
            );
            assert_eq!(
                read(format!("The north floor/{text}")).rsplit_once(clean).map(|(_, end)| end),
                Some(""),
                "{text}"
            );
        }
    }
}

/// Here the index is only 0 and 1, which could be cells.
#[test]
fn the_header_tells_whether_two_rows_have_an_index() {
    for text in [
        "   A  B  C/0  1  1  1/1  1  0  1",
        "     A  B  C/row/0    1  1  1/1    1  0  1",
        "   Bay 0  Bay 1  Bay 2/0  1  1  1/1  1  0  1",
        "   A  B  C/0  1  1  1/7  1  0  1",
        ",,,/,,A,B,C/,0,1,1,1/,1,1,0,1",
    ] {
        assert_eq!(read(text), ".../.#.", "{text}");
    }
    assert_eq!(read("   west  mid  east/0  1  1  1/1  1  0  1/2  1  1  1"), ".../.#./...");
    assert_eq!(read("A,B,C/0,1,1/1,0,1"), "#../.#.");
    assert_eq!(read("A,B,C,D,E/1,1,1,1,1/1,1,1,1,1"), "...../.....", "its numbers are a contest too");
    assert_eq!(read("  Floor plan/  1 1 1/  0 1 1"), ".../#..");
    assert_eq!(read("   0  1/0  1  1/1  1  0"), "../.#");
    assert_eq!(read("  My level/_ S T/. . ."), "; My level/_ST/...");
}

#[test]
fn a_header_may_be_very_wide() {
    let (header, row) =
        ((0..4000).map(|col| col.to_string()).collect::<Vec<_>>().join(","), vec!["True"; 4000].join(","));
    for corner in [",", "", "row,", "Floor plan/,"] {
        let text = format!("{corner}{header}/0,{row}/1,{row}/2,{row}");
        assert!(read(text) == vec![".".repeat(4000); 3].join("/"), "{corner}");
    }
}

#[test]
fn a_title_loses_the_padding_of_a_spreadsheet() {
    for text in [
        "Level 1,,,/_,S,T,.",
        "Level 1;;;/;;;/_;S;T;.",
        ",Level 1,,/,,,,/,_,S,T,.",
        "\"Level 1\",,,/_,S,T,.",
        "Title: Level 1,,,/_,S,T,.",
        "; Level 1,,,/_,S,T,.",
        "Level 1\t\t\t/_\tS\tT\t.",
    ] {
        assert_eq!(read(text), "; Level 1/_ST.", "{text}");
    }
    assert_eq!(read("One;;/;;/_;S;T/;;/Second;;/;;/S;_;T"), "; One/_ST/; Second/S_T");
    assert_eq!(read("; Wait,,,/S+"), "; Wait,,,/S+");
}

#[test]
fn levels_take_what_tables_take() {
    let clean = ".,.,.,_/.,.,#,S/T,.,.,.";
    let quoted = format!("\"{}\"", clean.replace(',', "\",\"").replace('/', "\"/\""));
    for text in [
        clean.replace(',', ";"),
        clean.replace(',', ", "),
        ";.;.;.;_/;.;.;#;S/;T;.;.;.".to_owned(),
        clean.replace('/', ",,/") + ",,",
        format!(",,,/{clean}/,,,/,,,"),
        format!(",{}", clean.replace('/', "/,")),
        quoted.replace(',', ";"),
        quoted,
        ",0,1,2,3/0,.,.,.,_/1,.,.,#,S/2,T,.,.,.".to_owned(),
        ";0;1;2;3/0;.;.;.;_/1;.;.;#;S/2;T;.;.;.".to_owned(),
        "\ta\tb\tc\td/0\t.\t.\t.\t_/1\t.\t.\t#\tS/2\tT\t.\t.\t.".to_owned(),
        format!("0,1,2,3/{clean}"),
        "\"..._\",/\"..#S\",/\"T...\",".to_owned(),
    ] {
        assert_eq!(read(&text), ";/..._/..#S/T...", "{text}");
    }
}

#[test]
fn a_map_needs_no_type_line() {
    for text in [
        "height 2/width 4/map/..../.T..",
        "A small map/HEIGHT 2 WIDTH 4/MAP/..../.T..",
        "width 4/height 2/map/..../.T..",
        "type octile/width 4/height 2/map/..../.T..",
    ] {
        assert_eq!(read(text), "..../.#..");
    }
    assert_eq!(read("Height 2/S+"), "; Height 2/S+");
    assert_eq!(read("Height 2/type octile/height 1/width 2/map/.@"), ".#");
}

#[test]
fn a_bad_cell_is_named() {
    for (text, error) in [
        (".,.,exit,.,./_,S,T,.,.", "line 1, column 5: \"exit\" is no cell"),
        ("_,S,T,.,./.,.,exit,.,.", "line 2, column 5: \"exit\" is no cell"),
        ("_;S;T;.;./.;.;exit;.;.", "line 2, column 5: \"exit\" is no cell"),
        ("dock,.,dock/S,#,T/_,.,.", "line 1, column 1: \"dock\" is no cell"),
        (",0,1,2/0,.,dock,./1,T,_,S", "line 2, column 5: \"dock\" is no cell"),
        ("1,1,dock,1,1/1,1,1,1,1", "line 1, column 5: \"dock\" is no cell; expected 0 or 1"),
        ("1 1 1 1 1/1 1 dock 1 1", "line 2, column 5: \"dock\" is no cell; expected 0 or 1"),
        ("nan,nan,nan/0,0,0/0,1,0", "line 1, column 1: \"nan\" is no cell"),
        ("0,1,2,3/100,0,0,100/100,0,0,100", "line 2, column 1: \"100\" is no cell"),
        ("1,1,1/100,,/1,1,1", "line 2, column 1: \"100\" is no cell"),
        ("0,1,2/-1,-1,-1/0,0,0", "line 2, column 1: \"-1\" is no cell"),
        ("[0, 0, 0]/[0, 1, 0]", "line 1, column 1: \"[0,\" is no cell"),
        ("1,1,1/1,1,1/1,1,2", "line 3, column 5: unknown character '2'; expected 0 or 1"),
        ("1,1,2/1,1,1/1,1,1", "line 1, column 5: unknown character '2'; expected 0 or 1"),
        ("1.0,1.0/1.0,0.5", "line 2, column 5: \"0.5\" is no cell"),
        (".,.,_/.,,S,T", "line 2, column 3: this cell is empty"),
        ("1\t\t1\t1/1\t1\t\t0", "line 1, column 3: this cell is empty"),
        (".;.;_/T;#;S/;.;.", "line 3, column 1: this cell is empty"),
        (".; .; _/T; #; S/; .; .", "line 3, column 1: this cell is empty"),
        (".,.,.,_,top row/.,.,#,S,the start/T,.,.,.,the dock", "line 1, column 9: \"top row\" is no cell"),
        (",1,1,1/1,0,1,1/0,1,1,1", "line 1, column 1: this cell is empty"),
        (",,1,1/1,0,1,1", "line 1, column 1: this cell is empty"),
        (",0,1/0,S,+/.,.,.", "line 1, column 2: unknown character '0'"),
        ("0,9,9/1,1,1", "line 1, column 3: unknown character '9'; expected 0 or 1"),
        ("3,3,3,3,3/3,3,3,3,3", "line 1, column 1: found \"3,3,3,3,3\", but no row"),
        ("0,1,1/1,1,0/2,1,1", "line 3, column 1: unknown character '2'"),
        ("x,x,o,x/1,1,1,1/1,0,1,1", "line 1, column 1: unknown character 'x'"),
        ("0,1,9/1,1,1/1,0,1", "line 1, column 5: unknown character '9'"),
        ("A,B,C/x,1,1/1,0,1", "line 2, column 1: unknown character 'x'"),
        ("west,mid,east/x,1,1/x,0,1", "line 2, column 1: unknown character 'x'"),
        (
            ",a,b/aisle 1,1,1/aisle 2,1,0/aisle 3,,",
            "line 4, column 1: this could be a title or a mistyped row",
        ),
        ("1 0 1; 0 1 1", "line 1, column 5: \"1;\" is no cell"),
        (".,.,./_\tS\tT", "line 1, column 2: these cells are parted by another delimiter"),
        ("; Floor 1/1,1,1/1,0,1/; Floor 2/1,1,1/0,1,1", "line 5, column 1: a second grid"),
        ("@@@@@/@...@/@@@@@", "line 1, column 1: this looks like a row of a Moving AI map, but its header"),
        ("...../.@@T./.....", "line 2, column 1: this looks like a row of a Moving AI map"),
        (
            "PK\x03\x04\x14\0\x06\0[Content_Types].xml",
            "line 1, column 6: a NUL is not text; save it as UTF-8, or a workbook",
        ),
        ("hello", "line 1, column 1: found \"hello\", but no row of a level"),
        ("{\"name\": \"one\", \"rows\": 3}", "line 1, column 1: found \"{"),
    ] {
        assert!(read(text).starts_with(error), "{text}: {}", read(text));
    }
    assert!(read(b"\x93NUMPY\x01\0v\0{'descr': '<i8'}").contains("numpy array as CSV"));
    assert_eq!(read("1,1,1/2,0,0/1,0,0"), "line 2, column 1: unknown character '2'; expected 0 or 1");
}

#[test]
fn a_file_that_could_mean_two_things_is_refused() {
    for (text, line) in [
        ("0,0,0/,,/0,1,0/0,0,0", 2),
        ("..._/..#S/T...//_.../.#../...T", 4),
        ("0,1/1,1/1,1/1,1", 1),
        ("0,1/True,True/True,False", 1),
        ("0/1/1", 1),
        ("Gate,A,B,C/1,1,1,1/0,1,0,1", 1),
        ("west,mid,east/0,1,1/1,0,1", 1),
        ("Floor plan/0 1 1/1 0 1", 1),
    ] {
        let error = read(text);
        assert!(
            error.starts_with(&format!("line {line},")) && error.contains("ambiguous"),
            "{text}: {error}"
        );
    }
}

#[test]
fn wide_tables_and_long_lines_are_read() {
    for width in [3000, 5000, 16_384, 40_000] {
        for separator in ["", ","] {
            let text = vec![vec!["1"; width].join(separator); 3].join("/");
            for title in ["", "Floor plan/"] {
                assert!(read(format!("{title}{text}")) == vec![".".repeat(width); 3].join("/"), "{width}");
            }
        }
    }
    assert_eq!(read(format!("1 2 9000 1 1{}", " 1 1 1 2 1 1".repeat(9000))), "9000 queries");
    assert_eq!(table::read("110".as_bytes()).unwrap().board(Wall::Zero).to_string(), "..#\n");
}

#[test]
fn titles_with_numbers_are_skipped_and_those_in_other_encodings_need_a_semicolon() {
    for title in ["Stage 1-1", "#1", "(1)", "No. 10-11", "Day 2013-11-10"] {
        assert_eq!(read(format!("{title}/1 2 1/1 1/1 1 1 2 1 1")), "1 queries", "{title}");
    }
    for title in [&b"\xB5\xDA\xC8\xFD\xB9\xD8"[..], b"\xD3\xF0\xEE\xE2\xE5\xED\xFC 2", b"\xD2\xE5\xF1\xF2"] {
        for width in 3..16 {
            let row = format!("{:.<width$}", "_ST");
            let text = [title, b"/", row.as_bytes()].concat();
            assert!(read(&text).contains("save it as UTF-8"), "{title:?} {width}: {}", read(&text));
            assert!(read([b"; ", &text[..]].concat()).ends_with(&format!("/{row}")), "{title:?} {width}");
        }
    }
}

#[test]
fn a_pack_reads_back_whatever_its_titles() {
    for title in ["1;2;3", "1; 0; 1; 1; 1; 0; 1; 1", "2 3 1", "huarong game 1", "Title: x", ";;"] {
        let pack = Pack::from_iter(vec![(Some(title.to_owned()), "*_".parse::<Puzzle>().unwrap()); 9]);
        assert_eq!(read(pack.to_string()), pack.to_string().trim_end().replace('\n', "/"));
    }
}

#[test]
fn fields_name_the_level_that_they_belong_to() {
    for text in [
        "S+/Title: One/Author: Ann//+S/Title: Two",
        "S+/Author: Ann/Title: One//+S/Author: Bob/Title: Two",
        "S+/Date: today/Title: One/Comment: easy/+S/Title: Two/Date: today",
        "Title: The pack/Author: Ann//S+/Title: One//+S/Title: Two",
        "Title: One/Author: Ann/S+//Author: Bob/Title: Two/+S",
    ] {
        assert_eq!(read(text), "; One/S+/; Two/+S", "{text}");
    }
    assert_eq!(read("S+/Author: Ann//+S/Author: Bob"), ";/S+/;/+S");
}

#[test]
fn a_plan_reads_back() {
    let order: multi::Puzzle = "T.S_\n..S.\n_...".parse().unwrap();
    let plan = multi::Planner::new(&Solver::new(order.board())).plan(order.setup()).unwrap().unwrap();
    let text = plan.to_string();
    assert!(
        text.contains(' ')
            && moves::read_multi(text.as_bytes()).unwrap().into_iter().eq(plan.moves().map(Into::into))
    );
    for (text, error) in
        [("ul", "column 1: expected a cell"), ("0,2:u 1:l", "column 8: unknown character ':'")]
    {
        assert!(moves::read_multi(text.as_bytes()).unwrap_err().to_string().contains(error), "{text}");
    }
}

#[test]
fn saved_games_of_every_kind_open_as_multi() {
    for (saved, written) in [
        ("huarong game 1/S+/played R/undone/end/", "huarong multi game 1/S+/played 0,1:R/undone/end/"),
        (
            "huarong multi game 2/+SS/played 0,0:L/undone/end/",
            "huarong multi game 2/+SS/played 0,0:L/undone/end/",
        ),
    ] {
        let game = saved_game::read_multi(saved.replace('/', "\n").as_bytes()).unwrap();
        assert_eq!(game.to_string().replace('\n', "/"), written);
        assert_eq!(saved.replace('/', "\n").parse(), Ok(game));
    }
    assert_eq!("huarong multi game 3".parse::<multi::Game>().unwrap_err().kind(), ErrorKind::Version);
}

/// As a terminal does, which would wait for a second Ctrl-D.
struct EndsOnce<'a>(Option<&'a [u8]>);

impl Read for EndsOnce<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.as_mut().expect("read after the end").read(buffer)?;
        self.0.take_if(|_| count == 0);
        Ok(count)
    }
}

#[test]
fn nothing_is_read_after_the_end() {
    for text in ["S+", "S+\n", "1 2 0\n1 1\n", "1,1\n1,0\n"] {
        assert!(format::read(EndsOnce(Some(text.as_bytes()))).is_ok());
    }
}

#[test]
fn no_row_is_taken_for_a_title_a_comment_a_blank_or_an_index() {
    for (text, message) in [
        (&b"\xA3\xAE\xA3\xAE\xA3\xAE/_ST"[..], "save it as UTF-8"),
        (b"_ S T . ./. . wall wall", "title or a mistyped row"),
        (b"S;./_;T/;.", "line 3, column 1: this cell is empty"),
        (b"S; ./_; T/; .", "line 3, column 1: this cell is empty"),
        (b"1,1,1/,,/1,1,1", "a row of missing values"),
        (b"  Ground floor/0 1 1/1 1 1", "an index or cells"),
        (b"\"Ground/floor\",,/1,1,1/1,0,1", "line 1, column 1: this quoted field has a line break"),
        (b"A,\"B/b\",C/1,1,1/1,0,1", "line 1, column 3: this quoted field has a line break"),
    ] {
        assert!(read(text).contains(message), "{}: {}", text.escape_ascii(), read(text));
    }
    assert_eq!(read("12\" wide/_ST/.../13\" wide/S+"), "; 12\" wide/_ST/.../; 13\" wide/S+");
}

#[test]
fn an_empty_corner_above_an_index_settles_it() {
    for header in [",0,10,20", ",2,1,0", ",R,S,T"] {
        assert_eq!(read(format!("{header}/0,1,1,1/1,1,0,1/2,1,1,1")), ".../.#./...", "{header}");
    }
    assert_eq!(read(",0/0,S/1,_/2,T"), read("S/_/T"));
}

#[test]
fn a_title_field_that_touches_the_level_above_is_its_title() {
    assert_eq!(read("S+/Title: One//+S/Title: Two//_ST"), "; One/S+/; Two/+S/;/_ST");
    assert_eq!(read("S+//Title: Two/+S//Title: Three/_ST"), ";/S+/; Two/+S/; Three/_ST");
}

#[test]
fn moves_may_have_turns_and_a_saved_game_needs_the_word_undone() {
    assert_eq!(moves::read(&b"u-ll-d R"[..]).unwrap(), moves::read(&b"ulldR"[..]).unwrap());
    let error = saved_game::read(&b"huarong game 1\n_ST\n...\nplayed u\nend\n"[..]).unwrap_err();
    assert!(error.to_string().contains("expected the word \"undone\""), "{error}");
}
