//! Hash keys. A position's key is the exclusive or of the keys of its parts.

use super::{Colour, Point, Rule, Size};

const DEAD: usize = 2;
const KINDS: usize = 3;

pub(super) const WHITE_TO_MOVE: u64 = scramble((KINDS * Point::COUNT) as u64);

static KEYS: [[u64; Point::COUNT]; KINDS] = {
    let mut keys = [[0; Point::COUNT]; KINDS];
    let mut index = 0;
    while index < KINDS * Point::COUNT {
        keys[index / Point::COUNT][index % Point::COUNT] = scramble(index as u64);
        index += 1;
    }
    keys
};

#[inline(always)]
pub(super) fn stone(point: Point, colour: Colour) -> u64 {
    KEYS[colour.index()][point.index()]
}

pub(super) fn dead_stone(point: Point) -> u64 {
    KEYS[DEAD][point.index()]
}

/// Keeps results under one rule and size from being reused under another.
pub(super) fn empty_board(rule: Rule, size: Size) -> u64 {
    scramble(
        u64::from(rule.code()) << 48 | (size.width() as u64) << 40 | (size.height() as u64) << 32,
    )
}

/// The `SplitMix64` generator's output at step `index`.
const fn scramble(index: u64) -> u64 {
    let mut bits = (index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
