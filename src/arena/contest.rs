//! A whole match, from its settings to its summary, with its progress on standard error.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::runner::{Runner, check_commands, check_opening_rule};
use super::{Folder, LoggedGame, MatchSettings, Summary, openings};
use crate::console::note;

pub(crate) struct Match {
    pub(crate) settings: MatchSettings,
    folder: Folder,
}

impl Match {
    /// Starts a match, or resumes it. Without `out`, the settings name a folder in `matches`.
    pub(crate) fn open(mut settings: MatchSettings, out: Option<&Path>) -> Result<Self> {
        check_commands(&settings.engines)?;
        check_opening_rule(&settings)?;
        let default = format!("matches/{:08x}", crc32fast::hash(&serde_json::to_vec(&settings)?));
        let path = out.unwrap_or(default.as_ref());

        let rounds = settings.games.div_ceil(2);
        if settings.opening_rule().is_none() && !settings.openings_from_file {
            // A resumed match keeps its openings, even if this program's have changed.
            settings.openings = match Folder::settings(path)? {
                Some(stored) => stored.openings,
                None => openings::own(settings.rule, settings.size, settings.seed, rounds)?,
            };
        }
        let folder = Folder::open(path, &settings)?;
        note(match folder.games.len() {
            0 => format!("Saving the games in {}", path.display()),
            games => format!("Resuming in {} after {games} games", path.display()),
        });
        if (1..rounds).contains(&settings.openings.len()) {
            let games = 2 * settings.openings.len();
            note(format!(
                "The openings start over after {games} games; `shisan openings` makes more"
            ));
        }
        Ok(Self { settings, folder })
    }

    /// Plays until the schedule or the SPRT ends, or `stop` is set. The SPRT's end sets it too.
    pub(crate) fn play(&mut self, concurrency: usize, stop: &AtomicBool) -> Result<Summary> {
        let settings = &self.settings;
        let runner = Runner::new(settings, &mut self.folder);
        let done = runner.games().len() as u64;
        let bar = ProgressBar::new(done + runner.games_left() as u64)
            .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left\n{msg}")?)
            .with_position(done)
            .with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        runner.run(concurrency, stop, |game, games, sprt| {
            if bar.is_hidden() || game.cause.is_forfeit() {
                let LoggedGame { number, black, white, reason, .. } = game;
                bar.suspend(|| note(format!("Game {number}, {black} - {white}: {reason}")));
            }
            if !bar.is_hidden() {
                let (name, score) =
                    (&settings.engines[0].name, Summary::first_score(settings, games));
                let sprt = sprt.map(|state| format!("\n{state}")).unwrap_or_default();
                bar.set_message(format!("{name}: {score}{sprt}"));
            }
            bar.inc(1);
        })?;
        Ok(Summary::new(settings, &self.folder.games))
    }
}
