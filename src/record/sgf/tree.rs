use std::fmt::{self, Write};
use std::iter::successors;

use fxhash::FxHashMap;
use smallvec::SmallVec;

/// The writer starts a new line at the first node past this column.
const LINE_WIDTH: usize = 80;
/// Ends a list of nodes or of values.
const END: u32 = u32::MAX;

/// A node of a [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeId(u32);

/// Its children and its values are lists that run from the newest to the oldest.
#[derive(Clone, Copy, Debug)]
struct Node {
    last_child: u32,
    previous_sibling: u32,
    last_value: u32,
    line: u32,
}

impl Node {
    const EMPTY: Self = Self { last_child: END, previous_sibling: END, last_value: END, line: 0 };
}

#[derive(Clone, Copy, Debug)]
struct Value {
    previous: u32,
    /// In the tree's text. It ends where the next value starts.
    start: u32,
}

/// One game tree. Libraries have millions of nodes, so a move takes 28 bytes and no allocation,
/// and nothing recurses. `Display` writes SGF.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    values: Vec<Value>,
    /// Each value, unescaped, after its name and a `[`.
    text: String,
    /// How to write the values in which an escaped colon differs from a plain one.
    spellings: FxHashMap<u32, Box<str>>,
}

impl Tree {
    pub(crate) const ROOT: NodeId = NodeId(0);
    /// The most nodes that a reader accepts in one tree.
    const MAX_NODES: usize = 32_000_000;
    /// The most names and values that a reader accepts in one tree.
    const MAX_TEXT_MIB: usize = 256;
    /// The most nodes that a reader accepts from the root to a leaf.
    const MAX_DEPTH: usize = 4_000;

    /// A tree of one empty node.
    pub(crate) fn new() -> Self {
        let (values, text, spellings) = Default::default();
        Self { nodes: vec![Node::EMPTY], values, text, spellings }
    }

    /// Refuses a tree that a reader has grown too large, or to too great a `depth`.
    pub(in crate::record) fn check_limits(&self, depth: usize) -> Result<(), String> {
        if depth > Self::MAX_DEPTH {
            Err(format!("the tree is nested deeper than the limit of {} nodes", Self::MAX_DEPTH))
        } else if self.nodes.len() > Self::MAX_NODES {
            Err(format!("the tree is larger than the limit of {} nodes", Self::MAX_NODES))
        } else if self.text.len() > Self::MAX_TEXT_MIB << 20 {
            Err(format!("the tree is larger than the limit of {} MiB", Self::MAX_TEXT_MIB))
        } else {
            Ok(())
        }
    }

    /// Adds an empty node as the last child of `parent`.
    pub(crate) fn add_child(&mut self, parent: NodeId) -> NodeId {
        let child = self.nodes.len() as u32;
        let previous_sibling = std::mem::replace(&mut self.node_mut(parent).last_child, child);
        self.nodes.push(Node { previous_sibling, ..Node::EMPTY });
        NodeId(child)
    }

    /// Adds a value, unescaped, to a property. A node that has the property keeps its values.
    pub(crate) fn add(&mut self, node: NodeId, name: &str, value: impl AsRef<str>) {
        let index = self.values.len() as u32;
        let previous = std::mem::replace(&mut self.node_mut(node).last_value, index);
        self.values.push(Value { previous, start: self.text.len() as u32 });
        self.text.extend([name, "[", value.as_ref()]);
    }

    /// Adds a value of two parts, such as a point and its label.
    pub(crate) fn add_pair(&mut self, node: NodeId, name: &str, [first, second]: [&str; 2]) {
        self.add(node, name, [first, ":", second].concat());
        if second.contains(':') {
            self.spell_last_value(&format!("{first}:{}", escaped(second).replace(':', "\\:")));
        }
    }

    pub(super) fn spell_last_value(&mut self, spelling: &str) {
        self.spellings.insert(self.values.len() as u32 - 1, spelling.into());
    }

    pub(super) fn remove(&mut self, node: NodeId, name: &str) {
        let kept = self.indices(node).into_iter().filter(|&it| self.entry(it).0 != name);
        let mut last = END;
        for index in kept.collect::<Vec<_>>() {
            self.values[index as usize].previous = std::mem::replace(&mut last, index);
        }
        self.node_mut(node).last_value = last;
    }

    /// The variations that follow a node, the main one first.
    pub(crate) fn children(&self, node: NodeId) -> SmallVec<[NodeId; 4]> {
        let before = |child: u32| self.nodes[child as usize].previous_sibling;
        oldest_first(self.node(node).last_child, before).into_iter().map(NodeId).collect()
    }

    /// The root and each first child after it.
    pub(crate) fn main_line(&self) -> impl Iterator<Item = NodeId> {
        successors(Some(Self::ROOT), |&node| self.children(node).first().copied())
    }

    pub(crate) fn has_variations(&self) -> bool {
        self.main_line().any(|node| self.children(node).len() > 1)
    }

    /// Each value of a node, unescaped, with its name. Names are in upper case.
    pub(crate) fn properties(&self, node: NodeId) -> impl Iterator<Item = (&str, &str)> {
        self.indices(node).into_iter().map(|index| self.entry(index))
    }

    /// The values of a property.
    pub(crate) fn values<'a>(&'a self, node: NodeId, name: &str) -> impl Iterator<Item = &'a str> {
        self.properties(node).filter(move |it| it.0 == name).map(|it| it.1)
    }

    /// The first value of a property.
    pub(crate) fn value(&self, node: NodeId, name: &str) -> Option<&str> {
        self.values(node, name).next()
    }

    /// The line on which a parsed node begins, or 0.
    pub(crate) fn line(&self, node: NodeId) -> usize {
        self.node(node).line as usize
    }

    pub(super) fn set_line(&mut self, node: NodeId, line: usize) {
        self.node_mut(node).line = line as u32;
    }

    fn indices(&self, node: NodeId) -> SmallVec<[u32; 4]> {
        oldest_first(self.node(node).last_value, |index| self.values[index as usize].previous)
    }

    fn entry(&self, index: u32) -> (&str, &str) {
        let index = index as usize;
        let end = self.values.get(index + 1).map_or(self.text.len(), |next| next.start as usize);
        let entry = &self.text[self.values[index].start as usize..end];
        let name = entry.bytes().take_while(|&byte| byte != b'[').count();
        (&entry[..name], &entry[name + 1..])
    }

    fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node.0 as usize]
    }

    fn node_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.0 as usize]
    }

    /// Writes a node, and gives its length.
    fn write_node(&self, node: NodeId, f: &mut fmt::Formatter<'_>) -> Result<usize, fmt::Error> {
        f.write_char(';')?;
        let (mut length, mut last_name) = (1, "");
        for index in self.indices(node) {
            let (name, value) = self.entry(index);
            let new_name = if std::mem::replace(&mut last_name, name) == name { "" } else { name };
            let safe;
            let value = if value.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                value
            } else {
                let spelling = self.spellings.get(&index).map(ToString::to_string);
                // Zero bytes would make the file look like UTF-16.
                let is_control = |it: char| it.is_control() && !it.is_whitespace();
                safe = spelling.unwrap_or_else(|| escaped(value)).replace(is_control, " ");
                &safe
            };
            for part in [new_name, "[", value, "]"] {
                f.write_str(part)?;
                length += part.len();
            }
        }
        Ok(length)
    }
}

fn oldest_first(mut newest: u32, before: impl Fn(u32) -> u32) -> SmallVec<[u32; 4]> {
    let mut list = SmallVec::new();
    while newest != END {
        list.push(newest);
        newest = before(newest);
    }
    list.reverse();
    list
}

fn escaped(value: &str) -> String {
    value.replace('\\', "\\\\").replace(']', "\\]")
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Each entry opens a variation, or closes one if it is `None`.
        let mut pending = vec![Some(Self::ROOT)];
        while let Some(entry) = pending.pop() {
            let Some(mut node) = entry else {
                f.write_char(')')?;
                continue;
            };
            f.write_str(if node == Self::ROOT { "(" } else { "\n(" })?;
            let mut column = 0;
            let variations = loop {
                column += self.write_node(node, f)?;
                let children = self.children(node);
                let [only] = children[..] else { break children };
                if node == Self::ROOT || column > LINE_WIDTH {
                    f.write_char('\n')?;
                    column = 0;
                }
                node = only;
            };
            pending.push(None);
            pending.extend(variations.into_iter().rev().map(Some));
        }
        f.write_char('\n')
    }
}
