//! Game review, balanced openings and playing levels.

mod levels;

pub(crate) use levels::Level;

pub(crate) mod balance;
