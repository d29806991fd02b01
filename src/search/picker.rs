//! Hands out a node's moves in stages, doing the work for each only when it is reached.

use bytemuck::{Pod, Zeroable};

use super::history::History;
use super::worker::Worker;
use crate::board::{Point, PointSet, Size};
use crate::eval::PRIOR_SCALE;
use crate::simd::Simd;

/// The surprise of a move that is tried only because all others lose.
const LAST_RESORT: i32 = 8 * PRIOR_SCALE;

/// Moves with their priors.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct RankedMoves {
    /// The prior in the upper bits, and the index into `points` in the lower ones.
    ranks: [i32; Size::MAX_AREA],
    points: [u16; Size::MAX_AREA],
}

const INDEX_BITS: u32 = 10;
const TAKEN: i32 = i32::MIN;

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub(super) point: Point,
    /// The negative logarithm of the chance that this is the best move.
    pub(super) surprise: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Hint,
    RankCandidates,
    Candidates,
    Others,
}

pub(super) struct Picker {
    stage: Stage,
    hint: Option<Point>,
    skipped: Option<Point>,
    /// The answers to a threat, if there is one.
    defences: Option<PointSet>,
    ply: usize,
    count: usize,
    /// The prior of a move that is certain to be the best.
    certainty: i32,
}

impl Picker {
    #[inline(always)]
    pub(super) fn new(
        ply: usize,
        hint: Option<Point>,
        skipped: Option<Point>,
        defences: Option<PointSet>,
    ) -> Self {
        Self { stage: Stage::Hint, hint, skipped, defences, ply, count: 0, certainty: 0 }
    }

    /// The next legal move. While `all_lose`, it goes on to every move that might not.
    #[inline(always)]
    pub(super) fn next<S: Simd>(&mut self, worker: &mut Worker<S>, all_lose: bool) -> Option<Move> {
        loop {
            let next = match self.stage {
                Stage::Hint => {
                    self.stage = Stage::RankCandidates;
                    self.hint.map(|point| Move { point, surprise: 0 })
                }
                Stage::RankCandidates => {
                    self.stage = Stage::Candidates;
                    self.rank(worker, self.candidates(worker));
                    None
                }
                Stage::Candidates | Stage::Others => match self.take_best(worker) {
                    Some(next) => Some(next),
                    None if all_lose && self.has_others() => {
                        self.stage = Stage::Others;
                        let empty = PointSet::empty_points(worker.position.grid());
                        self.rank(worker, empty.without(&self.candidates(worker)));
                        None
                    }
                    None => return None,
                },
            };
            if let Some(next) = next.filter(|next| self.allows(worker, next.point)) {
                return Some(next);
            }
        }
    }

    /// Moves outside a defence are known to lose, but the root must still find one to play.
    #[inline(always)]
    fn has_others(&self) -> bool {
        self.stage == Stage::Candidates && (self.defences.is_none() || self.ply == 0)
    }

    #[inline(always)]
    fn allows<S: Simd>(&self, worker: &Worker<S>, point: Point) -> bool {
        Some(point) != self.skipped
            && worker.position.is_empty(point)
            && !(self.ply == 0 && worker.excluded.contains(point))
            && !worker.position.is_forbidden(point)
    }

    #[inline(always)]
    fn candidates<S: Simd>(&self, worker: &Worker<S>) -> PointSet {
        match self.defences {
            Some(defences) => defences,
            None => PointSet::near_stones(worker.position.grid()),
        }
    }

    #[inline(always)]
    fn rank<S: Simd>(&mut self, worker: &mut Worker<S>, points: PointSet) {
        let (simd, side) = (worker.simd, worker.position.side_to_move());
        let space = &mut *worker.space;
        let moves = &mut space.moves[self.ply][usize::from(self.skipped.is_some())];
        let priors = space.evaluator.priors(simd, worker.shared.weights, &worker.position);
        self.count = 0;
        for point in points.iter() {
            let history = space.history.of(side, point) * worker.parameters.history_weight;
            let prior = priors.of(point) + (history >> History::LIMIT.ilog2());
            moves.ranks[self.count] = (i32::from(prior as i16) << INDEX_BITS) + self.count as i32;
            moves.points[self.count] = point.index() as u16;
            self.count += 1;
        }
        self.certainty = log_sum_exp(&moves.ranks[..self.count]);
    }

    #[inline(always)]
    fn take_best<S: Simd>(&self, worker: &mut Worker<S>) -> Option<Move> {
        let moves = &mut worker.space.moves[self.ply][usize::from(self.skipped.is_some())];
        loop {
            let rank = moves.ranks[..self.count].iter().fold(TAKEN, |best, &rank| best.max(rank));
            if rank == TAKEN {
                return None;
            }
            let index = rank as usize % (1 << INDEX_BITS);
            moves.ranks[index] = TAKEN;
            let point = Point::from_index(moves.points[index].into());
            if Some(point) != self.hint {
                let surprise = match self.stage {
                    Stage::Others => LAST_RESORT,
                    _ => self.certainty - (rank >> INDEX_BITS),
                };
                return Some(Move { point, surprise });
            }
        }
    }
}

/// The logarithm of the sum of the exponentials of the priors, to a tenth of a nat.
///
/// The bits of a float are close to its binary logarithm, which spares the search any function
/// whose result could differ from one platform to another.
#[inline(always)]
fn log_sum_exp(ranks: &[i32]) -> i32 {
    const BITS_PER_PRIOR: i32 = ((1 << 23) as f64 / std::f64::consts::LN_2) as i32 / PRIOR_SCALE;
    const UNIT: f32 = 65536.0;
    let top = ranks.iter().fold(TAKEN, |best, &rank| best.max(rank)) >> INDEX_BITS;
    let mut sum = 1;
    for rank in ranks {
        let below = (top - (rank >> INDEX_BITS)).min(11 * PRIOR_SCALE);
        let bits = UNIT.to_bits() - (below * BITS_PER_PRIOR) as u32;
        sum += (bits & 0x7f_ffff | 0x80_0000) >> (150 - (bits >> 23));
    }
    top + ((sum as f32).to_bits() as i32 - UNIT.to_bits() as i32) / BITS_PER_PRIOR
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn log_sum_exp_is_close_to_the_exact_one() {
        for priors in [&[0][..], &[64, 64], &[-500, 100, 20, 90, -30_000], &[7; 200]] {
            let ranks: Vec<i32> = priors.iter().map(|prior| prior << INDEX_BITS).collect();
            let exact = priors.iter().map(|&it| (f64::from(it) / 64.0).exp()).sum::<f64>().ln();
            assert!((f64::from(log_sum_exp(&ranks)) / 64.0 - exact).abs() < 0.1, "{priors:?}");
        }
    }
}
