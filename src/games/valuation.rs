//! The exact value of a position of m,n,k or Reversi.

use std::time::Duration;

use anyhow::{bail, ensure};
use web_time::Instant;

use super::{AnyBoard, Census, Game, Mnk, Move, Playable, Solver};

#[derive(Default)]
pub(crate) struct Valuation {
    /// For the mover, unless the time ran out.
    pub(crate) score: Option<i32>,
    pub(crate) best: Option<Move>,
    /// The score after each move of an m,n,k game.
    pub(crate) moves: Vec<(Move, Option<i32>)>,
    /// Of the empty board, if that was wanted and could be taken.
    pub(crate) census: Option<Census>,
    pub(crate) nodes: u64,
    pub(crate) time: Duration,
}

impl Valuation {
    pub(crate) fn of(game: &Game, time: Duration, wants_census: bool) -> anyhow::Result<Self> {
        ensure!(game.people.len() == 2, "only a game of two players has an exact value");
        let started = Instant::now();
        let must_stop = || started.elapsed() >= time;
        let (mut solver, mut valuation) = (Solver::new(&must_stop), Self::default());
        match &game.board {
            AnyBoard::Mnk(mnk) => {
                valuation.score = solver.score(mnk);
                valuation.best = valuation.score.and_then(|score| solver.best_move(mnk, score));
                let moves = game.legal_moves();
                let value = |next| (next, solver.score(&mnk.after(next)).map(|score| -score));
                valuation.moves = moves.into_iter().map(value).collect();
                if wants_census {
                    let empty = Mnk::new(mnk.geometry().width, mnk.geometry().height, mnk.win(), 2);
                    valuation.census =
                        Census::take(&empty.map_err(anyhow::Error::msg)?, &must_stop);
                }
            }
            AnyBoard::Reversi(reversi) => {
                valuation.score = solver.score(reversi);
                valuation.best = valuation.score.and_then(|score| solver.best_move(reversi, score));
            }
            AnyBoard::Gomoku(_) | AnyBoard::Go(_) => bail!("the file holds another game"),
        }
        Ok(Self { nodes: solver.nodes, time: started.elapsed(), ..valuation })
    }
}
