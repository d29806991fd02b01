//! The speed of any engines, which take turns to search the same positions.

mod figures;
mod searcher;
mod table;

use anyhow::Result;
use indicatif::ProgressBar;

pub(crate) use self::figures::Profile;
use self::searcher::Searcher;
use super::{Contestant, openings};
use crate::board::{Rule, Size};
use crate::opening::Opening;

pub(crate) struct ProfileSettings {
    pub engines: Vec<Contestant>,
    pub rule: Rule,
    pub size: Size,
    /// Without them, our own are searched.
    pub openings: Option<Vec<Opening>>,
    pub positions: usize,
    /// If it is over one, each engine also searches with this many threads.
    pub threads: u32,
    /// The depth to time. Without it, one that all engines reach is chosen.
    pub depth: Option<u32>,
    /// Whether one `START` serves for all positions.
    pub keeps_table: bool,
}

impl ProfileSettings {
    pub(crate) fn measure(mut self) -> Result<Profile> {
        Contestant::make_names_distinct(&mut self.engines);
        let mut counts = vec![1, self.threads];
        counts.dedup();
        let on = |count| {
            self.engines.iter().map(move |it| Contestant { threads: Some(count), ..it.clone() })
        };
        let players: Vec<_> = counts.into_iter().flat_map(on).collect();
        let searchers = players.iter().map(|player| Searcher::launch(player, &self));
        let mut searchers = searchers.collect::<Result<Vec<_>>>()?;

        let own = || openings::own(self.rule, self.size, None, self.positions);
        let mut openings = self.openings.clone().map_or_else(own, Ok)?;
        openings.truncate(self.positions);
        let bar = ProgressBar::new(openings.len() as u64);
        for (round, opening) in bar.wrap_iter(openings.iter().enumerate()) {
            let position = opening.position(self.rule, self.size)?;
            // Who goes first changes, so that no engine always finds the processor rested.
            for turn in round..round + players.len() {
                searchers[turn % players.len()].search(&position)?;
            }
        }
        bar.finish_and_clear();
        let runs: Vec<_> = searchers.into_iter().map(Searcher::finish).collect();
        Ok(Profile::new(&self, &runs))
    }
}
