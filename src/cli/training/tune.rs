use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::selfplay::PlayOptions;
use crate::cli::disk;
use crate::train::spsa::{Conditions, Tuning};

/// Tune the search parameters together, by SPSA
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan tune --games 10000 --nodes 20000 --out tuning.json")]
pub(in crate::cli) struct Tune {
    /// The JSON file of values. If it exists, the run goes on from it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    play: PlayOptions,
}

impl Tune {
    pub(super) fn run(&self) -> Result<()> {
        let PlayOptions { rule, size, games, nodes, seed, threads, .. } = self.play;
        let on = Conditions { rule, size, nodes: nodes.into(), pairs: games.div_ceil(2), seed };
        let weights = self.play.load_weights()?;
        let tuning = self.read().with_context(|| format!("cannot read {}", self.out.display()))?;
        let numbers = tuning.pairs_played..on.pairs;
        let (bar, tuning) = (ProgressBar::new(numbers.len() as u64), Mutex::new(tuning));
        let lock = || tuning.lock().expect("no holder of the lock panics");
        let new_engines = || [(); 2].map(|()| super::engine_with(&weights));
        super::on_threads(threads, || {
            numbers.par_bridge().try_for_each_init(new_engines, |engines, number| {
                let current = lock().clone();
                let leads = current.play_pair(engines, on, number);
                let mut tuning = lock();
                tuning.learn(&leads, on);
                bar.inc(1);
                disk::replace(&self.out, &serde_json::to_vec_pretty(&*tuning)?)
            })
        })?;
        bar.finish_and_clear();
        lock()
            .values
            .iter()
            .for_each(|(name, value)| super::say(format_args!("{name} = {value:.0}")));
        Ok(())
    }

    fn read(&self) -> Result<Tuning> {
        if !self.out.exists() {
            return Ok(Tuning::new());
        }
        let tuning: Tuning = serde_json::from_slice(&fs::read(&self.out)?)?;
        let (version, known) = (tuning.version, Tuning::VERSION);
        ensure!(
            version == known,
            "it has format version {version}, and this release reads {known}"
        );
        let mut values = Tuning::new().values;
        values.extend(tuning.values);
        Ok(Tuning { values, ..tuning })
    }
}
