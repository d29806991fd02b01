//! Game review and playing levels.

mod levels;
#[cfg(feature = "tools")]
pub(crate) mod review;

pub(crate) use levels::Level;
