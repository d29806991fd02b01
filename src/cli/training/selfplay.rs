use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::arena::Shard;
use crate::board::{Rule, Size};
use crate::eval::Weights;
use crate::train::data::{GameWriter, Settings};
use crate::train::selfplay::play_game;

/// Play node-limited games against itself, as data for `train`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan selfplay --rule renju --games 10000 --out renju.games")]
pub(in crate::cli) struct Selfplay {
    /// The file of games. If it exists, the run goes on where it stopped
    #[arg(long, value_name = "FILE")]
    pub(super) out: PathBuf,
    #[command(flatten)]
    pub(super) play: PlayOptions,
    /// Play only the Kth of N slices of the games
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    pub(super) shard: Shard,
}

#[derive(Clone, clap::Args)]
pub(super) struct PlayOptions {
    /// freestyle, standard, renju, caro-overline, caro, or a rule code
    #[arg(long, default_value = "freestyle")]
    pub(super) rule: Rule,
    /// The board, as 15 or 20x15
    #[arg(long, default_value = "15")]
    pub(super) size: Size,
    /// The number of games, over all shards
    #[arg(long, default_value_t = 1000)]
    pub(super) games: u32,
    /// The nodes for each move
    #[arg(long, default_value_t = 4000, value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) nodes: u32,
    /// Runs with different seeds play different games
    #[arg(long, default_value_t = 0)]
    pub(super) seed: u64,
    /// The weights that play [default: the embedded ones]
    #[arg(long, value_name = "FILE")]
    pub(super) weights: Option<PathBuf>,
    /// The number of threads [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    pub(super) threads: Option<u16>,
}

impl PlayOptions {
    pub(super) fn load_weights(&self) -> Result<Weights> {
        let Some(path) = &self.weights else { return Ok(Weights::embedded(self.rule)) };
        let weights = super::read_weights(path)?;
        let (path, trained) = (path.display(), weights.rule());
        ensure!(
            weights.plays(self.rule),
            "{path} holds weights for {trained}, not for {}",
            self.rule
        );
        Ok(weights)
    }
}

impl Selfplay {
    pub(super) fn run(&self) -> Result<()> {
        let PlayOptions { rule, size, games, nodes, seed, threads, .. } = self.play;
        let weights = self.play.load_weights()?;
        let checksum = crc32fast::hash(&weights.to_bytes());
        let settings = Settings { rule, size, nodes, seed, weights: checksum };
        let (writer, old) = GameWriter::open(&self.out, settings)?;
        let done: HashSet<u32> = old.iter().map(|game| game.number).collect();
        let slice = (0..games).filter(|&number| self.shard.holds(number as usize));
        let numbers = slice.filter(|number| !done.contains(number));

        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games, {msg}, {eta} left")?;
        let bar = ProgressBar::new(numbers.clone().count() as u64).with_style(style);
        let (output, started) = (Mutex::new((writer, 0)), Instant::now());
        let summary = |positions: usize| {
            let hourly = positions as f64 * 3600.0 / started.elapsed().as_secs_f64();
            format!("{positions} positions, {hourly:.0} an hour")
        };
        let new_engine = || super::engine_with(&weights);
        super::on_threads(threads, || {
            numbers.par_bridge().try_for_each_init(new_engine, |engine, number| {
                let game = play_game(engine, settings, number);
                let (writer, positions) = &mut *output.lock().expect("no writer panics");
                *positions += game.turns.len();
                bar.set_message(summary(*positions));
                bar.inc(1);
                writer.append(&game)
            })
        })?;
        bar.finish_and_clear();
        let (_, positions) = output.into_inner().expect("no writer panics");
        let (path, new) = (self.out.display(), bar.position());
        super::say(format_args!(
            "{path}: {} games kept, {new} new with {}",
            old.len(),
            summary(positions)
        ));
        Ok(())
    }
}
