//! How a game begins: balanced openings, their lists, and the steps of Swap2.

mod balance;
mod generator;
#[cfg(feature = "tools")]
pub(crate) mod list;
mod swap2;

pub(crate) use balance::Balance;
pub(crate) use generator::Generator;
pub(crate) use swap2::Swap2;

use crate::board::{MoveError, Point, Position, Rule, Size};

/// The stones that a game starts with, Black's first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Opening(pub(crate) Vec<Point>);

/// Why no game can go on from an opening. Moves count from one.
#[derive(Debug, thiserror::Error)]
pub(crate) enum OpeningError {
    #[error("move {0}: {1}")]
    Illegal(usize, MoveError),
    #[error("move {0} ends the game")]
    Ends(usize),
}

impl Opening {
    pub(crate) fn position(&self, rule: Rule, size: Size) -> Result<Position, OpeningError> {
        let mut position = Position::new(rule, size);
        for (number, &point) in (1..).zip(&self.0) {
            position.play(point).map_err(|error| OpeningError::Illegal(number, error))?;
            if position.outcome().is_some() {
                return Err(OpeningError::Ends(number));
            }
        }
        Ok(position)
    }
}
