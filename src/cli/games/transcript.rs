//! A game as far as it has been played.

use anyhow::{bail, ensure};

use super::board::Board;
use super::setup::{Person, Setup};
use crate::games::{Move, Outcome};

#[derive(Clone)]
pub(super) struct Transcript {
    pub(super) setup: Setup,
    pub(super) people: Vec<Person>,
    pub(super) start: Board,
    pub(super) moves: Vec<Move>,
    /// The position after the moves.
    pub(super) board: Board,
    /// The result that the game's file states.
    pub(super) recorded_result: Option<String>,
}

impl Transcript {
    pub(super) fn new(setup: Setup) -> anyhow::Result<Self> {
        Self::starting_at(setup.start()?, setup)
    }

    pub(super) fn starting_at(start: Board, setup: Setup) -> anyhow::Result<Self> {
        let (people, board) = (setup.people()?, start.clone());
        Ok(Self { setup, people, start, moves: Vec::new(), board, recorded_result: None })
    }

    pub(super) fn mover(&self) -> &Person {
        &self.people[self.board.mover()]
    }

    pub(super) fn check(&self, next: Move) -> anyhow::Result<()> {
        let name = self.board.grid().name(next);
        ensure!(self.board.outcome().is_none(), "{name} comes after the end of the game");
        self.check_rules(next)
    }

    pub(super) fn check_rules(&self, next: Move) -> anyhow::Result<()> {
        match self.board.check(next) {
            Ok(()) => Ok(()),
            Err(illegal) => bail!("{} {illegal}", self.board.grid().name(next)),
        }
    }

    /// Adds a move that the rules allow.
    pub(super) fn push(&mut self, next: Move) {
        self.board.play(next);
        self.moves.push(next);
    }

    /// Keeps only the first `moves` moves.
    pub(super) fn truncate(&mut self, moves: usize) {
        self.moves.truncate(moves);
        self.board = self.start.clone();
        for &next in &self.moves {
            self.board.play(next);
        }
    }

    /// The result, or whose turn it is.
    pub(super) fn status(&self) -> String {
        match self.board.outcome() {
            Some(Outcome::Win(winner)) => {
                format!("{} wins: {}.", self.people[winner].name, self.board.ending())
            }
            Some(Outcome::Draw) => format!("A draw: {}.", self.board.ending()),
            None => format!("{} to move.", self.mover().name),
        }
    }

    /// The discs or the captures of both players.
    pub(super) fn tallies(&self) -> Option<String> {
        let tally = |player: usize| {
            Some(format!("{}: {}", self.people[player].name, self.board.tally(player)?))
        };
        Some(format!("{}. {}.", tally(0)?, tally(1)?))
    }

    pub(super) fn move_names(&self) -> Vec<String> {
        self.moves.iter().map(|&next| self.board.grid().name(next)).collect()
    }
}
