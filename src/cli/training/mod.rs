//! Making the engine stronger and faster.

mod bench;
mod generation;
mod selfplay;
mod train;
mod tune;

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::eval::Weights;
use crate::search::Engine;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Bench(bench::Bench),
    Selfplay(selfplay::Selfplay),
    Train(train::Train),
    Generation(generation::Generation),
    Tune(tune::Tune),
}

impl Command {
    pub(super) fn run(self) -> Result<ExitCode> {
        match self {
            Self::Bench(command) => command.run(),
            Self::Selfplay(command) => command.run(),
            Self::Train(command) => command.run(),
            Self::Generation(command) => command.run(),
            Self::Tune(command) => command.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

fn read_weights(path: &Path) -> Result<Weights> {
    let read = || anyhow::Ok(Weights::from_bytes(&fs::read(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn engine_with(weights: &Weights) -> Engine {
    let mut engine = Engine::new();
    engine.set_weights(weights.clone());
    engine
}

/// Prints a line. The work goes on even if nobody reads it.
fn say(line: impl Display) {
    writeln!(io::stdout(), "{line}").ok();
}

/// Runs `work` with its parallel loops on `threads` threads, or on every core.
fn on_threads<R: Send>(threads: Option<u16>, work: impl FnOnce() -> Result<R> + Send) -> Result<R> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.map_or(0, usize::from))
        .build()?
        .install(work)
}
