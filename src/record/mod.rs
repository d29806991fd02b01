//! A game record and its file formats. Nothing here does I/O.

mod encoding;
mod error;
mod game;
pub(crate) mod offsets;
mod options;
pub(crate) mod pos;
pub(crate) mod psq;
pub(crate) mod sgf;

pub(crate) use encoding::decode;
pub(crate) use error::{ReadError, WriteError};
pub(crate) use game::{Move, Record, Verdict};
pub(crate) use options::{Origin, ReadOptions};
