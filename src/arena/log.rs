//! A finished game, as one line of `games.jsonl`.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::announcements::{self, Announcements};
use super::brain::excerpt;
use super::text;
use crate::board::{Colour, Point};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Game {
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
    pub moves: Vec<Move>,
    /// What an engine that forfeited wrote after its last move.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub last_messages: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Move {
    #[serde(serialize_with = "text::serialize", deserialize_with = "text::deserialize_point")]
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

/// The first and the last lines that an engine wrote for a move.
#[derive(Default)]
pub(super) struct Messages(Vec<String>);

impl Messages {
    const FIRST: usize = 16;
    const MOST: usize = 64;
    const LONGEST: usize = 1000;

    pub(super) fn push(&mut self, line: String) {
        if line.is_empty() {
            return;
        }
        if self.0.len() == Self::MOST {
            self.0.remove(Self::FIRST);
        }
        let is_long = line.len() > Self::LONGEST;
        self.0.push(if is_long { line.chars().take(Self::LONGEST).collect() } else { line });
    }

    pub(super) fn last(&self) -> Option<&String> {
        self.0.last()
    }

    pub(super) fn take(&mut self) -> Vec<String> {
        std::mem::take(&mut self.0)
    }
}

/// What the statistics need of a game. Its arrays hold Black, then White.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Digest {
    pub(super) engines: [usize; 2],
    pub(super) winner: Option<Colour>,
    pub(super) cause: Cause,
    /// The same for two games with the same engines, colours and moves.
    pub(super) fingerprint: u64,
    pub(super) announcements: [Announcements; 2],
    pub(super) first_errors: [Option<String>; 2],
}

/// The protocol allows no `ERROR` for an `INFO`, so our engine refuses one in a `MESSAGE`. A match
/// that was meant to test that setting is worthless.
fn is_complaint(line: &str) -> bool {
    line.starts_with("ERROR") || (line.starts_with("MESSAGE") && line.contains(" is unchanged"))
}

impl Digest {
    pub(super) fn new(game: &Game, engines: [usize; 2]) -> Self {
        let points: Vec<Point> = game.moves.iter().map(|it| it.point).collect();
        let first_error = |colour: Colour| {
            let own = game.moves.iter().skip(colour.index()).step_by(2);
            own.flat_map(|it| &it.messages).find(|it| is_complaint(it)).map(|it| excerpt(it))
        };
        Self {
            engines,
            winner: game.result.colour(),
            cause: game.cause,
            fingerprint: fxhash::hash64(&(engines, points)),
            announcements: Colour::BOTH.map(|colour| announcements::check(game, colour)),
            first_errors: Colour::BOTH.map(first_error),
        }
    }

    pub(super) fn colour_of(&self, engine: usize) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|colour| self.engines[colour.index()] == engine)
    }

    /// 0 for a loss, 1 for a draw and 2 for a win.
    pub(super) fn half_points(&self, engine: usize) -> usize {
        self.winner.map_or(1, |colour| 2 * usize::from(self.engines[colour.index()] == engine))
    }
}
