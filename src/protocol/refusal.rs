//! Why a command was not carried out.

use super::MAX_LINE;
use super::command::Pair;
use crate::board::Size;
use crate::opening::{Breach, OpeningRule, SmallBoard, UnknownRule};

/// The text of an `ERROR` line, or of the `MESSAGE` for a bad `INFO`.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("expected {expected}, not '{found}'")]
    Syntax { expected: &'static str, found: String },
    #[error("the line is longer than {MAX_LINE} bytes")]
    LongLine,
    #[error("the list has more points than any board")]
    LongList,
    #[error("the input ended before DONE")]
    Unfinished,
    #[error("there is no board yet: send START first")]
    NoBoard,
    #[error("{0} is off the {1} board")]
    OffBoard(Pair, Size),
    #[error("{0} is occupied")]
    Occupied(Pair),
    #[error("{0} holds no stone")]
    Vacant(Pair),
    #[error("the board is not empty: send RESTART first")]
    NotEmpty,
    #[error("the board has no room for a move")]
    Full,
    #[error("this step of {rule} needs {expected} stones, not {found}")]
    Stones { rule: OpeningRule, expected: &'static str, found: usize },
    #[error(transparent)]
    UnknownRule(#[from] UnknownRule),
    #[error(transparent)]
    SmallBoard(#[from] SmallBoard),
    #[error("{0} is not allowed: {1}")]
    Breach(String, Breach),
    #[error("the opening is over: send BOARD")]
    OpeningOver,
    #[error("the text is not UTF-8")]
    NotUtf8,
    #[error("there is no database: {0}")]
    NoDatabase(&'static str),
    #[error("the database is read-only")]
    ReadOnly,
    #[error("{0}")]
    Database(String),
}

impl Refusal {
    pub(super) fn syntax(expected: &'static str, found: &str) -> Self {
        Self::Syntax { expected, found: excerpt(found) }
    }
}

/// Enough of `text` to recognise it by.
pub(super) fn excerpt(text: &str) -> String {
    crate::text::excerpt(text, 32)
}
