//! The loop: each rule plays, all train together, and each is gated and promoted.
//!
//! Each step follows from the settings and from what is on the disk, so a run that was killed goes
//! on to the very weights that it would have reached.

mod folder;
mod gate;
mod history;
mod meter;
mod window;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use folder::LearnFolder;
use gate::Gate;
pub(crate) use history::FinishedGeneration;
use history::{Trained, VERSION, versioned};
use meter::Meter;
use rand::Rng;

use super::files::{create_folder, read_json, read_weights, write_json};
use super::fitting::{FitSettings, Fitting};
use super::lesson::Lesson;
use super::model::Model;
use super::progress::{GoOn, Listener};
use super::pupil::Anchor;
use super::selfplay::{SelfPlay, stream};
use crate::arena::{MatchScore, Shard};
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
    /// The share of each step of training that all rules take together.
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
    /// Its folder.
    work: PathBuf,
    /// For the games, the order of their positions, and the gate.
    seeds: [u64; 3],
}

impl Learner {
    /// Starts a run or resumes it. A rule without a file in `from` starts from the embedded weights.
    pub(crate) fn open(path: &Path, mut settings: LearnSettings, from: &[PathBuf]) -> Result<Self> {
        settings.rules.iter_mut().for_each(|rule| *rule = Weights::family(*rule));
        let mut seen = HashSet::new();
        settings.rules.retain(|&rule| seen.insert(rule));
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
        let LearnSettings { rules, generations, .. } = &self.settings;
        let due = self.folder.history.due(rules, generations.unwrap_or(u32::MAX));
        let round = due.into_iter().map(|it| self.attempt(it)).collect::<Result<Vec<_>>>()?;
        let Some(first) = round.first().filter(|_| go_on()) else { return Ok(None) };
        if !first.report().exists() {
            for attempt in &round {
                say(&format_args!("{}, generation {}", attempt.rule, attempt.number));
                attempt.metered(go_on, |go_on| self.play(attempt, go_on, say))?;
                if !go_on() {
                    return Ok(None);
                }
            }
            first.metered(go_on, |_| self.train(&round, say))?;
        }
        let trained = read_json(&first.report(), VERSION)?.context("the report has vanished")?;
        let (score, hours) = first.metered(go_on, |go_on| self.gate(first, go_on))?;
        let Some(score) = score else { return Ok(None) };
        let row = FinishedGeneration::new(first.rule, first.number, trained, &score, hours);
        self.folder.finish(row.clone())?;
        Ok(Some(row))
    }

    fn attempt(&self, (rule, number): (Rule, u32)) -> Result<Attempt> {
        let seeds = stream(self.settings.fit.seed, number << 4 | rule.code()).random();
        let (best, work) = (self.folder.best_weights(rule)?, self.folder.work(rule, number));
        Ok(Attempt { rule, number, best, work, seeds })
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

    /// Writes a candidate and a report for each attempt.
    fn train(&self, round: &[Attempt], say: Listener) -> Result<()> {
        let LearnSettings { fit, share, pull, window, .. } = self.settings;
        let (mut models, mut lessons) = (Vec::new(), Vec::new());
        for &Attempt { rule, number, ref best, .. } in round {
            window::take_in_shards(&self.folder, rule, number, say)?;
            let mut lesson = Lesson::new(fit.foresight);
            window::fill(&mut lesson, &self.folder.games(rule), window, say)?;
            lessons.push(lesson);
            let mut model = Model::from_weights(rule, best);
            let start = Model::from_weights(rule, &self.folder.starting_weights(rule)?);
            model.approach(&start, pull as f32);
            models.push(model);
        }
        let settings = FitSettings { seed: round[0].seeds[1], ..fit };
        let fitting = Fitting { settings, share, anchor: Anchor::Start, models, lessons: &lessons };
        // New shards or settings give another name, and so a fresh start.
        let checkpoint = round[0].work.join(format!("{:08x}.checkpoint", fitting.fingerprint()));
        let fitted = fitting.run(&checkpoint, say)?;
        // The first attempt's report says that all are written.
        for ((attempt, lesson), (weights, loss)) in round.iter().zip(&lessons).zip(fitted).rev() {
            disk::replace(
                &self.folder.candidate(attempt.rule, attempt.number),
                &weights.to_bytes(),
            )?;
            let trained = Trained {
                games: lesson.games,
                positions: lesson.positions,
                value_loss: loss.map(|loss| loss.value),
                policy_loss: loss.map(|loss| loss.policy),
            };
            write_json(&attempt.report(), &versioned(trained))?;
        }
        Ok(())
    }

    fn gate(&self, of: &Attempt, go_on: GoOn) -> Result<Option<MatchScore>> {
        let candidate = read_weights(&self.folder.candidate(of.rule, of.number))?;
        let gate = Gate {
            weights: [&candidate, &of.best],
            sizes: self.settings.sizes(of.rule),
            games: self.settings.gate_games,
            nodes: self.settings.gate_nodes,
            seed: of.seeds[2],
        };
        // A candidate is trained again if a new rule joins the run, and its gate is then void.
        let name = format!("{:08x}.gate", crc32fast::hash(&candidate.to_bytes()));
        gate.play(&of.work.join(name), go_on)
    }
}

impl Attempt {
    /// The file that tells of its candidate.
    fn report(&self) -> PathBuf {
        self.work.join("trained.json")
    }

    /// Does a step, and charges it to this attempt. Also gives the core-hours so far.
    fn metered<T>(&self, go_on: GoOn, step: impl FnOnce(GoOn) -> Result<T>) -> Result<(T, f64)> {
        create_folder(&self.work)?;
        let meter = Meter::open(self.work.join("time.json"))?;
        let result = step(&|| {
            meter.save_now_and_then();
            go_on()
        })?;
        meter.save()?;
        Ok((result, meter.hours()))
    }
}
