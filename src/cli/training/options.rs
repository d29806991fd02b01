//! The options that several of these subcommands share.

use std::path::PathBuf;

use anyhow::Result;

use crate::board::{Rule, Size};
use crate::console;
use crate::train::files::weights_for;
use crate::train::fitting::FitSettings;
use crate::train::selfplay::SelfPlay;

#[derive(clap::Args)]
pub(super) struct Threads {
    /// The number of threads [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
}

impl Threads {
    /// Runs `work` with its parallel loops on these threads.
    pub(super) fn run(&self, work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
        console::outlast_reader();
        let threads = self.threads.map_or(0, usize::from);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(work)
    }
}

#[derive(clap::Args)]
pub(super) struct PlayOptions {
    /// freestyle, standard, renju, caro-overline, caro, or a rule code
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// The board, as 15 or 20x15
    #[arg(long, default_value = "15")]
    size: Size,
    /// The number of games, over all shards
    #[arg(long, default_value_t = 1000)]
    games: u32,
    /// The nodes for each move
    #[arg(long, default_value_t = 4000, value_parser = clap::value_parser!(u32).range(1..))]
    nodes: u32,
    /// Runs with different seeds play different games
    #[arg(long, default_value_t = 0)]
    pub(super) seed: u64,
    /// The weights that play [default: the embedded ones]
    #[arg(long, value_name = "FILE")]
    pub(super) weights: Option<PathBuf>,
    #[command(flatten)]
    pub(super) threads: Threads,
}

impl PlayOptions {
    pub(super) fn selfplay(&self) -> Result<SelfPlay> {
        let Self { rule, size, games, nodes, seed, .. } = *self;
        let weights = weights_for(rule, self.weights.as_deref())?;
        Ok(SelfPlay { rule, size, games, nodes, seed, weights, branches: false })
    }
}

#[derive(clap::Args)]
pub(super) struct FitOptions {
    /// The number of passes over the positions
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The learning rate at the start
    #[arg(long, default_value_t = 0.002, value_parser = parse_fraction)]
    rate: f64,
    /// How far a position's target looks ahead: 0 is its own score, and 1 the game's result
    #[arg(long, default_value_t = 0.7, value_parser = parse_fraction)]
    foresight: f64,
}

impl FitOptions {
    pub(super) fn settings(&self, seed: u64) -> FitSettings {
        let Self { epochs, rate, foresight } = *self;
        FitSettings { epochs, rate, foresight, seed }
    }
}

pub(super) fn parse_fraction(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|it| (0.0..=1.0).contains(it)).ok_or("give a number from 0 to 1")
}
