//! How a game begins: opening rules, the engine's choices under them, renju's named openings,
//! and balanced openings with their lists.

mod action;
mod balance;
mod choice;
mod effort;
mod generator;
#[cfg(feature = "tools")]
pub(crate) mod list;
mod names;
mod negotiation;
mod pattern;
mod rule;
#[cfg(test)]
mod tests;

pub(crate) use action::Action;
pub(crate) use balance::Balance;
pub(crate) use choice::{Chooser, Decision};
pub(crate) use effort::Effort;
pub(crate) use generator::Generator;
pub(crate) use names::OpeningName;
pub(crate) use negotiation::{Breach, Negotiation, Seat, SmallBoard};
pub(crate) use rule::{Area, Detour, OpeningRule, Step, UnknownRule};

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
