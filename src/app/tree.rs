//! A tree of variations as the page keeps it, and its translation from SGF and back.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::line::Line;
use crate::board::{Colour, Point, Position, Rule, Size};
use crate::record::sgf::{self, NodeId, Tree};
use crate::record::{ReadOptions, Record};
use crate::text::excerpt;

/// A browser holds this many with ease.
const MAX_NODES: usize = 2_000_000;
/// The root property that names the opening rule.
const OPENING_RULE: &str = "XR";
/// The property of a node that is an action of the opening rule, and places no stone.
const ACTION: &str = "XA";
/// The root properties that have fields of their own, or describe the file.
const HEADER: [&str; 6] = ["FF", "GM", "CA", "SZ", "RU", OPENING_RULE];

/// The root is node 0, a parent comes before its children, and the main line before the others.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct FlatTree {
    rule: String,
    size: String,
    pub(super) opening: Option<String>,
    parents: Vec<usize>,
    /// For each node, the text of its [`Turn`], or nothing.
    pub(super) moves: Vec<String>,
    comments: BTreeMap<usize, String>,
    /// The other SGF properties, which the page keeps without reading them.
    extras: BTreeMap<usize, Vec<(String, String)>>,
}

/// What happens at a node: `Bh8`, `W` for White's pass, or `!` and the word of an action.
#[derive(Clone, Copy)]
pub(super) enum Turn<'a> {
    Move(Colour, Option<Point>),
    Action(&'a str),
}

impl<'a> Turn<'a> {
    pub(super) fn parse(text: &'a str, size: Size) -> Result<Self> {
        let (colour, name) = match text.split_at_checked(1) {
            Some(("B", name)) => (Colour::Black, name),
            Some(("W", name)) => (Colour::White, name),
            Some(("!", word)) => return Ok(Self::Action(word)),
            _ => bail!("'{}' is no move", excerpt(text, 16)),
        };
        Ok(Self::Move(colour, (!name.is_empty()).then(|| point_named(name, size)).transpose()?))
    }

    pub(super) fn text(self, size: Size) -> String {
        match self {
            Self::Move(colour, None) => sgf::letter(colour).to_owned(),
            Self::Move(colour, Some(point)) => [sgf::letter(colour), &size.name(point)].concat(),
            Self::Action(word) => format!("!{word}"),
        }
    }

    /// A move that is off the board is none. It stays a property, and fails only its own line.
    fn of_property(name: &str, value: &'a str, size: Size) -> Option<Self> {
        let colour = match name {
            ACTION => return Some(Self::Action(value)),
            "B" => Colour::Black,
            "W" => Colour::White,
            _ => return None,
        };
        let point = sgf::coordinates(value).and_then(|(x, y)| size.point(x, y));
        (point.is_some() || sgf::is_pass(value)).then_some(Self::Move(colour, point))
    }
}

pub(super) fn point_named(name: &str, size: Size) -> Result<Point> {
    let point = size.point_named(name);
    point.with_context(|| format!("'{}' is no point of the {size} board", excerpt(name, 16)))
}

impl FlatTree {
    pub(super) fn from_sgf(text: &str) -> Result<Self> {
        Self::from_tree(&sgf::parse(text).next().context("the text holds no game")??)
    }

    fn from_tree(tree: &Tree) -> Result<Self> {
        let Record { size, rule, .. } = sgf::read(tree, &[], &ReadOptions::default())?;
        let mut flat = Self {
            rule: rule.unwrap_or_default().to_string(),
            size: size.to_string(),
            opening: tree.value(Tree::ROOT, OPENING_RULE).map(str::to_owned),
            ..Self::default()
        };
        let mut pending = vec![(Tree::ROOT, 0)];
        while let Some((node, parent)) = pending.pop() {
            ensure!(
                flat.moves.len() < MAX_NODES,
                "the tree is larger than the board's limit of {MAX_NODES} nodes"
            );
            let index = flat.add(tree, node, parent, size);
            pending.extend(tree.children(node).into_iter().rev().map(|child| (child, index)));
        }
        Ok(flat)
    }

    fn add(&mut self, tree: &Tree, node: NodeId, parent: usize, size: Size) -> usize {
        let (index, mut turn) = (self.moves.len(), None);
        for (name, value) in tree.properties(node) {
            match Turn::of_property(name, value, size) {
                Some(found) if turn.is_none() => turn = Some(found.text(size)),
                _ if index == 0 && HEADER.contains(&name) => {}
                _ if name == "C" && !self.comments.contains_key(&index) => {
                    self.comments.insert(index, value.to_owned());
                }
                _ => self.extras.entry(index).or_default().push((name.into(), value.into())),
            }
        }
        // A first move in the root gets a node of its own, so that it can have variations.
        if index == 0 && turn.is_some() {
            self.push(0, String::new());
        }
        self.push(parent, turn.unwrap_or_default())
    }

    fn push(&mut self, parent: usize, turn: String) -> usize {
        self.parents.push(parent);
        self.moves.push(turn);
        self.moves.len() - 1
    }

    pub(super) fn to_tree(&self) -> Result<Tree> {
        let is_ordered = self.parents.iter().enumerate().skip(1).all(|(node, &it)| it < node);
        ensure!(is_ordered && self.parents.len() == self.moves.len(), "the nodes make no tree");
        let (rule, size): (Rule, Size) = (self.rule.parse()?, self.size.parse()?);
        let (mut tree, root) = sgf::to_tree(&Record { rule: Some(rule), ..Record::new(size) });
        self.opening.iter().for_each(|name| tree.add(root, OPENING_RULE, name));
        let mut nodes = Vec::with_capacity(self.moves.len());
        for (index, (turn, &parent)) in self.moves.iter().zip(&self.parents).enumerate() {
            let node = if index == 0 { root } else { tree.add_child(nodes[parent]) };
            nodes.push(node);
            match (!turn.is_empty()).then(|| Turn::parse(turn, size)).transpose()? {
                Some(Turn::Move(colour, point)) => {
                    tree.add(node, sgf::letter(colour), point.map_or(String::new(), sgf::value_of));
                }
                Some(Turn::Action(word)) => tree.add(node, ACTION, word),
                None => {}
            }
            for (name, value) in self.extras.get(&index).into_iter().flatten() {
                ensure!(!name.contains('['), "'{}' is no property", excerpt(name, 16));
                tree.add(node, name, value);
            }
            self.comments.get(&index).into_iter().for_each(|text| tree.add(node, "C", text));
        }
        Ok(tree)
    }
}

/// The start of a game, from a dialog, the position editor or a link.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct NewGame {
    rule: String,
    size: String,
    opening: Option<String>,
    setup: Vec<String>,
    /// `B` or `W`, for who moves after the set-up.
    first: Option<String>,
    moves: Vec<String>,
}

impl NewGame {
    pub(super) fn tree(self) -> Result<FlatTree> {
        let mut position = Position::new(self.rule.parse()?, self.size.parse()?);
        for stone in &self.setup {
            let Turn::Move(colour, Some(point)) = Turn::parse(stone, position.size())? else {
                bail!("'{}' is no stone", excerpt(stone, 16))
            };
            position.place(point, colour).with_context(|| stone.clone())?;
        }
        let first = self.first.map(|it| sgf::colour_named(&it).context("B or W must move first"));
        let record = Record { to_move: first.transpose()?, ..Record::from_position(&position) };
        let mut flat = FlatTree::from_tree(&sgf::to_tree(&record).0)?;
        flat.opening = self.opening;
        for (parent, turn) in self.moves.into_iter().enumerate() {
            flat.push(parent, turn);
        }
        Line::new(&flat)?;
        Ok(flat)
    }
}
