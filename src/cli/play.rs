use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use rand::SeedableRng;

use super::input::GameChoice;
use crate::analysis::Level;
use crate::board::Rule;
use crate::games::{Game, Player, Random, Sides};
use crate::play::{self, Opponent, Sitting};

/// Play Gomoku, Renju, any k in a row, Reversi or Go, against the computer or other people
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan play\n  shisan play --rule renju --colour white --level 7\n  \
    shisan play --game mnk --size 7x6 --win 4 --players Ann:A,Bob:B,Cy:C\n  shisan play --game go --size 9"
)]
pub(super) struct Arguments {
    /// How well the computer plays, from 1 (at random) to 10 (full strength)
    #[arg(long, default_value = "5")]
    level: Level,
    /// Your colour; Black moves first [default: the side to move]
    #[arg(long, alias = "color", value_name = "black|white", value_parser = play::colour)]
    colour: Option<Player>,
    /// freestyle, standard, renju, caro, caro-overline or a Gomocup code [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, as 15 or 20x15 [default: 15; for mnk 3, for go 9]
    #[arg(long)]
    size: Option<Sides>,
    /// The longest that the computer thinks about a move
    #[arg(long, default_value = "2s", value_parser = humantime::parse_duration)]
    time: Duration,
    /// Continue a saved game
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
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
        let mut game = Game::new(self.choice.setup(self.size, self.rule))?;
        if let Some(path) = &self.load {
            game = play::load(path, &game.setup)?;
        }
        ensure!(
            game.setup.is_solo() || self.colour.is_none(),
            "--colour is for a game against the computer"
        );
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        let opponent =
            Opponent { level: self.level, time: self.time, rng: Random::seed_from_u64(seed) };
        let person = self.colour.unwrap_or(game.board.mover());
        play::run(Sitting::new(game, person, opponent), self.plain)
    }
}
