use std::path::PathBuf;

use crate::arena::{self, Summary};

/// Report on a match, merging the folders of its shards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan report results/shard-*")]
pub(super) struct Arguments {
    /// The folders of one match, finished or not
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// End with the summary as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let (settings, games) = arena::merge(&self.folders)?;
        Summary::new(&settings, &games).print(&settings, self.json)
    }
}
