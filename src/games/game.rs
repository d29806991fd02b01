//! A game as far as it has been played.

use anyhow::{bail, ensure};

use super::any_board::AnyBoard;
use super::setup::{Person, Setup};
use crate::games::{GameOutcome, Illegal, Move, Player};
use crate::opening::Negotiation;

/// Whether a game's opening rule, if it has one, allows no pass after so many `moves`.
pub(crate) fn opening_forbids_pass(opening: Option<&Negotiation>, moves: usize) -> bool {
    opening.is_some() && moves < 6
}

/// A game of m,n,k, Reversi or Go, with its moves so far. `Display` draws the board.
///
/// ```
/// assert!(shisan::games::Game::reversi().to_string().ends_with("Black to move."));
/// ```
#[derive(Clone)]
pub struct Game {
    pub(crate) setup: Setup,
    pub(crate) people: Vec<Person>,
    pub(crate) start: AnyBoard,
    pub(crate) moves: Vec<Move>,
    /// The position after the moves.
    pub(crate) board: AnyBoard,
    /// The result that the game's file states.
    pub(crate) recorded_result: Option<String>,
    /// The opening rule of a game of five in a row, as far as it has got. Its stones are moves.
    pub(crate) opening: Option<Negotiation>,
    /// The loser, if the game of two players did not end on the board.
    pub(crate) forfeit: Option<(Player, Forfeit)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Forfeit {
    Resignation,
    Time,
}

impl Game {
    pub(crate) fn new(setup: Setup) -> anyhow::Result<Self> {
        Self::starting_at(setup.start()?, setup)
    }

    pub(crate) fn starting_at(start: AnyBoard, setup: Setup) -> anyhow::Result<Self> {
        let (people, board) = (setup.people()?, start.clone());
        let (moves, recorded_result, opening, forfeit) = Default::default();
        Ok(Self { setup, people, start, moves, board, recorded_result, opening, forfeit })
    }

    pub(crate) fn person_to_move(&self) -> &Person {
        &self.people[self.actor()]
    }

    pub(crate) fn check(&self, next: Move) -> anyhow::Result<()> {
        let name = self.board.geometry().name(next);
        ensure!(self.board.outcome().is_none(), "{name} comes after the end of the game");
        self.check_rules(next)
    }

    pub(crate) fn check_rules(&self, next: Move) -> anyhow::Result<()> {
        let is_too_early = opening_forbids_pass(self.opening.as_ref(), self.moves.len());
        match self.board.check(next) {
            Ok(()) if next == Move::Pass && is_too_early => bail!("pass {}", Illegal::EarlyPass),
            Ok(()) => Ok(()),
            Err(illegal) => bail!("{} {illegal}", self.board.geometry().name(next)),
        }
    }

    /// Adds a move that the rules allow.
    pub(crate) fn push(&mut self, next: Move) {
        self.board.play(next);
        self.moves.push(next);
    }

    /// Keeps only the first `moves` moves.
    pub(crate) fn truncate(&mut self, moves: usize) {
        self.moves.truncate(moves);
        self.board = self.start.clone();
        for &next in &self.moves {
            self.board.play(next);
        }
    }

    /// The result and its cause, once there is one.
    pub(crate) fn ending(&self) -> Option<(GameOutcome, String)> {
        if let Some((loser, forfeit)) = self.forfeit {
            let how = match forfeit {
                Forfeit::Resignation => "resigns",
                Forfeit::Time => "has run out of time",
            };
            return Some((
                GameOutcome::Win(1 - loser),
                format!("{} {how}", self.people[loser].name),
            ));
        }
        if matches!(self.board, AnyBoard::Gomoku(_)) && self.moves.ends_with(&[Move::Pass; 2]) {
            return Some((GameOutcome::Draw, "both players have passed".to_owned()));
        }
        Some((self.board.outcome()?, self.board.ending()))
    }

    pub(crate) fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    /// The result, or whose turn it is.
    pub(crate) fn status(&self) -> String {
        match self.ending() {
            Some((GameOutcome::Win(winner), cause)) => {
                format!("{} wins: {cause}.", self.people[winner].name)
            }
            Some((GameOutcome::Draw, cause)) => format!("A draw: {cause}."),
            None => {
                let task = self.opening.as_ref().and_then(Negotiation::task);
                format!("{} to {}.", self.person_to_move().name, task.as_deref().unwrap_or("move"))
            }
        }
    }

    /// The discs or the captures of both players.
    pub(crate) fn tallies(&self) -> Option<String> {
        let tally = |player: usize| {
            Some(format!("{}: {}", self.people[player].name, self.board.tally(player)?))
        };
        Some(format!("{}. {}.", tally(0)?, tally(1)?))
    }

    pub(crate) fn move_names(&self) -> Vec<String> {
        self.moves.iter().map(|&next| self.board.geometry().name(next)).collect()
    }
}
