//! Game review and playing levels.

#[cfg(feature = "records")]
mod annotation;
mod levels;
pub(crate) mod lines;
#[cfg(feature = "tools")]
pub(crate) mod page;
mod review;
mod turn;
mod verdict;

#[cfg(feature = "records")]
pub(crate) use annotation::annotated_sgf;
pub use levels::{Level, LevelError};
#[cfg(feature = "records")]
pub(crate) use review::review_record;
pub use review::{review, review_with};
pub use verdict::{Fault, ReviewedMove};
pub(crate) use verdict::{LEGEND, outlook};
