//! How a command ends early, and how it says so.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

#[derive(Debug, thiserror::Error)]
pub enum Abort {
    /// The command cannot work with what it was given.
    #[error("{0}")]
    Unusable(String),
    #[error("cannot write the output: {0}")]
    Output(io::Error),
}

impl Abort {
    pub fn about(subject: impl Display, cause: impl Display) -> Self {
        Self::Unusable(format!("{subject}: {cause}"))
    }

    pub fn report(&self) -> ExitCode {
        if matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        warn(self);
        ExitCode::from(2)
    }
}

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn warn(message: impl Display) {
    let _ = io::stderr().write_all(format!("huarong: {message}\n").as_bytes());
}

/// Writes `text` to standard output.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Abort> {
    io::stdout().write_all(text.as_ref()).map_err(Abort::Output)
}
