//! `shisan match`.

pub(super) mod engines;
mod limits;
pub(super) mod values;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, ensure};

use self::engines::EngineOptions;
use self::limits::LimitOptions;
use super::EXIT_INTERRUPTED;
use crate::arena::{Match, MatchSettings, OWN_ENGINE, Shard, Sprt, openings, page};
use crate::board::{Rule, Size};
use crate::console;
use crate::opening::OpeningRule;

/// Play a match or a tournament between Gomocup engines
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    shisan match ./pbrain-new ./pbrain-old --turn-time 200ms --sprt 0,10 --out new-old\n  \
    shisan match pbrain-shisan 'python3 bot.py' --rule renju --games 20 --turn-time 2:1s")]
pub(super) struct Arguments {
    /// Each engine's command. Ours, pbrain-shisan, makes up the number to two
    #[arg(value_name = "ENGINE")]
    engines: Vec<String>,
    /// freestyle, standard, renju, caro or caro-overline, or the rule's code [default: freestyle,
    /// or renju under its opening rules]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board: 15 or 20x15
    #[arg(long, default_value_t)]
    size: Size,
    /// The games for each pairing [default: 100; 20000 with --sprt; 4 with no ENGINE]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,
    /// The folder for the games. The same command resumes there, also with more --games
    /// [default: matches/ID]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A file with one opening a line, as offsets or pos text [default: our own]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Shuffle the openings, or vary those that the engines choose
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Let the engines open by rif, yamaguchi, soosorv8, taraguchi10, swap, swap2, swap1, pro or
    /// long-pro
    #[arg(long, value_name = "NAME", conflicts_with = "openings")]
    opening_rule: Option<OpeningRule>,
    /// The same as --opening-rule swap2
    #[arg(long, conflicts_with_all = ["openings", "opening_rule"])]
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
    /// Write the report as one page, with the course of the SPRT and the games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    options: EngineOptions,
}

impl Arguments {
    pub(super) fn run(self) -> Result<ExitCode> {
        static STOP: AtomicBool = AtomicBool::new(false);
        if let Some(html) = self.html.as_deref().filter(|it| it.is_file()) {
            crate::disk::check_output(html, self.openings.as_deref())?;
        }
        let mut contest = Match::open(self.settings()?, self.out.as_deref())?;
        let folders = [contest.path().to_owned()];
        self.html.iter().try_for_each(|path| page::check_path(path, &folders))?;
        ctrlc::set_handler(|| STOP.store(true, Relaxed))?;
        console::outlast_reader();
        let summary = contest.play(self.concurrency.get(), &STOP)?;
        summary.print(&contest.settings, self.json)?;
        if let Some(path) = &self.html {
            page::write(path, &contest.settings, &summary, &folders)?;
        }
        if summary.games == summary.scheduled || summary.verdict().is_some() {
            return Ok(ExitCode::SUCCESS);
        }
        console::note("Interrupted. The same command resumes the match.");
        Ok(ExitCode::from(EXIT_INTERRUPTED))
    }

    /// Everything but our own openings.
    fn settings(&self) -> Result<MatchSettings> {
        let is_demonstration = self.engines.is_empty();
        let mut commands = self.engines.clone();
        commands.resize(commands.len().max(2), OWN_ENGINE.to_owned());
        ensure!(self.sprt.is_none() || commands.len() == 2, "--sprt needs exactly two engines");
        let default_games = match self.sprt {
            Some(_) => 20_000,
            None if is_demonstration => 4,
            None => 100,
        };
        let games = self.games.map_or(default_games, |games| games as usize);
        let rule = self.rule.or(self.opening_rule.map(OpeningRule::usual_rule)).unwrap_or_default();
        let swap2 = self.swap2 || self.opening_rule == Some(OpeningRule::Swap2);
        let read = |path| openings::read(path, rule, self.size, self.seed);
        let openings = self.openings.as_deref().map(read).transpose()?;
        let engines = self.options.players(&commands)?;
        let engines = self.limits.apply(engines, if is_demonstration { 50 } else { 200 })?;
        Ok(MatchSettings {
            gauntlet: self.gauntlet,
            swap2,
            opening_rule: self.opening_rule.filter(|_| !swap2),
            draw_after: self.draw_after.map(NonZeroUsize::get),
            sprt: self.sprt,
            shard: self.shard,
            seed: self.seed,
            openings_from_file: openings.is_some(),
            openings: openings.unwrap_or_default(),
            ..MatchSettings::new(rule, self.size, engines, games)
        })
    }
}
