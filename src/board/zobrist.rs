//! Hash keys. A position's key is the exclusive or of the keys of its parts.

use super::{Colour, Point, Rule, Size};

const DEAD: usize = 2;
const KINDS: usize = 3;

pub(super) const WHITE_TO_MOVE: u64 = scramble((KINDS * Point::COUNT) as u64);

/// Computed each time, because a table would seldom be in the cache.
#[inline(always)]
pub(super) fn stone(point: Point, colour: Colour) -> u64 {
    scramble((colour.index() * Point::COUNT + point.index()) as u64)
}

pub(super) fn dead_stone(point: Point) -> u64 {
    scramble((DEAD * Point::COUNT + point.index()) as u64)
}

/// Keeps results under one rule and size from being reused under another.
pub(super) fn empty_board(rule: Rule, size: Size) -> u64 {
    scramble(
        u64::from(rule.code()) << 48 | (size.width() as u64) << 40 | (size.height() as u64) << 32,
    )
}

/// The `SplitMix64` generator's output at step `index`.
#[inline(always)]
const fn scramble(index: u64) -> u64 {
    let mut bits = (index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
