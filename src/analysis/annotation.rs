//! A review in words, and as SGF.

use super::verdict::{Fault, LEGEND, ReviewedMove, outlook};
use crate::board::Size;
use crate::record::sgf::{self, NodeId, Tree};
use crate::record::{Origin, Record};

impl ReviewedMove {
    /// The fault, how sure it is, and the better line.
    pub(crate) fn remark(&self, size: Size, origin: Origin) -> Option<String> {
        let (fault, better) = self.correction()?;
        Some(format!(
            "{fault} ({}), {}. Better ({}): {}",
            outlook(self.score),
            self.certainty(),
            outlook(better.score),
            origin.names(size, &better.moves),
        ))
    }
}

/// The game, or the `tree` whose main line it is, with a comment on each move and each better line
/// as a variation.
pub(crate) fn annotated_sgf(
    record: &Record,
    tree: Option<Tree>,
    moves: &[ReviewedMove],
    origin: Origin,
) -> String {
    let mut tree = tree.unwrap_or_else(|| sgf::to_tree(record).0);
    sgf::add_comment(&mut tree, Tree::ROOT, &format!("Reviewed by Shisan. {LEGEND}"));
    for ((parent, node), reviewed) in sgf::move_nodes(&tree, record).into_iter().zip(moves) {
        let remark = reviewed.remark(record.size, origin);
        let remark = remark.unwrap_or_else(|| outlook(reviewed.score));
        sgf::add_comment(&mut tree, node, &format!("Shisan, for {}: {remark}", reviewed.colour));
        mark_fault(&mut tree, node, reviewed.fault);
        if let (Some(mut last), Some((_, better))) = (parent, reviewed.correction()) {
            let colours = [reviewed.colour, !reviewed.colour].into_iter().cycle();
            for (&point, colour) in better.moves.iter().zip(colours) {
                last = sgf::add_move(&mut tree, last, point, colour);
            }
        }
    }
    sgf::rewrite(tree, record.size, record.rule)
}

/// A move can have only one of SGF's judgements, and the file's own comes first.
fn mark_fault(tree: &mut Tree, node: NodeId, fault: Option<Fault>) {
    let is_judged = ["BM", "DO", "IT", "TE"].iter().any(|name| tree.value(node, name).is_some());
    if let Some(fault) = fault.filter(|_| !is_judged) {
        tree.add(node, "BM", if fault == Fault::Mistake { "1" } else { "2" });
    }
}
