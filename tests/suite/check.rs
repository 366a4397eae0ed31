//! `huarong check` and `huarong cases`, with programs written as shell scripts.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::common;
use crate::common::command::{
    HUARONG, eventually, finish, refuse, run, scratch, send, spawn, succeed, with_default_signals,
};

fn check_in(dir: &Path, args: &[&str]) -> (Option<i32>, String) {
    let output = Command::new(HUARONG).arg("check").args(args).current_dir(dir).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn write_script(path: &Path, body: &str) {
    fs::write(path, format!("#!/bin/sh\n{body}\n")).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

fn is_running(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap().stdout;
    state.trim_ascii().first().is_some_and(|&state| state != b'Z')
}

#[test]
fn a_correct_program_passes_with_its_slowest_input_and_its_peak_of_memory() {
    let report = succeed(&["check", "--memory", "200", "--", HUARONG, "solve"], "");
    assert!(report.starts_with("passed: "), "{report}");
    assert!(
        ["\nslowest: ", " s on input ", "\npeak memory: "].iter().all(|part| report.contains(part)),
        "{report}"
    );
}

#[test]
fn a_program_over_the_memory_limit_fails() {
    let script = format!("dd if=/dev/zero of=/dev/null bs=64000000 count=1; '{HUARONG}' solve");
    let (status, _, errors) = run(&["check", "--memory", "48", "--", "sh", "-c", &script], "");
    assert!(status == 1 && errors.contains("MiB of memory at its peak, and --memory allows 48"), "{errors}");
}

/// The wrong answer shows that the program was heard, and spares a thousand runs.
#[test]
fn an_answer_counts_despite_a_background_child_or_ignored_children() {
    let (_, _, errors) = run(&["check", "--", "sh", "-c", "sleep 600 & echo 7"], "");
    assert!(errors.contains("actual:   7"), "{errors}");
    let script = r#"trap '' CHLD; exec "$0" check -- echo 7"#;
    let (_, _, errors) = finish(spawn(Command::new("bash").args(["-c", script, HUARONG]), ""));
    assert!(errors.contains("actual:   7"), "{errors}");
}

#[test]
fn a_pause_of_the_command_is_not_the_time_of_the_program() {
    let note = scratch("pause").join("note");
    let script =
        format!("[ -e '{0}' ] || {{ kill -STOP $PPID; touch '{0}'; sleep 1.4; }}; echo 7", note.display());
    let check = spawn(Command::new(HUARONG).args(["check", "--timeout", "1", "--", "sh", "-c", &script]), "");
    eventually(|| note.exists().then_some(()));
    std::thread::sleep(Duration::from_millis(1300));
    send("CONT", check.id());
    let (_, _, errors) = finish(check);
    assert!(errors.contains("actual:   7"), "{errors}");
}

#[test]
fn a_failing_program_gets_a_small_input() {
    for (script, verdict) in [
        ("echo 7", "actual:   7"),
        (
            r"echo 1; printf 'Error: oops\n\tat \033[1mMain\n' >&2; exit 3",
            "saying:\n    Error: oops\n    \tat \\u{1b}[1mMain\n",
        ),
        ("echo 1; seq 100000 >&2; exit 3", "saying:\n    99977\n"),
        ("echo one", "printed \"one\""),
        ("true", "add --files puzzle"),
        ("yes 1", "printed over"),
        ("sleep 2", "timed out"),
        ("yes >&2", "timed out"),
    ] {
        let timeout = if verdict == "timed out" { "0.05" } else { "60" };
        let (status, input, errors) = run(&["check", "--timeout", timeout, "--", "sh", "-c", script], "");
        assert!(status == 1 && errors.contains(verdict), "{script}: {errors}");
        assert_eq!(errors.contains("--files"), script == "true", "{script}: {errors}");
        assert!(input.starts_with("1 2 1\n1 1\n"), "{script}: {input}");
    }
}

#[test]
fn a_program_that_fails_alike_on_every_input_is_not_running() {
    let check = |script| run(&["check", "--", "sh", "-c", script], "");
    let (status, input, errors) = check("echo 'Could not find or load main class' >&2; exit 1");
    assert!(status == 1 && input.is_empty() && errors.contains("does not run at all"), "{errors}");
    assert!(
        errors.contains("\n    Could not find or load main class") && !errors.contains("--files"),
        "{errors}"
    );
    assert!(check("cat puzzle.in").2.contains("--files puzzle"));
    assert!(check("head -n 1 >&2; exit 1").2.contains("fails on query 1"));
}

#[test]
fn children_are_ended_when_the_program_exits() {
    for status in [0, 3] {
        let note = scratch(&format!("children-{status}")).join("note");
        let script =
            format!("sleep 600 >/dev/null 2>&1 </dev/null & echo $! >> '{}'; exit {status}", note.display());
        assert_eq!(run(&["check", "--", "sh", "-c", &script], "").0, 1);
        for sleeper in fs::read_to_string(note).unwrap().lines() {
            eventually(|| (!is_running(sleeper)).then_some(()));
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_in_a_group_of_its_own_is_ended_but_not_one_from_the_shell() {
    let dir = scratch("own-group");
    let (note, kept) = (dir.join("note"), dir.join("kept"));
    // The first child dies of a real-time signal, which `waitid` reports as an error.
    let sleeper = format!("timeout 600 sh -c 'echo $$ > {}; exec sleep 600'", note.display());
    let program = format!("sh -c 'sleep 0.1; kill -35 $$' & {sleeper} & exec sleep 600");
    let script = r#"sleep 600 >/dev/null 2>&1 & echo $! > "$2"; exec "$0" check --timeout 1 -- sh -c "$1""#;
    assert_eq!(finish(spawn(Command::new("sh").args(["-c", script, HUARONG, &program]).arg(&kept), "")).0, 1);
    let [ended, kept] = [note, kept].map(|path| fs::read_to_string(path).unwrap().trim().to_owned());
    assert!(!is_running(&ended) && is_running(&kept));
    assert!(Command::new("sh").args(["-c", &format!("kill {kept}")]).status().unwrap().success());
}

#[test]
fn just_the_signals_that_were_ignored_stay_ignored() {
    for (ignored, sent, death) in
        [("HUP", "HUP", None), ("INT QUIT", "INT", None), ("INT QUIT", "HUP", Some(1))]
    {
        let wait = if death.is_none() { "0.1" } else { "600" };
        let program = format!("kill -{sent} $PPID; sleep {wait}; echo 7");
        let script = format!(r#"trap '' {ignored}; exec "$0" check -- sh -c "$1""#);
        let output = with_default_signals("sh").args(["-c", &script, HUARONG, &program]).output().unwrap();
        assert_eq!(output.status.signal(), death, "{sent} with {ignored} ignored");
    }
}

#[test]
fn a_program_may_open_its_own_files() {
    let dir = scratch("own-files");
    write_script(&dir.join("good"), &format!("echo debugging; '{HUARONG}' solve puzzle.in > puzzle.out"));
    write_script(&dir.join("misnamed"), "echo 1 > puzzle.ans");
    fs::write(dir.join("puzzle.in"), "the user's own").unwrap();
    let (status, report) = check_in(&dir, &["--files", "puzzle", "--", "sh", "good"]);
    assert!(status == Some(0) && report.starts_with("passed: "), "{report}");
    let (status, report) = check_in(&dir, &["--files", "puzzle.in", "--", "./misnamed"]);
    assert!(status == Some(1) && report.contains("left no readable puzzle.out"), "{report}");
    assert_eq!(
        (fs::read_dir(&dir).unwrap().count(), fs::read(dir.join("puzzle.in")).unwrap()),
        (3, b"the user's own".into())
    );
}

#[test]
fn a_program_that_cannot_start_gets_advice() {
    let dir = scratch("advice");
    for (name, advice) in [
        ("good", "write ./good"),
        ("s.cpp", "compile it"),
        ("./S.PAS", "compile it"),
        ("s.py", "python3 s.py"),
    ] {
        fs::write(dir.join(name), "").unwrap();
        let (status, report) = check_in(&dir, &["--", name]);
        assert!(status == Some(2) && report.contains(advice), "{report}");
    }
    refuse(&["check", "--", "no-such-program"], "", "cannot run no-such-program: No such file");
}

#[test]
fn a_time_out_or_a_signal_ends_the_whole_group() {
    for (signal, expected) in
        [(None, None), (Some("INT"), Some(2)), (Some("QUIT"), Some(3)), (Some("TERM"), Some(15))]
    {
        let note = scratch("group").join("note");
        let script =
            format!("sleep 600 & echo $! $PWD > '{0}.new'; mv '{0}.new' '{0}'; wait", note.display());
        let timeout = if signal.is_some() { "600" } else { "1" };
        let mut command = with_default_signals("sh");
        command.args(["-c", r#"ulimit -c 0; exec "$0" "$@""#, HUARONG]);
        command.args(["check", "--files", "puzzle", "--timeout", timeout, "--", "sh", "-c", &script]);
        let check = spawn(&mut command, "");
        let note = eventually(|| fs::read_to_string(&note).ok());
        let (sleeper, scratch_dir) = note.trim().split_once(' ').unwrap();
        if let Some(signal) = signal {
            assert!(is_running(sleeper));
            send(signal, check.id());
        }
        assert_eq!(check.wait_with_output().unwrap().status.signal(), expected);
        eventually(|| (!is_running(sleeper)).then_some(()));
        assert!(!Path::new(scratch_dir).exists());
    }
}

#[test]
fn a_time_out_gives_the_whole_input_and_blames_no_query() {
    let script =
        format!("read a b c; [ $a$c = 30500 ] && sleep 600; (echo $a $b $c; cat) | '{HUARONG}' solve");
    let (status, input, errors) = run(&["check", "--timeout", "5", "--", "sh", "-c", &script], "");
    assert!(
        status == 1 && errors.contains("30x30 with 500 queries") && !errors.contains("query"),
        "{errors}"
    );
    assert_eq!(input.lines().count(), 531);
}

#[test]
fn cases_writes_judge_files_and_overwrites_nothing_unasked() {
    let dir = scratch("cases").join("new");
    let path = dir.to_str().unwrap();
    succeed(&["cases", path, "--seed", "5"], "");
    assert_eq!(common::check_folder(&dir), 20);
    let (board, setups) = common::read_contest(fs::File::open(dir.join("puzzle20.in")).unwrap());
    assert_eq!(Some((board, setups)), huarong::verify::judge_inputs(5, 20).last());

    fs::remove_file(dir.join("puzzle1.in")).unwrap();
    fs::write(dir.join("puzzle1.ans"), "mine").unwrap();
    refuse(&["cases", path], "", "puzzle1.ans: it exists, so nothing was written");
    assert!(!dir.join("puzzle1.in").exists() && fs::read(dir.join("puzzle1.ans")).unwrap() == b"mine");
    succeed(&["cases", path, "--force", "--count", "1"], "");
    assert_eq!(common::check_folder(&dir), 20);
    succeed(&["cases", path, "--name", "", "--answers", "out", "--count", "1"], "");
    assert!(dir.join("1.in").exists() && dir.join("1.out").exists());
    refuse(&["cases", dir.join("puzzle2.in").to_str().unwrap()], "", "puzzle2.in: ");
}
