//! One engine's searches, in one process for as long as it behaves.

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::{Context, Result, bail};

use super::ProfileSettings;
use crate::arena::brain::{Brain, Failure};
use crate::arena::log::Cause;
use crate::arena::readout::Readout;
use crate::arena::{Contestant, text};
use crate::board::Position;

/// A profile has nothing to save, so Ctrl-C just ends the program.
static NEVER: AtomicBool = AtomicBool::new(false);

/// What an engine told of one search.
#[derive(Default)]
pub(super) struct Sample {
    pub nodes_per_second: Option<f64>,
    /// Each depth that it reported, with the milliseconds since the request.
    pub depths: Vec<(u32, f64)>,
}

#[derive(Default)]
pub(super) struct Run {
    /// One for each position. That of a failed search is empty.
    pub samples: Vec<Sample>,
    pub failures: Vec<String>,
    pub peak_memory: Option<u64>,
}

pub(super) struct Searcher<'a> {
    player: &'a Contestant,
    settings: &'a ProfileSettings,
    brain: Brain<'a>,
    needs_start: bool,
    run: Run,
}

impl<'a> Searcher<'a> {
    pub(super) fn launch(player: &'a Contestant, settings: &'a ProfileSettings) -> Result<Self> {
        let brain = started(player, settings)?;
        Ok(Self { player, settings, brain, needs_start: false, run: Run::default() })
    }

    /// Only an engine that cannot be started anew is an error.
    pub(super) fn search(&mut self, position: &Position) -> Result<()> {
        let failure = match self.sample(position) {
            Ok(sample) => {
                self.run.samples.push(sample);
                return Ok(());
            }
            Err(failure) => failure,
        };
        self.note_memory();
        (self.brain, self.needs_start) = (started(self.player, self.settings)?, false);
        let Failure::Forfeit(_, reason) = failure else { return self.search(position) };
        self.run.samples.push(Sample::default());
        self.run.failures.push(reason);
        Ok(())
    }

    pub(super) fn finish(mut self) -> Run {
        self.note_memory();
        Brain::dismiss([self.brain]);
        self.run
    }

    fn note_memory(&mut self) {
        self.run.peak_memory = self.run.peak_memory.max(self.brain.extremes().peak_memory);
    }

    fn sample(&mut self, position: &Position) -> Result<Sample, Failure> {
        if std::mem::replace(&mut self.needs_start, !self.settings.keeps_table) {
            self.brain.start(self.settings.rule, self.settings.size, None)?;
        }
        self.brain.pause();
        let (asked, mut depths, mut readout) = (Instant::now(), Vec::new(), Readout::default());
        let answer = self.brain.ask(text::board_command(position), |line| {
            let said = Readout::of_line(line);
            depths.extend(said.depth.map(|depth| (depth, asked.elapsed().as_secs_f64() * 1e3)));
            readout = readout.then(said);
            text::coordinates(line)
        })?;
        let played = text::play(&mut position.clone(), answer.value[0]);
        played.map_err(|reason| Failure::Forfeit(Cause::IllegalMove, reason))?;
        let nodes_per_second = readout.nodes_per_second(answer.time.as_secs_f64() * 1e3);
        Ok(Sample { nodes_per_second, depths })
    }
}

fn started<'a>(player: &'a Contestant, settings: &ProfileSettings) -> Result<Brain<'a>> {
    let unstartable = || format!("cannot start '{}'", player.command.join(" "));
    let mut brain = Brain::launch(player, &NEVER).with_context(unstartable)?;
    match brain.start(settings.rule, settings.size, None) {
        Ok(()) => Ok(brain),
        Err(Failure::Forfeit(_, reason)) => bail!("{} {reason}", player.name),
        Err(Failure::Stopped | Failure::Suspended) => started(player, settings),
    }
}
