use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{bail, ensure};
use rand::SeedableRng;

use super::input::GameChoice;
use crate::analysis::Level;
use crate::board::Rule;
use crate::games::{AnyBoard, Game, GameKind, Player, Random, Sides};
use crate::opening::OpeningRule;
use crate::play::{self, GameClock, Opponent, Sitting};
use crate::train::files::weights_for;

/// Play Gomoku, Renju, any k in a row, Reversi or Go, against the computer or other people
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan play\n  shisan play --rule renju --colour white --level 7\n  \
    shisan play --opening-rule soosorv8 --clock 10m --increment 5s\n  \
    shisan play --game mnk --size 7x6 --win 4 --players Ann:A,Bob:B,Cy:C\n  shisan play --game go --size 9"
)]
pub(super) struct Arguments {
    /// How well the computer plays, from 1 (at random) to 10 (full strength)
    #[arg(long, default_value = "5")]
    level: Level,
    /// Your colour; Black moves first [default: the side to move]
    #[arg(long, alias = "color", value_name = "black|white", value_parser = play::colour)]
    colour: Option<Player>,
    /// freestyle, standard, renju, caro, caro-overline or a Gomocup code [default: freestyle, or
    /// renju under its opening rules]
    #[arg(long)]
    rule: Option<Rule>,
    /// rif, yamaguchi, soosorv8, taraguchi10, swap, swap2, swap1, pro or long-pro. Black opens
    #[arg(long, value_name = "NAME", conflicts_with = "load")]
    opening_rule: Option<OpeningRule>,
    /// The board, as 15 or 20x15 [default: 15; for mnk 3, for go 9]
    #[arg(long)]
    size: Option<Sides>,
    /// The longest that the computer thinks about a move
    #[arg(long, default_value = "2s", value_parser = humantime::parse_duration)]
    time: Duration,
    /// Each player's time for the whole game, such as 10m
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    clock: Option<Duration>,
    /// What the clock gains with each move
    #[arg(long, value_name = "TIME", requires = "clock", value_parser = humantime::parse_duration)]
    increment: Option<Duration>,
    /// Continue a saved game
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// The weights of the network, in Gomoku [default: the embedded ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Make the computer's choices repeatable, below level 10
    #[arg(long)]
    seed: Option<u64>,
    /// Read typed moves line by line, as without a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    choice: GameChoice,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let mut setup = self.choice.setup(self.size, self.rule);
        if setup.kind == GameKind::Gomoku {
            setup.rule = self.rule.or(self.opening_rule.and_then(OpeningRule::implied_rule));
        }
        let mut game = Game::new(setup)?.opened_by(self.opening_rule)?;
        if let Some(path) = &self.load {
            game = play::load(path, &game.setup)?;
        }
        ensure!(
            game.setup.is_solo() || self.colour.is_none(),
            "--colour is for a game against the computer"
        );
        ensure!(self.clock.is_none() || game.people.len() == 2, "--clock is for two players");
        ensure!(self.clock != Some(Duration::ZERO), "--clock needs some time, such as 10m");
        let clock = self.clock.map(|time| GameClock::new(time, self.increment.unwrap_or_default()));
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        let weights = match (&self.weights, &game.board) {
            (None, _) => None,
            (Some(path), AnyBoard::Gomoku(position)) => {
                Some(weights_for(position.rule(), Some(path))?)
            }
            (Some(_), _) => bail!("--weights is for --game gomoku"),
        };
        let rng = Random::seed_from_u64(seed);
        let opponent = Opponent { level: self.level, time: self.time, rng, weights };
        let person = self.colour.unwrap_or(game.actor());
        play::run(Sitting::new(game, person, opponent, clock), self.plain)
    }
}
