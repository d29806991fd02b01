//! Pos text: `h8i9j10` or `h8 i9 j10`.

use super::error::quote;
use super::lines::DataLine;
use super::{Origin, ReadError, ReadOptions, Record, WriteError};

/// Reads the moves of one game.
pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Record, ReadError> {
    read_lines([DataLine { number: 0, text }], options)
}

pub(super) fn read_lines<'a>(
    lines: impl IntoIterator<Item = DataLine<'a>>,
    options: &ReadOptions,
) -> Result<Record, ReadError> {
    let mut record = Record::new(options.size.unwrap_or_default());
    for DataLine { number, text } in lines {
        for name in names(text) {
            let name = name.map_err(|rest| {
                ReadError::at(number, format!("expected a move such as h8, found {}", quote(rest)))
            })?;
            record.push_checked(options.origin.point_named(record.size, name), name, number)?;
        }
    }
    Ok(record)
}

/// The digits of a leading `12.`, and the text after it.
pub(super) fn move_number(text: &str) -> Option<(&str, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits, rest.strip_prefix(['.', ')', ':'])?)).filter(|_| !digits.is_empty())
}

/// The names of the points, without move numbers such as `12.`, up to any other text.
pub(super) fn names(mut text: &str) -> impl Iterator<Item = Result<&str, &str>> {
    let is_separator = |it: char| it.is_whitespace() || ",;\"，、".contains(it);
    let is_digit = |it: char| it.is_ascii_digit();
    std::iter::from_fn(move || {
        text = text.trim_start_matches(is_separator);
        if let Some((_, rest)) = move_number(text) {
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
