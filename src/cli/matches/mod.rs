//! Engine matches, their reports and their openings.

mod engines;
mod openings;
mod play;
mod report;
pub(super) mod values;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Match(Box<play::Arguments>),
    Report(report::Report),
    Openings(openings::Openings),
    /// Be pbrain-shisan, for a match that does not find that program
    #[command(hide = true, after_help = "Example:\n  shisan engine")]
    Engine,
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Match(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Openings(command) => command.run(),
            Self::Engine => Ok(crate::protocol::main()),
        }
    }
}
