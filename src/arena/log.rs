//! A finished game, as one line of `games.jsonl`.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::stored;
use crate::board::{Colour, Point};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct LoggedGame {
    pub version: u32,
    /// Its place in the schedule, from 1.
    #[serde(rename = "game")]
    pub number: usize,
    pub black: String,
    pub white: String,
    pub result: Winner,
    pub cause: Cause,
    pub reason: String,
    /// How many of the moves were given.
    pub opening: usize,
    /// What the engines did under an opening rule, in the words of the protocol's `OPENING`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub choices: Option<String>,
    pub moves: Vec<LoggedMove>,
    /// What an engine that forfeited wrote after its last move.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub last_messages: Vec<String>,
    /// Black's, then White's. The first release did not log them.
    #[serde(default)]
    pub extremes: [Extremes; 2],
}

/// How near an engine came to its limits.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Extremes {
    /// After a move, on the clock that was nearer its end. Below zero, it used the tolerance.
    pub least_time_left_ms: Option<i64>,
    /// In bytes.
    pub peak_memory: Option<u64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct LoggedMove {
    #[serde(serialize_with = "stored::serialize", deserialize_with = "stored::deserialize_point")]
    pub point: Point,
    /// The time that an engine took.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ms: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub messages: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Winner {
    Black,
    White,
    Draw,
}

impl Winner {
    pub(super) fn from_colour(colour: Option<Colour>) -> Self {
        match colour {
            Some(Colour::Black) => Self::Black,
            Some(Colour::White) => Self::White,
            None => Self::Draw,
        }
    }

    pub(super) fn colour(self) -> Option<Colour> {
        match self {
            Self::Black => Some(Colour::Black),
            Self::White => Some(Colour::White),
            Self::Draw => None,
        }
    }
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    Five,
    Foul,
    FullBoard,
    Adjudication,
    Time,
    Crash,
    IllegalMove,
    Flood,
    Memory,
    Refusal,
}

impl Cause {
    pub(super) fn is_on_the_board(self) -> bool {
        matches!(self, Self::Five | Self::Foul | Self::FullBoard)
    }

    pub(crate) fn is_forfeit(self) -> bool {
        !self.is_on_the_board() && self != Self::Adjudication
    }
}

/// Writes the name that the log uses.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
