use super::{NodeId, TERMINATION, Tree, termination_in_te, value_of};
use crate::board::{Colour, Point, Rule, Size};
use crate::record::{Record, RecordedResult};

/// Writes a game. Games can be concatenated.
pub(crate) fn write(record: &Record) -> String {
    to_tree(record).0.to_string()
}

/// Writes a whole tree, with a root that is true of the new file. `rule` replaces its own.
pub(crate) fn rewrite(mut tree: Tree, size: Size, rule: Option<Rule>) -> String {
    for (name, value) in header(size, rule) {
        tree.remove(Tree::ROOT, name);
        tree.add(Tree::ROOT, name, value);
    }
    if let Some(termination) = termination_in_te(&tree).map(|it| [TERMINATION, it].concat()) {
        tree.remove(Tree::ROOT, "TE");
        tree.add(Tree::ROOT, "GC", termination);
    }
    tree.to_string()
}

pub(in crate::record) fn set_rule(tree: &mut Tree, rule: Rule) {
    tree.remove(Tree::ROOT, "RU");
    tree.add(Tree::ROOT, "RU", rule.code().to_string());
}

fn header(size: Size, rule: Option<Rule>) -> impl Iterator<Item = (&'static str, String)> {
    let fixed = [("FF", "4"), ("GM", "4"), ("CA", "UTF-8")].map(|(name, it)| (name, it.to_owned()));
    let rule = rule.map(|rule| ("RU", rule.code().to_string()));
    fixed.into_iter().chain([("SZ", size_value(size.width(), size.height()))]).chain(rule)
}

/// A game as a tree, and its last node, from which variations can go on.
pub(crate) fn to_tree(record: &Record) -> (Tree, NodeId) {
    let mut tree = Tree::new();
    let properties = [
        ("GN", record.title.clone()),
        ("EV", record.event.clone()),
        ("DT", record.date.clone()),
        ("PB", record.black.clone()),
        ("PW", record.white.clone()),
        ("RE", record.result.as_ref().map(result_value)),
        ("GC", record.termination.as_ref().map(|it| [TERMINATION, it].concat())),
        ("C", record.comment.clone()),
    ];
    let known = properties.into_iter().filter_map(|(name, value)| Some((name, value?)));
    for (name, value) in header(record.size, record.rule).chain(known) {
        tree.add(Tree::ROOT, name, value);
    }
    for (name, colour) in [("AB", Colour::Black), ("AW", Colour::White)] {
        for &(point, _) in record.setup.iter().filter(|stone| stone.1 == colour) {
            tree.add(Tree::ROOT, name, value_of(point));
        }
    }
    let (mut node, mut last_mover) = (Tree::ROOT, None);
    for played in &record.moves {
        if last_mover.replace(played.colour) == Some(played.colour) {
            node = add_pass(&mut tree, node, !played.colour);
        }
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

/// Adds a line to a node's comment.
pub(crate) fn add_comment(tree: &mut Tree, node: NodeId, line: &str) {
    let comment = tree.values(node, "C").chain([line]).collect::<Vec<_>>().join("\n");
    tree.remove(node, "C");
    tree.add(node, "C", comment);
}

pub(in crate::record) fn add_pass(tree: &mut Tree, parent: NodeId, colour: Colour) -> NodeId {
    let node = tree.add_child(parent);
    tree.add(node, letter(colour), "");
    node
}

pub(crate) const fn letter(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "B",
        Colour::White => "W",
    }
}

pub(crate) fn size_value(width: usize, height: usize) -> String {
    if width == height { width.to_string() } else { format!("{width}:{height}") }
}

fn result_value(result: &RecordedResult) -> String {
    match result {
        RecordedResult::Win(colour) => format!("{}+1", letter(*colour)),
        RecordedResult::Draw => "0".to_owned(),
        RecordedResult::AfterOpening { .. } | RecordedResult::Other(_) => result.to_string(),
    }
}
