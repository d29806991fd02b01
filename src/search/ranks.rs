//! A node's moves with their priors. Most nodes try only a few, so they are never sorted.

use bytemuck::Zeroable;

use crate::board::{Point, Size};
use crate::eval::PRIOR_SCALE;
use crate::simd::Simd;

/// Moves are ranked in batches. The last one is filled up with [`NONE`].
pub(super) const BATCH: usize = 8;
pub(super) const CAPACITY: usize = Size::MAX_AREA + RUN;
const INDEX_BITS: u32 = 10;
pub(super) const NONE: i32 = i32::MIN;
/// A vector holds a number for each of this many points of a row.
pub(super) const RUN: usize = 16;

#[derive(Zeroable)]
pub(super) struct RankedMoves {
    /// The prior in the upper bits, and the index into `points` in the lower ones.
    ranks: [i32; CAPACITY],
    /// In rising order.
    pub(super) points: [i16; CAPACITY],
    count: usize,
}

impl RankedMoves {
    /// Ranks the first `count` points, given their priors in batches.
    #[inline(always)]
    pub(super) fn rank(&mut self, count: usize, priors: impl Fn(usize) -> [i16; BATCH]) {
        self.count = count;
        let batches = &mut self.ranks.as_chunks_mut::<BATCH>().0[..count.div_ceil(BATCH)];
        for (batch, ranks) in batches.iter_mut().enumerate() {
            let priors = priors(batch);
            for lane in 0..BATCH {
                let index = (batch * BATCH + lane) as i32;
                let rank = (i32::from(priors[lane]) << INDEX_BITS) + index;
                ranks[lane] = if index < count as i32 { rank } else { NONE };
            }
        }
    }

    #[inline(always)]
    pub(super) fn batches(&self) -> &[[i32; BATCH]] {
        &self.ranks.as_chunks().0[..self.count.div_ceil(BATCH)]
    }

    #[inline(always)]
    pub(super) fn point(&self, rank: i32) -> Point {
        Point::from_index(self.points[index(rank)] as usize)
    }

    #[inline(always)]
    pub(super) fn rank_of(&self, point: Point) -> Option<i32> {
        let index = self.points[..self.count].binary_search(&(point.index() as i16)).ok()?;
        Some(self.ranks[index])
    }

    /// Adds `rise` to the prior of the move that has `rank`, and gives its new rank.
    #[inline(always)]
    pub(super) fn raise(&mut self, rank: i32, rise: i32) -> i32 {
        let raised = rank + (rise.max(0) << INDEX_BITS);
        self.ranks[index(rank)] = raised;
        raised
    }
}

#[inline(always)]
pub(super) fn prior(rank: i32) -> i32 {
    rank >> INDEX_BITS
}

#[inline(always)]
fn index(rank: i32) -> usize {
    rank as usize % (1 << INDEX_BITS)
}

/// No two moves have the same rank, so this finds the next one without marking those before it.
#[inline(always)]
pub(super) fn highest_below<S: Simd>(simd: S, ranks: &[[i32; BATCH]], limit: i32) -> i32 {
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
pub(super) fn log_sum_exp(ranks: &[[i32; BATCH]], highest: i32) -> i32 {
    const BITS_PER_PRIOR: i32 = ((1 << 23) as f64 / std::f64::consts::LN_2) as i32 / PRIOR_SCALE;
    const UNIT: f32 = 65536.0;
    let top = prior(highest);
    let mut sums = [0; BATCH];
    for batch in ranks {
        for (sum, &rank) in sums.iter_mut().zip(batch) {
            let below = (top - prior(rank)).min(11 * PRIOR_SCALE);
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
