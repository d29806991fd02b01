use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::value_parser;

use super::options::{FitOptions, Threads, parse_fraction};
use super::say;
use crate::board::{Rule, Size};
use crate::console;
use crate::train::learn::{FinishedGeneration, LearnSettings, Learner};

/// Play, train, test and promote weights, over and over, for all rules
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan learn --out run --hours 8")]
// The window gives each position several turns.
#[command(mut_arg("epochs", |it| it.default_value("2")))]
pub(in crate::cli) struct Learn {
    /// The folder of the run. The same command resumes there. The best weights are in DIR/best
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Stop after this long [default: never]
    #[arg(long, value_parser = parse_hours)]
    hours: Option<f64>,
    /// Stop once the folder holds this many generations of each rule
    #[arg(long, value_name = "N")]
    generations: Option<u32>,
    /// The weights to start from, a file for each rule [default: the embedded ones]
    #[arg(long, value_name = "FILE", num_args = 1..)]
    from: Vec<PathBuf>,
    /// The rules to learn
    #[arg(
        long,
        alias = "rule",
        value_delimiter = ',',
        default_value = "freestyle,standard,renju,caro"
    )]
    rules: Vec<Rule>,
    /// The boards, which share the games [default: 15, and in freestyle 15,20]
    #[arg(long, alias = "size", value_delimiter = ',')]
    sizes: Vec<Size>,
    /// The new games of a generation
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// The nodes for each of their moves
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = value_parser!(u32).range(1..))]
    nodes: u32,
    /// The number of a rule's newest positions to learn from
    #[arg(long, value_name = "N", default_value_t = 4_000_000, value_parser = value_parser!(u32).range(1..))]
    window: u32,
    #[command(flatten)]
    fit: FitOptions,
    /// The share of the way back to the starting weights that each generation begins with
    #[arg(long, default_value_t = 0.0, value_parser = parse_fraction)]
    pull: f64,
    /// The share of each step of training that all rules take together
    #[arg(long, default_value_t = 0.7, value_parser = parse_fraction)]
    share: f64,
    /// The games against the best weights, in which a candidate must score at least even
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(2..=1_000_000))]
    gate_games: u32,
    /// The nodes for each of their moves [default: as --nodes]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    gate_nodes: Option<u32>,
    /// Runs with different seeds play different games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    pub(super) threads: Threads,
}

fn parse_hours(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&hours| hours >= 0.0)
        .ok_or("give a number of hours, such as 8 or 0.5")
}

impl Learn {
    pub(super) fn run(&self) -> Result<()> {
        let settings = LearnSettings {
            rules: self.rules.clone(),
            sizes: self.sizes.clone(),
            generations: self.generations,
            games: self.games,
            nodes: self.nodes,
            window: self.window as usize,
            fit: self.fit.settings(self.seed),
            pull: self.pull,
            share: self.share,
            gate_games: self.gate_games,
            gate_nodes: self.gate_nodes.unwrap_or(self.nodes),
        };
        let started = Instant::now();
        let go_on = || self.hours.is_none_or(|it| started.elapsed().as_secs_f64() < it * 3600.0);
        let mut learner = Learner::open(&self.out, settings, &self.from)?;
        say(&FinishedGeneration::HEADING);
        learner.history().iter().for_each(|row| say(row));
        while let Some(row) = learner.next_generation(&go_on, &|line| console::note(line))? {
            say(&row);
        }
        Ok(())
    }
}
