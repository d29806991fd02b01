//! Games and trees, merged into one library.

use fxhash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{
    CENTRE, HAS_COMMENT, HAS_LABEL, HAS_MORE_FLAGS, HAS_SIBLING, HEADER_BYTES, HOLDS_NO_MOVE,
    IS_LEAF, IS_MARKED, IS_START, MAGIC, NO_POINT, RULE_TITLE, TITLE_END,
};
use crate::board::{Colour, Point, Rule, Size};
use crate::record::error::quote;
use crate::record::sgf::{self, NodeId, Tree};
use crate::record::{Encoding, Record};

const ROOT: u32 = 0;
/// The root is nobody's child or sibling.
const NONE: u32 = ROOT;

/// What a library cannot hold.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LibraryError {
    #[error("a RenLib library has a 15x15 board, not {0}")]
    Size(Size),
    #[error("a RenLib library has one rule, and this game is {0} after games of {1}")]
    Rule(Rule, Rule),
    #[error("a RenLib library cannot take stones off the board, as AE does")]
    Removal,
    #[error("{0} is no point of a RenLib board")]
    Point(String),
    #[error("{1} cannot write {0}")]
    Text(String, &'static str),
}

#[derive(Clone, Copy)]
struct Node {
    code: u8,
    flags: u8,
    first_child: u32,
    next_sibling: u32,
}

/// A `RenLib` library in the making. Lines that begin alike share their nodes.
pub(crate) struct Library {
    nodes: Vec<Node>,
    comments: FxHashMap<u32, String>,
    /// The texts that make up the comments. Many games may bring the same one.
    said: FxHashSet<(u32, Box<str>)>,
    labels: FxHashMap<u32, String>,
    rule: Option<Rule>,
}

/// A node of the library, and who moves after it.
type Cursor = (u32, Colour);

impl Library {
    pub(crate) fn new() -> Self {
        let root = Node { code: NO_POINT, flags: 0, first_child: NONE, next_sibling: NONE };
        let (comments, said, labels, rule) = Default::default();
        Self { nodes: vec![root], comments, said, labels, rule }
    }

    /// Adds a game, or the whole of the `tree` whose main line it is. Its players and its result
    /// become a comment on its last move. After an error the library can hold a part of it.
    pub(crate) fn add(&mut self, record: &Record, tree: Option<&Tree>) -> Result<(), LibraryError> {
        if record.size != Size::default() {
            return Err(LibraryError::Size(record.size));
        }
        match (record.rule, self.rule) {
            (Some(new), Some(old)) if new != old => return Err(LibraryError::Rule(new, old)),
            (new, old) => self.rule = old.or(new),
        }
        let end = if let Some(tree) = tree.filter(|_| !record.ends_illegally()) {
            self.add_tree(tree)?
        } else {
            let mut line = record.clone();
            line.truncate(record.moves.len() - usize::from(record.ends_illegally()));
            line.to_move = line.to_move.filter(|_| !record.ends_illegally());
            self.add_tree(&sgf::to_tree(&line).0)?
        };
        self.add_comment(end, &record.summary());
        Ok(())
    }

    /// Gives the node at which the main line ends.
    fn add_tree(&mut self, tree: &Tree) -> Result<u32, LibraryError> {
        let mut end = None;
        let mut pending = vec![(Tree::ROOT, (ROOT, Colour::Black))];
        while let Some((node, cursor)) = pending.pop() {
            let cursor = self.add_stones(tree, node, cursor)?;
            self.annotate(tree, node, cursor.0)?;
            let children = tree.children(node);
            end = end.or(children.is_empty().then_some(cursor.0));
            pending.extend(children.into_iter().rev().map(|child| (child, cursor)));
        }
        Ok(end.unwrap_or(ROOT))
    }

    /// The format has no colours, so set-up stones are played in turn, with passes where needed.
    fn add_stones(
        &mut self,
        tree: &Tree,
        node: NodeId,
        mut cursor: Cursor,
    ) -> Result<Cursor, LibraryError> {
        let (mut setup, mut played, mut to_move) = ([Vec::new(), Vec::new()], None, None);
        for (name, value) in tree.properties(node) {
            let colour = if name.ends_with('B') { Colour::Black } else { Colour::White };
            match name {
                "B" | "W" if sgf::is_pass(value) => played = Some((NO_POINT, colour)),
                "B" | "W" => played = Some((codes(value)?[0], colour)),
                "PL" => to_move = sgf::colour_named(value),
                _ if value.trim().is_empty() => {}
                "AB" | "AW" => setup[colour.index()].extend(codes(value)?),
                "AE" => return Err(LibraryError::Removal),
                _ => {}
            }
        }
        let mut setup = setup.map(Vec::into_iter);
        while setup.iter().any(|stones| stones.len() > 0) {
            cursor = self.play(cursor, setup[cursor.1.index()].next().unwrap_or(NO_POINT));
        }
        if played.map(|it| it.1).or(to_move).is_some_and(|colour| colour != cursor.1) {
            cursor = self.play(cursor, NO_POINT);
        }
        Ok(played.map_or(cursor, |(code, _)| self.play(cursor, code)))
    }

    fn play(&mut self, (parent, colour): Cursor, code: u8) -> Cursor {
        let child = self.child(parent, code);
        if self.nodes[child as usize].flags & HOLDS_NO_MOVE != 0 {
            self.make_move(parent, child);
        }
        (child, !colour)
    }

    /// The child with this code. A new one comes last, and holds no move as yet.
    fn child(&mut self, parent: u32, code: u8) -> u32 {
        let (mut last, mut next) = (NONE, self.nodes[parent as usize].first_child);
        while next != NONE && self.nodes[next as usize].code != code {
            (last, next) = (next, self.nodes[next as usize].next_sibling);
        }
        if next == NONE {
            next = self.nodes.len() as u32;
            let flags = HOLDS_NO_MOVE;
            self.nodes.push(Node { code, flags, first_child: NONE, next_sibling: NONE });
            *self.link(parent, last) = next;
        }
        next
    }

    /// Puts `child` behind the other moves, so that an earlier label does not reorder them.
    fn make_move(&mut self, parent: u32, child: u32) {
        let (mut last_move, mut before) = (NONE, NONE);
        while let next = *self.link(parent, before)
            && next != child
        {
            if self.nodes[next as usize].flags & HOLDS_NO_MOVE == 0 {
                last_move = next;
            }
            before = next;
        }
        *self.link(parent, before) = *self.link(parent, child);
        *self.link(parent, child) = std::mem::replace(self.link(parent, last_move), child);
        self.nodes[child as usize].flags &= !HOLDS_NO_MOVE;
    }

    /// What points to the child of `parent` that follows `sibling`, or to its first.
    fn link(&mut self, parent: u32, sibling: u32) -> &mut u32 {
        match sibling {
            NONE => &mut self.nodes[parent as usize].first_child,
            _ => &mut self.nodes[sibling as usize].next_sibling,
        }
    }

    fn annotate(&mut self, tree: &Tree, node: NodeId, at: u32) -> Result<(), LibraryError> {
        for (name, value) in tree.properties(node).filter(|it| !it.1.trim().is_empty()) {
            match name {
                "C" => self.add_comment(at, sgf::split_time(value).1),
                "HO" => self.nodes[at as usize].flags |= IS_START,
                "LB" => {
                    let (point, label) = value.split_once(':').unwrap_or((value, ""));
                    let child = self.child(at, codes(point)?[0]);
                    self.labels.insert(child, label.to_owned());
                }
                "MA" | "TR" | "SQ" | "CR" => {
                    for code in codes(value)? {
                        let child = self.child(at, code);
                        self.nodes[child as usize].flags |= IS_MARKED;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_comment(&mut self, node: u32, text: &str) {
        if !text.is_empty() && self.said.insert((node, text.into())) {
            let comment = self.comments.entry(node).or_default();
            comment.extend([if comment.is_empty() { "" } else { "\n" }, text]);
        }
    }

    /// Whether `RenLib` shows its texts alike in every code page.
    pub(crate) fn is_ascii(&self) -> bool {
        self.comments.values().chain(self.labels.values()).all(|text| text.is_ascii())
    }

    /// The file, with its texts in `encoding`.
    pub(crate) fn into_bytes(mut self, encoding: Encoding) -> Result<Vec<u8>, LibraryError> {
        if let Some(rule) = self.rule.filter(|&rule| rule != Rule::Renju) {
            self.comments.entry(ROOT).or_default().insert_str(0, &format!("{RULE_TITLE}{rule}\n"));
        }
        // Version 3.0 has no root, and begins with h8.
        let Node { first_child, flags, .. } = self.nodes[ROOT as usize];
        let Node { code, next_sibling, .. } = self.nodes[first_child as usize];
        let needs_root =
            (code, next_sibling, flags) != (CENTRE, NONE, 0) || self.comments.contains_key(&ROOT);
        let mut bytes = [MAGIC, &[3, if needs_root { 4 } else { 0 }]].concat();
        bytes.resize(HEADER_BYTES, 0xff);
        let mut pending = vec![if needs_root { ROOT } else { first_child }];
        while let Some(index) = pending.pop() {
            self.write_node(index, encoding, &mut bytes)?;
            let Node { first_child, next_sibling, .. } = self.nodes[index as usize];
            pending.extend([next_sibling, first_child].into_iter().filter(|&it| it != NONE));
        }
        Ok(bytes)
    }

    fn write_node(
        &self,
        index: u32,
        encoding: Encoding,
        bytes: &mut Vec<u8>,
    ) -> Result<(), LibraryError> {
        let node = self.nodes[index as usize];
        let (comment, label) = (self.comments.get(&index), self.labels.get(&index));
        let flags = [
            (node.next_sibling != NONE, HAS_SIBLING),
            (node.first_child == NONE, IS_LEAF),
            (comment.is_some(), HAS_COMMENT),
            (label.is_some(), HAS_MORE_FLAGS),
        ];
        let flags = flags.iter().filter(|it| it.0).fold(node.flags, |all, it| all | it.1);
        bytes.extend([node.code, flags]);
        if label.is_some() {
            bytes.extend([0, HAS_LABEL]);
        }
        for text in comment.into_iter().chain(label) {
            let plain = text.trim().replace(|it: char| it.is_control() && it != '\n', " ");
            let lines = plain.replacen('\n', &TITLE_END.to_string(), 1).replace('\n', "\r\n");
            let unwritable = || LibraryError::Text(quote(text), encoding.name());
            bytes.extend(encoding.encode(&lines).ok_or_else(unwritable)?);
            bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
        }
        Ok(())
    }
}

/// The codes of the points of `hh` or `aa:cc`: at least one.
fn codes(value: &str) -> Result<SmallVec<[u8; 1]>, LibraryError> {
    let code = |point: Point| (16 * point.y() + point.x() + 1) as u8;
    let points = sgf::points(Size::default(), value);
    Ok(points.ok_or_else(|| LibraryError::Point(quote(value)))?.map(code).collect())
}
