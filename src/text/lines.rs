//! A stream as lines, in bounded memory.

use std::io::{self, BufRead, Read};

/// A line of a stream, without the space around it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct TextLine {
    pub(crate) text: String,
    /// How much of the stream it took up.
    pub(crate) bytes: usize,
    /// Whether the line goes on beyond the limit.
    pub(crate) is_cut: bool,
}

/// Every line, and one of more than `limit` bytes in several pieces.
pub(crate) fn pieces(
    mut input: impl BufRead,
    limit: usize,
) -> impl Iterator<Item = io::Result<TextLine>> {
    let mut read = move || {
        let mut buffer = Vec::new();
        let bytes = input.by_ref().take(limit as u64).read_until(b'\n', &mut buffer)?;
        let text = String::from_utf8_lossy(&buffer).trim_start_matches('\u{feff}').trim().into();
        let is_cut = bytes == limit && !buffer.ends_with(b"\n");
        Ok((bytes > 0).then_some(TextLine { text, bytes, is_cut }))
    };
    std::iter::from_fn(move || read().transpose()).fuse()
}

/// The lines that are not blank, each up to `limit` bytes.
pub(crate) fn lines(
    input: impl BufRead,
    limit: usize,
) -> impl Iterator<Item = io::Result<TextLine>> {
    let mut was_cut = false;
    pieces(input, limit).filter(move |piece| {
        let Ok(piece) = piece else { return true };
        let is_start = !std::mem::replace(&mut was_cut, piece.is_cut);
        is_start && (piece.is_cut || !piece.text.is_empty())
    })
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
