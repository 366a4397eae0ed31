//! The `huarong` command. It uses only the library's public API.

#![forbid(unsafe_code)]

mod check;
mod draw;
mod failure;
mod generate;
mod input;
mod program;
mod progress;
mod solve;

use std::process::ExitCode;

use clap::Parser;

/// An exact solver for the Huarong Dao sliding puzzle: walls, 1x1 tiles and one empty cell
#[derive(Parser)]
#[command(name = "huarong", version)]
enum Command {
    /// Print the fewest moves for each query or level, or -1 if there is no solution
    #[command(after_help = "Exit status: 1 if a query had an invalid setup, 2 if the file is malformed.")]
    Solve(solve::Args),
    /// Print new levels
    #[command(after_help = "Exit status: 1 if no level met the request.")]
    Generate(generate::Args),
    /// Write an SVG picture of a level that animates its solution
    Draw(draw::Args),
    /// Test a program that reads the contest format, and print the smallest input that it fails on
    #[command(after_help = "Exit status: 1 if the program fails, 2 if it cannot be started.")]
    Check(check::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Solve(args) => solve::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Draw(args) => draw::run(&args),
        Command::Check(args) => check::run(&args),
    };
    outcome.unwrap_or_else(|failure| failure.report())
}
