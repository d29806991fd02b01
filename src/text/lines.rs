//! A stream as lines, in bounded memory.

use std::io::{self, BufRead};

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

/// Every line up to one of `endings`, and one of more than `limit` bytes in several pieces.
pub(crate) fn pieces(
    mut input: impl BufRead,
    limit: usize,
    endings: &'static [u8],
) -> impl Iterator<Item = io::Result<TextLine>> {
    let mut was_cut = false;
    let mut read = move || {
        let raw = read_until_any(&mut input, limit, endings)?;
        let is_cut = raw.len() == limit && raw.last().is_some_and(|last| !endings.contains(last));
        let follows_cut = std::mem::replace(&mut was_cut, is_cut);
        Ok((!raw.is_empty()).then(|| TextLine { is_cut, follows_cut, ..TextLine::whole(raw) }))
    };
    std::iter::from_fn(move || read().transpose()).fuse()
}

/// CR and LF are one ending if they arrive together.
fn read_until_any(input: &mut impl BufRead, limit: usize, endings: &[u8]) -> io::Result<Vec<u8>> {
    let mut raw = Vec::new();
    loop {
        let arrived = match input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            arrived => arrived?,
        };
        let arrived = &arrived[..arrived.len().min(limit - raw.len())];
        let end = arrived.iter().position(|byte| endings.contains(byte));
        let after = |end: usize| end + 1 + usize::from(arrived[end..].starts_with(b"\r\n"));
        let taken = end.map_or(arrived.len(), after);
        raw.extend(&arrived[..taken]);
        input.consume(taken);
        if end.is_some() || taken == 0 || raw.len() == limit {
            return Ok(raw);
        }
    }
}

/// The lines that are not blank, each up to `limit` bytes.
pub(crate) fn lines(
    input: impl BufRead,
    limit: usize,
) -> impl Iterator<Item = io::Result<TextLine>> {
    pieces(input, limit, b"\n").filter(|piece| piece.as_ref().map_or(true, TextLine::is_start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_comes_in_pieces_or_is_cut() {
        let input = "\u{feff}a\r\n \nbcdefghijklmn\no".as_bytes();
        let text = |line: io::Result<TextLine>| line.unwrap().text;
        assert!(pieces(input, 6, b"\n").map(text).eq(["a", "", "bcdefg", "hijklm", "n", "o"]));
        assert!(lines(input, 6).map(text).eq(["a", "bcdefg", "o"]));
        assert!(lines(input, 6).map(|line| line.unwrap().is_cut).eq([false, true, false]));
    }

    #[test]
    fn a_bare_cr_can_end_a_line() {
        let found = pieces(&b"a\rb\r\nc\n"[..], 9, b"\r\n").map(|line| line.unwrap().raw);
        assert!(found.eq([&b"a\r"[..], b"b\r\n", b"c\n"]));
    }
}
