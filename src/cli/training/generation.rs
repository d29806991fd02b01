use std::path::PathBuf;

use anyhow::Result;

use super::options::{FitOptions, PlayOptions};
use crate::arena::Hypothesis;
use crate::cli::matches::values::Millis;
use crate::train::generation;

/// Run one generation: self-play, training, and a timed match against the current weights
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan generation --games 50000 --seed 2 --out second --reuse first/selfplay.games"
)]
pub(in crate::cli) struct Generation {
    /// The folder for all three steps. The same command resumes there
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    pub(super) play: PlayOptions,
    /// Also learn from these earlier files of games
    #[arg(long, value_name = "GAMES", num_args = 1..)]
    reuse: Vec<PathBuf>,
    #[command(flatten)]
    fit: FitOptions,
    /// The time for a move in the match
    #[arg(long, value_name = "TIME", default_value = "20ms")]
    gate_time: Millis,
    /// The most games of the match
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
    gate_games: u32,
}

impl Generation {
    pub(super) fn run(&self) -> Result<()> {
        let generation = generation::Generation {
            folder: &self.out,
            play: self.play.selfplay()?,
            current: self.play.weights.as_deref(),
            reuse: &self.reuse,
            fit: self.fit.settings(self.play.seed),
            gate_turn_ms: self.gate_time.0,
            gate_games: self.gate_games as usize,
        };
        let (candidate, verdict) = generation.run(&super::say)?;
        let verdict = match verdict {
            Some(Hypothesis::H1) => "won its match",
            Some(Hypothesis::H0) => "is not stronger",
            None => "is undecided after the last game",
        };
        super::say(&format_args!("{} {verdict}", candidate.display()));
        Ok(())
    }
}
