use std::path::PathBuf;

use crate::arena::{self, Summary, page};

/// Report on a match, merging the folders of its shards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan report results/shard-* --html report.html")]
pub(super) struct Arguments {
    /// The folders of one match, finished or not
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// End with the summary as one line of JSON
    #[arg(long)]
    json: bool,
    /// Write the report as one page, with the course of the SPRT and the games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let (settings, games) = arena::merge(&self.folders)?;
        let summary = Summary::new(&settings, &games);
        if let Some(path) = &self.html {
            page::check_path(path, &self.folders)?;
            page::write(path, &settings, &summary, &self.folders)?;
        }
        summary.print(&settings, self.json)
    }
}
