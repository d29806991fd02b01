//! The book to and from the trees of SGF and `RenLib`.

use std::collections::HashSet;
use std::ops::AddAssign;

use super::tally::GameError;
use super::{Assessment, Book, Entry, LongText, Site, Unfit};
use crate::board::{Colour, Point, Position, Size};
use crate::record::Record;
use crate::record::sgf::{self, NodeId, Tree};
use crate::text::count;

/// What an import could not take in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Omissions {
    /// Lines that go on with a pass, a set-up or an impossible move.
    pub(crate) lines: usize,
    /// Positions in which the book had another result or board text, and kept it.
    pub(crate) clashes: usize,
}

impl AddAssign for Omissions {
    fn add_assign(&mut self, other: Self) {
        self.lines += other.lines;
        self.clashes += other.clashes;
    }
}

impl Omissions {
    pub(crate) fn sentences(self) -> impl Iterator<Item = String> {
        let lines = count(self.lines, "line was", "lines were");
        let lines = format!("{lines} cut at a pass, a set-up or an impossible move");
        let clashes = super::Merged { clashes: self.clashes, deleted: 0 }.sentences();
        (self.lines > 0).then_some(lines).into_iter().chain(clashes)
    }
}

impl Book {
    /// Adds a game, or all of the `tree` whose main line it is, with comments and labels. A label
    /// such as `W9` or `59%` is taken for the value of its move.
    pub(crate) fn import(
        &mut self,
        record: &Record,
        tree: Option<&Tree>,
    ) -> Result<Omissions, GameError> {
        let line;
        let tree = if let Some(tree) = tree {
            tree
        } else {
            line = sgf::to_tree(record).0;
            &line
        };
        let mut omissions = Omissions::default();
        let mut pending = vec![(Tree::ROOT, Site::of(&start(record, tree))?)];
        while let Some((node, before)) = pending.pop() {
            let Some(site) = played(tree, node, before) else {
                omissions.lines += 1;
                continue;
            };
            omissions.clashes += self.import_node(tree, node, &site)?;
            pending
                .extend(tree.children(node).into_iter().rev().map(|child| (child, site.clone())));
        }
        Ok(omissions)
    }

    /// Gives the number of clashes.
    fn import_node(&mut self, tree: &Tree, node: NodeId, site: &Site) -> Result<usize, LongText> {
        let comment = tree.values(node, "C").map(|it| sgf::split_time(it.trim()).1);
        let comment = comment.collect::<Vec<_>>().join("\n");
        let (mut entry, mut clashes) = (Entry { comment, ..Entry::default() }, 0);
        for (at, text) in tree.values(node, "LB").filter_map(|label| label.split_once(':')) {
            let Some(point) = point(at, site.size()).filter(|&it| site.is_empty(it)) else {
                continue;
            };
            let assessment = Assessment::parse(text.trim());
            if assessment.is_none() {
                entry.set_board_text(site.spot(point), text);
            }
            let child = Entry { assessment: assessment.unwrap_or_default(), ..Entry::default() };
            clashes += usize::from(self.absorb(site.after(point).key(), &child.to_bytes()?)?);
        }
        Ok(clashes + usize::from(self.absorb(site.key(), &entry.to_bytes()?)?))
    }

    /// The moves to `position` and all that follows it, and the number of its stored positions. A
    /// position that several lines reach goes on in the first alone.
    pub(crate) fn export(&self, position: &Position) -> Result<(Tree, usize), Unfit> {
        let root = Site::of(position)?;
        let (mut tree, node) = sgf::to_tree(&Record::from_game(position));
        let (mut pending, mut known) = (vec![(node, root)], HashSet::new());
        while let Some((node, site)) = pending.pop() {
            let entry = self.get(&site);
            if entry.is_some() && !known.insert(site.key().clone()) {
                continue;
            }
            let entry = entry.unwrap_or_default();
            if !entry.comment.is_empty() {
                tree.add(node, "C", &entry.comment);
            }
            let first = pending.len();
            for child in self.distinct_children(&site) {
                let text = entry.board_texts.get(&site.spot(child.point)).cloned();
                let text =
                    text.unwrap_or_else(|| child.entry.assessment.to_string().to_uppercase());
                if !text.is_empty() {
                    tree.add_pair(node, "LB", [&sgf::value_of(child.point), &text]);
                }
                let next = sgf::add_move(&mut tree, node, child.point, site.side_to_move());
                pending.push((next, child.site));
            }
            pending[first..].reverse();
        }
        Ok((tree, known.len()))
    }
}

/// The position before any move of the root.
fn start(record: &Record, tree: &Tree) -> Position {
    let options = crate::record::ReadOptions {
        size: Some(record.size),
        rule: record.rule,
        ..Default::default()
    };
    let root = sgf::read(tree, &[Tree::ROOT], &options).unwrap_or_else(|_| record.clone());
    Record { rule: record.rule, ..root }.position_after(0)
}

/// The position after a node, unless the book cannot hold it.
fn played(tree: &Tree, node: NodeId, mut site: Site) -> Option<Site> {
    for (name, value) in tree.properties(node) {
        if let Some(colour) = Colour::BOTH.into_iter().find(|&it| sgf::letter(it) == name) {
            let is_possible =
                |&point: &Point| colour == site.side_to_move() && site.is_empty(point);
            site = site.after(point(value, site.size()).filter(is_possible)?);
        } else if matches!(name, "AB" | "AW" | "AE") && node != Tree::ROOT {
            return None;
        }
    }
    Some(site)
}

fn point(value: &str, size: Size) -> Option<Point> {
    sgf::coordinates(value).and_then(|(x, y)| size.point(x, y))
}
