use std::fmt;
use std::time::Duration;

use super::{ReadError, WriteError};
use crate::board::{Colour, Point, Position, Rule, Size};

/// One stone of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) point: Point,
    pub(crate) colour: Colour,
    /// The thinking time. The moves of a given opening have none.
    pub(crate) time: Option<Duration>,
    pub(crate) comment: Option<String>,
}

/// The result that a file states, whatever its moves show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Win(Colour),
    Draw,
    /// The Gomocup judge's way to name the winner. Its files do not say where the opening ends.
    AfterOpening {
        first_mover_won: bool,
    },
    Other(String),
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(colour) => write!(f, "{colour} wins"),
            Self::Draw => f.write_str("a draw"),
            Self::AfterOpening { first_mover_won } => {
                let order = if *first_mover_won { "first" } else { "second" };
                write!(f, "a win for the player who moved {order} after the opening")
            }
            Self::Other(text) => f.write_str(text),
        }
    }
}

/// One line of play. Every stone is on the board, and only the last move may repeat a point:
/// tournament files keep the illegal move that lost a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) size: Size,
    /// The rule, if the file names one.
    pub(crate) rule: Option<Rule>,
    /// Stones that stand before the first move.
    pub(crate) setup: Vec<(Point, Colour)>,
    pub(crate) moves: Vec<Move>,
    /// Who moves after the last move, if the file says.
    pub(crate) to_move: Option<Colour>,
    pub(crate) black: Option<String>,
    pub(crate) white: Option<String>,
    pub(crate) title: Option<String>,
    pub(crate) event: Option<String>,
    pub(crate) date: Option<String>,
    pub(crate) comment: Option<String>,
    pub(crate) verdict: Option<Verdict>,
    /// How the game ended, in the file's words.
    pub(crate) termination: Option<String>,
}

impl Record {
    pub(crate) fn new(size: Size) -> Self {
        Self { size, ..Self::default() }
    }

    /// The stones of `position` as a set-up.
    pub(crate) fn from_position(position: &Position) -> Self {
        Self {
            rule: Some(position.rule()),
            setup: position.stones().to_vec(),
            to_move: Some(position.side_to_move()),
            ..Self::new(position.size())
        }
    }

    /// Who plays the next move. After a set-up that is Black, unless Black has more stones.
    pub(crate) fn side_to_move(&self) -> Colour {
        self.to_move.or_else(|| Some(!self.moves.last()?.colour)).unwrap_or_else(|| {
            let black = self.setup.iter().filter(|stone| stone.1 == Colour::Black).count();
            if 2 * black > self.setup.len() { Colour::White } else { Colour::Black }
        })
    }

    /// Adds a move of the side to move, unchecked.
    pub(crate) fn push(&mut self, point: Point, time: Option<Duration>) -> &mut Move {
        let (colour, index) = (self.side_to_move(), self.moves.len());
        self.to_move = None;
        self.moves.push(Move { point, colour, time, comment: None });
        &mut self.moves[index]
    }

    /// Keeps the first `moves` moves, and gives the turn to the player of the next.
    pub(crate) fn truncate(&mut self, moves: usize) {
        self.to_move = self.moves.get(moves).map(|next| next.colour).or(self.to_move);
        self.moves.truncate(moves);
    }

    /// The position after the first `moves` moves, with the player of the next one to move.
    pub(crate) fn position_after(&self, rule: Rule, moves: usize) -> Position {
        let mut position = Position::new(rule, self.size);
        for (point, colour) in self.stones().take(self.setup.len() + moves) {
            // An illegal last move leaves the board as it was.
            position.place(point, colour).ok();
        }
        let next = self.moves.get(moves).map_or_else(|| self.side_to_move(), |next| next.colour);
        position.set_side_to_move(next);
        position
    }

    /// The position after the last move.
    pub(crate) fn position(&self, rule: Rule) -> Position {
        self.position_after(rule, self.moves.len())
    }

    fn stones(&self) -> impl Iterator<Item = (Point, Colour)> {
        self.setup.iter().copied().chain(self.moves.iter().map(|it| (it.point, it.colour)))
    }

    /// Every stone as a move, Black first and in turn, for the formats that store no colours.
    pub(super) fn alternating(&self) -> Result<Vec<(Point, Option<Duration>)>, WriteError> {
        let mut setup = Colour::BOTH.map(|it| self.setup.iter().filter(move |(_, of)| *of == it));
        let mut stones = Vec::new();
        for turn in 0..self.setup.len() {
            stones.push((setup[turn % 2].next().ok_or(WriteError)?.0, None));
        }
        for played in &self.moves {
            if played.colour.index() != stones.len() % 2 {
                return Err(WriteError);
            }
            stones.push((played.point, played.time));
        }
        if self.side_to_move().index() == stones.len() % 2 { Ok(stones) } else { Err(WriteError) }
    }

    fn occupies(&self, point: Point) -> bool {
        self.stones().any(|stone| stone.0 == point)
    }

    /// Adds the last move of a game if it repeats a point, and says whether it does.
    pub(super) fn push_illegal(&mut self, point: Option<Point>, time: Option<Duration>) -> bool {
        let repeated = point.filter(|&point| self.occupies(point));
        repeated.map(|point| self.push(point, time)).is_some()
    }

    /// Whether the last move is on an occupied point.
    pub(crate) fn ends_illegally(&self) -> bool {
        let count = |point| self.stones().filter(|stone| stone.0 == point).count();
        self.moves.last().is_some_and(|last| count(last.point) > 1)
    }

    /// Adds a move that a reader found on `line`, where it is spelled `name`.
    pub(super) fn push_checked(
        &mut self,
        point: Option<Point>,
        name: &str,
        line: usize,
    ) -> Result<(), ReadError> {
        let (number, size) = (self.moves.len() + 1, self.size);
        let cause = match point {
            None => {
                format!("is off the {size} board (--size sets the board of a file that names none)")
            }
            Some(point) if self.occupies(point) => "is on an occupied point".to_owned(),
            Some(point) => {
                self.push(point, None);
                return Ok(());
            }
        };
        Err(ReadError::at(line, format!("move {number}, {}, {cause}", super::error::quote(name))))
    }
}
