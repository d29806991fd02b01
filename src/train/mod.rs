//! Self-play, the fitting of the network to its games, and the loop of both.

mod axes;
mod branches;
mod checkpoint;
mod dense;
mod duel;
mod embedding;
pub(crate) mod files;
pub(crate) mod fitting;
pub(crate) mod generation;
pub(crate) mod learn;
mod lesson;
mod loss;
mod model;
#[cfg(test)]
mod network_tests;
mod optimiser;
mod packed;
mod pass;
mod progress;
mod pupil;
mod quantise;
mod revival;
mod rows;
mod samples;
pub(crate) mod selfplay;
pub(crate) mod spsa;
pub mod teacher;
#[cfg(test)]
mod testing;
mod trainer;
mod trunk;
mod writer;
