use std::fmt;

/// The most characters of the input that a message repeats.
const EXCERPT: usize = 24;

/// Why some input is no game, and where.
///
/// ```
/// # use shisan::record::{Document, ReadOptions};
/// let error = Document::new(b"8,8\n8,8", &ReadOptions::default()).records().next().unwrap();
/// assert_eq!(error.unwrap_err().to_string(), "line 2: move 2, '8,8', is on an occupied point");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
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
///
/// ```
/// # use shisan::record::{Format, Record};
/// # use shisan::{Colour, Position, Rule, Size};
/// let mut position = Position::new(Rule::Freestyle, Size::default());
/// position.place(Size::default().point_named("h8").unwrap(), Colour::White)?;
/// assert!(Record::from_game(&position).write(Format::Psq).is_err());
/// # Ok::<(), shisan::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the stones do not alternate from Black, which only SGF can record")]
#[non_exhaustive]
pub struct WriteError;

/// The start of some input, in quotes.
pub(super) fn quote(text: &str) -> String {
    format!("'{}'", crate::text::excerpt(text, EXCERPT))
}
