//! A whole match, from its settings to its summary, with its progress on standard error.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::runner::{Runner, check_commands, check_opening_rule};
use super::{Folder, LoggedGame, MatchSettings, Summary, openings};
use crate::console::note;
use crate::opening::Opening;

pub(crate) struct Match {
    pub(crate) settings: MatchSettings,
    folder: Folder,
}

impl Match {
    /// Starts a match, or resumes or lengthens it. Without `out`, its folder is in `matches`.
    pub(crate) fn open(mut settings: MatchSettings, out: Option<&Path>) -> Result<Self> {
        check_commands(&settings.engines)?;
        check_opening_rule(&settings)?;
        let path = &out.map_or_else(|| Folder::usual_path(&settings), |it| Ok(it.to_owned()))?;

        let rounds = settings.games.div_ceil(2);
        if settings.opening_rule().is_none() && !settings.openings_from_file {
            settings.openings = own_openings(&settings, Folder::settings(path)?)?;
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

    pub(crate) fn path(&self) -> &Path {
        &self.folder.path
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

/// A match keeps the openings that it has, even if this program's have changed.
fn own_openings(settings: &MatchSettings, stored: Option<MatchSettings>) -> Result<Vec<Opening>> {
    let rounds = settings.games.div_ceil(2);
    let fresh = || openings::own(settings.rule, settings.size, settings.seed, rounds);
    let Some(stored) = stored else { return fresh() };
    // A list that has started over must keep its length, or a pair could get two openings.
    let has_run_out = stored.openings.len() < stored.games.div_ceil(2);
    if has_run_out || stored.openings.len() >= rounds || stored.obstacle(settings).is_some() {
        return Ok(stored.openings);
    }
    let further = fresh()?.into_iter().filter(|it| !stored.openings.contains(it));
    Ok(stored.openings.iter().cloned().chain(further).take(rounds).collect())
}
