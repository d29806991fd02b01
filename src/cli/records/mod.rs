//! The subcommands that read players' games.

mod analyze;
pub(super) mod batch;
mod convert;
pub(super) mod drawing;
pub(super) mod input;
mod judge;
mod output;
mod proof_file;
mod solve;
pub(super) mod source;
mod summary;
mod verify;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Analyze(analyze::Analyze),
    Judge(judge::Judge),
    Convert(convert::Convert),
    Solve(solve::Solve),
    Verify(verify::Verify),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Analyze(command) => command.run(),
            Self::Judge(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Verify(command) => command.run(),
        }
    }
}
