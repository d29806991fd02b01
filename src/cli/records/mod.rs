//! The subcommands that read players' games.

pub(super) mod drawing;
pub(super) mod input;
mod judge;
pub(super) mod source;
mod summary;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Judge(judge::Judge),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Judge(command) => command.run(),
        }
    }
}
