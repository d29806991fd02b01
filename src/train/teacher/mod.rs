//! The processor's part in training on a GPU: the search of the teacher's games, and the positions
//! that the engine's network learns from it. It serves `teacher/` alone.

mod class;
mod episode;
mod lessons;
mod patterns;
mod reference;
mod scout;
mod tactics;
#[cfg(test)]
mod tests;
mod tree;

pub use class::{Class, ClassSettings};
pub use lessons::Lessons;
pub use patterns::PatternTable;
pub use reference::engine_answer;
pub use scout::scout;
