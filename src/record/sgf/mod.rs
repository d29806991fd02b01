//! SGF. [`Tree`] and [`parse`] know no game; the rest is five in a row.

mod parser;
mod reader;
mod tree;
mod writer;

pub(crate) use parser::parse;
pub(super) use parser::{find_tree, line_of_runaway_value};
pub(crate) use reader::read;
pub(super) use reader::records;
pub(crate) use tree::{NodeId, Tree};
pub(super) use writer::add_pass;
pub(crate) use writer::{add_move, letter, rewrite, size_value, to_tree, write};

use crate::board::Point;

/// The column and row, from the top left, of a value such as `hh`.
pub(crate) fn coordinates(value: &str) -> Option<(usize, usize)> {
    let index = |it: u8| it.is_ascii_alphabetic().then(|| (it.to_ascii_lowercase() - b'a').into());
    let &[x, y] = value.trim().as_bytes() else { return None };
    index(x).zip(index(y))
}

/// The inverse of [`coordinates`].
pub(crate) fn value_at(xy: [usize; 2]) -> String {
    xy.iter().map(|&index| char::from(b'a' + index as u8)).collect()
}

pub(crate) fn value_of(point: Point) -> String {
    value_at([point.x(), point.y()])
}
