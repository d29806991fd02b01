//! Ends or shortens a node by its estimate alone. The wider the network's spread towards the
//! window, the further outside it the value must lie.

use super::node::{Node, Role};
use super::score::is_proven;
use super::table::Entry;
use super::worker::Worker;
use super::{Depth, PLY};
use crate::board::Threat;
use crate::eval::{Estimate, Spread};
use crate::simd::Simd;

/// How far past the last ply a foul trap is still answered. Black's fours can put it off at length.
const MAX_TRAP_OVERRUN: Depth = 2 * PLY;
/// How far past the last ply a lead is still tested that the network is unsure of.
const MAX_LEAD_OVERRUN: Depth = 3 * PLY / 2;
/// A deeper node is searched however poor its value.
const MAX_FUTILE_DEPTH: Depth = 3 * PLY;

impl<S: Simd> Worker<'_, S> {
    /// The node's score, if it is a leaf or its value lies far outside the window.
    #[inline(always)]
    pub(super) fn prune_node(&self, node: Node, entry: &Entry) -> Option<i32> {
        let Estimate { value, upside, downside } = entry.estimate;
        let is_better_guess =
            !is_proven(entry.score) && (entry.is_at_least(value) || entry.is_at_most(value));
        let value = if is_better_guess { entry.score } else { value };
        if self.is_hurried {
            return Some(value);
        }
        // The network takes this threat for a harmless closed three, so it must be answered.
        if node.depth > -MAX_TRAP_OVERRUN && self.position.faces_foul_four() {
            return None;
        }
        if node.depth <= 0 && (value < node.beta || node.depth <= -self.lead_overrun(downside)) {
            return Some(value);
        }
        if node.role == Role::Principal || is_proven(node.beta) || entry.is_proof() {
            return None;
        }
        if node.depth <= MAX_FUTILE_DEPTH
            && !is_proven(node.alpha)
            && value + self.futility_margin(node, upside) <= node.alpha
        {
            return Some(value);
        }
        let is_safe = value - self.cutoff_margin(node.depth, downside) >= node.beta;
        is_safe.then_some(i32::midpoint(value, node.beta))
    }

    /// The depth that a node loses for a value outside the window that is too near to end it.
    #[inline(always)]
    pub(super) fn distance_reduction(&self, node: Node, estimate: Estimate) -> Depth {
        if node.role == Role::Principal || is_proven(node.beta) {
            return 0;
        }
        let lead = estimate.value - node.beta;
        let (rate, spread) = if lead >= 0 {
            (self.parameters.lead_reduction, estimate.downside)
        } else {
            (self.parameters.deficit_reduction, estimate.upside)
        };
        let doubt = (i32::from(spread.steps()) + 1) * Spread::STEP;
        (rate * lead.abs() / doubt).min(node.depth / 2).max(0)
    }

    #[inline(always)]
    fn lead_overrun(&self, downside: Spread) -> Depth {
        (self.parameters.overrun_per_downside * downside.excess()).min(MAX_LEAD_OVERRUN)
    }

    #[inline(always)]
    fn futility_margin(&self, node: Node, upside: Spread) -> i32 {
        let (p, excess) = (&self.parameters, upside.excess());
        let per_ply = p.futility_margin_per_ply + p.futility_growth_per_upside * excess;
        let margin = p.futility_margin + p.futility_margin_per_upside * excess
            - p.futility_allowance * i32::from(node.role == Role::Cut);
        (margin + per_ply * node.depth / PLY).max(0)
    }

    #[inline(always)]
    fn cutoff_margin(&self, depth: Depth, downside: Spread) -> i32 {
        let (p, excess) = (&self.parameters, downside.excess());
        let is_threatened =
            self.position.has_threat(!self.position.side_to_move(), Threat::OpenFour);
        let per_ply = p.cutoff_margin_per_ply + p.cutoff_growth_per_downside * excess;
        let margin = p.cutoff_margin
            + p.cutoff_margin_per_downside * excess
            + p.cutoff_margin_threatened * i32::from(is_threatened);
        (margin + per_ply * depth / PLY).max(0)
    }
}
