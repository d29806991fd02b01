//! What the statistics need of a game.

use super::announcements::{self, Announcements};
use super::log::{Cause, LoggedGame};
use super::messages::excerpt;
use super::usage::Spending;
use crate::board::{Colour, Point};

/// Its arrays hold Black, then White.
#[derive(Clone, Debug)]
pub(crate) struct Digest {
    pub(super) engines: [usize; 2],
    pub(super) winner: Option<Colour>,
    pub(super) cause: Cause,
    /// The same for two games with the same engines, colours and moves.
    pub(super) fingerprint: u64,
    pub(super) announcements: [Announcements; 2],
    pub(super) first_errors: [Option<String>; 2],
    pub(super) spending: [Spending; 2],
}

/// The protocol allows no `ERROR` for an `INFO`, so our engine refuses one in a `MESSAGE`. A match
/// that was meant to test that setting is worthless.
fn is_complaint(line: &str) -> bool {
    line.starts_with("ERROR") || (line.starts_with("MESSAGE") && line.contains(" is unchanged"))
}

impl Digest {
    pub(super) fn new(game: &LoggedGame, engines: [usize; 2]) -> Self {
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
            spending: Colour::BOTH.map(|colour| Spending::new(game, colour)),
        }
    }

    /// Whether the two differ at most in what the engines spent and wrote.
    pub(super) fn is_same_game(&self, other: &Self) -> bool {
        let course = |game: &Self| (game.fingerprint, game.winner, game.cause);
        course(self) == course(other)
    }

    pub(super) fn colour_of(&self, engine: usize) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|colour| self.engines[colour.index()] == engine)
    }

    /// 0 for a loss, 1 for a draw and 2 for a win.
    pub(super) fn half_points(&self, engine: usize) -> usize {
        self.winner.map_or(1, |colour| 2 * usize::from(self.engines[colour.index()] == engine))
    }
}
