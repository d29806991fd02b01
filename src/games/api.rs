//! What a [`Game`] offers to other programs.

use std::fmt;
use std::time::Duration;

use rand::SeedableRng;

use super::{
    AnyBoard, Cell, Game, GameKind, GameOutcome, Go, Mnk, Move, Picture, Player, Random, Setup,
    Thinker,
};
use crate::analysis::Level;
use crate::search::Control;

/// Why a board or a move is refused.
///
/// ```
/// # use shisan::games::{Game, GameOutcome, Move};
/// let error = Game::reversi().play(Move::Pass).unwrap_err();
/// assert_eq!(error.to_string(), "pass is not allowed while there is a move to play");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GameError(String);

impl Game {
    /// `win` or more in a row win.
    ///
    /// ```
    /// # use shisan::games::{Game, GameOutcome, Move};
    /// assert_eq!(Game::mnk(7, 6, 4, 2)?.size(), [7, 6]);
    /// # Ok::<(), shisan::games::GameError>(())
    /// ```
    ///
    /// # Errors
    /// Unless the sides are from 1 to 100, `win` is at least 1, and the players are 2 to 6.
    pub fn mnk(width: usize, height: usize, win: usize, players: usize) -> Result<Self, GameError> {
        let board = AnyBoard::Mnk(Mnk::new(width, height, win, players).map_err(GameError)?);
        Ok(Self::unnamed(GameKind::Mnk, board, players))
    }

    /// Reversi, from its usual start.
    ///
    /// ```
    /// # use shisan::games::{Game, GameOutcome, Move};
    /// assert_eq!(Game::reversi().legal_moves().len(), 4);
    /// # Ok::<(), shisan::games::GameError>(())
    /// ```
    #[must_use]
    pub fn reversi() -> Self {
        Self::unnamed(GameKind::Reversi, AnyBoard::Reversi(super::Reversi::default()), 2)
    }

    /// Go with positional superko. Two passes end it, and every stone then counts for its area.
    ///
    /// ```
    /// # use shisan::games::{Game, GameOutcome, Move};
    /// let mut game = Game::go(9, 9, 7.5)?;
    /// game.play(Move::Pass)?;
    /// game.play(Move::Pass)?;
    /// assert_eq!(game.outcome(), Some(GameOutcome::Win(1)));
    /// # Ok::<(), shisan::games::GameError>(())
    /// ```
    ///
    /// # Errors
    /// Unless the sides are from 5 to 19, and the komi is finite.
    pub fn go(width: usize, height: usize, komi: f64) -> Result<Self, GameError> {
        let board = AnyBoard::Go(Box::new(Go::new(width, height, komi).map_err(GameError)?));
        Ok(Self::unnamed(GameKind::Go, board, 2))
    }

    fn unnamed(kind: GameKind, board: AnyBoard, players: usize) -> Self {
        let setup = Setup { kind, players: Some(players.to_string()), ..Setup::default() };
        Self::starting_at(board, setup).expect("the board has accepted this many players")
    }

    /// The width and the height.
    #[must_use]
    pub fn size(&self) -> [usize; 2] {
        [self.board.geometry().width, self.board.geometry().height]
    }

    /// Whose stone is on a cell.
    ///
    /// ```
    /// # use shisan::games::{Game, GameOutcome, Move};
    /// assert_eq!([0, 27, 28].map(|cell| Game::reversi().stone(cell)), [None, Some(1), Some(0)]);
    /// # Ok::<(), shisan::games::GameError>(())
    /// ```
    #[must_use]
    pub fn stone(&self, cell: Cell) -> Option<Player> {
        self.holds(Move::Place(cell)).then(|| self.board.stone(cell))?
    }

    /// Whose turn it is.
    #[must_use]
    pub fn mover(&self) -> Player {
        self.board.mover()
    }

    /// The moves so far.
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How the game ended, if it has.
    #[must_use]
    pub fn outcome(&self) -> Option<GameOutcome> {
        self.board.outcome()
    }

    /// Every move that [`Self::play`] accepts now.
    ///
    /// ```
    /// # use shisan::games::{Game, GameOutcome, Move};
    /// let mut game = Game::mnk(2, 1, 1, 2)?;
    /// assert_eq!(game.legal_moves(), [Move::Place(0), Move::Place(1)]);
    /// game.play(Move::Place(0))?;
    /// assert_eq!(game.legal_moves(), []);
    /// # Ok::<(), shisan::games::GameError>(())
    /// ```
    #[must_use]
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.outcome().is_none() { self.board.legal_moves() } else { Vec::new() }
    }

    /// Plays for the mover.
    ///
    /// ```
    /// # use shisan::games::{Game, GameOutcome, Move};
    /// let mut game = Game::mnk(3, 3, 3, 2)?;
    /// game.play(Move::Place(4))?;
    /// assert!(game.play(Move::Place(4)).is_err() && game.play(Move::Place(9)).is_err());
    /// assert_eq!((game.mover(), game.moves()), (1, &[Move::Place(4)][..]));
    /// # Ok::<(), shisan::games::GameError>(())
    /// ```
    ///
    /// # Errors
    /// If the move is not legal. The game is then unchanged.
    pub fn play(&mut self, next: Move) -> Result<(), GameError> {
        if !self.holds(next) {
            return Err(GameError(format!("the cell is off the {} board", self.board.geometry())));
        }
        self.check(next).map_err(|error| GameError(error.to_string()))?;
        self.push(next);
        Ok(())
    }

    /// Takes the last move back.
    ///
    /// ```
    /// # use shisan::games::{Game, GameOutcome, Move};
    /// let mut game = Game::reversi();
    /// game.play(Move::Place(19))?;
    /// assert_eq!((game.undo(), game.stone(27)), (Some(Move::Place(19)), Some(1)));
    /// # Ok::<(), shisan::games::GameError>(())
    /// ```
    pub fn undo(&mut self) -> Option<Move> {
        let last = *self.moves.last()?;
        self.truncate(self.moves.len() - 1);
        Some(last)
    }

    /// A move as the players of this game write it, unless it is off the board.
    ///
    /// ```
    /// # use shisan::games::{Game, GameOutcome, Move};
    /// assert_eq!(Game::go(9, 9, 7.5)?.name(Move::Place(8)).as_deref(), Some("j9"));
    /// # Ok::<(), shisan::games::GameError>(())
    /// ```
    #[must_use]
    pub fn name(&self, next: Move) -> Option<String> {
        self.holds(next).then(|| self.board.geometry().name(next))
    }

    /// Reads a [`Self::name`], or `x,y` from zero at the top left.
    ///
    /// ```
    /// # use shisan::games::{Game, GameOutcome, Move};
    /// assert_eq!(Game::reversi().move_named("b1")?, Move::Place(1));
    /// # Ok::<(), shisan::games::GameError>(())
    /// ```
    ///
    /// # Errors
    /// If the text names no cell of the board, and is not `pass`.
    pub fn move_named(&self, name: &str) -> Result<Move, GameError> {
        self.board.geometry().move_named(name).map_err(GameError)
    }

    /// The computer's move, within `time`, in a game of two players that goes on. The seed
    /// settles its chance choices.
    ///
    /// ```
    /// # use shisan::games::{Game, GameOutcome, Move};
    /// use std::time::Duration;
    ///
    /// use shisan::analysis::Level;
    ///
    /// let mut game = Game::mnk(3, 3, 3, 2)?;
    /// while let Some(next) = game.choose_move(Level::FULL, Duration::from_secs(60), 1) {
    ///     game.play(next)?;
    /// }
    /// assert_eq!(game.outcome(), Some(GameOutcome::Draw));
    /// # Ok::<(), shisan::games::GameError>(())
    /// ```
    #[must_use]
    pub fn choose_move(&self, level: Level, time: Duration, seed: u64) -> Option<Move> {
        self.choose_move_with(level, time, seed, &Control::default())
    }

    /// Like [`Self::choose_move`], but answers at once when `control` is stopped.
    ///
    /// ```
    /// # use shisan::{Control, analysis::Level, games::Game};
    /// # use std::time::Duration;
    /// let control = Control::default();
    /// control.stop();
    /// assert!(Game::reversi().choose_move_with(Level::FULL, Duration::MAX, 1, &control).is_some());
    /// ```
    #[must_use]
    pub fn choose_move_with(
        &self,
        level: Level,
        time: Duration,
        seed: u64,
        control: &Control,
    ) -> Option<Move> {
        let rng = Random::seed_from_u64(seed);
        let can_choose = self.outcome().is_none() && self.people.len() == 2;
        can_choose.then(|| Thinker::new(level, time, rng, control, &|_| {}).choose(&self.board))
    }

    fn holds(&self, next: Move) -> bool {
        !matches!(next, Move::Place(cell) if cell >= self.board.geometry().area())
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Picture::of_game(self, None), self.status())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut game = f.debug_struct("Game");
        game.field("title", &self.board.title()).field("moves", &self.moves).finish_non_exhaustive()
    }
}
