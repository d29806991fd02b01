//! A proof as plain data: all that the solver and the checker have in common.

use fxhash::FxHashMap;
use smallvec::SmallVec;

use crate::board::{Point, Position};

/// A tree of moves by the two sides in turn, the attacker first.
///
/// The attacker has one move in each position, and each line ends with his five. The defender
/// has a branch for each defence that needs one, and may have a pass. What follows a pass is the
/// threat: a VCF that wins against every defence without a branch. A line that stops after a
/// defence has reached a position that an earlier line proves.
///
/// ```
/// # use shisan::solve::{SolveLimits, Verdict, Victory, check, prove, solve};
/// # let mut position = shisan::Position::new(Default::default(), Default::default());
/// # for name in ["h8", "a1", "i8", "a3", "j8", "a5"] {
/// #     position.play(position.size().point_named(name).unwrap()).unwrap();
/// # }
/// let proof = prove(&position, Victory::Vcf, &SolveLimits::default()).proof.unwrap();
/// assert_eq!(check(&position, &proof), Ok(()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Node {
    point: Option<Point>,
    children: SmallVec<[usize; 2]>,
}

impl Proof {
    /// The node of the starting position.
    pub(crate) const ROOT: usize = 0;

    pub(crate) fn new() -> Self {
        Self { nodes: vec![Node::default()] }
    }

    /// Adds a move, or a pass, as the last child of `parent`, and returns its node.
    pub(crate) fn add(&mut self, parent: usize, point: Option<Point>) -> usize {
        let child = self.nodes.len();
        self.nodes.push(Node { point, children: SmallVec::new() });
        self.nodes[parent].children.push(child);
        child
    }

    /// The move that leads to a node, unless it is a pass.
    pub(crate) fn point(&self, node: usize) -> Option<Point> {
        self.nodes[node].point
    }

    pub(super) fn branch(&self, node: usize, point: Option<Point>) -> Option<usize> {
        self.children(node).iter().copied().find(|&child| self.point(child) == point)
    }

    pub(crate) fn children(&self, node: usize) -> &[usize] {
        &self.nodes[node].children
    }

    /// The most plies from `position` to the five, whatever the defence.
    pub(super) fn plies(&self, position: &Position) -> usize {
        self.plies_below(Self::ROOT, &mut position.clone(), &mut FxHashMap::default())
    }

    fn plies_below(
        &self,
        node: usize,
        position: &mut Position,
        earlier: &mut FxHashMap<u64, usize>,
    ) -> usize {
        let mut most = None;
        for &child in self.children(node) {
            let mover = position.side_to_move();
            let is_played = self.point(child).is_some_and(|point| position.play(point).is_ok());
            position.set_side_to_move(!mover);
            most = most.max(Some(1 + self.plies_below(child, position, earlier)));
            if is_played {
                position.undo();
            }
            position.set_side_to_move(mover);
        }
        // A line that stops is a five, or a transposition.
        let known = earlier.entry(position.key()).or_default();
        *known = most.unwrap_or(*known);
        *known
    }

    /// The number of moves and passes.
    pub(crate) fn moves(&self) -> usize {
        self.nodes.len() - 1
    }
}
