//! `solve --stream`: one reply to each line of JSON.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::common::command::{HUARONG, finish, refuse, spawn, start};

const FLOOR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/data/floor.csv");

fn replies(options: &[&str], input: impl Into<Vec<u8>>) -> (i32, Vec<Value>) {
    let (status, output, _) = finish(start(&[&["solve", "--stream"], options].concat(), input));
    (status, output.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

#[test]
fn each_request_is_answered_before_the_next_is_sent() {
    let mut command = Command::new(HUARONG);
    command.args(["solve", "--stream"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    for (level, moves) in
        [("S+", json!(1)), (",,\n,,", Value::Null), ("S,+\n,\nS,+", Value::Null), ("S_+", json!(2))]
    {
        writeln!(stdin, "\n \r\n{}", json!({ "level": level })).unwrap();
        let reply: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
        assert_eq!((&reply["moves"], reply["error"].is_string()), (&moves, moves.is_null()), "{reply}");
    }
    drop(stdin);
    assert!(lines.next().is_none() && child.wait().unwrap().code() == Some(1));
}

#[test]
fn a_bad_request_gets_one_error_that_names_the_cause() {
    let too_long = format!(r#"{{"level": "{}"}}"#, ".".repeat(64 << 20));
    let positions = |tile| {
        format!(
            r#"{{"tiles": [{tile}], "empties": [{{"row": 0, "col": 0}}], "targets": [{{"row": 0, "col": 0}}]}}"#
        )
    };
    let (on_wall, no_tile) = (positions(r#"{"row": 1, "col": 1}"#), positions(""));
    let cases: [(&[u8], &str); 15] = [
        (b"S+", r#"such as {"level""#),
        (b"[1]", r#"such as {"level""#),
        (br#"{"level": "S+""#, "line 1 column 14; a request is one line of JSON"),
        (br#"{"level": "S+"} {"level": "S+"}"#, "trailing characters"),
        (b"{\"level\": \"\xFF\"}", "byte 12 of the request is not UTF-8"),
        (br#"{"levle": "S+"}"#, "unknown field `levle`"),
        (br#"{"level": "_ST\n.x."}"#, "in `level`, line 2, column 2"),
        (br#"{"level": "S+\n;\nS+"}"#, "it holds 2"),
        (br#"{"level": "S+", "tiles": []}"#, "not both"),
        (br#"{"level": "S+", "effort": 1.5}"#, "in `effort`"),
        (br#"{"level": "S+", "time_limit": -1}"#, "in `time_limit`"),
        (br#"{"tiles": [], "empties": []}"#, "missing field `targets`"),
        (on_wall.as_bytes(), "row 1, column 1 is on a wall (counting from 0)"),
        (no_tile.as_bytes(), "no chosen tile"),
        (too_long.as_bytes(), "over the limit of 64 MiB"),
    ];
    let input = cases.map(|(request, _)| [request, b"\n{\"level\": \"S+\"}\n"].concat()).concat();
    let (status, replies) = replies(&["--json", "--board", FLOOR, "--wall-is", "1"], input);
    assert_eq!((status, replies.len()), (1, 2 * cases.len()));
    for (pair, (_, cause)) in replies.chunks(2).zip(cases) {
        assert!(pair[0]["error"].as_str().unwrap().contains(cause), "{}", pair[0]);
        assert_eq!(pair[1]["moves"], 1);
    }
}

#[test]
fn a_reply_repeats_the_title_even_of_a_bad_request() {
    let input = r#"{"title": "a", "level": "; b\nS+"}
        {"level": "; b\nS+"}
        {"size": 3, "title": "c"}
        {"title": "d", "tiles": [], "empties": [], "targets": []}"#;
    let replies = replies(&[], input).1;
    assert!(replies.iter().map(|reply| &reply["title"]).eq(["a", "b", "c", "d"]));
    assert!(replies[3]["error"].as_str().unwrap().contains("--board"));
}

#[test]
fn a_request_replaces_the_options_for_itself_alone() {
    let level = "_.......\n...S....\nS.S....T\n........\n........\n.S......\n.ST.....";
    let requests = [json!({ "level": level, "effort": 2e7 }), json!({ "level": level })];
    let with_none = replies(&["--effort", "0"], format!("{}\n{}", requests[0], requests[1])).1;
    assert_eq!(with_none[0], replies(&["--effort", "2e7"], requests[1].to_string()).1[0]);
    assert!(with_none[0]["at_least"].as_u64() > with_none[1]["at_least"].as_u64());
    // Without its limit, this effort would never be spent.
    let endless = json!({ "level": level, "effort": 1.5e18, "time_limit": 0.01 });
    assert!(replies(&[], endless.to_string()).1[0]["moves"].is_u64());
}

#[test]
fn an_answer_with_no_plan_says_which_tiles_are_stuck() {
    for level in ["S..T\n__##", "S#T\n_#.", "S#+S"] {
        let (status, replies) = replies(&[], json!({ "level": level }).to_string());
        assert_eq!((status, &replies[0]["stuck"]), (0, &json!([{ "row": 0, "col": 0 }])), "{level}");
    }
}

#[test]
fn options_that_would_be_ignored_are_refused() {
    refuse(&["solve", "--stream", "--wall-is", "1"], "", "--board");
    refuse(&["solve", "--stream", "--board", "-"], "", "standard input holds the requests");
    refuse(&["solve", "--stream", "--board", FLOOR], "", "give --wall-is");
    refuse(&["solve", "--board", FLOOR], "", "--stream");
}

#[test]
#[ignore = "needs python3"]
fn the_script_in_the_manual_fetches_its_orders() {
    let manual = include_str!("../../docs/warehouses.md");
    let script = manual.split("```python").nth(1).unwrap().split("```").next().unwrap();
    let mut path = vec![Path::new(HUARONG).parent().unwrap().to_owned()];
    path.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap()));
    let mut python = Command::new("python3");
    python.current_dir(env!("CARGO_MANIFEST_DIR")).env("PATH", std::env::join_paths(path).unwrap());
    let (status, output, errors) = finish(spawn(&mut python, script));
    assert_eq!((status, output.matches(" moves, and no plan").count()), (0, 3), "{errors}");
}

#[test]
fn a_time_limit_of_0_gives_the_first_plan() {
    let level = "S._\n._.\n..T";
    let (status, first) = replies(&[], json!({ "level": level, "effort": 0 }).to_string());
    assert_eq!(replies(&[], json!({ "level": level, "time_limit": 0 }).to_string()), (0, first));
    assert_eq!(status, 0);
}

#[test]
fn the_column_of_a_json_error_counts_characters() {
    let (_, replies) = replies(&[], "{\"title\": \"abc\", ?}\n{\"title\": \"第一关\", ?}\n");
    assert!(replies[0]["error"].as_str().unwrap().contains("column 18"), "{replies:?}");
    assert_eq!(replies[0]["error"], replies[1]["error"]);
}
