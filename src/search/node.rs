//! The search of one node, up to the loop over its moves.
//!
//! A score beyond [`WON`] is a proof. Nothing that guesses may return one, and a node counts as
//! lost only when every move that might save it has been searched.

use super::score::{WON, win_in};
use super::table::{Bound, Entry};
use super::worker::Worker;
use super::{Depth, MAX_PLY};
use crate::board::{Point, Threat};
use crate::eval::Estimate;
use crate::simd::Simd;

/// What a parent asks of a node.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) depth: Depth,
    pub(super) ply: usize,
    pub(super) role: Role,
}

/// The part that a node is expected to play in the tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// On the principal variation.
    Principal,
    /// Expected to reach beta.
    Cut,
    /// Expected to stay at or below alpha.
    All,
}

impl Node {
    /// The node after a move, with the same window.
    #[inline(always)]
    pub(super) fn child(self, depth: Depth) -> Self {
        let role = match self.role {
            Role::Principal => Role::Principal,
            Role::Cut => Role::All,
            Role::All => Role::Cut,
        };
        Self { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, role }
    }

    /// The node after a move, asked only whether that move beats alpha.
    #[inline(always)]
    pub(super) fn scout(self, depth: Depth) -> Self {
        Self { alpha: -self.alpha - 1, role: Role::Cut, ..self.child(depth) }
    }

    #[inline(always)]
    pub(super) fn bound(self, score: i32) -> Bound {
        match (score > self.alpha, score < self.beta) {
            (true, true) => Bound::Exact,
            (true, false) => Bound::Lower,
            (false, _) => Bound::Upper,
        }
    }
}

impl<S: Simd> Worker<'_, S> {
    /// The score for the side to move: exact inside the window, and a bound outside it.
    pub(super) fn search(&mut self, node: Node) -> i32 {
        self.simd.enter(
            #[inline(always)]
            || self.search_node(node),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, mut node: Node) -> i32 {
        if node.role == Role::Principal {
            self.space.lines[node.ply].clear();
        }
        self.best_moves[node.ply] = None;
        self.trail.enter(node.ply, &self.position);
        if let Some(score) = self.settle_without_choice(node) {
            return score;
        }
        let likenesses = self.likenesses(node.ply);
        let entry = self.look_up_or_examine(node);
        self.best_moves[node.ply] = entry.best;
        if settles(&entry, node, self.parameters.table_slack) {
            return entry.score;
        }
        let expected = self.expect(node.ply, likenesses, entry.estimate);
        if let Some(score) = self.prune_node(node, &Entry { estimate: expected.estimate, ..entry })
        {
            return score;
        }
        node.depth -= self.unexplored_reduction(node, &entry);
        let depth = node.depth - self.distance_reduction(node, expected.estimate);
        let (score, best) = self.search_moves(Node { depth, ..node }, entry.best);
        if self.stopped {
            return 0;
        }
        self.best_moves[node.ply] = best.or(entry.best);
        let score = self.temper(node, score);
        self.correct(node, &expected, score);
        // A search that failed to shorten a proof leaves it standing.
        if entry.is_proof() && score * entry.score.signum() < entry.score.abs() {
            self.space.lines[node.ply].clear();
            return entry.score;
        }
        self.remember(node, entry.estimate, score, best);
        score
    }

    /// Ends the node if the game is over or nearly so, or passes it on if the move is forced.
    #[inline(always)]
    fn settle_without_choice(&mut self, node: Node) -> Option<i32> {
        let us = self.position.side_to_move();
        self.seldepth = self.seldepth.max(node.ply);
        if self.position.has_threat(us, Threat::Five) {
            Some(win_in(node.ply + 1))
        } else if self.position.is_full() || self.should_stop() {
            Some(0)
        } else if node.ply == MAX_PLY {
            Some(self.evaluate().value)
        } else if self.position.has_threat(!us, Threat::Five) {
            Some(self.search_blocks(node))
        } else if self.position.winning_four(self.simd).is_some() {
            Some(win_in(node.ply + 3))
        } else {
            // No win from here is short enough to matter.
            (node.alpha >= win_in(node.ply + 5)).then_some(node.alpha)
        }
    }

    #[inline(always)]
    fn search_blocks(&mut self, mut node: Node) -> i32 {
        let mut best = -win_in(node.ply + 2);
        for &block in &self.position.blocks(self.simd) {
            self.prefetch_after(block);
            let saved = self.make(block);
            let score = -self.search(node.child(node.depth - self.parameters.block_cost));
            self.unmake(&saved);
            if score > best {
                best = score;
                if node.role == Role::Principal {
                    self.extend_line(node.ply, block);
                }
            }
            if best >= node.beta {
                break;
            }
            node.alpha = node.alpha.max(best);
        }
        best
    }

    /// A new position is searched for a forcing win, and failing that, evaluated.
    #[inline(always)]
    fn look_up_or_examine(&mut self, node: Node) -> Entry {
        if let Some(entry) = self.table.probe(self.position.key(), node.ply) {
            if let Some(best) = entry.best {
                self.prefetch_after(best);
            }
            return entry;
        }
        if let Some((best, score)) = self.forcing_win(node.ply) {
            return Entry::win(best, score);
        }
        let entry = Entry::evaluated(self.evaluate());
        self.table.store(self.position.key(), node.ply, entry);
        entry
    }

    #[inline(always)]
    pub(super) fn remember(
        &mut self,
        node: Node,
        estimate: Estimate,
        score: i32,
        best: Option<Point>,
    ) {
        let entry = Entry { best, score, estimate, depth: node.depth, bound: node.bound(score) };
        self.table.store(self.position.key(), node.ply, entry);
    }
}

/// Whether the table's score answers what the node is asked.
#[inline(always)]
fn settles(entry: &Entry, node: Node, slack: Depth) -> bool {
    let is_deep_enough = entry.depth + slack >= node.depth;
    if entry.is_proof() {
        // Searching on could only shorten the proof, which matters if the window asks for that.
        let wants_shorter =
            if entry.score >= WON { node.beta > entry.score } else { node.alpha < entry.score };
        return is_deep_enough || !wants_shorter;
    }
    is_deep_enough
        && node.role != Role::Principal
        && (entry.is_at_least(node.beta) || entry.is_at_most(node.alpha))
}
