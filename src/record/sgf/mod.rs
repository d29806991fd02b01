//! SGF. [`Tree`] and [`parse`] know no game; the rest is five in a row.

mod parser;
mod reader;
mod tree;
mod writer;

pub(super) use parser::find_tree;
pub(crate) use parser::parse;
pub(crate) use reader::read;
pub(super) use reader::records;
pub(crate) use tree::{NodeId, Tree};
pub(super) use writer::add_pass;
pub(crate) use writer::{add_move, letter, rewrite, to_tree, write};

use crate::board::Point;

/// The column and row, from the top left, of a value such as `hh`.
pub(crate) fn coordinates(value: &str) -> Option<(usize, usize)> {
    let index = |it: u8| it.is_ascii_alphabetic().then(|| (it.to_ascii_lowercase() - b'a').into());
    let &[x, y] = value.trim().as_bytes() else { return None };
    index(x).zip(index(y))
}

/// The inverse of [`coordinates`].
pub(crate) fn value_of(point: Point) -> String {
    [point.x(), point.y()].iter().map(|&index| char::from(b'a' + index as u8)).collect()
}
