//! Games of five in a row, and their files: SGF, psq, pos text, lists of points, links,
//! diagrams, and the formats of players' programs, databases and servers. Nothing here does I/O.
//!
//! ```
//! use shisan::record::{Document, Format, ReadOptions};
//!
//! for record in Document::new(b"(;B[hh];W[ig])", &ReadOptions::default()).records() {
//!     assert_eq!(record?.write(Format::Pos)?, "h8i9\n");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bdt;
mod botzone;
mod contest;
mod detection;
mod diagram;
mod document;
mod encoding;
mod error;
mod format;
mod game;
mod lines;
mod link;
mod list;
mod notation;
pub(crate) mod offsets;
mod options;
mod playok;
pub(crate) mod pos;
pub(crate) mod psq;
mod renlib;
pub(crate) mod rule_names;
mod ruling;
pub(crate) mod sgf;
#[cfg(test)]
mod tests;
mod title;
mod winner_first;
mod words;
mod xml;
mod yixin;

pub(crate) use detection::looks_like_moves;
pub use document::Document;
pub use encoding::Encoding;
pub(crate) use encoding::decode;
pub use error::{ReadError, WriteError};
pub use format::Format;
pub use game::{Record, RecordedMove, RecordedResult};
pub use notation::InputFormat;
pub use options::{Origin, ReadOptions};
pub(crate) use renlib::Library;
pub(crate) use ruling::{Ending, Ruling};
