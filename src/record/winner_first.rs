//! One game of renju a line, after its winner: `black h8 i9 j10`.

use super::error::quote;
use super::lines::{DataLine, fields};
use super::{ReadError, ReadOptions, Record, RecordedResult, pos};
use crate::board::Rule;

/// The result, if it is known, and the moves.
fn split(line: DataLine<'_>) -> Option<(Option<RecordedResult>, DataLine<'_>)> {
    let winner = fields(line.text).next()?;
    let result = RecordedResult::from_winner(winner);
    let moves = DataLine { text: &line.text[winner.len()..], ..line };
    (result.is_some() || winner.eq_ignore_ascii_case("unknown")).then_some((result, moves))
}

pub(super) fn is_game(line: DataLine) -> bool {
    split(line).is_some_and(|(_, moves)| pos::moves(moves) > 0)
}

/// Whether the colours may be those of the moves: each line has only one.
pub(super) fn names_movers<'a>(mut lines: impl Iterator<Item = DataLine<'a>> + Clone) -> bool {
    lines.clone().nth(1).is_some()
        && lines.all(|line| split(line).is_some_and(|(_, moves)| pos::moves(moves) == 1))
}

pub(super) fn read(line: DataLine, options: &ReadOptions) -> Result<Record, ReadError> {
    let (result, moves) = split(line).ok_or_else(|| {
        let found = quote(line.text);
        ReadError::at(line.number, format!("expected black, white, draw or unknown, found {found}"))
    })?;
    Ok(Record { rule: Some(Rule::Renju), result, ..pos::read_standard(moves, options)? })
}
