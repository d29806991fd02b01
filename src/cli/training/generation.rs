use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::selfplay::{PlayOptions, Selfplay};
use super::train::{FitOptions, Train};
use crate::arena::{Hypothesis, Shard};
use crate::cli::matches::run_match;

/// Run one generation: self-play, training, and a match against the current weights
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan generation --games 50000 --seed 2 --out second --reuse first/selfplay.games"
)]
pub(in crate::cli) struct Generation {
    /// The folder for all three steps. The same command resumes there
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    play: PlayOptions,
    /// Also learn from these earlier files of games
    #[arg(long, value_name = "GAMES", num_args = 1..)]
    reuse: Vec<PathBuf>,
    #[command(flatten)]
    fit: FitOptions,
    /// The time for a move in the match
    #[arg(long, value_name = "TIME", default_value = "20ms", value_parser = humantime::parse_duration)]
    gate_time: Duration,
    /// The most games of the match
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = clap::value_parser!(u32).range(2..))]
    gate_games: u32,
}

impl Generation {
    pub(super) fn run(&self) -> Result<()> {
        let cannot = || format!("cannot create {}", self.out.display());
        fs::create_dir_all(&self.out).with_context(cannot)?;
        let folder = std::path::absolute(&self.out).with_context(cannot)?;
        let (games, candidate) = (folder.join("selfplay.games"), folder.join("candidate.weights"));

        Selfplay { out: games.clone(), play: self.play.clone(), shard: Shard::default() }.run()?;
        if candidate.exists() {
            let name = candidate.display();
            eprintln!("{name} is kept. To train it again, delete it and the folder match.");
        } else {
            let PlayOptions { seed, threads, .. } = self.play;
            let (files, from) = ([&[games][..], &self.reuse].concat(), self.play.weights.clone());
            let out = candidate.clone();
            Train { files, out, from, from_scratch: false, fit: self.fit, seed, threads }.run()?;
        }
        let verdict = match run_match(self.match_arguments(&folder, &candidate)?)?.verdict() {
            Some(Hypothesis::H1) => "won its match",
            Some(Hypothesis::H0) => "is not stronger",
            None => "is undecided after the last game",
        };
        super::say(format_args!("{} {verdict}", candidate.display()));
        Ok(())
    }

    fn match_arguments(&self, folder: &Path, candidate: &Path) -> Result<Vec<String>> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let mut arguments = vec![
            format!("--out={}", folder.join("match").display()),
            format!("--rule={}", self.play.rule),
            format!("--size={}", self.play.size),
            format!("--games={}", self.gate_games),
            format!("--turn-time={}", humantime::format_duration(self.gate_time)),
            format!("--concurrency={}", self.play.threads.map_or(cores, usize::from)),
            format!("--info=1:weights {}", candidate.display()),
        ];
        arguments
            .extend(["--sprt=0,15", "--name=1:candidate", "--name=2:current"].map(String::from));
        if let Some(current) = &self.play.weights {
            arguments.push(format!("--info=2:weights {}", std::path::absolute(current)?.display()));
        }
        Ok(arguments)
    }
}
