use super::{NodeId, Tree, value_of};
use crate::board::{Colour, Point, Size};
use crate::record::{Record, Verdict};

/// Writes a game with the properties that c-gomoku-cli uses. Games can be concatenated.
pub(crate) fn write(record: &Record) -> String {
    to_tree(record).0.to_string()
}

/// A game as a tree, and its last node, from which variations can go on.
pub(crate) fn to_tree(record: &Record) -> (Tree, NodeId) {
    let mut tree = Tree::new();
    let properties = [
        ("FF", Some("4".to_owned())),
        ("GM", Some("4".to_owned())),
        ("CA", Some("UTF-8".to_owned())),
        ("SZ", Some(size_value(record.size))),
        ("RU", record.rule.map(|rule| rule.code().to_string())),
        ("GN", record.title.clone()),
        ("EV", record.event.clone()),
        ("DT", record.date.clone()),
        ("PB", record.black.clone()),
        ("PW", record.white.clone()),
        ("RE", record.verdict.as_ref().map(result_value)),
        ("TE", record.termination.clone()),
        ("C", record.comment.clone()),
    ];
    for (name, value) in properties {
        if let Some(value) = value {
            tree.add(Tree::ROOT, name, value);
        }
    }
    for (name, colour) in [("AB", Colour::Black), ("AW", Colour::White)] {
        for &(point, _) in record.setup.iter().filter(|stone| stone.1 == colour) {
            tree.add(Tree::ROOT, name, value_of(point));
        }
    }
    let mut node = Tree::ROOT;
    for played in &record.moves {
        node = add_move(&mut tree, node, played.point, played.colour);
        let time = played.time.map(|time| format!("{}ms", time.as_millis()));
        let words: Vec<&str> = time.iter().chain(&played.comment).map(String::as_str).collect();
        if !words.is_empty() {
            tree.add(node, "C", words.join(" "));
        }
    }
    if let Some(colour) = record.to_move {
        // A node holds a move or a set-up, never both.
        if node != Tree::ROOT {
            node = tree.add_child(node);
        }
        tree.add(node, "PL", letter(colour));
    }
    (tree, node)
}

/// Adds a move as the last child of `parent`.
pub(crate) fn add_move(tree: &mut Tree, parent: NodeId, point: Point, colour: Colour) -> NodeId {
    let node = tree.add_child(parent);
    tree.add(node, letter(colour), value_of(point));
    node
}

pub(in crate::record) fn add_pass(tree: &mut Tree, parent: NodeId, colour: Colour) -> NodeId {
    let node = tree.add_child(parent);
    tree.add(node, letter(colour), "");
    node
}

pub(super) const fn letter(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "B",
        Colour::White => "W",
    }
}

fn size_value(size: Size) -> String {
    let (width, height) = (size.width(), size.height());
    if width == height { width.to_string() } else { format!("{width}:{height}") }
}

fn result_value(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Win(colour) => format!("{}+1", letter(*colour)),
        Verdict::Draw => "0".to_owned(),
        Verdict::AfterOpening { .. } | Verdict::Other(_) => verdict.to_string(),
    }
}
