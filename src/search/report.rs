use std::time::Duration;

use super::Score;
use crate::board::Point;

/// A move, the play expected after it, and its score.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// The score for the side to move.
    pub score: Score,
    /// Both sides' moves. Never empty.
    pub moves: Vec<Point>,
}

/// What a search has found so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The last iteration that gave a result.
    pub depth: u32,
    /// The deepest ply of the main search. Lines of fours go on beyond it.
    pub seldepth: u32,
    /// The stones placed, by all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub time: Duration,
    /// The best lines, best first. Never empty. If the last iteration was cut short, lines of
    /// the one before follow, whatever their scores.
    pub lines: Vec<Variation>,
}

impl Report {
    /// The move to play.
    #[must_use]
    pub fn best_move(&self) -> Point {
        self.lines[0].moves[0]
    }

    /// The score of the best move.
    #[must_use]
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// The speed of the search.
    #[must_use]
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}
