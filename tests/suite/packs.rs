//! Blank lines and titles in packs. In these texts `/` ends a line.

use huarong::format::level::{self, Pack};
use huarong::format::{self, Document, ErrorKind};
use huarong::{Puzzle, multi};

fn lines(text: &str) -> String {
    text.replace('/', "\n")
}

fn show(title: Option<&str>, level: &multi::Puzzle) -> String {
    format!("{}={}", title.unwrap_or_default(), level.to_string().trim_end().replace('\n', "/"))
}

/// Each level as `title=rows`, or the error. Every reader of packs must agree.
fn whole(text: &str) -> Result<Vec<String>, String> {
    let pack = lines(text).parse::<Pack<multi::Puzzle>>().map_err(|error| error.to_string())?;
    assert!(
        matches!(format::read(lines(text).as_bytes()), Ok(Document::Pack(same)) if same == pack),
        "{text}"
    );
    Ok(pack.iter().map(|(title, level)| show(title, level)).collect())
}

fn assert_reads(text: &str, expected: &[&str]) {
    assert_eq!(whole(text).unwrap(), expected, "{text}");
}

#[test]
fn blank_lines_part_whole_levels() {
    for text in [
        "_ST/...//_ST/...",
        "_ST/.../ ///_ST/...",
        "_,S,T/.,.,./,,/_,S,T/.,.,.",
        "_;S;T/.;.;./;;/_;S;T/.;.;.",
    ] {
        assert_reads(text, &["=_ST/...", "=_ST/..."]);
        assert_eq!(level::read(lines(text).as_bytes()).unwrap().len(), 2);
    }
    assert_reads("; One/S+//_ST./....//+SS", &["One=S+", "=_ST./....", "=+SS"]);
}

#[test]
fn a_reader_of_one_level_names_the_blank_line() {
    let text = lines("_ST/...//_ST/...");
    for error in [text.parse::<Puzzle>().unwrap_err(), text.parse::<multi::Puzzle>().unwrap_err()] {
        assert!(
            error.to_string().starts_with("line 3, column 1: this blank line parts two levels"),
            "{error}"
        );
    }
}

#[test]
fn other_blank_lines_lie_within_one_level() {
    assert_reads("_ST//...//_S.//.S.//", &["=_ST/.../_S./.S."]);
    assert_reads("...//_ST//_ST", &["=.../_ST/_ST"]);
    assert_reads("_../...//SS./...//..T", &["=_../.../SS./.../..T"]);
    assert_reads("_;S;T/;;/.;.;./;;/.;.;#", &["=_ST/.../..#"]);
    let saved = lines("huarong multi game 2/+S/..//+S/played/undone/end");
    assert_eq!(saved.parse::<multi::Game>().unwrap().tiles().len(), 2);
}

#[test]
fn a_blank_line_that_could_mean_either_is_refused() {
    for (text, line) in [
        ("_ST/...//_S./...", 3),
        ("_S./...//_ST./....", 3),
        ("S+//S+//S./..", 4),
        ("S+//S+/..//..", 5),
        ("../..//S+//S+", 3),
        ("_ST//...////_ST//...", 2),
    ] {
        let error = whole(text).unwrap_err();
        assert!(error.starts_with(&format!("line {line},")), "{text}: {error}");
        assert!(error.contains("part two levels") && error.contains("one order"), "{error}");
    }
    assert_eq!(lines("_ST//..").parse::<multi::Puzzle>().unwrap_err().kind(), ErrorKind::Ragged);
}

#[test]
fn a_title_field_wins_over_any_other_line() {
    for text in [
        "S+/Title: One/A remark here//S+/Title: Two",
        "Collection: Docks//S+/Title: One//S+/Title: Two",
        "S+/A remark here/Title: One//S+/Another remark/Title: Two",
        "; 1/S+/Title: One/; 2/S+/Title: Two/;",
        "Title: One/A remark here/S+//Title: Two/A remark here/S+",
        "One/S+//Title: Two/S+",
    ] {
        assert_reads(text, &["One=S+", "Two=S+"]);
    }
    for text in [
        "Title: The pack//; 1/S+/Title: One//; 2/S+/Title: Two",
        "Title: One/; a remark/S+/Title: Two/; a remark/S+",
    ] {
        assert_eq!(whole(text).unwrap(), ["One=S+", "Two=S+"]);
    }
}

#[test]
fn comments_and_blanks_are_no_levels() {
    assert_reads("; a pack/The first level/_ST/...", &["The first level=_ST/..."]);
    assert_reads(";/;/S+/;/,,/; end", &["=S+"]);
    assert_reads("My pack/; one/_ST/...", &["one=_ST/..."]);
}
