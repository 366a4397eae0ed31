//! The command line, run as a user runs it.

use std::io::Read;
use std::process::Command;

use huarong::format::{contest, level};
use huarong::{Board, Generator, Rating, Style, Symmetry};
use serde_json::{Value, json};

use crate::common;
use crate::common::command::{HUARONG, finish, refuse, run, start, succeed};
use crate::common::stores::{Floor, Job, store};

#[test]
fn solve_answers_every_format() {
    assert_eq!(succeed(&["solve", common::data("traps/cut_vertex.in").to_str().unwrap()], ""), "-1\n4\n");
    assert_eq!(succeed(&["solve", "--moves", "-"], "2 3 1\n111\n111\n1 1 1 2 1 3"), "5 ulldR\n");
    assert_eq!(succeed(&["solve", "--moves"], "_ST\n...\n;\n_ST\n;\n_*"), "5 ulldR\n-1\n0\n");
    assert_eq!(
        succeed(&["solve", "--moves"], "huarong game 1\n_ST\n...\nplayed u ll\nundone\nend"),
        "2 dR\n"
    );
    assert_eq!(succeed(&["solve", "--format", "level"], "; 1 2 3\nS+"), "1\n");
}

#[test]
fn a_malformed_file_prints_no_answers() {
    refuse(
        &["solve"],
        "1 2 2\n1 1\n1 1 1 2 1 1\n1 1 1 x 1 1",
        "standard input: line 4, column 7: unknown character 'x'",
    );
    refuse(&["solve", "--format", "contest"], "S+", "the header");
    refuse(&["solve"], "..\n.#", "'S', 'T' and '_' are missing");
    refuse(&["solve", "no-such-file"], "", "no-such-file: ");
}

#[test]
fn an_invalid_setup_is_answered_in_place() {
    let (status, output, errors) =
        run(&["solve"], "1 3 4\n1 1 0\n1 1 1 3 1 1\n1 1 1 2 1 1\n\n1 1 1 1 1 1\n1 1 1 2 9 1");
    assert_eq!((status, output.as_str()), (1, "-1\n1\n-1\n-1\n"));
    let expected = [
        "huarong: standard input: line 3: the chosen tile at row 1, column 3 is on a wall",
        "huarong: standard input: line 6: the empty cell and the chosen tile are both at row 1, column 1",
        "huarong: standard input: line 7: the target at row 9, column 1 is off the board",
    ];
    assert!(errors.lines().eq(expected), "{errors}");
}

#[test]
fn answers_stay_in_order_across_chunks() {
    let board = common::families::Family::Random(20).board(12, 1);
    let setups: Vec<_> = common::families::random_setups(&board, 1).take(140_000).collect();
    let mut input = Vec::new();
    contest::write(&mut input, &board, &setups).unwrap();
    let solver = huarong::Solver::new(&board);
    let expected = setups.iter().map(|&setup| solver.distance(setup).unwrap());
    assert!(finish(start(&["solve"], input)).1.lines().map(|line| line.parse().ok()).eq(expected));
}

#[cfg(target_os = "linux")]
#[test]
fn solve_answers_where_threads_cannot_start() {
    let board = common::families::Family::Random(20).board(300, 1);
    let setups = common::families::solvable_setups(&board, 1, 600);
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("threads.in");
    contest::write(std::io::BufWriter::new(std::fs::File::create(&path).unwrap()), &board, &setups).unwrap();
    // The second has room for no thread's stack at all.
    for stack_bytes in ["2097152", "1073741824"] {
        let output = Command::new("sh")
            .args(["-c", r#"ulimit -v 262144 && exec "$0" solve "$1""#, HUARONG, path.to_str().unwrap()])
            .envs([("RAYON_NUM_THREADS", "64"), ("RUST_MIN_STACK", stack_bytes)])
            .output()
            .unwrap();
        let answers = String::from_utf8(output.stdout).unwrap();
        assert!(
            answers.lines().map(|line| line.parse().ok()).eq(common::batch(&board, &setups)),
            "{}",
            output.status
        );
    }
}

#[test]
fn billions_of_moves_stream_until_the_pipe_closes() {
    let mut input = Vec::new();
    contest::write(
        &mut input,
        &common::families::Family::Ring.board(400, 0),
        &[common::setup([(0, 1), (0, 0), (200, 200)])],
    )
    .unwrap();
    let mut child = start(&["solve", "--moves"], input);
    let mut beginning = String::new();
    child.stdout.take().unwrap().take(1 << 20).read_to_string(&mut beginning).unwrap();
    assert!(beginning.split_once(' ').unwrap().0.parse::<u64>().unwrap() > 3_000_000_000);
    assert_eq!(finish(child), (0, String::new(), String::new()));
}

#[test]
fn generate_prints_what_the_library_makes() {
    let output = succeed(
        &["generate", "--seed", "1", "--size", "7x9", "--par", "60..70", "--regret", "10", "--count", "3"],
        "",
    );
    let expected = [1, 2, 3]
        .map(|seed| Generator::new().seed(seed).size(7, 9).par(60..=70).min_regret(10).generate().unwrap());
    assert_eq!(level::read(output.as_bytes()).unwrap(), expected);

    let on_given_walls: huarong::Puzzle =
        succeed(&["generate", "--board", "-", "--par", "9..9"], "...\n..#\n...").parse().unwrap();
    assert_eq!(on_given_walls.board(), &"...\n..#\n...".parse::<Board>().unwrap());
    assert_eq!(Rating::of(&on_given_walls).unwrap().par(), 9);

    assert_eq!(run(&["generate", "--par", "9999", "--effort", "10"], "").0, 1);
    refuse(&["generate", "--par", "70..60"], "", "ends before it begins");
    refuse(&["generate", "--size", "7"], "", "7x9");
    refuse(&["generate", "--style", "rooms", "--walls", "0.3"], "", "only the scattered style");
    refuse(&["generate", "--walls", "20"], "", "from 0 to 1");
}

#[test]
fn draw_animates_each_tile_that_moves() {
    let svg = succeed(&["draw"], "_ST\n...");
    assert_eq!(svg.matches("<animateTransform").count(), 5);
    let chosen = svg.lines().find(|line| line.contains("#d6402f")).unwrap();
    assert!(chosen.contains(r#"values="1 0;1 0;2 0;2 0""#), "{chosen}");

    let (status, still, warning) = run(&["draw"], "_ST");
    assert!(
        status == 0
            && still.ends_with("</svg>\n")
            && !still.contains("animate")
            && warning.contains("no solution")
    );
}

#[test]
fn generate_takes_styles_and_ranges() {
    let output = succeed(
        &["generate", "--style", "Rings", "--symmetry", "both", "--par", "60..=90", "--regret", "0..4"],
        "",
    );
    let expected = Generator::new().style(Style::Rings).symmetry(Symmetry::Both).par(60..=90).regret(..=4);
    assert_eq!(output.parse(), Ok(expected.generate().unwrap()));
}

fn json_lines(args: &[&str], input: &str) -> Vec<Value> {
    run(args, input).1.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn solve_writes_json_and_explains() {
    let pack = "; \"第一\" \\ </b>\nS+\n;\n_ST\n; c\n_S#T\n; d\n_#ST";
    let sentences: Vec<String> =
        succeed(&["solve", "--explain"], pack).lines().map(|line| line.replace("-1 ", "")).collect();
    assert_eq!(sentences[0], "1");
    assert!(sentences[1].contains("row 1, column 2") && sentences[2].contains("from the target"));
    let from_zero =
        sentences[1].replace("row 1, column 2 (counting from 1)", "row 0, column 1 (counting from 0)");
    let at = |col: usize| json!([{"row": 0, "col": col}]);
    assert_eq!(
        json_lines(&["solve", "--json", "--moves"], pack),
        [
            json!({"title": "\"第一\" \\ </b>", "moves": 1, "at_least": 1, "slides": [{"row": 0, "col": 0, "direction": "right"}],
                "end": {"empties": [{"row": 0, "col": 0}], "tiles": [{"row": 0, "col": 1}]}}),
            json!({"title": null, "moves": null, "obstacle": {"kind": "bottleneck", "row": 0, "col": 1, "message": from_zero}, "stuck": at(1)}),
            json!({"title": "c", "moves": null, "obstacle": {"kind": "target_cut_off", "message": sentences[2]}, "stuck": at(1)}),
            json!({"title": "d", "moves": null, "obstacle": {"kind": "empty_cut_off", "message": sentences[3]}, "stuck": at(2)}),
        ]
    );
    assert_eq!(
        json_lines(&["solve", "--json"], "1 3 2\n1 1 0\n1 1 1 2 1 1\n1 1 1 3 1 1"),
        [
            json!({"title": null, "moves": 1, "at_least": 1}),
            json!({"title": null, "moves": null, "error": "the chosen tile at row 1, column 3 is on a wall (counting from 1)"}),
        ]
    );
}

#[test]
fn solve_and_draw_take_several_empty_cells() {
    assert_eq!(succeed(&["solve", "--moves"], "S_+\n;\n__ST\n;\n*__"), "2 0,1:R 0,2:R\n-1\n0\n");
    assert_eq!(succeed(&["solve"], "huarong multi game 1\nS_+\nplayed 0,1:R\nundone\nend"), "1\n");
    assert!(succeed(&["solve", "--explain"], "T#_ST").contains("row 1, column 4"));
    assert!(succeed(&["solve", "--explain"], "__ST").starts_with("-1 No way"));
    let level = "S.._\n....\n_..T";
    let order = "_......./...S..../S.S....T/......../......../.S....../.ST.....".replace('/', "\n");
    let rough = json_lines(&["solve", "--json", "--effort", "0"], &order).remove(0);
    let exact = json_lines(&["solve", "--json", "--moves"], level).remove(0);
    assert_eq!(
        succeed(&["solve", "--effort", "0"], &order),
        format!("{} (at least {})\n", rough["moves"], rough["at_least"])
    );
    assert_eq!(succeed(&["solve"], level), format!("{}\n", exact["at_least"]));
    assert_eq!(exact["slides"].as_array().unwrap().len(), exact["moves"]);
    let svg = succeed(&["draw"], "TS_+");
    assert_eq!(["<circle", "<animate", r#"width=".9""#].map(|part| svg.matches(part).count()), [2, 1, 2]);
}

#[test]
fn hardest_prints_a_level_for_a_board_in_any_format() {
    let expected = "; hardest setup, par 13\nS..\n...\n..+\n";
    for board in ["...\n...\n...", "3 3 0\n111\n111\n111", "S+.\n...\n..."] {
        assert_eq!(succeed(&["hardest"], board), expected);
    }
    assert_eq!(succeed(&["solve"], &succeed(&["hardest"], "; a\nS+\n; b\nS+\n..")), "1\n5\n");
    refuse(&["hardest"], ".#", "two open cells");
    refuse(&["hardest"], &".".repeat(20_000), "at most 16384 cells");
}

#[test]
fn draw_shades_by_cost_and_lays_out_packs() {
    let heat = succeed(&["draw", "--heat"], "_ST#.\n...##");
    let labels = heat
        .lines()
        .filter(|line| line.contains("middle"))
        .map(|line| line.split(['>', '<']).nth(2).unwrap());
    assert!(labels.eq(["1", "0", "5", "×", "4", "3", "6"]), "{heat}");
    assert!(heat.contains(">6 moves<") && heat.contains("#440154") && heat.contains("#fde725"));

    let (status, sheet, warning) = run(&["draw"], "; <script>&\u{1}第一关\nS+\n;\n_ST");
    assert!(status == 0 && warning.contains("level 2: the level has no solution"), "{warning}");
    assert!(sheet.contains(">&lt;script&gt;&amp;\u{FFFD}第一关<") && sheet.contains(">Level 2<"), "{sheet}");
    refuse(&["draw"], &format!("S+\n;\nS+{}", ".".repeat(20_000)), "level 2: the level has 20002 cells");
}

#[test]
fn completions_and_man_pages_cover_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(succeed(&["completions", shell], "").contains("symmetry"));
    }
    assert!(succeed(&["man"], "").contains(r"huarong\-hardest(1)"));
    assert!(succeed(&["man", "solve"], "").contains(r"\-\-explain"));
    refuse(&["man", "slove"], "", "no such command");
}

#[test]
fn solve_and_draw_take_orders() {
    assert_eq!(succeed(&["solve", "--effort", "1e6"], "T.S\n..S\n.._\n;\nS#+S"), "11\n-1\n");
    assert!(succeed(&["solve", "--explain"], "S#+S#S").ends_with(": row 1, column 1; row 1, column 6.\n"));
    assert_eq!(json_lines(&["solve", "--json"], "S#+S")[0]["stuck"], json!([{"row": 0, "col": 0}]));
    let svg = succeed(&["draw"], "+SS");
    assert_eq!(["#d6402f", r#"attributeName="opacity""#].map(|part| svg.matches(part).count()), [2, 1]);
    refuse(&["draw", "--heat"], "+SS", "a heat map is for one chosen tile");
}

#[test]
fn an_order_that_is_too_large_is_refused_in_its_place() {
    let (status, output, _) = run(&["solve"], &format!("+{}\n;\nS+", "S".repeat(9999)));
    assert!(
        status == 1 && output.contains("the limits are 8388608") && output.ends_with("\n1\n"),
        "{output}"
    );
}

#[test]
fn walls_are_blamed_where_they_cut_off_every_empty_cell() {
    assert!(
        succeed(&["solve", "--explain"], "S..#_\n...#_\n..T#.")
            .starts_with("-1 Walls cut the empty cell off")
    );
}

#[test]
fn a_heat_map_greys_out_only_what_cannot_be_reached() {
    let heat = succeed(&["draw", "--heat"], "_..#T\n.S...\n..#._\n_...T");
    assert!(heat.contains(">+</text>") && !heat.contains(">×</text>"), "{heat}");
}

#[test]
fn a_time_limit_stops_the_planning() {
    let store = store(60, Floor::Scattered(10), 10, Job::Straight, 1).to_string();
    // Without the limit, this effort would never be spent.
    assert!(succeed(&["solve", "--time-limit", "0.05", "--effort", "1.5e18"], &store).contains("at least"));
    for effort in ["1.25e1", "2e19", "-1", "e3"] {
        refuse(&["solve", &format!("--effort={effort}")], "S+", "expected a whole number");
    }
}

#[test]
fn a_table_is_read_only_once_its_wall_is_named() {
    let expected = succeed(&["hardest"], "..#\n...");
    assert_eq!(succeed(&["hardest", "--wall-is", "1"], "0,0,1\n0,0,0"), expected);
    assert_eq!(succeed(&["hardest", "--format", "table", "--wall-is", "0"], "110\n1 1 1"), expected);
    assert_eq!(
        succeed(&["generate", "--board", "-", "--wall-is", "1"], "0,0,1\n0,0,0").matches('#').count(),
        1
    );
    for args in [
        &["hardest"][..],
        &["hardest", "--format", "table"],
        &["generate", "--board", "-"],
        &["solve"],
        &["draw"],
    ] {
        refuse(
            args,
            "0,0,1\n0,0,0",
            "0 in 5 of its cells and 1 in 1, and does not say which is a wall; give --wall-is",
        );
    }
    refuse(&["hardest", "--wall-is", "1"], "S+", "--wall-is reads a table");
    refuse(&["hardest", "--wall-is", "1", "--format", "contest"], "1 2 0\n1 1", "its own walls");
    assert_eq!(
        succeed(&["solve", "--format", "game"], "huarong multi game 1\nS_+\nplayed\nundone\nend"),
        "2\n"
    );
}

#[test]
fn generate_takes_several_empty_cells_and_says_what_came_nearest() {
    let output = succeed(&["generate", "--empties", "3", "--targets", "2", "--par", "30..40"], "");
    assert_eq!(
        output.parse(),
        Ok(Generator::new().empties(3).targets(2).par(30..=40).generate_multi().unwrap())
    );
    refuse(&["generate", "--empties", "5", "--size", "9x9"], "", "at most 64 cells");
    refuse(&["generate", "--regret", "5..5"], "", "regret is always even");
    let (status, _, errors) =
        run(&["generate", "--size", "2x2", "--walls", "0", "--par", "99", "--effort", "500"], "");
    assert!(status == 1 && errors.contains("the nearest had par 5, regret 0"), "{errors}");

    let levels =
        level::read(succeed(&["generate", "--size", "3x3", "--count", "5", "--distinct"], "").as_bytes());
    assert_eq!(
        levels.unwrap().iter().map(ToString::to_string).collect::<std::collections::HashSet<_>>().len(),
        5
    );
    let (status, output, _) =
        run(&["generate", "--size", "1x2", "--par", "1..1", "--count", "3", "--distinct"], "");
    assert_eq!((status, output.matches(';').count()), (1, 2));
}

#[test]
fn a_full_sheet_gets_one_warning_and_long_titles_wrap() {
    let level = "S_....\n.####.\n.####.\n.####.\n.####.\n.....T";
    let (status, sheet, warning) =
        run(&["draw"], &format!("; {}\n{level}\n", "a long title ".repeat(4)).repeat(100));
    assert!(
        status == 0 && warning.lines().count() == 1 && warning.contains("at most 10000 moves in all"),
        "{warning}"
    );
    assert!(sheet.contains(r#"font-size=".4">a long title a long<"#));
}

/// Linux shows when the command begins to catch a signal, which is once it has a first plan.
#[cfg(target_os = "linux")]
fn send_once_it_is_caught(signal: i32, pid: u32) {
    use crate::common::command::{eventually, send};

    eventually(|| {
        let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        (u64::from_str_radix(caught.trim(), 16).unwrap() & 1 << (signal - 1) != 0).then_some(())
    });
    send(&signal.to_string(), pid);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs permission to make a namespace of processes"]
fn as_process_one_a_signal_prints_the_plan_and_gives_status_143() {
    use std::process::Command;

    use crate::common::command::{eventually, finish, spawn};

    let mut unshare = Command::new("unshare");
    unshare.args([
        "--map-root-user",
        "--pid",
        "--fork",
        "--mount-proc",
        HUARONG,
        "solve",
        "--time-limit",
        "600",
    ]);
    let child = spawn(&mut unshare, store(60, Floor::Scattered(10), 10, Job::Straight, 1).to_string());
    let pid = eventually(|| {
        let found = Command::new("pgrep").args(["-P", &child.id().to_string()]).output().unwrap();
        String::from_utf8(found.stdout).unwrap().trim().parse().ok()
    });
    send_once_it_is_caught(signal_hook::consts::SIGTERM, pid);
    let (status, plan, _) = finish(child);
    assert!(status == 143 && plan.contains(" (at least "), "{status}, {plan}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_prints_the_best_plan_so_far_and_then_ends_the_command() {
    use std::os::unix::process::ExitStatusExt;

    use signal_hook::consts::{SIGINT, SIGTERM};

    use crate::common::command::{spawn, with_default_signals};

    let pack = format!(";\n{};\nS+", store(60, Floor::Scattered(10), 10, Job::Straight, 1));
    for (command, signal) in [("solve", SIGINT), ("solve", SIGTERM), ("draw", SIGINT), ("draw", SIGTERM)] {
        let child = spawn(with_default_signals(HUARONG).args([command, "--time-limit", "600"]), pack.clone());
        send_once_it_is_caught(signal, child.id());
        let output = child.wait_with_output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        if command == "solve" {
            assert!(text.lines().count() == 1 && text.contains(" (at least "), "{text}");
        } else {
            assert!(text.contains("<animate") && text.ends_with("</svg>\n"));
        }
        assert_eq!(output.status.signal(), Some(signal));
    }
}

#[test]
fn json_says_where_a_plan_ends_and_which_tiles_leave_at_once() {
    let cell = |row: usize, col: usize| json!({ "row": row, "col": col });
    let replies = json_lines(&["solve", "--json", "--moves"], "S+\n;\n*_\n;\n*._\n..S\n;\n**_");
    assert_eq!(replies[0]["end"], json!({ "empties": [cell(0, 0)], "tiles": [cell(0, 1)] }));
    assert_eq!(replies[1]["end"], json!({ "empties": [cell(0, 1)], "tiles": [cell(0, 0)] }));
    assert_eq!(replies[2]["end"]["tiles"], json!([cell(0, 0)]));
    assert_eq!(replies[3]["end"], json!({ "empties": [cell(0, 1), cell(0, 2)], "tiles": [cell(0, 0)] }));
    let taken_off: Vec<&Value> = replies.iter().map(|reply| &reply["taken_off_at_start"]).collect();
    assert_eq!(taken_off, [&Value::Null, &Value::Null, &json!([cell(0, 0)]), &json!([cell(0, 1)])]);
}

#[test]
fn a_maze_that_lacks_regret_gets_advice_that_helps() {
    let request = |style| {
        run(&["generate", "--size", "5x5", "--regret", "10", "--effort", "20000", "--style", style], "")
    };
    let (status, _, advice) = request("mazes");
    assert!(status == 1 && advice.contains("--style scattered") && !advice.contains("effort"), "{advice}");
    assert_eq!(request("scattered").0, 0);
}

#[test]
fn generate_blames_the_walls_only_where_they_take_the_room() {
    refuse(
        &["generate", "--empties", "23", "--size", "5x5"],
        "",
        "the default walls, a fifth of the board, leave too few",
    );
    refuse(&["generate", "--walls", "1"], "", "these walls leave too few cells");
    assert!(!run(&["generate", "--empties", "25", "--size", "5x5"], "").2.contains("--walls"));
}

#[test]
fn the_synopsis_of_check_has_its_dashes() {
    assert!(succeed(&["man", "check"], "").contains(r"[OPTIONS] \-\- <COMMAND>"));
}
