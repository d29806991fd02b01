//! Hands out a node's moves in stages, doing the work for each only when it is reached.

use bytemuck::Zeroable;

use super::ranks::{BATCH, CAPACITY, NONE, RUN, RankedMoves, highest_below, log_sum_exp, prior};
use super::worker::Worker;
use crate::board::{Point, PointSet};
use crate::eval::PRIOR_SCALE;
use crate::eval::evaluator::recent_stones;
use crate::simd::Simd;

/// The surprise of a move that is tried only because all others lose.
const LAST_RESORT: i32 = 8 * PRIOR_SCALE;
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
    /// The rank of the latest move that was handed out.
    last_rank: i32,
    next_rank: i32,
    /// The prior of a move that is certain to be the best.
    certainty: i32,
    /// The opponent's best reply to the latest move that failed.
    refutation: Option<Point>,
    /// The latest such point that has risen in rank.
    promoted: Option<Point>,
}

impl Picker {
    #[inline(always)]
    pub(super) fn new(ply: usize, hint: Option<Point>, defences: Option<PointSet>) -> Self {
        Self {
            stage: Stage::Hint,
            hint,
            defences,
            ply,
            last_rank: i32::MAX,
            next_rank: NONE,
            certainty: 0,
            refutation: None,
            promoted: None,
        }
    }

    #[inline(always)]
    pub(super) fn note_refutation(&mut self, reply: Option<Point>) {
        self.refutation = reply;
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
                    self.rank(worker, &self.candidates(worker));
                    if worker.position.rule().has_fouls(!worker.position.side_to_move()) {
                        self.promote_traps(worker);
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
        let weights = [p.history_weight, p.reply_weight, p.follow_up_weight, p.rival_weight];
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
        moves.rank(
            count,
            #[inline(always)]
            |batch| {
                let for_features = priors.for_features(&cells.as_chunks().0[batch]);
                let mut sums = priors_by_place.as_chunks::<BATCH>().0[batch];
                for (sum, term) in sums.iter_mut().zip(for_features) {
                    *sum = sum.wrapping_add(term as i16);
                }
                sums
            },
        );
        self.last_rank = i32::MAX;
        self.next_rank = highest_below(simd, moves.batches(), i32::MAX);
        if let Some(first) = self.upcoming_point(worker) {
            worker.prefetch_after(first);
        }
        self.certainty = log_sum_exp(self.moves(worker).batches(), self.next_rank);
    }

    /// White's moves that work only through a foul look idle to the network. They rise most of
    /// the way to just behind its favourite, and so keep their order.
    #[inline(always)]
    fn promote_traps<S: Simd>(&self, worker: &mut Worker<S>) {
        let goal = prior(self.next_rank) - worker.parameters.trap_surprise;
        let moves = &mut worker.space.moves[self.ply];
        for point in worker.position.trapping_moves().iter() {
            if let Some(rank) = moves.rank_of(point) {
                moves.raise(rank, (goal - prior(rank)) * 3 / 4);
            }
        }
    }

    /// A point where the opponent has refuted one move may well be the one to take from him.
    #[inline(always)]
    fn promote_refutation<S: Simd>(&mut self, worker: &mut Worker<S>) {
        let Some(point) = self.refutation.filter(|&it| Some(it) != self.promoted) else { return };
        self.promoted = Some(point);
        let moves = &mut worker.space.moves[self.ply];
        let Some(rank) = moves.rank_of(point).filter(|&it| it <= self.next_rank) else { return };
        // It must stay behind the moves that have had their turn.
        let room = self.certainty.min(prior(self.last_rank) - 1) - prior(rank);
        let raised = moves.raise(rank, worker.parameters.refutation_bonus.min(room));
        self.next_rank = self.next_rank.max(raised);
    }

    #[inline(always)]
    fn moves<'w, S: Simd>(&self, worker: &'w Worker<S>) -> &'w RankedMoves {
        &worker.space.moves[self.ply]
    }

    /// The likeliest ranked move that is left, unless its surprise exceeds `limit`. It may be the
    /// hint, or illegal.
    #[inline(always)]
    pub(super) fn upcoming<S: Simd>(&self, worker: &Worker<S>, limit: i32) -> Option<Candidate> {
        let point = self.upcoming_point(worker)?;
        let surprise = match self.stage {
            Stage::Others => LAST_RESORT,
            _ => self.certainty - prior(self.next_rank),
        };
        (surprise <= limit).then_some(Candidate { point, surprise })
    }

    #[inline(always)]
    fn upcoming_point<S: Simd>(&self, worker: &Worker<S>) -> Option<Point> {
        (self.next_rank != NONE).then(|| self.moves(worker).point(self.next_rank))
    }

    #[inline(always)]
    fn take_best<S: Simd>(&mut self, worker: &mut Worker<S>, limit: i32) -> Option<Candidate> {
        let wants_more = limit >= 0;
        if wants_more {
            self.promote_refutation(worker);
        }
        while let Some(next) = self.upcoming(worker, limit) {
            self.last_rank = self.next_rank;
            self.next_rank =
                highest_below(worker.simd, self.moves(worker).batches(), self.next_rank);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::random_positions;
    use crate::board::{Position, Rule};
    use crate::search::{Control, Engine, Limits};
    use crate::simd::Portable;

    /// All moves in their order, if the opponent refutes the nth of them at `replies[n]`.
    fn order(position: &Position, replies: &[Point]) -> Vec<Point> {
        let (limits, control) =
            (Limits { depth: Some(1), ..Limits::default() }, Control::default());
        Engine::new().prepared(position, &limits, &control, |_, shared, spaces| {
            let mut worker = Worker::new(Portable, shared, &mut spaces[0]);
            let (mut picker, mut order) = (Picker::new(0, None, None), Vec::new());
            while let Some(next) = picker.next(&mut worker, Wanted::AnyEscape) {
                picker.note_refutation(replies.get(order.len()).copied());
                order.push(next.point);
            }
            order
        })
    }

    #[test]
    fn a_refutation_comes_sooner_and_every_move_still_comes_once() {
        let mut risen = 0;
        for position in random_positions(Rule::Freestyle, 20) {
            let mut usual = order(&position, &[]);
            let Some(&tenth) = usual.get(9) else { continue };
            risen += usize::from(order(&position, &[tenth])[..9].contains(&tenth));

            let replies: Vec<_> = (0..usual.len()).map(|n| usual[n * 7 % usual.len()]).collect();
            let mut stirred = order(&position, &replies);
            stirred.sort_unstable();
            usual.sort_unstable();
            assert_eq!(stirred, usual);
        }
        assert!(risen >= 10, "{risen}");
    }
}
