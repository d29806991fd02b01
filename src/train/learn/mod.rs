//! The loop that plays, trains, gates and promotes, for each rule in turn.
//!
//! Each step follows from the settings and from what is on the disk, so a run that was killed goes
//! on to the very weights that it would have reached.

mod blend;
mod folder;
mod gate;
mod history;
mod meter;
mod window;

use std::path::{Path, PathBuf};

use anyhow::Result;
use folder::LearnFolder;
use gate::Gate;
pub(crate) use history::FinishedGeneration;
use history::{Trained, VERSION, versioned};
use meter::Meter;
use rand::Rng;

use super::files::{create_folder, read_json, read_weights, write_json};
use super::fit::Trainer;
use super::fitting::{FitSettings, Fitting};
use super::progress::{GoOn, Listener};
use super::selfplay::{SelfPlay, stream};
use crate::arena::Shard;
use crate::board::{Rule, Size};
use crate::disk;
use crate::eval::Weights;

pub(crate) struct LearnSettings {
    pub(crate) rules: Vec<Rule>,
    /// Without any, the boards that tournaments use for the rule.
    pub(crate) sizes: Vec<Size>,
    /// The generations that each rule should reach.
    pub(crate) generations: Option<u32>,
    pub(crate) games: u32,
    pub(crate) nodes: u32,
    /// The most positions to learn from.
    pub(crate) window: usize,
    pub(crate) fit: FitSettings,
    /// The share of the way back to the starting weights that a candidate goes before it trains.
    pub(crate) pull: f64,
    /// The share of what a candidate begins with that all rules have learnt together.
    pub(crate) share: f64,
    pub(crate) gate_games: u32,
    pub(crate) gate_nodes: u32,
}

impl LearnSettings {
    fn sizes(&self, rule: Rule) -> Vec<Size> {
        match rule {
            _ if !self.sizes.is_empty() => self.sizes.clone(),
            Rule::Freestyle => vec![Size::default(), Size::new(20, 20).expect("20 is a size")],
            _ => vec![Size::default()],
        }
    }
}

pub(crate) struct Learner {
    settings: LearnSettings,
    folder: LearnFolder,
}

/// A generation in progress.
struct Attempt {
    rule: Rule,
    /// From one, for each rule.
    number: u32,
    best: Weights,
    /// For the games, the order of their positions, and the gate.
    seeds: [u64; 3],
}

impl Learner {
    /// Starts a run or resumes it. A rule without a file in `from` starts from the embedded weights.
    pub(crate) fn open(path: &Path, mut settings: LearnSettings, from: &[PathBuf]) -> Result<Self> {
        settings.rules.iter_mut().for_each(|rule| *rule = Weights::family(*rule));
        Ok(Self { folder: LearnFolder::open(path, &settings.rules, from)?, settings })
    }

    pub(crate) fn history(&self) -> &[FinishedGeneration] {
        &self.folder.history.generations
    }

    /// Finishes a generation of the rule that has waited longest. `None` once all rules have enough
    /// of them, or `go_on` says no.
    pub(crate) fn next_generation(
        &mut self,
        go_on: GoOn,
        say: Listener,
    ) -> Result<Option<FinishedGeneration>> {
        let LearnSettings { rules, generations, fit, .. } = &self.settings;
        let next = self.folder.history.next(rules, generations.unwrap_or(u32::MAX));
        let Some((rule, number)) = next.filter(|_| go_on()) else { return Ok(None) };
        let seeds = stream(fit.seed, number << 4 | rule.code()).random();
        let attempt = Attempt { rule, number, best: self.folder.best_weights(rule)?, seeds };
        say(&format_args!("{rule}, generation {number}"));

        let work = self.folder.work(rule, number);
        create_folder(&work)?;
        let meter = Meter::open(work.join("time.json"))?;
        let go_on = || {
            meter.save_now_and_then();
            go_on()
        };
        let row = self.steps(&attempt, &meter, &go_on, say)?;
        match &row {
            Some(row) => self.folder.finish(row.clone())?,
            None => meter.save()?,
        }
        Ok(row)
    }

    fn steps(
        &self,
        of: &Attempt,
        meter: &Meter,
        go_on: GoOn,
        say: Listener,
    ) -> Result<Option<FinishedGeneration>> {
        let (work, candidate) =
            (self.folder.work(of.rule, of.number), self.folder.candidate(of.rule, of.number));
        let report = work.join("trained.json");
        let trained = if let Some(trained) = read_json(&report, VERSION)? {
            trained
        } else {
            self.play(of, go_on, say)?;
            meter.save()?;
            if !go_on() {
                return Ok(None);
            }
            let (weights, trained) = self.train(of, say)?;
            disk::replace(&candidate, &weights.to_bytes())?;
            write_json(&report, &versioned(trained))?;
            meter.save()?;
            trained
        };
        let gate = Gate {
            weights: [&read_weights(&candidate)?, &of.best],
            sizes: self.settings.sizes(of.rule),
            games: self.settings.gate_games,
            nodes: self.settings.gate_nodes,
            seed: of.seeds[2],
        };
        let score = gate.play(&work.join("gate"), go_on)?;
        Ok(score.map(|score| {
            FinishedGeneration::new(of.rule, of.number, trained, &score, meter.hours())
        }))
    }

    fn play(&self, of: &Attempt, go_on: GoOn, say: Listener) -> Result<()> {
        let LearnSettings { games, nodes, .. } = self.settings;
        let sizes = self.settings.sizes(of.rule);
        let games = games.div_ceil(sizes.len() as u32);
        for size in sizes {
            let (seed, weights) = (of.seeds[0], of.best.clone());
            let play =
                SelfPlay { rule: of.rule, size, games, nodes, seed, weights, branches: true };
            let path = self.folder.games_file(of.rule, of.number, &play.settings().to_bytes());
            say(&format_args!("{size}: {}", play.fill(&path, Shard::default(), go_on)?));
        }
        Ok(())
    }

    fn train(&self, of: &Attempt, say: Listener) -> Result<(Weights, Trained)> {
        window::take_in_shards(&self.folder, of.rule, of.number, say)?;
        let mut fitting = Fitting::new(FitSettings { seed: of.seeds[1], ..self.settings.fit });
        window::fill(&mut fitting, &self.folder.games(of.rule), self.settings.window, say)?;

        let LearnSettings { rules, share, pull, .. } = &self.settings;
        let others = rules.iter().filter(|&&rule| rule != of.rule);
        let others = others.map(|&rule| self.folder.course(rule)).collect::<Result<Vec<_>>>()?;
        let model =
            blend::blend(&self.folder.course(of.rule)?, &others, *share as f32, *pull as f32);
        // New shards or settings give another name, and so a fresh start.
        let checkpoint = format!("{:08x}.checkpoint", fitting.fingerprint(&model));
        let checkpoint = self.folder.work(of.rule, of.number).join(checkpoint);
        let (weights, loss) = fitting.run(Trainer::new(model), &checkpoint, say)?;
        let trained = Trained {
            games: fitting.games,
            positions: fitting.positions,
            value_loss: loss.map(|loss| loss.value),
            policy_loss: loss.map(|loss| loss.policy),
        };
        Ok((weights, trained))
    }
}
