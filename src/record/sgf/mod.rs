//! SGF. [`Tree`] and [`parse`] know no game; the rest is five in a row.

mod parser;
mod reader;
mod tree;
mod writer;

use std::time::Duration;

pub(crate) use parser::parse;
pub(super) use parser::{begins_tree, find_tree, has_stray_backslash, line_of_runaway_value};
pub(super) use reader::records;
pub(crate) use reader::{move_nodes, read};
pub(crate) use tree::{NodeId, Tree};
pub(crate) use writer::{add_comment, add_move, letter, rewrite, size_value, to_tree, write};
pub(super) use writer::{add_pass, set_rule};

use crate::board::{Colour, Point, Size};

/// Begins the `GC` that says how a game ended, for which SGF has no property.
const TERMINATION: &str = "Ended by: ";

/// The column and row, from the top left, of a value such as `hh`.
pub(crate) fn coordinates(value: &str) -> Option<(usize, usize)> {
    let index = |it: u8| it.is_ascii_alphabetic().then(|| (it.to_ascii_lowercase() - b'a').into());
    let &[x, y] = value.trim().as_bytes() else { return None };
    index(x).zip(index(y))
}

/// Whether a move that names no point of the board is a pass. Old files write that as `tt`.
pub(crate) fn is_pass(value: &str) -> bool {
    value.trim().is_empty() || coordinates(value) == Some((19, 19))
}

/// The thinking time that a comment can begin with, as `12ms`, and the rest of it.
pub(crate) fn split_time(comment: &str) -> (Option<Duration>, &str) {
    let (first, rest) = comment.split_once([' ', '\n']).unwrap_or((comment, ""));
    let time = first.strip_suffix("ms").and_then(|it| it.parse().ok()).map(Duration::from_millis);
    (time, if time.is_some() { rest } else { comment })
}

/// The inverse of [`coordinates`].
pub(crate) fn value_at(xy: [usize; 2]) -> String {
    xy.iter().map(|&index| char::from(b'a' + index as u8)).collect()
}

pub(crate) fn value_of(point: Point) -> String {
    value_at([point.x(), point.y()])
}

/// The points of `hh`, or of the rectangle `aa:cc`, if all are on the board.
pub(super) fn points(size: Size, value: &str) -> Option<impl Iterator<Item = Point> + Clone> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let ((x0, y0), (x1, y1)) = (coordinates(first)?, coordinates(last)?);
    size.point(x0.max(x1), y0.max(y1))?;
    let row = move |y| (x0.min(x1)..=x0.max(x1)).map(move |x| Point::wrapping(x, y));
    Some((y0.min(y1)..=y0.max(y1)).flat_map(row))
}

pub(crate) fn colour_named(value: &str) -> Option<Colour> {
    match value.trim() {
        "B" | "b" | "1" => Some(Colour::Black),
        "W" | "w" | "2" => Some(Colour::White),
        _ => None,
    }
}

/// How the game ended, if the root's `TE` says that, as c-gomoku-cli's does. Properly it praises a
/// move, by 1 or 2.
fn termination_in_te(tree: &Tree) -> Option<&str> {
    tree.value(Tree::ROOT, "TE").map(str::trim).filter(|it| !matches!(*it, "" | "1" | "2"))
}
