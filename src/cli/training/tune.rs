use std::path::PathBuf;

use anyhow::Result;

use super::options::PlayOptions;
use crate::train::spsa::tune;

/// Tune the search parameters together, by SPSA
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan tune --games 10000 --nodes 20000 --out tuning.json")]
pub(in crate::cli) struct Tune {
    /// The JSON file of values. If it exists, the run goes on from it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    pub(super) play: PlayOptions,
}

impl Tune {
    pub(super) fn run(&self) -> Result<()> {
        for (name, value) in tune(&self.out, &self.play.selfplay()?)? {
            super::say(&format_args!("{name} = {value:.0}"));
        }
        Ok(())
    }
}
