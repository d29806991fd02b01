//! Yixin-Board's `.sav`, and the binary `.pos` that it opens.

use super::error::quote;
use super::lines::DataLine;
use super::list::Base;
use super::{ReadError, Record};
use crate::board::{Rule, Size};

/// Until 2015 the board was square, and the second line gave the rule.
const OLD_RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];

/// Reads the height, the width, the number of moves, and a zero-based `row column` for each.
pub(super) fn read_sav<'a>(
    mut lines: impl Iterator<Item = DataLine<'a>>,
) -> Result<Record, ReadError> {
    let mut header = |what: &str| {
        let line = lines.next();
        let number = line.map_or(0, |line| line.number);
        let value = line.and_then(|line| line.text.parse::<usize>().ok());
        let missing = || ReadError::at(number, format!("expected the {what} of a Yixin .sav"));
        value.map(|value| (value, number)).ok_or_else(missing)
    };
    let ((height, size_line), (width, _)) = (header("height")?, header("width")?);
    let (count, count_line) = header("number of moves")?;
    let rule = OLD_RULES.get(width).copied();
    let size = Size::new(if rule.is_some() { height } else { width }, height);
    let size = size.map_err(|error| ReadError::at(size_line, error))?;
    let mut record = Record { rule, ..Record::new(size) };
    for line in lines {
        let Some((row, column)) = line.pair().filter(|_| line.integers() == Some(2)) else {
            let cause = format!("expected a row and a column, found {}", quote(line.text));
            return Err(ReadError::at(line.number, cause));
        };
        record.push_checked(Base::Zero.point(size, (column, row)), line.text, line.number)?;
    }
    let found = record.moves.len();
    if found != count {
        return Err(ReadError::at(
            count_line,
            format!("{count} moves are announced, but {found} follow"),
        ));
    }
    Ok(record)
}

/// Whether the first byte counts the others, and text is unlikely: text repeats characters.
pub(super) fn is_pos(bytes: &[u8]) -> bool {
    let Some((&count, moves)) = bytes.split_first() else { return false };
    let is_distinct = || moves.iter().enumerate().all(|(index, it)| !moves[..index].contains(it));
    let names_moves = |text: &str| {
        text.contains(|it: char| it.is_ascii_digit()) && super::pos::is_all_moves(text)
    };
    let is_text = || !is_distinct() || str::from_utf8(bytes).is_ok_and(names_moves);
    usize::from(count) == moves.len() && (count < b'\t' || !is_text())
}

/// Reads a count, then `column * 15 + row` for each move.
pub(super) fn read_pos(bytes: &[u8]) -> Result<Record, ReadError> {
    if bytes.first().is_none_or(|&count| usize::from(count) + 1 != bytes.len()) {
        return Err(ReadError::new("the first byte of a Yixin .pos must count the others"));
    }
    let mut record = Record::default();
    for &byte in bytes.iter().skip(1) {
        let point = record.size.point(usize::from(byte / 15), usize::from(byte % 15));
        record.push_checked(point, &format!("{byte:#04x}"), 0)?;
    }
    Ok(record)
}
