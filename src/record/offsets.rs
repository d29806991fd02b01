//! Gomocup's openings: `0,0, 1,-1, 2,0`, counted from the centre.

use super::error::quote;
use super::lines::{fields, integer};
use super::{ReadError, Record};
use crate::board::Size;

/// Reads one opening, which stands on `line` of its file.
pub(crate) fn read(text: &str, line: usize, size: Size) -> Result<Record, ReadError> {
    let mut record = Record::new(size);
    let mut numbers = fields(text).map(|field| {
        let cause = || format!("expected an offset from the centre, found {}", quote(field));
        let offset = integer(field).and_then(|offset| isize::try_from(offset).ok());
        offset.ok_or_else(|| ReadError::at(line, cause()))
    });
    while let Some(dx) = numbers.next().transpose()? {
        let odd = || ReadError::at(line, "the last offset has an x but no y");
        let dy = numbers.next().ok_or_else(odd)??;
        let x = size.centre().x().checked_add_signed(dx);
        let y = size.centre().y().checked_add_signed(dy);
        let point = x.zip(y).and_then(|(x, y)| size.point(x, y));
        record.push_checked(point, &format!("offset {dx},{dy}"), line)?;
    }
    Ok(record)
}
