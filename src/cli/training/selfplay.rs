use std::path::PathBuf;

use anyhow::Result;

use super::options::PlayOptions;
use crate::arena::Shard;
use crate::train::selfplay::SelfPlay;

/// Play node-limited games against itself, as data for `train` and `learn`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan selfplay --rule renju --games 10000 --out renju.games")]
pub(in crate::cli) struct Selfplay {
    /// The file of games. If it exists, the run goes on where it stopped
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    pub(super) play: PlayOptions,
    /// Play only the Kth of N slices of the games
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    /// Also label a position from the tree of each search, as `learn` does
    #[arg(long)]
    branches: bool,
}

impl Selfplay {
    pub(super) fn run(&self) -> Result<()> {
        let play = SelfPlay { branches: self.branches, ..self.play.selfplay()? };
        let played = play.fill(&self.out, self.shard, &|| true)?;
        super::say(&format_args!("{}: {played}", self.out.display()));
        Ok(())
    }
}
