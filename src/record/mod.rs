//! A game record and its file formats.
