//! What each node of the current line is expected to score, before its moves are searched.

use super::MAX_PLY;
use super::correction::{Likenesses, scrambled};
use super::node::Node;
use super::table::Bound;
use super::worker::Worker;
use crate::board::{Position, Threat};
use crate::eval::evaluator::recent_stones;
use crate::eval::{Estimate, MAX_VALUE};
use crate::simd::Simd;

#[derive(Clone, Copy, Default)]
struct Footprint {
    /// With the corrected value.
    estimate: Estimate,
    /// Stands for all stones of the side that has just moved.
    stones: u32,
}

/// A footprint for the position before the root, then one for each ply.
pub(super) struct Trail([Footprint; MAX_PLY + 2]);

impl Trail {
    pub(super) fn new(root: &Position) -> Self {
        let mut footprints = [Footprint::default(); MAX_PLY + 2];
        for &(point, colour) in root.stones() {
            footprints[usize::from(colour != root.side_to_move())].stones ^= scrambled(point);
        }
        Self(footprints)
    }

    /// Begins a node below the root. Unless it is evaluated, it keeps its side's last value.
    #[inline(always)]
    pub(super) fn enter(&mut self, ply: usize, position: &Position) {
        let Footprint { estimate, stones } = self.0[ply - 1];
        self.0[ply + 1] =
            Footprint { estimate, stones: stones ^ scrambled(recent_stones(position)[0]) };
    }

    /// How far the last move has changed the value. The network is unsure of such positions.
    #[inline(always)]
    pub(super) fn swing(&self, ply: usize) -> i32 {
        (self.0[ply + 1].estimate.value + self.0[ply].estimate.value).abs()
    }

    #[inline(always)]
    pub(super) fn estimate(&self, ply: usize) -> Estimate {
        self.0[ply + 1].estimate
    }
}

pub(super) struct Expectation {
    pub(super) estimate: Estimate,
    likenesses: Likenesses,
}

impl<S: Simd> Worker<'_, S> {
    /// What the node at `ply` has in common with others. Their corrections start to load.
    #[inline(always)]
    pub(super) fn likenesses(&self, ply: usize) -> Likenesses {
        let (position, stones) = (&self.position, self.trail.0[ply + 1].stones);
        let [last, before] = recent_stones(position).map(|point| point.index() as u32);
        let likenesses = [last << 16 | before, stones, position.threat_key(Threat::Four)];
        self.space.corrections.prefetch(position.side_to_move(), likenesses);
        likenesses
    }

    /// Corrects the network's `estimate` of the node at `ply`.
    #[inline(always)]
    pub(super) fn expect(
        &mut self,
        ply: usize,
        likenesses: Likenesses,
        estimate: Estimate,
    ) -> Expectation {
        let (position, footprint) = (&self.position, &mut self.trail.0[ply + 1]);
        let p = &self.parameters;
        let weights = [p.correction_by_moves, p.correction_by_stones, p.correction_by_fours];
        let correction = self.space.corrections.of(position.side_to_move(), likenesses, weights);
        let value = (estimate.value + correction).clamp(-MAX_VALUE, MAX_VALUE);
        let estimate = Estimate { value, ..estimate };
        footprint.estimate = estimate;
        Expectation { estimate, likenesses }
    }

    /// Learns from the node's `score`, unless that is a bound which the expectation meets.
    #[inline(always)]
    pub(super) fn correct(&mut self, node: Node, expected: &Expectation, score: i32) {
        let error = score - expected.estimate.value;
        if node.bound(score) != if error > 0 { Bound::Upper } else { Bound::Lower } {
            let side = self.position.side_to_move();
            self.space.corrections.learn(side, expected.likenesses, error, node.depth);
        }
    }
}
