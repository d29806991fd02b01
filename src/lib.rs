//! A Gomoku and Renju engine.

mod analysis;
#[cfg(feature = "tools")]
mod arena;
mod board;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "tools")]
mod games;
#[doc(hidden)]
pub mod protocol;
#[cfg(feature = "tools")]
mod record;
mod simd;
#[cfg(feature = "tools")]
mod solve;

pub use board::{
    Colour, Foul, MoveError, Outcome, Point, Position, Rule, RuleError, Size, SizeError,
};
