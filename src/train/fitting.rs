//! From files of games to weights, with a checkpoint after each epoch.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::files::{read_games, read_weights};
use super::lesson::Lesson;
use super::loss::Loss;
use super::model::Model;
use super::progress::Listener;
use super::pupil::{Anchor, Pupil, validate};
use super::revival::revive;
use super::trainer::{Descent, Trainer};
use crate::disk;
use crate::eval::Weights;

#[derive(Clone, Copy, Debug)]
pub(crate) struct FitSettings {
    pub(crate) epochs: u32,
    pub(crate) rate: f64,
    /// See [`super::samples::Samples::add`].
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
    let (mut rule, mut lesson) = (None, Lesson::new(settings.foresight));
    for path in files {
        let dataset = read_games(path)?;
        let first = *rule.get_or_insert(dataset.rule());
        ensure!(
            Weights::family(first) == Weights::family(dataset.rule()),
            "{} holds games of {}, and the files before it games of {first}",
            path.display(),
            dataset.rule()
        );
        lesson.add(dataset.settings, dataset.games());
    }
    let rule = rule.context("no file of games was given")?;
    let (model, anchor) = match start {
        Start::Embedded => (Model::from_weights(rule, &Weights::embedded(rule)), Anchor::Start),
        Start::File(path) => (Model::from_weights(rule, &read_weights(path)?), Anchor::Start),
        Start::Random => (Model::random(rule, settings.seed), Anchor::Zero),
    };
    let mut checkpoint = out.to_owned();
    checkpoint.as_mut_os_string().push(".checkpoint");
    let fitting = Fitting { settings, share: 0.0, anchor, models: vec![model], lessons: &[lesson] };
    let (weights, _) = &fitting.run(&checkpoint, say)?[0];
    disk::replace(out, &weights.to_bytes())?;
    fs::remove_file(&checkpoint).with_context(|| format!("cannot remove {}", checkpoint.display()))
}

/// Models of different rules, each with its lesson, and how they learn.
pub(super) struct Fitting<'a> {
    pub(super) settings: FitSettings,
    /// See [`Descent::share`].
    pub(super) share: f64,
    pub(super) anchor: Anchor,
    pub(super) models: Vec<Model>,
    pub(super) lessons: &'a [Lesson],
}

impl Fitting<'_> {
    /// Stands for the games, the settings and the first weights.
    pub(super) fn fingerprint(&self) -> u32 {
        let FitSettings { epochs, rate, foresight, seed } = self.settings;
        let mut hasher = crc32fast::Hasher::new();
        for (model, lesson) in self.models.iter().zip(self.lessons) {
            hasher.combine(&lesson.hasher);
            hasher.update(&model.to_weights().to_bytes());
        }
        hasher.update(format!("{epochs} {rate} {foresight} {seed}").as_bytes());
        // The checkpoints of version 1 know no share.
        if self.share > 0.0 {
            hasher.update(&self.share.to_le_bytes());
        }
        hasher.finalize()
    }

    /// Goes on from `checkpoint` if it exists. Gives each model's weights, and their loss on the
    /// games that were held back, if any were.
    pub(super) fn run(
        self,
        checkpoint: &Path,
        say: Listener,
    ) -> Result<Vec<(Weights, Option<Loss>)>> {
        let (fingerprint, lessons, epochs) =
            (self.fingerprint(), self.lessons, self.settings.epochs);
        let mut trainer = self.trainer(say)?;
        if checkpoint.exists() {
            let mut resume = || trainer.resume(&fs::read(checkpoint)?, fingerprint);
            resume().with_context(|| format!("cannot resume from {}", checkpoint.display()))?;
        }
        // Written before the first epoch too, so that a folder that refuses it costs no time.
        disk::replace(checkpoint, &trainer.checkpoint(fingerprint))?;

        let sets: Vec<_> = lessons.iter().map(|lesson| &lesson.samples.training).collect();
        let mut losses = examine(&trainer, lessons, |_| String::new(), say);
        while trainer.epoch < epochs {
            let started = Instant::now();
            let training = trainer.train_epoch(&sets);
            disk::replace(checkpoint, &trainer.checkpoint(fingerprint))?;
            let seconds = started.elapsed().as_secs_f64();
            let remark = |index: usize| format!(", training {}, {seconds:.1} s", training[index]);
            losses = examine(&trainer, lessons, remark, say);
        }
        Ok(trainer.pupils.iter().map(|pupil| pupil.model.to_weights()).zip(losses).collect())
    }

    fn trainer(self, say: Listener) -> Result<Trainer> {
        let FitSettings { epochs, rate, seed, .. } = self.settings;
        let mut pupils = Vec::new();
        for (mut model, lesson) in self.models.into_iter().zip(self.lessons) {
            let (rule, (training, held_back)) = (model.rule, lesson.samples.counts());
            ensure!(training > 0, "the games of {rule} hold no positions to learn from");
            say(&format_args!(
                "{rule}: {training} positions to learn from, {held_back} to validate on"
            ));
            if rate > 0.0 {
                revive(&mut model, &lesson.samples.training);
            }
            pupils.push(Pupil::new(model, self.anchor));
        }
        Ok(Trainer::new(
            pupils,
            Descent { epochs, rate: rate as f32, share: self.share as f32, seed },
        ))
    }
}

/// Tells each pupil's loss on the games that were held back, with a remark, and returns it.
fn examine(
    trainer: &Trainer,
    lessons: &[Lesson],
    remark: impl Fn(usize) -> String,
    say: Listener,
) -> Vec<Option<Loss>> {
    let mut losses = Vec::new();
    for (index, (Pupil { model, .. }, lesson)) in trainer.pupils.iter().zip(lessons).enumerate() {
        let held_back = &lesson.samples.validation;
        let loss = validate(model, held_back);
        let rule = if lessons.len() > 1 { format!("{}, ", model.rule) } else { String::new() };
        say(&format_args!("{rule}epoch {}: validation {loss}{}", trainer.epoch, remark(index)));
        losses.push((held_back.len() > 0).then_some(loss));
    }
    losses
}
