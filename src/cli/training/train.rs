use std::path::PathBuf;

use anyhow::Result;

use super::options::{FitOptions, Threads};
use crate::train::fitting::{Start, train};

/// Fit the network to self-play games
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan train renju.games --out renju.weights")]
pub(in crate::cli) struct Train {
    /// Files from `selfplay`, all of one rule, of any sizes
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// The file of weights. An interrupted run resumes from FILE.checkpoint
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Start from these weights, of any rule [default: the embedded ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Start from random weights
    #[arg(long, conflicts_with = "from")]
    from_scratch: bool,
    #[command(flatten)]
    fit: FitOptions,
    /// Decides the random weights and the order of the positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    pub(super) threads: Threads,
}

impl Train {
    pub(super) fn run(&self) -> Result<()> {
        let start = match &self.from {
            Some(path) => Start::File(path),
            None if self.from_scratch => Start::Random,
            None => Start::Embedded,
        };
        train(&self.files, start, self.fit.settings(self.seed), &self.out, &super::say)
    }
}
