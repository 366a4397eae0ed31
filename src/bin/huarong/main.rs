//! The `huarong` command. It uses only the library's public API.

#![forbid(unsafe_code)]

mod answer;
mod cases;
mod check;
mod draw;
mod effort;
mod failure;
mod generate;
mod hardest;
mod input;
mod manual;
#[cfg(target_os = "linux")]
mod orphans;
mod program;
mod progress;
mod request;
mod signals;
mod solve;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Solves the Huarong Dao sliding puzzle: slide 1x1 tiles into empty cells until a chosen tile is on a target
#[derive(Parser)]
// Deferred, since building every command's arguments shows in a contest-sized run.
#[command(name = "huarong", version, defer = true)]
enum Command {
    /// Print how many moves each level or query takes, or -1 if it has no solution
    #[command(after_help = solve::HELP)]
    Solve(solve::Args),
    /// Make new levels, and print them
    #[command(after_help = "Exit status: 1 if no level met the request.")]
    Generate(generate::Args),
    /// Print the level that takes the most moves on a board
    Hardest(input::Input),
    /// Write an SVG picture of each level, playing its solution or shaded by the moves to each cell
    Draw(draw::Args),
    /// Test a program that reads the contest format, and print a small input that it fails on
    // The man page would leave out the `--`.
    #[command(override_usage = "huarong check [OPTIONS] -- <COMMAND>...")]
    #[command(after_help = "Exit status: 1 if the program fails, 2 if it cannot be started.")]
    Check(check::Args),
    /// Write inputs and answers for a contest's judge, from small to large
    Cases(cases::Args),
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
    /// Print a man page
    Man {
        /// The command to describe [default: huarong itself]
        command: Option<String>,
    },
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Solve(args) => solve::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Hardest(input) => hardest::run(&input),
        Command::Draw(args) => draw::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Cases(args) => cases::run(&args),
        Command::Completions { shell } => manual::completions(Command::command(), shell),
        Command::Man { command } => manual::page(Command::command(), command.as_deref()),
    };
    outcome.unwrap_or_else(|failure| failure.report())
}
