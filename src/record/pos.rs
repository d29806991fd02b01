//! Pos text: `h8i9j10` or `h8 i9 j10`.

use super::error::quote;
use super::{Origin, ReadError, ReadOptions, Record, WriteError};

/// Reads the moves of one game.
pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Record, ReadError> {
    let mut record = Record::new(options.size.unwrap_or_default());
    extend(&mut record, text, 0, options.origin)?;
    Ok(record)
}

/// Adds the moves on one line.
pub(super) fn extend(
    record: &mut Record,
    text: &str,
    line: usize,
    origin: Origin,
) -> Result<(), ReadError> {
    for name in names(text) {
        let name = name.map_err(|rest| {
            ReadError::at(line, format!("expected a move such as h8, found {}", quote(rest)))
        })?;
        record.push_checked(origin.point_named(record.size, name), name, line)?;
    }
    Ok(())
}

/// The names of the points, without move numbers such as `12.`, up to any other text.
pub(super) fn names(mut text: &str) -> impl Iterator<Item = Result<&str, &str>> {
    let is_separator = |it: char| it.is_whitespace() || ",;-\"，、".contains(it);
    let is_digit = |it: char| it.is_ascii_digit();
    std::iter::from_fn(move || {
        text = text.trim_start_matches(is_separator);
        if text.starts_with(is_digit)
            && let Some(rest) = text.trim_start_matches(is_digit).strip_prefix(['.', ')', ':'])
        {
            text = rest.trim_start_matches(is_separator);
        }
        let row = text.strip_prefix(|it: char| it.is_ascii_alphabetic());
        let Some(row) = row.filter(|row| row.starts_with(is_digit)) else {
            return Some(std::mem::take(&mut text)).filter(|rest| !rest.is_empty()).map(Err);
        };
        let name;
        (name, text) = text.split_at(text.len() - row.trim_start_matches(is_digit).len());
        Some(Ok(name))
    })
}

/// Writes `h8i9j10`, with no line end.
pub(crate) fn write(record: &Record, origin: Origin) -> Result<String, WriteError> {
    Ok(record.alternating()?.iter().map(|&(point, _)| origin.name(record.size, point)).collect())
}
