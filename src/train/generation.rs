//! One generation on its own: self-play, fitting, and a timed match that promotes nothing.

use std::path::{Path, PathBuf, absolute};
use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::files::create_folder;
use super::fitting::{FitSettings, Start, train};
use super::progress::Listener;
use super::selfplay::SelfPlay;
use crate::arena::{Contestant, Hypothesis, Match, MatchSettings, OWN_ENGINE, Shard};
use crate::console;

const SPRT: &str = "0,15";

pub(crate) struct Generation<'a> {
    pub(crate) folder: &'a Path,
    pub(crate) play: SelfPlay,
    /// The file of the weights that play, unless they are the embedded ones.
    pub(crate) current: Option<&'a Path>,
    /// Earlier games to learn from too.
    pub(crate) reuse: &'a [PathBuf],
    pub(crate) fit: FitSettings,
    pub(crate) gate_turn_ms: u64,
    pub(crate) gate_games: usize,
}

impl Generation<'_> {
    /// Does the steps that are not yet done. Gives the candidate's file, and the match's verdict.
    pub(crate) fn run(&self, say: Listener) -> Result<(PathBuf, Option<Hypothesis>)> {
        create_folder(self.folder)?;
        let folder = absolute(self.folder)?;
        let (games, candidate) = (folder.join("selfplay.games"), folder.join("candidate.weights"));
        let played = self.play.fill(&games, Shard::default(), &|| true)?;
        say(&format_args!("{}: {played}", games.display()));
        if candidate.exists() {
            let name = candidate.display();
            console::note(format_args!(
                "{name} is kept. To train it again, delete it and the folder match."
            ));
        } else {
            let start = self.current.map_or(Start::Embedded, Start::File);
            train(&[&[games][..], self.reuse].concat(), start, self.fit, &candidate, say)?;
        }
        let mut gate = Match::open(self.match_settings(&candidate)?, Some(&folder.join("match")))?;
        let summary = gate.play(rayon::current_num_threads(), &AtomicBool::new(false))?;
        summary.print(&gate.settings, false)?;
        Ok((candidate, summary.verdict()))
    }

    fn match_settings(&self, candidate: &Path) -> Result<MatchSettings> {
        let contestant = |name: &str, weights: Option<&Path>| {
            let weights = weights.map(absolute).transpose()?;
            anyhow::Ok(Contestant {
                name: name.into(),
                turn_ms: Some(self.gate_turn_ms),
                info: weights.iter().map(|path| format!("weights {}", path.display())).collect(),
                ..Contestant::new(OWN_ENGINE)?
            })
        };
        let engines =
            vec![contestant("candidate", Some(candidate))?, contestant("current", self.current)?];
        let settings = MatchSettings::new(self.play.rule, self.play.size, engines, self.gate_games);
        Ok(MatchSettings { sprt: Some(SPRT.parse().map_err(anyhow::Error::msg)?), ..settings })
    }
}
