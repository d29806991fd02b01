//! A stream as lines, in bounded memory.

use std::io::{self, BufRead, Read};

/// A line of a stream, or a piece of a long one.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct TextLine {
    /// Without the space around it.
    pub(crate) text: String,
    /// As it stood in the stream.
    pub(crate) raw: Vec<u8>,
    /// Whether the line goes on beyond the limit.
    pub(crate) is_cut: bool,
    follows_cut: bool,
}

impl TextLine {
    pub(crate) fn whole(raw: Vec<u8>) -> Self {
        let text = String::from_utf8_lossy(&raw).trim_start_matches('\u{feff}').trim().into();
        Self { text, raw, is_cut: false, follows_cut: false }
    }

    /// Whether it begins a line that is not blank.
    pub(crate) fn is_start(&self) -> bool {
        !self.follows_cut && (self.is_cut || !self.text.is_empty())
    }
}

/// Every line, and one of more than `limit` bytes in several pieces.
pub(crate) fn pieces(
    mut input: impl BufRead,
    limit: usize,
) -> impl Iterator<Item = io::Result<TextLine>> {
    let mut was_cut = false;
    let mut read = move || {
        let mut raw = Vec::new();
        let bytes = input.by_ref().take(limit as u64).read_until(b'\n', &mut raw)?;
        let is_cut = bytes == limit && !raw.ends_with(b"\n");
        let follows_cut = std::mem::replace(&mut was_cut, is_cut);
        Ok((bytes > 0).then(|| TextLine { is_cut, follows_cut, ..TextLine::whole(raw) }))
    };
    std::iter::from_fn(move || read().transpose()).fuse()
}

/// The lines that are not blank, each up to `limit` bytes.
pub(crate) fn lines(
    input: impl BufRead,
    limit: usize,
) -> impl Iterator<Item = io::Result<TextLine>> {
    pieces(input, limit).filter(|piece| piece.as_ref().map_or(true, TextLine::is_start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_comes_in_pieces_or_is_cut() {
        let input = "\u{feff}a\r\n \nbcdefghijklmn\no".as_bytes();
        let text = |line: io::Result<TextLine>| line.unwrap().text;
        assert!(pieces(input, 6).map(text).eq(["a", "", "bcdefg", "hijklm", "n", "o"]));
        assert!(lines(input, 6).map(text).eq(["a", "bcdefg", "o"]));
        assert!(lines(input, 6).map(|line| line.unwrap().is_cut).eq([false, true, false]));
    }
}
