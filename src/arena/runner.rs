//! Plays the games that a folder still lacks.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, bail};

use super::brain::{Brain, Failure};
use super::folder::Digests;
use super::process::Process;
use super::schedule::{Fixture, Schedule};
use super::statistics::SprtWalk;
use super::summary::pairs_in_order;
use super::{Contestant, Folder, LoggedGame, MatchSettings, Shard, SprtState, game};
use crate::opening::{Negotiation, OpeningRule};

/// Names the first command that cannot be started.
pub(crate) fn check_commands(players: &[Contestant]) -> anyhow::Result<()> {
    for (number, player) in (1..).zip(players) {
        Process::start(&player.command).with_context(|| {
            format!("cannot start engine {number}, '{}'", player.command.join(" "))
        })?;
    }
    Ok(())
}

/// Names the first engine that cannot open by the rule of the match.
pub(crate) fn check_opening_rule(settings: &MatchSettings) -> anyhow::Result<()> {
    let Some(rule) = settings.opening_rule() else { return Ok(()) };
    Negotiation::new(rule, settings.rule, settings.size)?;
    // `SWAP2BOARD` cannot be asked about without a search.
    for player in settings.engines.iter().filter(|_| rule != OpeningRule::Swap2) {
        let stop = AtomicBool::new(false);
        let mut brain = Brain::launch(player, &stop)?;
        let known =
            brain.start(settings.rule, settings.size, None).and_then(|()| brain.opening_rules());
        let cause = match known {
            Ok(rules) if !rules.contains(&rule) => "does not list it".to_owned(),
            Err(Failure::Forfeit(_, cause)) => cause,
            _ => continue,
        };
        bail!(
            "{} cannot open by {rule}, which needs the command OPENING of protocol.md: it {cause}. \
             Use --opening-rule swap2, or --openings",
            player.name
        );
    }
    Ok(())
}

pub(crate) struct Runner<'a> {
    settings: &'a MatchSettings,
    folder: &'a mut Folder,
    waiting: Vec<Fixture>,
    sprt: Option<SprtWalk>,
    /// The pairs that the SPRT has seen.
    tested_pairs: usize,
}

impl<'a> Runner<'a> {
    pub(crate) fn new(settings: &'a MatchSettings, folder: &'a mut Folder) -> Self {
        let schedule = Schedule::new(settings);
        let fixtures = schedule.fixtures(settings.shard);
        let waiting = fixtures.filter(|it| !folder.games.contains_key(&it.number)).collect();
        // A shard sees too little to stop a test.
        let sprt = settings.sprt.filter(|_| settings.shard == Shard::default()).map(SprtWalk::new);
        let mut runner = Self { settings, folder, waiting, sprt, tested_pairs: 0 };
        runner.advance_sprt();
        runner
    }

    pub(crate) fn games(&self) -> &Digests {
        &self.folder.games
    }

    pub(crate) fn games_left(&self) -> usize {
        if self.is_decided() { 0 } else { self.waiting.len() }
    }

    /// Plays until the schedule or the SPRT ends, or `stop` is set. Games in progress are
    /// then dropped. `listener` hears of each game after it is saved.
    pub(crate) fn run(
        mut self,
        concurrency: usize,
        stop: &AtomicBool,
        mut listener: impl FnMut(&LoggedGame, &Digests, Option<SprtState>),
    ) -> anyhow::Result<()> {
        let workers = concurrency.min(self.games_left());
        let (settings, waiting) = (self.settings, std::mem::take(&mut self.waiting));
        let next = AtomicUsize::new(0);
        let (sender, finished) = mpsc::channel();
        thread::scope(|scope| {
            for sender in vec![sender; workers] {
                let (waiting, next) = (&waiting, &next);
                scope.spawn(move || {
                    while !stop.load(Relaxed)
                        && let Some(&fixture) = waiting.get(next.fetch_add(1, Relaxed))
                        && sender.send(game::play(settings, fixture, stop)).is_ok()
                    {
                    }
                });
            }
            let result = finished.iter().filter_map(Result::transpose).try_for_each(|game| {
                let game = game?;
                self.folder.add(settings, &game)?;
                self.advance_sprt();
                stop.fetch_or(self.is_decided(), Relaxed);
                listener(&game, self.games(), self.sprt.as_ref().map(SprtWalk::state));
                Ok(())
            });
            stop.fetch_or(result.is_err(), Relaxed);
            result
        })
    }

    fn advance_sprt(&mut self) {
        let Some(sprt) = &mut self.sprt else { return };
        for pair in pairs_in_order(&self.folder.games, self.tested_pairs) {
            sprt.add(&pair);
            self.tested_pairs += 1;
        }
    }

    fn is_decided(&self) -> bool {
        self.sprt.as_ref().is_some_and(|sprt| sprt.state().verdict.is_some())
    }
}
