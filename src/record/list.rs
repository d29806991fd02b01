//! Moves as `x,y`: bare lists, `.rec` files and the body of a `.psq`.

use std::time::Duration;

use super::error::quote;
use super::lines::{DataLine, fields, integer};
use super::{ReadError, ReadOptions, Record};
use crate::board::{Point, Size};

/// The number of the first row and column.
#[derive(Clone, Copy)]
pub(super) enum Base {
    Zero,
    One,
    /// One, because the user has not said otherwise.
    AssumedOne,
}

impl Base {
    pub(super) const fn of_bare_list(options: &ReadOptions) -> Self {
        if options.zero_based { Self::Zero } else { Self::AssumedOne }
    }

    pub(super) fn point(self, size: Size, (x, y): (i64, i64)) -> Option<Point> {
        let first = usize::from(!matches!(self, Self::Zero));
        let index = |number| usize::try_from(number).ok()?.checked_sub(first);
        size.point(index(x)?, index(y)?)
    }
}

pub(super) fn push(
    record: &mut Record,
    (x, y): (i64, i64),
    base: Base,
    line: usize,
) -> Result<(), ReadError> {
    let advice = match base {
        Base::Zero => None,
        Base::One => Some("a .psq counts from 1"),
        Base::AssumedOne => Some("the list counts from 1; add --zero-based if it counts from 0"),
    };
    if let Some(advice) = advice.filter(|_| x == 0 || y == 0) {
        return Err(ReadError::at(line, format!("'{x},{y}' holds a 0, but {advice}")));
    }
    record.push_checked(base.point(record.size, (x, y)), &format!("{x},{y}"), line)
}

/// Adds the move of a line `x,y` or `x,y,ms`.
pub(super) fn push_line(record: &mut Record, line: DataLine, base: Base) -> Result<(), ReadError> {
    let pair = line.pair().filter(|_| matches!(line.integers(), Some(2 | 3)));
    push(record, pair.ok_or_else(|| not_a_move(line))?, base, line.number)?;
    if let Some(last) = record.moves.last_mut() {
        last.time = time(line);
    }
    Ok(())
}

pub(super) fn time(line: DataLine) -> Option<Duration> {
    fields(line.text).nth(2)?.parse().ok().map(Duration::from_millis)
}

pub(super) fn not_a_move(line: DataLine) -> ReadError {
    let found = quote(line.text);
    ReadError::at(line.number, format!("expected a move as x,y or x,y,ms, found {found}"))
}

/// Whether a line holds several points.
pub(super) fn is_row(line: DataLine) -> bool {
    line.pair().is_some() && fields(line.text).nth(3).is_some()
}

/// Reads a game that stands on one line, as `8,8 9,9 10,8`.
pub(super) fn read_row(line: DataLine, options: &ReadOptions) -> Result<Record, ReadError> {
    let mut record = Record::new(options.size.unwrap_or_default());
    let mut numbers = fields(line.text).map(integer);
    while let Some(x) = numbers.next() {
        let pair = x.zip(numbers.next().flatten()).ok_or_else(|| not_a_move(line))?;
        push(&mut record, pair, Base::of_bare_list(options), line.number)?;
    }
    Ok(record)
}

/// Reads two names and zero-based moves. The tournaments that wrote these played on 20×20.
pub(super) fn read_rec<'a>(
    mut lines: impl Iterator<Item = DataLine<'a>>,
    options: &ReadOptions,
) -> Result<Record, ReadError> {
    let size = options.size.map_or_else(|| Size::new(20, 20).map_err(ReadError::new), Ok)?;
    let mut record = Record::new(size);
    record.black = lines.next().map(|line| line.text.to_owned());
    record.white = lines.next().map(|line| line.text.to_owned());
    lines.try_for_each(|line| push_line(&mut record, line, Base::Zero))?;
    Ok(record)
}
