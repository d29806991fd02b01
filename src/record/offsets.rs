//! Gomocup's openings: `0,0, 1,-1, 2,0`, counted from the centre.

use super::error::quote;
use super::{ReadError, Record};
use crate::board::Size;

/// Reads one opening, which stands on `line` of its file.
pub(crate) fn read(text: &str, line: usize, size: Size) -> Result<Record, ReadError> {
    let mut record = Record::new(size);
    let mut numbers = fields(text).map(|field| {
        let cause = || format!("expected an offset from the centre, found {}", quote(field));
        field.replace('−', "-").parse::<isize>().map_err(|_| ReadError::at(line, cause()))
    });
    while let Some(dx) = numbers.next().transpose()? {
        let odd = || ReadError::at(line, "the last offset has an x but no y");
        let dy = numbers.next().ok_or_else(odd)??;
        let x = size.centre().x().checked_add_signed(dx);
        let y = size.centre().y().checked_add_signed(dy);
        let point = x.zip(y).and_then(|(x, y)| size.point(x, y));
        record.push_checked(point, &format!("{dx},{dy}"), line)?;
    }
    Ok(record)
}

/// The words of a line of numbers, however they are separated or quoted.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|it: char| it.is_whitespace() || ",;\"，".contains(it)).filter(|it| !it.is_empty())
}
