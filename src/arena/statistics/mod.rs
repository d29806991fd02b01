//! Elo, its interval and the SPRT, all from the likelihood of the scores of game pairs.
//!
//! The two games of a pair share an opening, so they are not independent. Pairs are.

mod likelihood;
mod score;
#[cfg(test)]
mod simulation;
mod spread;
mod sprt;

pub(super) use score::GamePair;
pub(crate) use score::MatchScore;
pub(super) use spread::Spread;
pub(super) use sprt::SprtWalk;
pub(crate) use sprt::{Hypothesis, Sprt, SprtState};

/// The share of the points that a lead of `elo` earns.
fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}
