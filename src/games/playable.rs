//! What the rules of every game answer.

use rand::seq::IndexedRandom;

use super::{Cell, GameOutcome, Geometry, Move, Player, Random};

/// Why a move is refused. Each message follows the name of the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Illegal {
    #[error("is occupied")]
    Occupied,
    #[error("is not allowed while there is a move to play")]
    Pass,
    #[error("is not allowed so early in the game")]
    EarlyPass,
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
pub(crate) trait Playable {
    fn geometry(&self) -> Geometry;

    fn stone(&self, cell: Cell) -> Option<Player>;

    fn mover(&self) -> Player;

    /// Whether the mover may play `next`, supposing that the game goes on.
    fn check(&self, next: Move) -> Result<(), Illegal>;

    /// Plays a move that [`Self::check`] allows.
    fn play(&mut self, next: Move);

    fn outcome(&self) -> Option<GameOutcome>;

    fn legal_moves(&self) -> Vec<Move> {
        let moves = self.geometry().cells().map(Move::Place).chain([Move::Pass]);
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
