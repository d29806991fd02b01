//! Game review, balanced openings and playing levels.

mod levels;
#[cfg(feature = "tools")]
pub(crate) mod openings;

pub(crate) use levels::Level;

pub(crate) mod balance;
#[cfg(feature = "tools")]
pub(crate) mod review;
