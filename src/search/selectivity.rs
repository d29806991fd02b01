//! The guesses that make the search narrow and deep: pruning and reductions.

use super::node::{Node, Role};
use super::picker::Candidate;
use super::table::Entry;
use super::worker::Worker;
use super::{Depth, PLY};
use crate::board::Threat;
use crate::eval::{MAX_VALUE, PRIOR_SCALE};
use crate::simd::Simd;

/// The score of a node that seems lost.
pub(super) const HOPELESS: i32 = -MAX_VALUE;
/// A larger swing of the value raises no further doubt.
const MAX_SWING: i32 = 256;
/// A value further from alpha than this changes the choice of moves no more.
const MAX_DEFICIT: i32 = 256;
/// How far a reduced move beats alpha as a rule, and the most that counts.
const USUAL_PROMISE: i32 = 32;
const MAX_PROMISE: i32 = 96;

impl<S: Simd> Worker<'_, S> {
    /// A shallow search that passes beta overstates by how much.
    #[inline(always)]
    pub(super) fn temper(&self, node: Node, score: i32) -> i32 {
        if score < node.beta || score.max(-node.beta) >= MAX_VALUE {
            return score;
        }
        let depth = node.depth.max(0) + 1;
        node.beta + (score - node.beta) * depth / (depth + self.parameters.tempering)
    }

    /// The depth that a move gets back for making a four, less what a later defence loses.
    #[inline(always)]
    pub(super) fn extension(&self, next: Candidate, is_later_defence: bool) -> Depth {
        let (p, us) = (&self.parameters, self.position.side_to_move());
        let makes_four = self.position.count_lines(next.point, us, Threat::Four) > 0;
        p.four_extension * i32::from(makes_four) - p.defence_reduction * i32::from(is_later_defence)
    }

    /// A node that has no best move yet is cheaper to search shallowly first.
    #[inline(always)]
    pub(super) fn unexplored_reduction(&self, node: Node, entry: &Entry) -> Depth {
        let applies = entry.best.is_none() && node.role != Role::All && node.depth > 3 * PLY;
        if applies { self.parameters.unexplored_reduction } else { 0 }
    }

    /// The greatest surprise of a move that is still worth a search after `tried` others.
    #[inline(always)]
    pub(super) fn surprise_limit(&self, node: Node, tried: usize) -> i32 {
        let (p, estimate) = (&self.parameters, self.trail.estimate(node.ply));
        let upside = estimate.upside.excess();
        let move_count = p.move_count + p.move_count_per_upside * upside;
        if 16 * tried as i32 >= move_count + p.move_count_per_ply * node.depth / PLY {
            return i32::MIN;
        }
        let for_role = match node.role {
            Role::Principal => p.surprise_limit_principal,
            Role::Cut => -p.surprise_limit_cut,
            Role::All => 0,
        };
        let deficit = (node.alpha - estimate.value).clamp(-MAX_DEFICIT, MAX_DEFICIT);
        p.surprise_limit + for_role - p.surprise_limit_per_deficit * deficit / 64
            + p.surprise_limit_per_upside * upside
            + p.surprise_limit_per_ply * node.depth / PLY
    }

    /// Whether to stop after `tried` moves that all lose. To prove the loss would take every move
    /// on the board, which is worth it only once the window asks for more than a guess can give.
    #[inline(always)]
    pub(super) fn is_hopeless(&self, node: Node, tried: usize) -> bool {
        let p = &self.parameters;
        node.alpha >= HOPELESS
            && tried as i32 >= p.hopeless_count + p.hopeless_count_per_ply * node.depth / PLY
    }

    #[inline(always)]
    pub(super) fn reduction(&self, node: Node, next: Candidate, tried: usize) -> Depth {
        let p = &self.parameters;
        let lateness = log2(1 + node.depth / PLY) * log2(1 + tried as i32) / 16;
        let for_role = match node.role {
            Role::Principal => -p.principal_allowance,
            Role::Cut => p.cut_node_reduction,
            Role::All => 0,
        };
        let for_doubt = match node.ply {
            0 => p.root_allowance,
            ply => p.swing_allowance * self.trail.swing(ply).min(MAX_SWING) / MAX_SWING,
        };
        let reduction = p.late_reduction * lateness / 32
            + p.surprise_reduction * next.surprise.min(10 * PRIOR_SCALE) / PRIOR_SCALE
            + for_role
            - for_doubt
            - p.reduction_allowance;
        reduction.max(0)
    }

    /// What a reduced move's second search gains if the first beat alpha clearly, or else loses.
    #[inline(always)]
    pub(super) fn promise_extension(&self, node: Node, score: i32) -> Depth {
        let promise = (score - node.alpha).min(MAX_PROMISE);
        self.parameters.promise_extension * (promise - USUAL_PROMISE) / 64
    }
}

/// The binary logarithm in 16ths, taken as straight between the powers of two.
#[inline(always)]
fn log2(number: i32) -> i32 {
    ((number.max(1) as f32).to_bits() - 1f32.to_bits()) as i32 >> 19
}
