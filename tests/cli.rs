//! The command line, run as a user runs it.

mod common;

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use huarong::format::{contest, level};
use huarong::{Board, Generator, Rating};

const HUARONG: &str = env!("CARGO_BIN_EXE_huarong");

fn start(args: &[&str], input: impl Into<Vec<u8>>) -> Child {
    let mut child = Command::new(HUARONG)
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    std::thread::spawn(move || stdin.write_all(&input));
    child
}

/// The exit status, standard output and standard error.
fn finish(child: Child) -> (i32, String, String) {
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn run(args: &[&str], input: &str) -> (i32, String, String) {
    finish(start(args, input))
}

fn succeed(args: &[&str], input: &str) -> String {
    let (status, output, errors) = run(args, input);
    assert_eq!((status, errors.as_str()), (0, ""));
    output
}

fn refuse(args: &[&str], input: &str, cause: &str) {
    let (status, output, errors) = run(args, input);
    assert!(status == 2 && output.is_empty() && errors.contains(cause), "{status}, {output:?}, {errors:?}");
}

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
    refuse(&["draw"], "S+\n;\nS+", "expected one level, found 2");
}

#[test]
fn check_passes_a_correct_program() {
    assert!(succeed(&["check", "--", HUARONG, "solve"], "").starts_with("passed: "));
    refuse(&["check", "--", "no-such-program"], "", "cannot run no-such-program");
}

#[cfg(unix)]
#[test]
fn check_prints_the_smallest_input_on_which_a_program_fails() {
    for (script, verdict) in [
        ("echo 7", "actual:   7"),
        ("echo oops >&2; exit 3", "saying \"oops\""),
        ("echo one", "printed \"one\""),
        ("true", "gave 0 answers"),
        ("yes 1", "printed over"),
        ("sleep 2", "timed out"),
    ] {
        let timeout = if verdict == "timed out" { "0.05" } else { "60" };
        let (status, input, errors) = run(&["check", "--timeout", timeout, "--", "sh", "-c", script], "");
        assert!(status == 1 && errors.contains(verdict), "{script}: {errors}");
        assert!(input.starts_with("1 2 1\n1 1\n"), "{script}: {input}");
    }
}
