//! Making the engine stronger.

mod generation;
mod learn;
mod options;
mod selfplay;
mod train;
mod tune;

use std::fmt::Display;
use std::process::ExitCode;

use anyhow::Result;

use crate::console;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Learn(learn::Learn),
    Selfplay(selfplay::Selfplay),
    Train(train::Train),
    Generation(generation::Generation),
    Tune(tune::Tune),
}

impl Command {
    pub(super) fn run(self) -> Result<ExitCode> {
        match self {
            Self::Learn(command) => command.threads.run(|| command.run()),
            Self::Selfplay(command) => command.play.threads.run(|| command.run()),
            Self::Train(command) => command.threads.run(|| command.run()),
            Self::Generation(command) => command.play.threads.run(|| command.run()),
            Self::Tune(command) => command.play.threads.run(|| command.run()),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Prints a line. The work goes on even if nobody reads it.
fn say(line: &dyn Display) {
    _ = console::print(line);
}
