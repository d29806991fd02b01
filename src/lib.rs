//! A Gomoku and Renju engine.
//!
//! ```
//! use shisan::{Engine, Limits, Position, Rule, Size};
//!
//! let size = Size::default();
//! let mut position = Position::new(Rule::Renju, size);
//! position.play(size.point_named("h8").expect("h8 is on the board"))?;
//!
//! let mut limits = Limits::default();
//! limits.nodes = Some(10_000);
//! let report = Engine::new().search(&position, &limits).expect("the board is not full");
//! println!("{} scores {}", size.name(report.best_move()), report.score());
//! position.play(report.best_move())?;
//! # Ok::<(), shisan::MoveError>(())
//! ```
//!
//! | Module | For | Cargo feature |
//! |---|---|---|
//! | [`analysis`] | Game review and playing levels | |
//! | [`solve`] | Forced wins, their proofs and a checker | |
//! | [`dataset`] | Reading files of self-play games | |
//! | `record` | Reading and writing game files | `records` |
//! | `games` | Any number in a row, Reversi and Go | `games` |
//!
//! The default feature, `tools`, adds the `shisan` program to all of these.

// What only the tools call is still compiled without them. The full build finds what is dead.
#![cfg_attr(not(feature = "tools"), allow(dead_code, unused_imports))]

pub mod analysis;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod app;
#[cfg(feature = "tools")]
mod arena;
#[cfg(feature = "tools")]
mod batch;
#[doc(hidden)]
pub mod benchmark;
mod board;
#[cfg(any(feature = "app", feature = "book"))]
mod book;
#[cfg(feature = "book")]
mod book_file;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "tools")]
mod console;
pub mod dataset;
#[cfg(feature = "book")]
mod disk;
mod eval;
#[cfg(all(test, feature = "records"))]
mod fuzzing;
#[cfg(feature = "games")]
pub mod games;
#[cfg(feature = "tools")]
mod gui;
mod opening;
#[cfg(feature = "tools")]
mod play;
#[doc(hidden)]
pub mod protocol;
#[cfg(feature = "records")]
pub mod record;
mod search;
mod simd;
pub mod solve;
#[cfg(feature = "tools")]
mod standalone;
mod text;
#[cfg(feature = "tools")]
mod train;

pub use board::{
    Colour, Foul, MoveError, Outcome, Point, Position, Rule, RuleError, Size, SizeError,
};
pub use eval::WeightsError;
pub use search::{Control, Engine, Limits, Report, Score, Variation};
#[cfg(feature = "tools")]
#[doc(hidden)]
pub use train::teacher;
