//! Game review and playing levels.

mod levels;
#[cfg(feature = "tools")]
pub(crate) mod page;
mod review;

pub use levels::{Level, LevelError};
pub(crate) use review::outlook;
#[cfg(feature = "records")]
pub(crate) use review::review_record;
pub use review::{Fault, ReviewedMove, review, review_with};
