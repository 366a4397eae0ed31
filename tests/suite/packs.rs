//! Blank lines and titles in packs, whether read whole or as a stream. In these texts `/` ends a line.

use std::ops::ControlFlow;

use huarong::format::level::{self, Pack};
use huarong::format::{self, Document, ErrorKind};
use huarong::{Puzzle, multi};
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::seeded;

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

/// The replies of a stream, with `title!line` for an error.
fn streamed(text: &str) -> Vec<String> {
    let mut replies = Vec::new();
    let reply = |level: Result<(Option<String>, multi::Puzzle), format::ParseError>| {
        replies.push(match level {
            Ok((title, level)) => show(title.as_deref(), &level),
            Err(error) => format!("{}!{}", error.title().unwrap_or_default(), error.line()),
        });
        ControlFlow::Continue(())
    };
    level::read_each(lines(text).as_bytes(), reply).unwrap();
    replies
}

fn assert_reads(text: &str, expected: &[&str]) {
    assert_eq!(whole(text).unwrap(), expected, "{text}");
    assert_eq!(streamed(text), expected, "{text}");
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
    assert_reads("_ST///.S.//.S.", &["=_ST/.S./.S."]);
    assert_reads("_../...//SS./...//..T", &["=_../.../SS./.../..T"]);
    assert_reads("_;S;T/;;/.;.;.", &["=_ST/..."]);
    let saved = lines("huarong multi game 2/+S/..//+S/played/undone/end");
    assert_eq!(saved.parse::<multi::Game>().unwrap().tiles().len(), 2);
}

#[test]
fn a_blank_line_that_could_mean_either_is_refused() {
    for (text, line) in [
        ("_ST/...//_S./...", 3),
        ("_S./...//_ST./....", 3),
        ("S+//S+//S./..", 4),
        ("S+//S+/..//..", 2),
        ("../..//S+//S+", 5),
        ("_ST//...////_ST//...", 2),
    ] {
        let error = whole(text).unwrap_err();
        assert!(error.starts_with(&format!("line {line},")), "{text}: {error}");
        assert!(error.contains("part two levels") && error.contains("one order"), "{error}");
        assert_eq!(streamed(text), [format!("!{line}")]);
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
    assert_reads("Collection: Docks//S+/Title: One//S+", &["One=S+", "=S+"]);
}

#[test]
fn a_bad_request_gets_one_error_with_its_title() {
    for (request, reply) in [
        ("S../loading dock/_.T", "a!2"),
        ("S.x/._T", "a!2"),
        ("S+/The second/S.", "a!4"),
        ("The first level/S.x/._T", "The first level!3"),
        (".,.,exit,.,./_,S,T,.,.", "a!2"),
        ("S,.,exit,_,T", "a!2"),
        ("xxo", "a!2"),
        ("_xS T", "a!2"),
        ("Thanks for playing", "a!2"),
    ] {
        assert_eq!(streamed(&format!("; a/{request}/;/S+/;")), [reply, "=S+"], "{request}");
    }
}

#[test]
fn only_comments_and_blanks_get_no_reply() {
    assert_reads("; a pack/The first level/_ST/...", &["The first level=_ST/..."]);
    assert_reads(";/;/S+/;/,,/; end", &["=S+"]);
    assert_eq!(streamed("My pack/; one/_ST/..."), ["!1", "one=_ST/..."]);
}

/// Whether some request has text but no row, which is an error in a stream alone.
fn has_text_alone(text: &str) -> bool {
    text.split(';').enumerate().any(|(number, request)| {
        let lines: Vec<&str> = request.split('/').skip(number.min(1)).collect();
        lines.iter().any(|line| line.contains(char::is_lowercase))
            && !lines.iter().any(|line| line.contains('S'))
    })
}

fn packs_with_titles_above() -> impl Strategy<Value = String> {
    let line = select(
        &[
            ";",
            "; one",
            "; 第二关",
            "",
            ",,",
            "My pack",
            "Easy",
            "Title: A",
            "Title: B",
            "Author: Ann",
            "Level: c",
        ][..],
    );
    let rows = select(&["S+", "_ST/...", "+SS/...", "_,S,T/.,#,.", "S./_T", "_ST//...", ",0,1/0,S,+"][..]);
    let level =
        (prop::collection::vec(line, 0..5), rows).prop_map(|(above, rows)| [&above[..], &[rows]].concat());
    prop::collection::vec(level, 1..5).prop_map(|levels| levels.concat().join("/"))
}

#[test]
fn a_valid_pack_with_its_titles_above_reads_the_same_as_a_stream() {
    let valid = std::cell::Cell::new(0);
    proptest!(seeded(3000), |(text in packs_with_titles_above())| {
        if let Ok(levels) = whole(&text) {
            if has_text_alone(&text) {
                prop_assert!(streamed(&text).iter().any(|reply| reply.contains('!')));
                return Ok(());
            }
            prop_assert_eq!(&streamed(&text), &levels);
            prop_assert_eq!(&streamed(&format!("{text}/;")), &levels);
            valid.set(valid.get() + 1);
        }
    });
    assert!(valid.get() > 1000, "{}", valid.get());
}
