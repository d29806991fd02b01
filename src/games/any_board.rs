//! A position of any of the games, and what there is to say about it.

use std::ops::{Deref, DerefMut};

use super::gomoku;
use crate::board::{self, Foul, Position};
use crate::games::{Cell, Go, Mnk, Move, Playable, Player, Reversi};
use crate::text::count;

#[derive(Clone)]
pub(crate) enum AnyBoard {
    Gomoku(Box<Position>),
    Mnk(Mnk),
    Reversi(Reversi),
    Go(Box<Go>),
}

impl Deref for AnyBoard {
    type Target = dyn Playable;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Gomoku(game) => &**game,
            Self::Mnk(game) => game,
            Self::Reversi(game) => game,
            Self::Go(game) => &**game,
        }
    }
}

impl DerefMut for AnyBoard {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Gomoku(game) => &mut **game,
            Self::Mnk(game) => game,
            Self::Reversi(game) => game,
            Self::Go(game) => &mut **game,
        }
    }
}

impl AnyBoard {
    pub(crate) fn title(&self) -> String {
        let geometry = self.geometry();
        match self {
            Self::Gomoku(game) => format!("Gomoku, {}, {geometry}", game.rule()),
            Self::Mnk(game) => format!("{} in a row, {geometry}", game.win()),
            Self::Reversi(_) => "Reversi".to_owned(),
            Self::Go(game) => format!("Go, {geometry}, komi {}", game.komi),
        }
    }

    /// What a player has gathered so far, in the games where that counts.
    pub(crate) fn tally(&self, player: Player) -> Option<String> {
        match self {
            Self::Gomoku(_) | Self::Mnk(_) => None,
            Self::Reversi(game) => Some(count(game.discs()[player] as usize, "disc", "discs")),
            Self::Go(game) => Some(format!("{} captured", game.captures[player])),
        }
    }

    pub(crate) fn winning_row(&self) -> Vec<Cell> {
        match self {
            Self::Gomoku(game) => {
                let row = game.winning_row().unwrap_or_default();
                row.into_iter().map(|point| gomoku::cell(game.size(), point)).collect()
            }
            Self::Mnk(game) => game.winning_row(),
            Self::Reversi(_) | Self::Go(_) => Vec::new(),
        }
    }

    /// Why a finished game ended as it did.
    pub(crate) fn ending(&self) -> String {
        match (self, self.winning_row().as_slice()) {
            (_, row @ [first, .., last]) => {
                format!(
                    "{} in a row from {} to {}",
                    row.len(),
                    self.names(&[*first]),
                    self.names(&[*last])
                )
            }
            (_, [only]) => format!("a stone on {}", self.names(&[*only])),
            (Self::Gomoku(game), _) => match Position::outcome(game) {
                Some(board::Outcome::Foul(foul)) => format!("Black's {foul} is a foul"),
                _ => "the board is full".to_owned(),
            },
            (Self::Mnk(_), _) => "the board is full".to_owned(),
            (Self::Reversi(game), _) => {
                let [black, white] = game.discs();
                format!("{} discs to {}", black.max(white), black.min(white))
            }
            (Self::Go(game), _) => area_count(game),
        }
    }

    /// The renju foul that a black stone on `cell` would be.
    pub(crate) fn foul(&self, cell: Cell) -> Option<Foul> {
        let Self::Gomoku(game) = self else { return None };
        game.foul(gomoku::point(game.size(), cell))
    }

    /// What the rules say about a cell, if that is not plain to see.
    pub(crate) fn remark(&self, cell: Cell) -> Option<String> {
        match (self, self.stone(cell)) {
            (Self::Go(game), Some(_)) => Some(format!(
                "its group has {}",
                count(game.liberties(cell).len(), "liberty", "liberties")
            )),
            (Self::Reversi(game), None) => {
                let lines: Vec<_> = game.lines(cell).iter().map(|line| self.names(line)).collect();
                (!lines.is_empty()).then(|| format!("flips {}", lines.join(", ")))
            }
            _ => self.foul(cell).map(|foul| format!("forbidden to Black: {foul}")),
        }
    }

    /// The position after a legal move.
    pub(crate) fn after(&self, next: Move) -> Self {
        let mut after = self.clone();
        after.play(next);
        after
    }

    /// The stones that have left the board in `later`, or have turned.
    pub(crate) fn taken_in(&self, later: &Self) -> Vec<Cell> {
        let is_taken =
            |&cell: &Cell| self.stone(cell).is_some_and(|it| later.stone(cell) != Some(it));
        self.geometry().cells().filter(is_taken).collect()
    }

    /// Whether the game goes on, but the mover has nowhere to play.
    pub(crate) fn must_pass(&self) -> bool {
        matches!(self, Self::Reversi(game) if game.check(Move::Pass).is_ok() && game.outcome().is_none())
    }

    pub(crate) fn names(&self, cells: &[Cell]) -> String {
        cells
            .iter()
            .map(|&cell| self.geometry().name(Move::Place(cell)))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

pub(crate) fn area_count(game: &Go) -> String {
    let [black, white] = game.areas();
    format!("by area, Black has {black} and White {white} plus {} komi", game.komi)
}
