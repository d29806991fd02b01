//! A game as far as it has been played.

use anyhow::{bail, ensure};

use super::any_board::AnyBoard;
use super::setup::{Person, Setup};
use crate::games::{GameOutcome, Move};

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
}

impl Game {
    pub(crate) fn new(setup: Setup) -> anyhow::Result<Self> {
        Self::starting_at(setup.start()?, setup)
    }

    pub(crate) fn starting_at(start: AnyBoard, setup: Setup) -> anyhow::Result<Self> {
        let (people, board) = (setup.people()?, start.clone());
        Ok(Self { setup, people, start, moves: Vec::new(), board, recorded_result: None })
    }

    pub(crate) fn person_to_move(&self) -> &Person {
        &self.people[self.board.mover()]
    }

    pub(crate) fn check(&self, next: Move) -> anyhow::Result<()> {
        let name = self.board.geometry().name(next);
        ensure!(self.board.outcome().is_none(), "{name} comes after the end of the game");
        self.check_rules(next)
    }

    pub(crate) fn check_rules(&self, next: Move) -> anyhow::Result<()> {
        match self.board.check(next) {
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

    /// The result, or whose turn it is.
    pub(crate) fn status(&self) -> String {
        match self.board.outcome() {
            Some(GameOutcome::Win(winner)) => {
                format!("{} wins: {}.", self.people[winner].name, self.board.ending())
            }
            Some(GameOutcome::Draw) => format!("A draw: {}.", self.board.ending()),
            None => format!("{} to move.", self.person_to_move().name),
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
