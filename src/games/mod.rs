//! The other games: any number in a row on any board (m,n,k), Reversi and Go.
//!
//! ```
//! use shisan::games::{Game, GameOutcome};
//!
//! let mut game = Game::mnk(3, 3, 3, 2)?;
//! for name in ["a1", "b1", "b2", "c1", "c3"] {
//!     game.play(game.move_named(name)?)?;
//! }
//! assert_eq!(game.outcome(), Some(GameOutcome::Win(0)));
//! println!("{game}");
//! # Ok::<(), shisan::games::GameError>(())
//! ```

mod any_board;
mod api;
mod census;
pub(crate) mod files;
mod game;
mod geometry;
mod go;
mod gomoku;
mod mcts;
mod mnk;
mod opening;
mod picture;
mod playable;
mod reversi;
mod setup;
mod solver;
mod thinker;
mod valuation;

pub(crate) use any_board::{AnyBoard, area_count};
pub use api::GameError;
pub(crate) use census::Census;
pub use game::Game;
pub(crate) use game::{Forfeit, opening_forbids_pass};
pub use geometry::Cell;
pub(crate) use geometry::Geometry;
use geometry::Labels;
use go::Go;
pub use gomoku::outcome_of_setup;
use mnk::Mnk;
pub use picture::diagram;
pub(crate) use picture::{Ink, MARGIN, Picture};
use playable::Illegal;
pub(crate) use playable::Playable;
use reversi::Reversi;
pub(crate) use setup::{GameKind, Setup, Sides};
use solver::{Solvable, Solver};
pub(crate) use thinker::Thinker;
pub(crate) use valuation::Valuation;

/// A place in the order of play. Black is 0 and White is 1.
pub type Player = usize;
pub(crate) type Random = rand_chacha::ChaCha8Rng;

/// What a player does in a turn of a [`Game`].
///
/// ```
/// # use shisan::games::{Game, GameOutcome, Move};
/// assert_eq!(Game::go(9, 9, 7.5)?.legal_moves()[80..], [Move::Place(80), Move::Pass]);
/// # Ok::<(), shisan::games::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Puts a stone on a cell.
    Place(Cell),
    /// Always allowed in Go, and in Reversi when there is no other move.
    Pass,
}

/// How a [`Game`] ended.
///
/// ```
/// # use shisan::games::{Game, GameOutcome, Move};
/// let mut game = Game::mnk(1, 1, 2, 2)?;
/// game.play(Move::Place(0))?;
/// assert_eq!(game.outcome(), Some(GameOutcome::Draw));
/// # Ok::<(), shisan::games::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameOutcome {
    /// This player won.
    Win(Player),
    /// Nobody did.
    Draw,
}

impl GameOutcome {
    /// The outcome of a game that Black ends this far ahead.
    fn from_lead(lead: f64) -> Self {
        if lead == 0.0 { Self::Draw } else { Self::Win(usize::from(lead < 0.0)) }
    }
}

/// Plays named moves, for the tests.
#[cfg(test)]
fn played<G: Playable>(mut game: G, moves: &str) -> G {
    for name in moves.split_whitespace() {
        let next = game.geometry().move_named(name).unwrap();
        assert_eq!(game.check(next), Ok(()), "{name}");
        game.play(next);
    }
    game
}
