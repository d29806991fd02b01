//! `shisan play`, and what `judge` and `solve` do for games other than five in a row.

mod board;
mod files;
mod gomoku;
mod input;
mod judge;
mod picture;
mod play;
mod setup;
mod solve;
mod transcript;

use std::process::ExitCode;

pub(super) use judge::JudgeOptions;
pub(super) use setup::Sides;
pub(super) use solve::SolveOptions;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Play(play::Play),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Play(command) => command.run(),
        }
    }
}
