use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, ensure};
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::engines::{EngineOptions, OWN_ENGINE};
use super::{book, tables};
use crate::arena::{self, Folder, Game, Runner, Settings, Shard, Sprt, Summary};
use crate::board::{Rule, Size};

const EXIT_INTERRUPTED: u8 = 130;

/// Play a match or a tournament between Gomocup engines
#[derive(Parser)]
#[command(after_help = "Example:\n  \
    shisan match ./pbrain-new ./pbrain-old --turn-time 200ms --sprt 0,10 --out new-old\n  \
    shisan match pbrain-shisan 'python3 bot.py' --rule renju --games 20 --turn-time 2:1s")]
pub(in crate::cli) struct Match {
    /// Each engine's command. Ours, pbrain-shisan, makes up the number to two
    #[arg(value_name = "ENGINE")]
    engines: Vec<String>,
    /// freestyle, standard, renju, caro or caro-overline, or the rule's code
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The board: 15 or 20x15
    #[arg(long, default_value_t)]
    size: Size,
    /// The games for each pairing [default: 100; 20000 with --sprt; 4 with no ENGINE]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,
    /// The folder for the games. The same command resumes there [default: matches/ID]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A file with one opening a line, as offsets or pos text [default: our own]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Shuffle the openings
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Let the engines open by Swap2
    #[arg(long, conflicts_with_all = ["openings", "seed"])]
    swap2: bool,
    /// Pair the first engine with each other one, instead of all with all
    #[arg(long)]
    gauntlet: bool,
    /// Call a game drawn when the board holds this many stones
    #[arg(long, value_name = "STONES")]
    draw_after: Option<NonZeroUsize>,
    /// Stop once the first engine's lead proves to be ELO0 or ELO1. Both error rates are 0.05
    /// unless ,ALPHA,BETA follows
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The number of games at a time
    #[arg(long, value_name = "N", default_value = "1")]
    concurrency: NonZeroUsize,
    /// Play only slice K of N. `shisan report` merges the folders
    #[arg(long, value_name = "K/N", default_value_t)]
    shard: Shard,
    /// End with the summary as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: EngineOptions,
}

/// Does what `shisan match ARGUMENTS...` does, its output included, and gives the summary.
/// It leaves the handling of Ctrl-C as it is.
pub(crate) fn run_match<T: Into<OsString>>(
    arguments: impl IntoIterator<Item = T>,
) -> Result<Summary> {
    let words = ["match".into()].into_iter().chain(arguments.into_iter().map(Into::into));
    let command = Match::try_parse_from::<_, OsString>(words)?;
    let (settings, mut folder) = command.prepare()?;
    command.play(&settings, &mut folder, &AtomicBool::new(false))
}

impl Match {
    pub(super) fn run(self) -> Result<ExitCode> {
        static STOP: AtomicBool = AtomicBool::new(false);
        let (settings, mut folder) = self.prepare()?;
        ctrlc::set_handler(|| STOP.store(true, Relaxed))?;
        let summary = self.play(&settings, &mut folder, &STOP)?;
        if summary.games == summary.scheduled || summary.verdict().is_some() {
            return Ok(ExitCode::SUCCESS);
        }
        eprintln!("Interrupted. The same command resumes the match.");
        Ok(ExitCode::from(EXIT_INTERRUPTED))
    }

    fn prepare(&self) -> Result<(Settings, Folder)> {
        let mut settings = self.settings()?;
        arena::check_commands(&settings.engines)?;
        let id = crc32fast::hash(&serde_json::to_vec(&settings)?);
        let path = self.out.clone().unwrap_or_else(|| format!("matches/{id:08x}").into());

        let rounds = settings.games.div_ceil(2);
        if !self.swap2 && self.openings.is_none() {
            // A resumed match keeps its openings, even if this program's have changed.
            settings.openings = match Folder::settings(&path)? {
                Some(stored) => stored.openings,
                None => book::own(self.rule, self.size, self.seed, rounds)?,
            };
        }
        let folder = Folder::open(&path, &settings)?;
        match folder.games.len() {
            0 => eprintln!("Saving the games in {}", path.display()),
            games => eprintln!("Resuming in {} after {games} games", path.display()),
        }
        if (1..rounds).contains(&settings.openings.len()) {
            let games = 2 * settings.openings.len();
            eprintln!("The openings start over after {games} games; `shisan openings` makes more");
        }
        Ok((settings, folder))
    }

    /// Everything but our own openings.
    fn settings(&self) -> Result<Settings> {
        let is_demonstration = self.engines.is_empty();
        let mut commands = self.engines.clone();
        commands.resize(commands.len().max(2), OWN_ENGINE.to_owned());
        ensure!(self.sprt.is_none() || commands.len() == 2, "--sprt needs exactly two engines");
        let default_games = match self.sprt {
            Some(_) => 20_000,
            None if is_demonstration => 4,
            None => 100,
        };
        let from_file = self.openings.as_ref().map(|path| book::read(path, self.rule, self.size));
        let openings = book::shuffled(from_file.transpose()?.unwrap_or_default(), self.seed);
        Ok(Settings {
            rule: self.rule,
            size: self.size,
            games: self.games.map_or(default_games, |games| games as usize),
            gauntlet: self.gauntlet,
            swap2: self.swap2,
            draw_after: self.draw_after.map(NonZeroUsize::get),
            sprt: self.sprt,
            shard: self.shard,
            seed: self.seed,
            engines: self.options.players(&commands, if is_demonstration { 50 } else { 200 })?,
            openings_from_file: self.openings.is_some(),
            openings,
        })
    }

    fn play(&self, settings: &Settings, folder: &mut Folder, stop: &AtomicBool) -> Result<Summary> {
        let runner = Runner::new(settings, folder);
        let done = runner.games().len() as u64;
        let bar = ProgressBar::new(done + runner.games_left() as u64)
            .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left\n{msg}")?)
            .with_position(done)
            .with_finish(indicatif::ProgressFinish::AndClear);
        bar.reset_eta();
        runner.run(self.concurrency.get(), stop, |game, games, sprt| {
            if bar.is_hidden() || game.cause.is_forfeit() {
                let Game { number, black, white, reason, .. } = game;
                // A closed terminal is no reason to lose a match.
                bar.suspend(|| {
                    writeln!(io::stderr(), "Game {number}, {black} - {white}: {reason}").ok()
                });
            }
            if !bar.is_hidden() {
                let (name, score) =
                    (&settings.engines[0].name, Summary::first_score(settings, games));
                let sprt = sprt.map(|state| format!("\n{state}")).unwrap_or_default();
                bar.set_message(format!("{name}: {score}{sprt}"));
            }
            bar.inc(1);
        })?;
        drop(bar);
        let summary = Summary::new(settings, &folder.games);
        tables::print(settings, &summary, self.json)?;
        Ok(summary)
    }
}
