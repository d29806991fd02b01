//! The state of one searching thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use smallvec::SmallVec;

use super::claims::Claims;
use super::clock::Clock;
use super::correction::Corrections;
use super::expectation::Trail;
use super::glimpses::{Glimpses, Sampling};
use super::history::History;
use super::parameters::Parameters;
use super::picker::Unranked;
use super::ranks::RankedMoves;
use super::table::Table;
use super::{Limits, MAX_PLY};
use crate::board::{Colour, Point, PointSet, Position, SavedThreats};
use crate::eval::{Estimate, Evaluator, MAX_VALUE, Weights};
use crate::simd::Simd;

/// The first iteration may take this many nodes, whatever the limits.
const FIRST_ITERATION_NODES: u64 = 10_000;

/// What the threads of one search have in common.
pub(super) struct Shared<'a> {
    pub(super) root: &'a Position,
    pub(super) limits: &'a Limits,
    pub(super) clock: Clock<'a>,
    pub(super) table: Table<'a>,
    pub(super) weights: &'a Weights,
    pub(super) parameters: Parameters,
    pub(super) sampling: Sampling,
    pub(super) progress: Tally,
    /// `None` on one thread.
    pub(super) claims: Option<Claims>,
}

/// What the threads write to, in a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Tally {
    pub(super) nodes: AtomicU64,
    pub(super) finished: AtomicBool,
}

pub(super) type BestLine = SmallVec<[Point; MAX_PLY]>;

/// A thread's memory, which it keeps from search to search.
pub(super) struct Workspace {
    pub(super) evaluator: Evaluator,
    pub(super) history: History,
    pub(super) corrections: Corrections,
    pub(super) glimpses: Glimpses,
    /// The best line from each ply.
    pub(super) lines: Box<[BestLine]>,
    /// The moves at each ply.
    pub(super) moves: Box<[RankedMoves]>,
    pub(super) unranked: Unranked,
}

impl Workspace {
    /// More than a workspace and its thread's stack take.
    pub(super) const BYTES: usize = 3600 << 10;

    pub(super) fn new() -> Self {
        Self {
            evaluator: Evaluator::new(MAX_PLY),
            history: History::new(),
            corrections: Corrections::new(),
            glimpses: Glimpses::default(),
            lines: vec![BestLine::new(); MAX_PLY + 1].into(),
            moves: bytemuck::zeroed_slice_box(MAX_PLY),
            unranked: bytemuck::Zeroable::zeroed(),
        }
    }

    pub(super) fn forget(&mut self) {
        (self.history, self.corrections) = (History::new(), Corrections::new());
    }
}

pub(super) struct Worker<'a, S> {
    pub(super) simd: S,
    pub(super) shared: &'a Shared<'a>,
    pub(super) table: Table<'a>,
    pub(super) parameters: Parameters,
    pub(super) space: &'a mut Workspace,
    pub(super) position: Position,
    pub(super) trail: Trail,
    /// The best move of the latest node at each ply, if it has one.
    pub(super) best_moves: [Option<Point>; MAX_PLY + 1],
    /// The moves that the root leaves out.
    pub(super) excluded: PointSet,
    pub(super) seldepth: usize,
    /// Set once there is a move to answer with.
    pub(super) may_stop: bool,
    /// Set when a limit is reached. If the search may not stop yet, every further node is a leaf.
    pub(super) is_hurried: bool,
    /// Once set, every score is meaningless.
    pub(super) stopped: bool,
    unreported_nodes: u64,
    poll_interval: u64,
}

impl<'a, S: Simd> Worker<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, shared: &'a Shared<'a>, space: &'a mut Workspace) -> Self {
        let mut position = shared.root.clone();
        position.reserve();
        space.evaluator.reset(simd, shared.weights, &position);
        space.history.fade();
        space.glimpses.reset(shared.sampling);
        Self {
            simd,
            shared,
            table: shared.table,
            parameters: shared.parameters,
            space,
            trail: Trail::new(&position),
            best_moves: [None; MAX_PLY + 1],
            position,
            excluded: PointSet::default(),
            seldepth: 0,
            may_stop: false,
            is_hurried: false,
            stopped: false,
            unreported_nodes: 0,
            poll_interval: shared.sampling.interval,
        }
    }

    #[inline(always)]
    pub(super) fn make(&mut self, point: Point) -> SavedThreats {
        self.unreported_nodes += 1;
        let saved = self.position.save_threats(point);
        self.position.make(self.simd, point);
        saved
    }

    #[inline(always)]
    pub(super) fn unmake(&mut self, saved: &SavedThreats) {
        self.position.unmake_to(saved);
    }

    /// Asks for the table's entry for the position after `point`, without waiting for it.
    #[inline(always)]
    pub(super) fn prefetch_after(&self, point: Point) {
        self.table.prefetch(self.position.key_after(point));
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self) -> Estimate {
        let estimate =
            self.space.evaluator.estimate(self.simd, self.shared.weights, &self.position);
        let value = (estimate.value + self.ending_bonus()).clamp(-MAX_VALUE, MAX_VALUE);
        Estimate { value, ..estimate }
    }

    /// What the side to move gains if Black is bound to run out of legal points. That lies too
    /// far ahead for the search, and counts for more as the board fills.
    #[inline(always)]
    fn ending_bonus(&self) -> i32 {
        let position = &self.position;
        if position.final_fouls().is_none() {
            return 0;
        }
        let (stones, empty) = (position.stones().len() as i32, position.empty_count() as i32);
        let bonus = self.parameters.running_out * (stones - empty) / (stones + empty);
        if position.side_to_move() == Colour::White { bonus } else { -bonus }
    }

    #[inline(always)]
    pub(super) fn should_stop(&mut self) -> bool {
        if self.unreported_nodes >= self.poll_interval {
            self.space.glimpses.take(&self.position.stones()[self.shared.root.stones().len()..]);
            self.poll();
        }
        self.stopped
    }

    /// Checks the limits, and returns the nodes of all threads.
    #[cold]
    pub(super) fn poll(&mut self) -> u64 {
        let Shared { progress, limits, clock, .. } = self.shared;
        let new = std::mem::take(&mut self.unreported_nodes);
        let nodes = progress.nodes.fetch_add(new, Relaxed) + new;
        let is_over = self.stopped
            || progress.finished.load(Relaxed)
            || limits.nodes.is_some_and(|limit| nodes >= limit)
            || clock.must_stop();
        self.stopped = is_over && self.may_stop;
        self.is_hurried = is_over && nodes >= FIRST_ITERATION_NODES;
        nodes
    }

    /// Makes `point`, and the best line after it, the best line from `ply`.
    #[inline(always)]
    pub(super) fn extend_line(&mut self, ply: usize, point: Point) {
        let (lines, later) = self.space.lines.split_at_mut(ply + 1);
        lines[ply].clear();
        lines[ply].push(point);
        lines[ply].extend_from_slice(&later[0]);
    }
}
