//! The arguments that choose another game, and the games of it that the input holds.

use std::path::Path;

use anyhow::{Result, ensure};

use super::source::{Source, group};
use super::{Input, Place};
use crate::board::Rule;
use crate::console::complain;
use crate::games::files::GameFile;
use crate::games::{Game, GameKind, Setup, Sides};

#[derive(clap::Args)]
pub(in crate::cli) struct GameChoice {
    /// The game
    #[arg(long = "game", id = "game", value_name = "GAME", value_enum, default_value_t)]
    pub(in crate::cli) kind: GameKind,
    /// mnk: the stones in a row that win [default: the shorter side, but at most 5]
    #[arg(long, value_name = "K")]
    win: Option<usize>,
    /// The people who play, as a number or as Ann:X,Bob:O. mnk takes up to six
    #[arg(long, value_name = "NAME[:SYMBOL],...")]
    players: Option<String>,
    /// go: the points that White gets for moving second [default: the file's, or 7.5]
    #[arg(long, allow_negative_numbers = true)]
    komi: Option<f64>,
    /// Where to start. reversi: 64 of X, O and -, then X or O to move. mnk: rows, as XO./.X./...
    #[arg(long, allow_hyphen_values = true)]
    pub(in crate::cli) position: Option<String>,
}

impl GameChoice {
    pub(in crate::cli) fn setup(&self, size: Option<Sides>, rule: Option<Rule>) -> Setup {
        let (players, position) = (self.players.clone(), self.position.clone());
        Setup { kind: self.kind, win: self.win, players, komi: self.komi, position, size, rule }
    }

    /// Whether the command is about a game other than Gomoku.
    pub(in crate::cli) fn is_other_game(&self) -> Result<bool> {
        self.setup(None, None).check()?;
        let is_other = self.kind != GameKind::Gomoku;
        ensure!(is_other || self.players.is_none(), "--players is for another --game");
        Ok(is_other)
    }

    /// Gives each game to `visit`, whose inner error concerns that game alone. Without any input,
    /// the game is the starting position if `has_start`, and else on standard input.
    pub(in crate::cli) fn for_each(
        &self,
        input: &Input,
        has_start: bool,
        mut visit: impl FnMut(&Place, &Game) -> Result<Result<()>>,
    ) -> Result<()> {
        ensure!(!input.top_left, "--top-left is for --game gomoku");
        ensure!(!input.variations, "--variations is for --game gomoku");
        ensure!(input.format.is_none(), "--from is for --game gomoku");
        let (setup, options) = (self.setup(input.sides, input.rule), input.options());
        let start = Game::new(setup.clone())?;
        let is_moves = |text: &str| !Path::new(text).exists() && !text.contains(['.', '/', '\\']);
        let sources = match input.inputs.as_slice() {
            [] if has_start => vec![Source::Typed(String::new())],
            arguments => group(arguments, is_moves),
        };
        for source in sources {
            let file = source.name();
            let Ok(bytes) = source.bytes().map_err(|error| complain(&file, error)) else {
                continue;
            };
            let content = GameFile::new(&bytes, &options);
            let is_start = bytes.is_empty() && input.inputs.is_empty();
            let games = if is_start {
                Box::new([Ok(start.clone())].into_iter())
            } else {
                content.games(&setup)
            };
            for (number, game) in (1..).zip(games) {
                let place = Place { file: file.clone(), game: number };
                let visited = game.map_or_else(|error| Ok(Err(error)), |it| visit(&place, &it))?;
                visited.unwrap_or_else(|error| complain(&file, error));
            }
        }
        Ok(())
    }
}
