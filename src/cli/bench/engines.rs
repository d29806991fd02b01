//! `shisan bench` with engines.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;

use super::Bench;
use crate::arena::profile::ProfileSettings;
use crate::arena::{Contestant, openings};
use crate::board::{Rule, Size};
use crate::cli::matches::values::{Bytes, Millis};
use crate::console;

#[derive(clap::Args)]
#[group(requires = "engines")]
#[command(next_help_heading = "With engines (a value such as 2:10ms is for engine 2 alone)")]
pub(super) struct ProfileOptions {
    /// freestyle, standard, renju, caro or caro-overline, or the rule's code
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The board: 15 or 20x15
    #[arg(long, default_value_t)]
    size: Size,
    /// The number of positions
    #[arg(long, value_name = "N", default_value = "20")]
    positions: NonZeroUsize,
    /// A file with one position a line, as offsets or pos text [default: our own openings]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The time for each search
    #[arg(long, value_name = "TIME", default_value = "200ms")]
    turn_time: Millis,
    /// The memory limit, such as 350MB
    #[arg(long, value_name = "SIZE")]
    memory: Option<Bytes>,
    /// Send START only once, so that the engines keep their tables as in a game
    #[arg(long)]
    keep_table: bool,
}

impl Bench {
    pub(super) fn profile(&self) -> Result<()> {
        let &ProfileOptions { rule, size, .. } = &self.profile;
        let limited = |engine| Contestant {
            turn_ms: Some(self.profile.turn_time.0),
            memory: self.profile.memory.as_ref().map(|it| it.0).filter(|&it| it > 0),
            ..engine
        };
        let read = |path| openings::read(path, rule, size, None);
        let settings = ProfileSettings {
            engines: self.options.players(&self.engines)?.into_iter().map(limited).collect(),
            rule,
            size,
            openings: self.profile.openings.as_deref().map(read).transpose()?,
            positions: self.profile.positions.get(),
            threads: self.threads.into(),
            depth: self.depth,
            keeps_table: self.profile.keep_table,
        };
        let profile = settings.measure()?;
        if profile.has_failed() {
            console::fail();
        }
        Ok(if self.json { console::print_json(&profile) } else { console::print(&profile) }?)
    }
}
