//! Trees of moves, stored flat: each move is followed by everything that lies below it.

use crate::board::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    /// The number of moves above this one.
    pub(super) ply: usize,
    pub(super) point: Point,
}

/// The subtrees below the first move of `tree`.
pub(super) fn branches(tree: &[Step]) -> impl Iterator<Item = &[Step]> {
    let mut rest = &tree[1..];
    std::iter::from_fn(move || {
        let (first, later) = rest.split_first()?;
        let below = later.iter().take_while(|step| step.ply > first.ply).count();
        rest.split_off(..=below)
    })
}

/// How a VCF goes on after its first four is blocked on `block`.
pub(super) fn after_block(vcf: &[Step], block: Point) -> Option<&[Step]> {
    branches(vcf).find(|branch| branch[0].point == block).map(|branch| &branch[1..])
}
