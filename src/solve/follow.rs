//! Plays a proof out against any defence, and not only those that it lists.

use fxhash::FxHashMap;

use super::Proof;
use crate::board::{Point, Position, Threat};

impl Proof {
    /// For a game that went from `start` to `end`: the attacker's next move, or else the defences
    /// that have a branch. `None` if the attacker has left the proof, which must have been checked.
    pub(crate) fn next_moves(&self, start: &Position, end: &Position) -> Option<Vec<Point>> {
        let attacker = start.side_to_move();
        let mut proved = FxHashMap::default();
        self.index(Self::ROOT, &mut start.clone(), &mut proved);

        // Without a node, only a five is left to play.
        let (mut position, mut node) = (start.clone(), Some(Self::ROOT));
        for &(point, colour) in end.stones().get(start.stones().len()..)? {
            let branch = |point| node.and_then(|node| self.branch(node, point));
            position.play(point).ok().filter(|()| position.side_to_move() != colour)?;
            node = if colour == attacker {
                Some(branch(Some(point))?)
            } else if let Some(listed) = branch(Some(point)) {
                let is_transposed = self.children(listed).is_empty();
                if is_transposed { proved.get(&position.key()).copied() } else { Some(listed) }
            } else {
                branch(None)
            };
        }
        if position.key() != end.key() {
            return None;
        }
        let mut fives = position.threat_points(attacker, Threat::Five);
        let five = fives.next().filter(|_| position.side_to_move() == attacker);
        let listed =
            || Some(self.children(node?).iter().filter_map(|&it| self.point(it)).collect());
        five.map(|point| vec![point]).or_else(listed)
    }

    /// Notes the node that goes on from each position. No line transposes into a threat.
    fn index(&self, node: usize, position: &mut Position, proved: &mut FxHashMap<u64, usize>) {
        for &child in self.children(node) {
            proved.entry(position.key()).or_insert(node);
            if self.point(child).is_some_and(|point| position.play(point).is_ok()) {
                self.index(child, position, proved);
                position.undo();
            }
        }
    }
}
