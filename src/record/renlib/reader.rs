//! A library as an SGF tree.

use super::nodes::{Node, cut_short, nodes};
use super::{
    CENTRE, HAS_OLD_COMMENT, HAS_SIBLING, HEADER_BYTES, HOLDS_NO_MOVE, IS_LEAF, IS_MARKED,
    IS_START, MAGIC, RULE_TITLE, TITLE_END,
};
use crate::board::{Colour, PointSet, Rule};
use crate::record::sgf::{self, NodeId, Tree};
use crate::record::{Encoding, ReadError, Record};

/// Where a node belongs.
#[derive(Clone, Copy)]
struct Place {
    parent: NodeId,
    colour: Colour,
    depth: usize,
    /// Whether it is the sibling of a node of the first line.
    is_optional: bool,
}

/// The oldest libraries have no header, and begin with h8, which is also an `x`. But text has no
/// zeros unless it is UTF-16, and then its characters repeat, as the points of a line do not.
pub(in crate::record) fn is_library(bytes: &[u8]) -> bool {
    let begins_with_a_line = || {
        let mut taken = PointSet::default();
        for node in nodes(bytes) {
            let Ok(node) = node else { return false };
            match node.point.filter(|_| !node.has(HOLDS_NO_MOVE)) {
                Some(point) if taken.contains(point) => return false,
                Some(point) => taken.insert(point),
                None => {}
            }
            if node.has(IS_LEAF) {
                break;
            }
        }
        true
    };
    let may_lack_header = bytes.len() >= HEADER_BYTES && bytes[0] == CENTRE;
    bytes.starts_with(MAGIC) || may_lack_header && bytes.contains(&0) && begins_with_a_line()
}

pub(in crate::record) fn read(bytes: &[u8], chosen: Option<Encoding>) -> Result<Tree, ReadError> {
    if bytes.starts_with(MAGIC) && bytes.len() < HEADER_BYTES {
        return Err(cut_short(bytes));
    }
    let encoding = chosen.map_or_else(|| text_encoding(bytes), Ok)?;
    let (mut tree, root) = sgf::to_tree(&Record { rule: Some(Rule::Renju), ..Record::default() });
    let first = Place { parent: root, colour: Colour::Black, depth: 2, is_optional: true };
    let (mut awaited, mut is_first_line) = (Vec::new(), true);
    for (index, node) in nodes(bytes).enumerate() {
        let node = node?;
        // Merged libraries go on with another first move after the tree is complete.
        let place @ Place { parent, colour, depth, .. } = awaited.pop().unwrap_or(first);
        let (id, next) = match node.point {
            _ if node.has(HOLDS_NO_MOVE) => (parent, colour),
            Some(point) => (sgf::add_move(&mut tree, parent, point, colour), !colour),
            None if index == 0 => (root, colour),
            None => (sgf::add_pass(&mut tree, parent, colour), !colour),
        };
        annotate(&mut tree, [parent, id], &node, encoding);
        tree.check_limits(depth).map_err(ReadError::new)?;
        // "Save Position As" leaves out the siblings of the line that leads to the position.
        let is_optional = is_first_line;
        if node.has(HAS_SIBLING) {
            awaited.push(Place { is_optional, ..place });
        }
        if node.has(IS_LEAF) {
            is_first_line = false;
        } else {
            awaited.push(Place { parent: id, colour: next, depth: depth + 1, is_optional });
        }
    }
    if awaited.iter().all(|place| place.is_optional) { Ok(tree) } else { Err(cut_short(bytes)) }
}

fn annotate(tree: &mut Tree, [parent, id]: [NodeId; 2], node: &Node, encoding: Encoding) {
    if !node.comment.is_empty() {
        let is_old = node.has(HAS_OLD_COMMENT);
        let text = if is_old { old_text(node.comment) } else { encoding.decode(node.comment) };
        let (mut title, body) = text.split_once(TITLE_END).unwrap_or((&text, ""));
        let rule = title.strip_prefix(RULE_TITLE).and_then(|name| name.parse().ok());
        if let Some(rule) = rule.filter(|_| id == Tree::ROOT) {
            sgf::set_rule(tree, rule);
            title = "";
        }
        let comment = [title, "\n", body].concat();
        if !comment.trim().is_empty() {
            tree.add(id, "C", comment.trim());
        }
    }
    if node.has(IS_START) {
        tree.add(id, "HO", "1");
    }
    let Some(point) = node.point else { return };
    if !node.label.is_empty() {
        tree.add_pair(parent, "LB", [&sgf::value_of(point), &encoding.decode(node.label)]);
    }
    if node.has(IS_MARKED) {
        tree.add(parent, "MA", sgf::value_of(point));
    }
}

/// Old comments are in the Swedish form of ASCII.
fn old_text(bytes: &[u8]) -> String {
    let letter = |byte: &u8| match char::from(byte & 0x7f) {
        '}' => 'å',
        '{' => 'ä',
        '|' => 'ö',
        ']' => 'Å',
        '[' => 'Ä',
        '\\' => 'Ö',
        other => other,
    };
    bytes.iter().map(letter).filter(|it| !matches!(it, '\0' | '\r')).collect()
}

/// A library names no encoding, and one label is too short to tell it by.
fn text_encoding(bytes: &[u8]) -> Result<Encoding, ReadError> {
    let mut texts = Vec::new();
    for node in nodes(bytes) {
        let node = node?;
        let comment = if node.has(HAS_OLD_COMMENT) { &[] } else { node.comment };
        for text in [comment, node.label].into_iter().filter(|text| !text.is_ascii()) {
            texts.extend_from_slice(text);
            texts.push(b'\n');
        }
    }
    Ok(Encoding::detect(&texts))
}
