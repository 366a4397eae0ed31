//! `huarong completions` and `huarong man`

use std::io;
use std::process::ExitCode;

use clap_complete::Shell;
use clap_mangen::Man;

use crate::failure::{Abort, print};

pub fn completions(mut huarong: clap::Command, shell: Shell) -> Result<ExitCode, Abort> {
    // The generator panics if its writer fails, as a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut huarong, "huarong", &mut script);
    print(script).map(|()| ExitCode::SUCCESS)
}

pub fn page(huarong: clap::Command, name: Option<&str>) -> Result<ExitCode, Abort> {
    let mut huarong = huarong.disable_help_subcommand(true);
    huarong.build();
    let subject = match name {
        None => &huarong,
        Some(name) => huarong
            .find_subcommand(name)
            .ok_or_else(|| Abort::about(name, "there is no such command; `huarong help` lists them"))?,
    };
    Man::new(subject.clone()).render(&mut io::stdout()).map_err(Abort::Output)?;
    Ok(ExitCode::SUCCESS)
}
