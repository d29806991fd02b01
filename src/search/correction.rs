//! What the search has found the network to misjudge, in positions that have something in common.

use super::history::nudge;
use super::{Depth, PLY};
use crate::board::{Colour, Point};
use crate::simd::prefetch;

/// Positions are alike in their last two stones, in all the stones of the side that has just
/// moved, or in the lines on which a four can be made.
const LIKENESSES: usize = 3;
const SLOT_BITS: u32 = 12;
/// An entry of this much is one unit of the score.
const ONE: i32 = 64;
const LIMIT: i32 = 256 * ONE;
/// A larger error comes from a tactic, which says little about other positions.
const MAX_ERROR: i32 = 300;

/// A number for each likeness, which alike positions share.
pub(super) type Likenesses = [u32; LIKENESSES];

pub(super) struct Corrections(Box<[[[i16; 1 << SLOT_BITS]; LIKENESSES]; 2]>);

impl Corrections {
    pub(super) fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, side: Colour, keys: Likenesses) {
        for (table, key) in self.0[side.index()].iter().zip(keys) {
            prefetch(&table[slot(key)]);
        }
    }

    /// What to add to the value, with a weight in 64ths for each likeness.
    #[inline(always)]
    pub(super) fn of(&self, side: Colour, keys: Likenesses, weights: [i32; LIKENESSES]) -> i32 {
        let mut sum = 0;
        for (index, table) in self.0[side.index()].iter().enumerate() {
            sum += i32::from(table[slot(keys[index])]) * weights[index];
        }
        sum / (64 * ONE)
    }

    /// A search to `depth` has scored `error` more than the corrected value.
    #[inline(always)]
    pub(super) fn learn(&mut self, side: Colour, keys: Likenesses, error: i32, depth: Depth) {
        let trust = (depth + PLY).clamp(PLY, 8 * PLY);
        let bonus = error.clamp(-MAX_ERROR, MAX_ERROR) * trust / PLY * 5 / 2;
        for (table, key) in self.0[side.index()].iter_mut().zip(keys) {
            nudge::<LIMIT>(&mut table[slot(key)], bonus);
        }
    }
}

/// These add up to a number that stands for a set of stones.
#[inline(always)]
pub(super) fn scrambled(point: Point) -> u32 {
    let once = scramble(point.index() as u32 + 1);
    scramble(once ^ once >> 15)
}

/// Multiplying by the golden ratio of 2³² moves every bit's influence to the top.
#[inline(always)]
fn scramble(number: u32) -> u32 {
    number.wrapping_mul(0x9e37_79b9)
}

#[inline(always)]
fn slot(key: u32) -> usize {
    (scramble(key) >> (u32::BITS - SLOT_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_is_learnt_for_alike_positions_and_within_a_limit() {
        let mut corrections = Corrections::new();
        for _ in 0..1000 {
            corrections.learn(Colour::Black, [1, 2, 3], -5000, 50 * PLY);
        }
        let of = |side, keys| corrections.of(side, keys, [16, 32, 64]);
        assert_eq!(of(Colour::Black, [1, 2, 3]), -448);
        assert_eq!(of(Colour::Black, [9, 2, 9]), -128);
        assert_eq!(of(Colour::Black, [3, 1, 2]), 0);
        assert_eq!(of(Colour::White, [1, 2, 3]), 0);
    }
}
