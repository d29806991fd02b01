//! Bytes to lines.

use std::io::{BufRead, Read};

/// More than any path needs.
pub(super) const MAX_LINE: usize = 8192;

/// A line that is not blank, without the space around it.
#[derive(Debug)]
pub(super) struct Line {
    pub(super) text: String,
    /// Whether `text` is only the start of a line that was too long.
    pub(super) is_cut: bool,
}

impl Line {
    /// The first word in lower case, and the rest.
    pub(super) fn split(&self) -> (String, &str) {
        split_word(&self.text)
    }
}

/// The first word of `text` in lower case, and the rest.
pub(super) fn split_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_ascii_lowercase(), rest.trim_start())
}

/// The lines of `input`, until it ends or fails.
pub(super) fn read(mut input: impl BufRead) -> impl Iterator<Item = Line> {
    let lines = std::iter::from_fn(move || {
        let mut bytes = Vec::new();
        let count = input.by_ref().take(MAX_LINE as u64).read_until(b'\n', &mut bytes).ok()?;
        let is_cut = count == MAX_LINE && !bytes.ends_with(b"\n");
        if is_cut {
            input.skip_until(b'\n').ok()?;
        }
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
        (count > 0).then_some(Line { text, is_cut })
    });
    lines.filter(|line| line.is_cut || !line.text.is_empty()).fuse()
}
