//! Proof and disproof numbers, and how a position's follow from those of its moves.

use crate::board::Point;

/// A move is searched until it looks this much worse than the next best, so that the search
/// does not flit between the two.
const PATIENCE: f32 = 1.1;
/// Each attack makes a proof this much dearer, so that short wins are sought first.
const COST_OF_DEPTH: f32 = 1.1;
const USUAL_BEST_PROMISE: f32 = 1.8;
/// Keeps a bound above the number that it bounds, in spite of rounding.
const MARGIN: f32 = 1.001;
/// The range of an estimate. Zero and infinity are facts, and must not come about by rounding.
const ESTIMATES: [f32; 2] = [1e-20, 1e30];

/// Estimates of the work that is left to prove a win, and to disprove it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ProofNumbers {
    proof: f32,
    disproof: f32,
}

impl ProofNumbers {
    pub(super) const WIN: Self = Self { proof: 0.0, disproof: f32::INFINITY };
    pub(super) const NO_WIN: Self = Self { proof: f32::INFINITY, disproof: 0.0 };
    pub(super) const UNBOUNDED: Self = Self { proof: f32::INFINITY, disproof: f32::INFINITY };

    pub(super) fn is_win(self) -> bool {
        self.proof == 0.0
    }

    pub(super) fn is_settled(self) -> bool {
        self.proof == 0.0 || self.disproof == 0.0
    }

    fn reaches(self, bounds: Self) -> bool {
        self.proof >= bounds.proof || self.disproof >= bounds.disproof
    }

    /// The numbers as the side to move sees them: for the defender the two change places.
    #[inline(always)]
    fn seen_by(self, is_attacker: bool) -> Self {
        if is_attacker { self } else { Self { proof: self.disproof, disproof: self.proof } }
    }

    #[inline(always)]
    fn clamped(self) -> Self {
        let clamp = |number: f32| number.clamp(ESTIMATES[0], ESTIMATES[1]);
        if self.is_settled() {
            self
        } else {
            Self { proof: clamp(self.proof), disproof: clamp(self.disproof) }
        }
    }

    /// Makes a proof dearer by `cost`, and a disproof cheaper.
    #[inline(always)]
    fn scaled(self, cost: f32) -> Self {
        Self { proof: self.proof * cost, disproof: self.disproof / cost }
    }
}

/// A move, with the latest numbers of the position that it leads to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) point: Point,
    pub(super) numbers: ProofNumbers,
    /// At least one. An unlikely attack weighs on every number below it.
    cost: f32,
}

impl Edge {
    /// A defence or a forced block, not yet searched.
    #[inline(always)]
    pub(super) fn new(point: Point) -> Self {
        Self { point, numbers: ProofNumbers { proof: 1.0, disproof: 1.0 }, cost: 1.0 }
    }

    /// An attack not yet searched, given its promise and that of the position's best. An
    /// unlikely attack waits long for its first visit, and so do all those of a poor position.
    #[inline(always)]
    pub(super) fn attack(point: Point, promise: f32, best: f32) -> Self {
        let cube = |number: f32| number * number * number;
        let handicap = best / promise;
        let numbers = ProofNumbers { proof: cube(handicap) * handicap * handicap, disproof: 1.0 };
        let numbers = numbers.scaled(cube(USUAL_BEST_PROMISE / best));
        Self { point, numbers, cost: handicap * COST_OF_DEPTH }
    }
}

/// What the moves of a position add up to.
pub(super) struct NodeSummary {
    pub(super) numbers: ProofNumbers,
    /// The index of the mover's most promising move.
    pub(super) best: usize,
    /// The bounds within which that move stays the one to search, unless the position's own
    /// have been reached.
    pub(super) next: Option<ProofNumbers>,
}

/// The mover needs one move that works, and his opponent must refute them all.
#[inline(always)]
pub(super) fn summarise(edges: &[Edge], is_attacker: bool, bounds: ProofNumbers) -> NodeSummary {
    let mut own = ProofNumbers::NO_WIN;
    let (mut best, mut runner_up) = (0, f32::INFINITY);
    for (index, edge) in edges.iter().enumerate() {
        let child = edge.numbers.scaled(edge.cost).seen_by(is_attacker);
        own.disproof += child.disproof;
        if child.proof < own.proof {
            (best, runner_up, own.proof) = (index, own.proof, child.proof);
        } else if child.proof < runner_up {
            runner_up = child.proof;
        }
    }
    let own = own.clamped();
    let numbers = own.seen_by(is_attacker);
    let next = (!numbers.reaches(bounds)).then(|| {
        let (edge, bounds) = (edges[best], bounds.seen_by(is_attacker));
        let child = edge.numbers.scaled(edge.cost).seen_by(is_attacker);
        let child_bounds = ProofNumbers {
            proof: bounds.proof.min(runner_up * PATIENCE) * MARGIN,
            disproof: (bounds.disproof - own.disproof + child.disproof) * MARGIN,
        };
        child_bounds.seen_by(is_attacker).scaled(edge.cost.recip())
    });
    NodeSummary { numbers, best, next }
}
