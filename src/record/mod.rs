//! Games of five in a row, and their files: SGF, psq, pos text, lists of points, and the formats
//! of `RenLib` and Yixin-Board. Nothing here does I/O.
//!
//! ```
//! use shisan::record::{Document, Format, ReadOptions};
//!
//! for record in Document::new(b"(;B[hh];W[ig])", &ReadOptions::default()).records() {
//!     assert_eq!(record?.write(Format::Pos)?, "h8i9\n");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod document;
mod encoding;
mod error;
mod format;
mod game;
mod lines;
mod list;
pub(crate) mod offsets;
mod options;
pub(crate) mod pos;
pub(crate) mod psq;
mod renlib;
mod ruling;
pub(crate) mod sgf;
#[cfg(test)]
mod tests;
mod words;
mod yixin;

pub use document::Document;
pub(crate) use document::looks_like_moves;
pub use encoding::Encoding;
pub(crate) use encoding::decode;
pub use error::{ReadError, WriteError};
pub use format::Format;
pub use game::{Record, RecordedMove, RecordedResult};
pub use options::{Origin, ReadOptions};
pub(crate) use ruling::{Ending, Ruling};
