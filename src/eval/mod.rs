//! The network: a position's value, how far off that may be, and a prior for each move.
//!
//! Each empty point sums a row of weights for each of its eight line [patterns](pattern). The
//! rectified sums are pooled over nine regions and read by a small [head](head).

mod cells;
mod changes;
mod estimate;
pub(crate) mod evaluator;
pub(crate) mod features;
pub(crate) mod head;
pub(crate) mod pattern;
mod recent;
pub(crate) mod shape;
#[cfg(test)]
mod tests;
pub(crate) mod weights;

pub(crate) use estimate::{Estimate, Spread};
pub(crate) use evaluator::Evaluator;
pub(crate) use weights::Weights;
pub use weights::WeightsError;

/// A value of this much is one logit of the win rate.
pub(crate) const VALUE_SCALE: i32 = 200;
/// A prior of this much is one logit of the move's probability.
pub(crate) const PRIOR_SCALE: i32 = 64;
/// No value of the network is further from zero.
pub(crate) const MAX_VALUE: i32 = 4000;
