//! Self-play, and the fitting of the network to its games.

pub(crate) mod checkpoint;
pub(crate) mod data;
mod dense;
mod embedding;
pub(crate) mod fit;
pub(crate) mod model;
#[cfg(test)]
mod network_tests;
mod packed;
mod pass;
mod quantise;
pub(crate) mod samples;
pub(crate) mod selfplay;
pub(crate) mod spsa;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
