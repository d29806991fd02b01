use std::fmt::{self, Write};

use smallvec::SmallVec;

/// The writer starts a new line at the first node past this column.
const LINE_WIDTH: usize = 80;

/// A node of a [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeId(u32);

#[derive(Clone, Debug)]
struct Property {
    name: Box<str>,
    values: SmallVec<[Box<str>; 1]>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    properties: SmallVec<[Property; 1]>,
    children: SmallVec<[NodeId; 4]>,
    line: usize,
}

/// One game tree. Its nodes lie in one vector, so that nothing recurses. `Display` writes SGF.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    /// How many values have been added.
    values: usize,
}

impl Tree {
    pub(crate) const ROOT: NodeId = NodeId(0);
    /// The most nodes that a reader accepts in one tree.
    const MAX_NODES: usize = 2_000_000;
    /// The most values that a reader accepts in one tree.
    const MAX_VALUES: usize = 6_000_000;
    /// The most nodes that a reader accepts from the root to a leaf.
    const MAX_DEPTH: usize = 4_000;

    /// A tree of one empty node.
    pub(crate) fn new() -> Self {
        Self { nodes: vec![Node::default()], values: 0 }
    }

    /// Refuses a tree that a reader has grown too large, or to too great a `depth`.
    pub(in crate::record) fn check_limits(&self, depth: usize) -> Result<(), String> {
        if depth > Self::MAX_DEPTH {
            Err(format!("the tree is nested deeper than the limit of {} nodes", Self::MAX_DEPTH))
        } else if self.nodes.len() > Self::MAX_NODES {
            Err(format!("the tree is larger than the limit of {} nodes", Self::MAX_NODES))
        } else if self.values > Self::MAX_VALUES {
            Err(format!("the tree is larger than the limit of {} values", Self::MAX_VALUES))
        } else {
            Ok(())
        }
    }

    /// Adds an empty node as the last child of `parent`.
    pub(crate) fn add_child(&mut self, parent: NodeId) -> NodeId {
        let child = NodeId(self.nodes.len() as u32);
        self.nodes.push(Node::default());
        self.node_mut(parent).children.push(child);
        child
    }

    /// Adds a value, unescaped, to a property. A node that has the property keeps its values.
    pub(crate) fn add(&mut self, node: NodeId, name: &str, value: impl Into<Box<str>>) {
        self.values += 1;
        let properties = &mut self.node_mut(node).properties;
        match properties.last_mut().filter(|last| *last.name == *name) {
            Some(last) => last.values.push(value.into()),
            None => properties.push(Property { name: name.into(), values: [value.into()].into() }),
        }
    }

    pub(super) fn remove(&mut self, node: NodeId, name: &str) {
        self.node_mut(node).properties.retain(|property| *property.name != *name);
    }

    /// The variations that follow a node, the main one first.
    pub(crate) fn children(&self, node: NodeId) -> &[NodeId] {
        &self.node(node).children
    }

    /// The root and each first child after it.
    pub(crate) fn main_line(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(Self::ROOT), |&node| self.children(node).first().copied())
    }

    pub(crate) fn has_variations(&self) -> bool {
        self.main_line().any(|node| self.children(node).len() > 1)
    }

    /// The values of a property, unescaped. Names are in upper case.
    pub(crate) fn values<'a>(&'a self, node: NodeId, name: &str) -> impl Iterator<Item = &'a str> {
        let named = self.node(node).properties.iter().filter(move |it| *it.name == *name);
        named.flat_map(|property| &property.values).map(|value| &**value)
    }

    /// The first value of a property.
    pub(crate) fn value(&self, node: NodeId, name: &str) -> Option<&str> {
        self.values(node, name).next()
    }

    /// The line on which a parsed node begins, or 0.
    pub(crate) fn line(&self, node: NodeId) -> usize {
        self.node(node).line
    }

    pub(super) fn set_line(&mut self, node: NodeId, line: usize) {
        self.node_mut(node).line = line;
    }

    fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node.0 as usize]
    }

    fn node_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.0 as usize]
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(';')?;
        for Property { name, values } in &self.properties {
            f.write_str(name)?;
            for value in values {
                // Zero bytes would make the file look like UTF-16.
                let text = value.replace(|it: char| it.is_control() && !it.is_whitespace(), " ");
                write!(f, "[{}]", text.replace('\\', "\\\\").replace(']', "\\]"))?;
            }
        }
        Ok(())
    }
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
            loop {
                let text = self.node(node).to_string();
                f.write_str(&text)?;
                column += text.len();
                let &[only] = self.children(node) else { break };
                if node == Self::ROOT || column > LINE_WIDTH {
                    f.write_char('\n')?;
                    column = 0;
                }
                node = only;
            }
            pending.push(None);
            pending.extend(self.children(node).iter().rev().copied().map(Some));
        }
        f.write_char('\n')
    }
}
