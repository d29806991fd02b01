//! A game record and its file formats. Nothing here does I/O.

mod document;
mod encoding;
mod error;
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
mod yixin;

pub(crate) use document::{Document, Entry, looks_like_moves};
pub(crate) use encoding::decode;
pub(crate) use error::{ReadError, WriteError};
pub(crate) use game::{Move, Record, Verdict};
pub(crate) use options::{Origin, ReadOptions};
pub(crate) use ruling::{Ending, Ruling};
