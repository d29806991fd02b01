//! Self-play, the fitting of the network to its games, and the loop of both.

mod branches;
mod checkpoint;
mod dense;
mod duel;
mod embedding;
pub(crate) mod files;
mod fit;
pub(crate) mod fitting;
pub(crate) mod generation;
pub(crate) mod learn;
mod loss;
mod model;
#[cfg(test)]
mod network_tests;
mod packed;
mod pass;
mod progress;
mod quantise;
mod samples;
pub(crate) mod selfplay;
pub(crate) mod spsa;
#[cfg(test)]
mod testing;
mod trunk;
mod writer;
