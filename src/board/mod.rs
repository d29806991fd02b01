//! The board: points, rules, stones along lines, threats and renju fouls.

mod colour;
mod defence;
mod foul;
mod grid;
mod legal;
mod line;
mod point;
mod point_set;
mod position;
pub(crate) mod referee;
mod rule;
mod size;
mod symmetry;
mod tactics;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod threats;
mod traps;
mod zobrist;

pub use colour::Colour;
pub(crate) use defence::Defence;
pub use foul::Foul;
pub(crate) use grid::Grid;
pub(crate) use line::windows_over;
pub(crate) use line::{Line, LineThreats, Threat};
pub(crate) use point::Direction;
pub use point::Point;
pub(crate) use point::set_bits;
pub(crate) use point_set::PointSet;
pub use position::{MoveError, Outcome, Position};
pub use rule::{Rule, RuleError};
pub use size::{Size, SizeError};
pub(crate) use symmetry::Symmetry;
pub(crate) use tactics::{Blocks, Fours};
pub(crate) use threats::SavedThreats;
