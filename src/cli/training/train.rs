use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::board::Rule;
use crate::cli::disk;
use crate::eval::Weights;
use crate::train::data::GameFile;
use crate::train::fit::{Descent, Loss, Trainer};
use crate::train::model::Model;
use crate::train::samples::Samples;

/// Fit the network to self-play games
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan train renju.games --out renju.weights")]
pub(in crate::cli) struct Train {
    /// Files from `selfplay`, all of one rule, of any sizes
    #[arg(required = true, value_name = "GAMES")]
    pub(super) files: Vec<PathBuf>,
    /// The file of weights. An interrupted run resumes from FILE.checkpoint
    #[arg(long, value_name = "FILE")]
    pub(super) out: PathBuf,
    /// Start from these weights, of any rule [default: the embedded ones]
    #[arg(long, value_name = "FILE")]
    pub(super) from: Option<PathBuf>,
    /// Start from random weights
    #[arg(long, conflicts_with = "from")]
    pub(super) from_scratch: bool,
    #[command(flatten)]
    pub(super) fit: FitOptions,
    /// Decides the random weights and the order of the positions
    #[arg(long, default_value_t = 0)]
    pub(super) seed: u64,
    /// The number of threads, which does not change the result [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    pub(super) threads: Option<u16>,
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct FitOptions {
    /// The number of passes over the positions
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The learning rate at the start
    #[arg(long, default_value_t = 0.002, value_parser = parse_fraction)]
    rate: f64,
    /// How far a position's target looks ahead: 0 is its own score, and 1 the game's result
    #[arg(long, default_value_t = 0.7, value_parser = parse_fraction)]
    foresight: f64,
}

fn parse_fraction(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|it| (0.0..=1.0).contains(it)).ok_or("give a number from 0 to 1")
}

impl Train {
    pub(super) fn run(&self) -> Result<()> {
        disk::check_output(&self.out, self.files.iter().map(PathBuf::as_path))?;
        let mut fingerprint = crc32fast::Hasher::new();
        let (rule, samples) = self.read_games(&mut fingerprint)?;
        let (training, validation) = samples.counts();
        ensure!(training > 0, "the files hold no positions to learn from");
        super::say(format_args!(
            "{rule}: {training} positions to learn from, {validation} to validate on"
        ));

        let mut trainer = match &self.from {
            Some(path) => Trainer::new(Model::from_weights(rule, &super::read_weights(path)?)),
            None if self.from_scratch => Trainer::from_scratch(Model::random(rule, self.seed)),
            None => Trainer::new(Model::from_weights(rule, &Weights::embedded(rule))),
        };
        fingerprint.update(&trainer.model.to_weights().to_bytes());
        let FitOptions { epochs, rate, foresight } = self.fit;
        fingerprint.update(format!("{epochs} {rate} {foresight} {}", self.seed).as_bytes());
        let descent = Descent { epochs, rate: rate as f32, seed: self.seed };
        super::on_threads(self.threads, || {
            self.fit(&mut trainer, &samples, descent, fingerprint.finalize())
        })
    }

    fn read_games(&self, fingerprint: &mut crc32fast::Hasher) -> Result<(Rule, Samples)> {
        let (mut rule, mut samples) = (None, Samples::default());
        for path in &self.files {
            let GameFile { settings, games, .. } = GameFile::read(path)?;
            let first = *rule.get_or_insert(settings.rule);
            ensure!(
                Weights::family(first) == Weights::family(settings.rule),
                "{} holds games of {}, and the files before it games of {first}",
                path.display(),
                settings.rule
            );
            for game in &games {
                fingerprint.update(&game.number.to_le_bytes());
            }
            fingerprint.update(&settings.to_bytes());
            samples.add(settings, &games, self.fit.foresight);
        }
        Ok((rule.context("no file of games was given")?, samples))
    }

    fn fit(
        &self,
        trainer: &mut Trainer,
        samples: &Samples,
        descent: Descent,
        fingerprint: u32,
    ) -> Result<()> {
        let mut checkpoint = self.out.clone();
        checkpoint.as_mut_os_string().push(".checkpoint");
        if checkpoint.exists() {
            let mut resume = || trainer.resume(&fs::read(&checkpoint)?, fingerprint);
            resume().with_context(|| format!("cannot resume from {}", checkpoint.display()))?;
        }
        let show = |loss: Loss| format!("value {:.5} policy {:.4}", loss.value, loss.policy);
        // Written before the first epoch too, so that a folder that refuses it costs no time.
        disk::replace(&checkpoint, &trainer.checkpoint(fingerprint))?;
        super::say(format_args!(
            "epoch {}: validation {}",
            trainer.epoch,
            show(trainer.validate(samples))
        ));
        while trainer.epoch < descent.epochs {
            let started = Instant::now();
            let training = show(trainer.train_epoch(samples, descent));
            disk::replace(&checkpoint, &trainer.checkpoint(fingerprint))?;
            let (validation, seconds) =
                (show(trainer.validate(samples)), started.elapsed().as_secs_f64());
            super::say(format_args!(
                "epoch {}: validation {validation}, training {training}, {seconds:.1} s",
                trainer.epoch
            ));
        }
        disk::replace(&self.out, &trainer.model.to_weights().to_bytes())?;
        fs::remove_file(&checkpoint)
            .with_context(|| format!("cannot remove {}", checkpoint.display()))
    }
}
