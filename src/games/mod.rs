//! The m,n,k game, Reversi and Go behind one trait, with an exact solver and a tree search.

mod census;
mod go;
mod grid;
pub(crate) mod mcts;
mod mnk;
mod reversi;
mod solver;

use rand::seq::IndexedRandom;

pub(crate) use census::Census;
pub(crate) use go::Go;
pub(crate) use grid::{Cell, Grid, Labels};
pub(crate) use mnk::Mnk;
pub(crate) use reversi::Reversi;
pub(crate) use solver::{Solvable, Solver};

/// A place in the order of play. Black is 0 and White is 1.
pub(crate) type Player = usize;
pub(crate) type Random = rand_chacha::ChaCha8Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Place(Cell),
    Pass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Win(Player),
    Draw,
}

impl Outcome {
    /// The outcome of a game that Black ends this far ahead.
    fn from_lead(lead: f64) -> Self {
        if lead == 0.0 { Self::Draw } else { Self::Win(usize::from(lead < 0.0)) }
    }
}

/// Why a move is refused. Each message follows the name of the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Illegal {
    #[error("is occupied")]
    Occupied,
    #[error("is not allowed while there is a move to play")]
    Pass,
    #[error("flips nothing: a disc must enclose a line of the other colour")]
    NoFlips,
    #[error("is suicide: it captures nothing, and its group would have no liberty")]
    Suicide,
    #[error("retakes the ko at once: play elsewhere first")]
    Ko,
    #[error("would repeat an earlier position (superko)")]
    Superko,
}

/// A position of a game in which the players place stones on a grid in turn.
pub(crate) trait Game {
    fn grid(&self) -> Grid;

    fn stone(&self, cell: Cell) -> Option<Player>;

    fn mover(&self) -> Player;

    /// Whether the mover may play `next`, supposing that the game goes on.
    fn check(&self, next: Move) -> Result<(), Illegal>;

    /// Plays a move that [`Self::check`] allows.
    fn play(&mut self, next: Move);

    fn outcome(&self) -> Option<Outcome>;

    fn legal_moves(&self) -> Vec<Move> {
        let moves = self.grid().cells().map(Move::Place).chain([Move::Pass]);
        moves.filter(|&next| self.check(next).is_ok()).collect()
    }

    /// The legal moves that a tree search should consider. Not empty while the game goes on.
    fn candidates(&self) -> Vec<Move> {
        self.legal_moves()
    }

    /// A quick, more or less random move in a game that goes on.
    fn playout_move(&self, rng: &mut Random) -> Move {
        self.candidates().choose(rng).copied().unwrap_or(Move::Pass)
    }

    #[must_use]
    fn after(&self, next: Move) -> Self
    where
        Self: Clone,
    {
        let mut game = self.clone();
        game.play(next);
        game
    }
}

/// Plays named moves, for the tests.
#[cfg(test)]
fn played<G: Game>(mut game: G, moves: &str) -> G {
    for name in moves.split_whitespace() {
        let next = game.grid().move_named(name).unwrap();
        assert_eq!(game.check(next), Ok(()), "{name}");
        game.play(next);
    }
    game
}
