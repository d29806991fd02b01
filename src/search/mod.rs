//! The search: iterative deepening over a principal variation search, on one thread or many.

mod calibration;
mod claims;
mod clock;
mod correction;
mod deepening;
mod engine;
mod expectation;
mod glimpses;
mod history;
mod limits;
mod margins;
mod moves;
mod node;
mod pages;
pub(crate) mod parameters;
mod picker;
mod ranks;
#[cfg(test)]
mod renju_tests;
mod report;
mod score;
mod selectivity;
mod table;
#[cfg(test)]
mod tests;
mod threads;
mod vcf;
mod vote;
mod worker;

pub(crate) use clock::MOVES_TO_GO;
pub(crate) use engine::DEFAULT_MEMORY;
pub use engine::Engine;
pub(crate) use glimpses::Sampling;
pub use limits::{Control, Limits};
pub use report::{Report, Variation};
pub use score::Score;
pub(crate) use threads::MAX_THREADS;

/// A depth, in fractions of a ply.
type Depth = i32;

/// The depth that an ordinary move uses up.
const PLY: Depth = 64;
/// The longest line that the main search follows.
const MAX_PLY: usize = 120;
/// The last iteration.
const MAX_DEPTH: u32 = 100;
