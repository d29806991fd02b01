//! `RenLib`'s `.lib`: a tree of two-byte nodes, depth first, read into an SGF tree.

use super::sgf::{self, Tree};
use super::{Encoding, ReadError, Record};
use crate::board::{Colour, Point, Rule};

pub(super) const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const HAS_COMMENT: u8 = 0x08;
const HOLDS_NO_MOVE: u8 = 0x02;
const HAS_MORE_FLAGS: u8 = 0x01;
/// In the last byte of the further flags.
const HAS_LABEL: u8 = 0x01;
/// Ends the title of a comment.
const TITLE_END: char = '\x08';

struct Node<'a> {
    point: Option<Point>,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

pub(super) fn read(bytes: &[u8], chosen: Option<Encoding>) -> Result<Tree, ReadError> {
    let encoding = chosen.map_or_else(|| text_encoding(bytes), Ok)?;
    let text = |bytes| encoding.decode(bytes);
    let (mut tree, root) = sgf::to_tree(&Record { rule: Some(Rule::Renju), ..Record::default() });
    // Where each awaited node belongs: its parent, its colour and its depth.
    let mut awaited = vec![(root, Colour::Black, 2)];
    for (index, node) in nodes(bytes).enumerate() {
        let node = node?;
        // Merged libraries go on with another first move after the tree is complete.
        let (parent, colour, depth) = awaited.pop().unwrap_or((root, Colour::Black, 2));
        let (id, next) = match node.point {
            _ if node.flags & HOLDS_NO_MOVE != 0 => (parent, colour),
            Some(point) => (sgf::add_move(&mut tree, parent, point, colour), !colour),
            None if index == 0 => (root, colour),
            None => (sgf::add_pass(&mut tree, parent, colour), !colour),
        };
        tree.check_limits(depth).map_err(ReadError::new)?;
        if !node.comment.is_empty() {
            tree.add(id, "C", text(node.comment).replace(TITLE_END, "\n").trim());
        }
        if let Some(point) = node.point.filter(|_| !node.label.is_empty()) {
            tree.add(parent, "LB", format!("{}:{}", sgf::value_of(point), text(node.label)));
        }
        if node.flags & HAS_SIBLING != 0 {
            awaited.push((parent, colour, depth));
        }
        if node.flags & IS_LEAF == 0 {
            awaited.push((id, next, depth + 1));
        }
    }
    if awaited.is_empty() || bytes.len() == HEADER_BYTES { Ok(tree) } else { Err(cut_short(bytes)) }
}

/// A library names no encoding, and one label is too short to tell it by.
fn text_encoding(bytes: &[u8]) -> Result<Encoding, ReadError> {
    let mut texts = Vec::new();
    for node in nodes(bytes) {
        let node = node?;
        for text in [node.comment, node.label].into_iter().filter(|text| !text.is_ascii()) {
            texts.extend_from_slice(text);
            texts.push(b'\n');
        }
    }
    Ok(Encoding::detect(&texts))
}

fn cut_short(bytes: &[u8]) -> ReadError {
    ReadError::new(format!("the RenLib library is cut short after {} bytes", bytes.len()))
}

fn nodes(bytes: &[u8]) -> impl Iterator<Item = Result<Node<'_>, ReadError>> {
    let mut rest = bytes.get(HEADER_BYTES..).unwrap_or_default();
    std::iter::from_fn(move || {
        let offset = bytes.len() - rest.len();
        let &code = rest.first()?;
        let node = take_node(&mut rest).ok_or_else(|| cut_short(bytes));
        Some(node.and_then(|node| {
            let is_on_board = code == 0 || node.point.is_some_and(|it| it.y() < 15);
            let cause = || format!("byte {offset}, {code:#04x}, is no point of a RenLib board");
            is_on_board.then_some(node).ok_or_else(|| ReadError::new(cause()))
        }))
    })
}

fn take_node<'a>(rest: &mut &'a [u8]) -> Option<Node<'a>> {
    let [code, flags] = take_pair(rest)?;
    let [_, more_flags] = if flags & HAS_MORE_FLAGS == 0 { [0; 2] } else { take_pair(rest)? };
    let mut text_if = |present: bool| if present { take_text(rest) } else { Some(&[][..]) };
    let comment = text_if(flags & (HAS_COMMENT | HAS_OLD_COMMENT) != 0)?;
    let label = text_if(more_flags & HAS_LABEL != 0)?;
    let column = usize::from(code & 15).checked_sub(1);
    let point = column.and_then(|x| Point::new(x, usize::from(code >> 4)));
    Some(Node { point, flags, comment, label })
}

fn take_pair(rest: &mut &[u8]) -> Option<[u8; 2]> {
    let pair;
    (pair, *rest) = rest.split_first_chunk().map(|(&pair, rest)| (pair, rest))?;
    Some(pair)
}

/// A text ends with a zero, and is padded to an even length.
fn take_text<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = rest.iter().position(|&byte| byte == 0)?;
    let text = &rest[..length];
    *rest = rest.get((length + 1).next_multiple_of(2)..)?;
    Some(text)
}
