//! From files of games to weights, with a checkpoint after each epoch.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::files::{read_games, read_weights};
use super::fit::{Descent, Loss, Trainer};
use super::model::Model;
use super::progress::Listener;
use super::samples::Samples;
use crate::dataset::{SelfPlayGame, SelfPlaySettings};
use crate::disk;
use crate::eval::Weights;

#[derive(Clone, Copy, Debug)]
pub(crate) struct FitSettings {
    pub(crate) epochs: u32,
    pub(crate) rate: f64,
    /// See [`Samples::add`].
    pub(crate) foresight: f64,
    pub(crate) seed: u64,
}

/// The weights that training begins with.
#[derive(Clone, Copy)]
pub(crate) enum Start<'a> {
    Embedded,
    /// Of any rule.
    File(&'a Path),
    Random,
}

/// Trains on `files`, which hold games of one rule, and writes the weights to `out`.
pub(crate) fn train(
    files: &[PathBuf],
    start: Start,
    settings: FitSettings,
    out: &Path,
    say: Listener,
) -> Result<()> {
    disk::check_output(out, files.iter().map(PathBuf::as_path))?;
    let (mut rule, mut fitting) = (None, Fitting::new(settings));
    for path in files {
        let dataset = read_games(path)?;
        let first = *rule.get_or_insert(dataset.rule());
        ensure!(
            Weights::family(first) == Weights::family(dataset.rule()),
            "{} holds games of {}, and the files before it games of {first}",
            path.display(),
            dataset.rule()
        );
        fitting.add(dataset.settings, dataset.games());
    }
    let rule = rule.context("no file of games was given")?;
    let trainer = match start {
        Start::Embedded => Trainer::new(Model::from_weights(rule, &Weights::embedded(rule))),
        Start::File(path) => Trainer::new(Model::from_weights(rule, &read_weights(path)?)),
        Start::Random => Trainer::from_scratch(Model::random(rule, settings.seed)),
    };
    let mut checkpoint = out.to_owned();
    checkpoint.as_mut_os_string().push(".checkpoint");
    let (weights, _) = fitting.run(trainer, &checkpoint, say)?;
    disk::replace(out, &weights.to_bytes())?;
    fs::remove_file(&checkpoint).with_context(|| format!("cannot remove {}", checkpoint.display()))
}

/// The positions to learn from, and how.
pub(super) struct Fitting {
    settings: FitSettings,
    samples: Samples,
    /// Tells these games from others.
    hasher: crc32fast::Hasher,
    pub(super) games: usize,
    pub(super) positions: usize,
}

impl Fitting {
    pub(super) fn new(settings: FitSettings) -> Self {
        Self {
            settings,
            samples: Samples::default(),
            hasher: crc32fast::Hasher::new(),
            games: 0,
            positions: 0,
        }
    }

    pub(super) fn add(&mut self, played_with: SelfPlaySettings, games: &[SelfPlayGame]) {
        for game in games {
            self.hasher.update(&game.number.to_le_bytes());
        }
        self.hasher.update(&played_with.to_bytes());
        self.positions += self.samples.add(played_with, games, self.settings.foresight);
        self.games += games.len();
    }

    /// Stands for the games, the settings and the first weights.
    pub(super) fn fingerprint(&self, first: &Model) -> u32 {
        let FitSettings { epochs, rate, foresight, seed } = self.settings;
        let mut hasher = self.hasher.clone();
        hasher.update(&first.to_weights().to_bytes());
        hasher.update(format!("{epochs} {rate} {foresight} {seed}").as_bytes());
        hasher.finalize()
    }

    /// Goes on from `checkpoint` if it exists. Gives the weights, and their loss on the games that
    /// were held back, if any were.
    pub(super) fn run(
        &self,
        mut trainer: Trainer,
        checkpoint: &Path,
        say: Listener,
    ) -> Result<(Weights, Option<Loss>)> {
        let (rule, (training, held_back)) = (trainer.model.rule, self.samples.counts());
        ensure!(training > 0, "the files hold no positions to learn from");
        say(&format_args!(
            "{rule}: {training} positions to learn from, {held_back} to validate on"
        ));
        let fingerprint = self.fingerprint(&trainer.model);
        if checkpoint.exists() {
            let mut resume = || trainer.resume(&fs::read(checkpoint)?, fingerprint);
            resume().with_context(|| format!("cannot resume from {}", checkpoint.display()))?;
        }
        // Written before the first epoch too, so that a folder that refuses it costs no time.
        disk::replace(checkpoint, &trainer.checkpoint(fingerprint))?;

        let show = |loss: Loss| format!("value {:.5} policy {:.4}", loss.value, loss.policy);
        let mut validation = trainer.validate(&self.samples);
        say(&format_args!("epoch {}: validation {}", trainer.epoch, show(validation)));
        let FitSettings { epochs, rate, seed, .. } = self.settings;
        while trainer.epoch < epochs {
            let (started, descent) = (Instant::now(), Descent { epochs, rate: rate as f32, seed });
            let training = show(trainer.train_epoch(&self.samples, descent));
            disk::replace(checkpoint, &trainer.checkpoint(fingerprint))?;
            validation = trainer.validate(&self.samples);
            say(&format_args!(
                "epoch {}: validation {}, training {training}, {:.1} s",
                trainer.epoch,
                show(validation),
                started.elapsed().as_secs_f64()
            ));
        }
        Ok((trainer.model.to_weights(), (held_back > 0).then_some(validation)))
    }
}
