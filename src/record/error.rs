use std::fmt;

/// The most characters of the input that a message repeats.
const EXCERPT: usize = 24;

/// Why some input is no game, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) struct ReadError {
    /// Counted from one. Binary files have no lines.
    pub(crate) line: Option<usize>,
    pub(crate) cause: String,
}

impl ReadError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    /// Line 0 stands for no line.
    pub(crate) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: (line > 0).then_some(line), cause: cause.to_string() }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

/// A game that a format of bare moves cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the stones do not alternate from Black, which only SGF can record")]
pub(crate) struct WriteError;

/// The start of some input, in quotes.
pub(super) fn quote(text: &str) -> String {
    format!("'{}'", crate::text::excerpt(text, EXCERPT))
}
