//! Hands out a node's moves in stages, doing the work for each only when it is reached.

use bytemuck::{Pod, Zeroable};

use super::worker::Worker;
use crate::board::{Point, PointSet, Size};
use crate::eval::PRIOR_SCALE;
use crate::eval::evaluator::recent_stones;
use crate::simd::Simd;

/// The surprise of a move that is tried only because all others lose.
const LAST_RESORT: i32 = 8 * PRIOR_SCALE;

/// Moves with their priors.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct RankedMoves {
    /// The prior in the upper bits, and the index into `points` in the lower ones.
    ranks: [i32; CAPACITY],
    points: [i16; CAPACITY],
}

impl RankedMoves {
    #[inline(always)]
    fn point(&self, rank: i32) -> Point {
        Point::from_index(self.points[rank as usize % (1 << INDEX_BITS)] as usize)
    }
}

/// Moves are ranked in batches. The last one is filled up with [`NONE`].
const BATCH: usize = 8;
const CAPACITY: usize = Size::MAX_AREA + RUN;
const INDEX_BITS: u32 = 10;
const NONE: i32 = i32::MIN;
/// A vector holds a number for each of this many points of a row.
const RUN: usize = 16;
const LANES: [i16; RUN] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// What is known of each move while they are ranked, in the order of their points.
#[derive(Zeroable)]
pub(super) struct Unranked {
    priors_by_place: [i16; CAPACITY],
    cells: [i16; CAPACITY],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) point: Point,
    /// The negative logarithm of the chance that this is the best move.
    pub(super) surprise: i32,
}

/// Which moves a node still asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// The candidates that are likely enough.
    SurpriseUpTo(i32),
    /// All so far lose, so any move on the board that might not.
    AnyEscape,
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
    /// The answers to a threat, if there is one.
    defences: Option<PointSet>,
    ply: usize,
    batches: usize,
    next_rank: i32,
    /// The prior of a move that is certain to be the best.
    certainty: i32,
}

impl Picker {
    #[inline(always)]
    pub(super) fn new(ply: usize, hint: Option<Point>, defences: Option<PointSet>) -> Self {
        Self { stage: Stage::Hint, hint, defences, ply, batches: 0, next_rank: NONE, certainty: 0 }
    }

    /// The next legal move that is wanted. The hint always is.
    #[inline(always)]
    pub(super) fn next<S: Simd>(
        &mut self,
        worker: &mut Worker<S>,
        wanted: Wanted,
    ) -> Option<Candidate> {
        let limit = if let Wanted::SurpriseUpTo(limit) = wanted { limit } else { i32::MAX };
        loop {
            let next = match self.stage {
                Stage::Hint => {
                    self.stage = Stage::RankCandidates;
                    self.hint.map(|point| Candidate { point, surprise: 0 })
                }
                Stage::RankCandidates => {
                    self.stage = Stage::Candidates;
                    let candidates = self.candidates(worker);
                    self.rank(worker, &candidates);
                    if worker.position.rule().has_fouls(!worker.position.side_to_move()) {
                        self.promote_traps(worker, candidates);
                    }
                    None
                }
                Stage::Candidates | Stage::Others => match self.take_best(worker, limit) {
                    Some(next) => Some(next),
                    None if wanted == Wanted::AnyEscape && self.has_others() => {
                        self.stage = Stage::Others;
                        let empty = PointSet::empty_points(worker.position.grid());
                        self.rank(worker, &empty.without(&self.candidates(worker)));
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
        worker.position.is_empty(point)
            && !(self.ply == 0 && worker.excluded.contains(point))
            && !worker.position.is_forbidden(point)
    }

    #[inline(always)]
    fn candidates<S: Simd>(&self, worker: &Worker<S>) -> PointSet {
        if let Some(defences) = self.defences {
            return defences;
        }
        let near = PointSet::near_stones(worker.position.grid());
        match worker.position.final_fouls() {
            // The network would have White fill the very points that win the ending.
            Some(fouls) if self.ply > 0 => near.without(&fouls),
            _ => near,
        }
    }

    #[inline(always)]
    fn rank<S: Simd>(&mut self, worker: &mut Worker<S>, points: &PointSet) {
        let (simd, side) = (worker.simd, worker.position.side_to_move());
        let space = &mut *worker.space;
        let moves = &mut space.moves[self.ply];
        let Unranked { priors_by_place, cells } = &mut space.unranked;
        let (p, situation) = (&worker.parameters, (side, recent_stones(&worker.position)));
        space.history.prefetch(situation);
        let priors = space.evaluator.priors(simd, worker.shared.weights, &worker.position);
        let weights = [p.history_weight, p.reply_weight, p.follow_up_weight];
        let mut count = 0;
        for (first, chosen) in points.runs(simd) {
            let mut sum = priors.for_places(first.x(), first.y());
            for history in space.history.priors(situation, (first.x(), first.y()), weights) {
                sum = sum + simd.words(&history);
            }
            let indices = simd.words(&[first.index() as i16; RUN]) + simd.words(&LANES);
            simd.compress(indices, chosen, run_at(&mut moves.points, count));
            simd.compress(sum, chosen, run_at(priors_by_place, count));
            simd.compress(priors.cells(first), chosen, run_at(cells, count));
            count += chosen.count_ones() as usize;
        }
        // Stray cells in the last batch would each be a cache miss.
        *run_at(cells, count) = [0; RUN];
        self.batches = count.div_ceil(BATCH);
        let ranks = &mut moves.ranks.as_chunks_mut::<BATCH>().0[..self.batches];
        let known = priors_by_place.as_chunks::<BATCH>().0.iter().zip(cells.as_chunks().0);
        for (batch, (ranks, (for_places, cells))) in ranks.iter_mut().zip(known).enumerate() {
            let for_features = priors.for_features(cells);
            for lane in 0..BATCH {
                let prior = for_places[lane].wrapping_add(for_features[lane] as i16);
                let index = (batch * BATCH + lane) as i32;
                let rank = (i32::from(prior) << INDEX_BITS) + index;
                ranks[lane] = if index < count as i32 { rank } else { NONE };
            }
        }
        self.next_rank = highest_below(simd, self.ranks(worker), i32::MAX);
        self.certainty = log_sum_exp(self.ranks(worker), self.next_rank);
    }

    /// White's moves that work only through a foul look idle to the network. They rise most of
    /// the way to just behind its favourite, and so keep their order.
    #[inline(always)]
    fn promote_traps<S: Simd>(&self, worker: &mut Worker<S>, ranked: PointSet) {
        let mut traps = worker.position.trapping_moves();
        traps &= ranked;
        let goal = (self.next_rank >> INDEX_BITS) - worker.parameters.trap_surprise;
        for point in traps.iter() {
            let rank = &mut worker.space.moves[self.ply].ranks[ranked.count_before(point)];
            let shortfall = (goal - (*rank >> INDEX_BITS)).max(0);
            *rank += (shortfall * 3 / 4) << INDEX_BITS;
        }
    }

    #[inline(always)]
    fn moves<'w, S: Simd>(&self, worker: &'w Worker<S>) -> &'w RankedMoves {
        &worker.space.moves[self.ply]
    }

    #[inline(always)]
    fn ranks<'w, S: Simd>(&self, worker: &'w Worker<S>) -> &'w [[i32; BATCH]] {
        &self.moves(worker).ranks.as_chunks().0[..self.batches]
    }

    /// The likeliest ranked move that is left, unless its surprise exceeds `limit`. It may be the
    /// hint, or illegal.
    #[inline(always)]
    pub(super) fn upcoming<S: Simd>(&self, worker: &Worker<S>, limit: i32) -> Option<Candidate> {
        if self.next_rank == NONE {
            return None;
        }
        let surprise = match self.stage {
            Stage::Others => LAST_RESORT,
            _ => self.certainty - (self.next_rank >> INDEX_BITS),
        };
        (surprise <= limit)
            .then(|| Candidate { point: self.moves(worker).point(self.next_rank), surprise })
    }

    #[inline(always)]
    fn take_best<S: Simd>(&mut self, worker: &Worker<S>, limit: i32) -> Option<Candidate> {
        while let Some(next) = self.upcoming(worker, limit) {
            self.next_rank = highest_below(worker.simd, self.ranks(worker), self.next_rank);
            if Some(next.point) != self.hint {
                return Some(next);
            }
        }
        None
    }
}

#[inline(always)]
fn run_at(list: &mut [i16; CAPACITY], start: usize) -> &mut [i16; RUN] {
    &mut list[start..start + RUN].as_chunks_mut().0[0]
}

/// No two moves have the same rank, so this finds the next one without marking those before it.
#[inline(always)]
fn highest_below<S: Simd>(simd: S, ranks: &[[i32; BATCH]], limit: i32) -> i32 {
    // The ranks below the limit wrap around to the top.
    let shift = i32::MIN.wrapping_sub(limit);
    let mut highest = simd.sums(&[NONE.wrapping_add(shift); BATCH]);
    for batch in ranks {
        highest = simd.greater_sums(highest, simd.sums(batch) + simd.sums(&[shift; BATCH]));
    }
    simd.greatest(highest).wrapping_sub(shift)
}

/// The logarithm of the sum of the exponentials of the priors, to a tenth of a nat.
///
/// The bits of a float are close to its binary logarithm, which spares the search any function
/// whose result could differ from one platform to another.
#[inline(always)]
fn log_sum_exp(ranks: &[[i32; BATCH]], highest: i32) -> i32 {
    const BITS_PER_PRIOR: i32 = ((1 << 23) as f64 / std::f64::consts::LN_2) as i32 / PRIOR_SCALE;
    const UNIT: f32 = 65536.0;
    let top = highest >> INDEX_BITS;
    let mut sums = [0; BATCH];
    for batch in ranks {
        for (sum, &rank) in sums.iter_mut().zip(batch) {
            let below = (top - (rank >> INDEX_BITS)).min(11 * PRIOR_SCALE);
            let bits = UNIT.to_bits() - (below * BITS_PER_PRIOR) as u32;
            let share = (bits & 0x7f_ffff | 0x80_0000) >> (150 - (bits >> 23));
            *sum += if rank == NONE { 0 } else { share };
        }
    }
    let sum = 1 + sums.iter().sum::<u32>();
    top + ((sum as f32).to_bits() as i32 - UNIT.to_bits() as i32) / BITS_PER_PRIOR
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn log_sum_exp_is_close_to_the_exact_one() {
        for priors in [&[0][..], &[64, 64], &[-500, 100, 20, 90, -30_000], &[7; 200]] {
            let mut ranks: Vec<i32> = priors.iter().map(|prior| prior << INDEX_BITS).collect();
            ranks.resize(priors.len().next_multiple_of(BATCH), NONE);
            let exact = priors.iter().map(|&it| (f64::from(it) / 64.0).exp()).sum::<f64>().ln();
            let ranks = ranks.as_chunks().0;
            let found = log_sum_exp(ranks, highest_below(crate::simd::Portable, ranks, i32::MAX));
            assert!((f64::from(found) / 64.0 - exact).abs() < 0.1, "{priors:?}");
        }
    }
}
