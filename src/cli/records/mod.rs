//! The subcommands that read players' games.

mod analyze;
mod convert;
pub(super) mod drawing;
pub(super) mod input;
mod judge;
mod output;
pub(super) mod source;
mod summary;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Analyze(analyze::Analyze),
    Judge(judge::Judge),
    Convert(convert::Convert),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Analyze(command) => command.run(),
            Self::Judge(command) => command.run(),
            Self::Convert(command) => command.run(),
        }
    }
}
