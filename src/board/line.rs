//! What a stone would make on one line. Every rule is defined here, by [`LineView::windows`].
//!
//! A *window* is five cells in a row, named by the bit of its first cell.

use super::{Colour, Rule};
use crate::simd::Bits;

/// A row, column or diagonal. Walls and dead stones are in none of the masks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line {
    pub(crate) stones: [u32; 2],
    pub(crate) empty: u32,
}

impl Line {
    #[inline(always)]
    pub(crate) fn view(self, rule: Rule, colour: Colour) -> LineView<u32> {
        LineView {
            own: self.stones[colour.index()],
            enemy: self.stones[(!colour).index()],
            empty: self.empty,
            exact: all_or_none(rule.needs_exact_five(colour)),
            capped: all_or_none(rule.has_caps()),
        }
    }

    /// The unbroken row that a stone of `colour` at `place` is, or would be, part of.
    #[inline(always)]
    pub(crate) fn run(self, colour: Colour, place: u32) -> u32 {
        let own = self.stones[colour.index()] | 1 << place;
        let first = place + 1 - (own << (31 - place)).leading_ones();
        ((1 << (own >> first).trailing_ones()) - 1) << first
    }

    /// The empty ends of the row that a stone of `colour` at `place` makes, if it is five long.
    #[inline(always)]
    pub(crate) fn caps(self, colour: Colour, place: u32) -> u32 {
        let run = self.run(colour, place);
        all_or_none(run.count_ones() == 5) & (run << 1 | run >> 1) & !run & self.empty
    }
}

const fn all_or_none(all: bool) -> u32 {
    if all { u32::MAX } else { 0 }
}

/// What a stone on an empty point would make along one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Threat {
    /// A win.
    Five,
    /// At least one five point.
    Four,
    /// Two five points: a straight four, or two fours on the line.
    OpenFour,
    /// A point that makes a straight four.
    OpenThree,
}

/// One colour's points on one line, for each [`Threat`].
pub(crate) type LineThreats<B = u32> = [B; 4];

/// A line as one colour sees it, or eight such views side by side.
#[derive(Clone, Copy)]
pub(crate) struct LineView<B> {
    pub(super) own: B,
    pub(super) enemy: B,
    pub(super) empty: B,
    /// All ones if an overline does not win.
    pub(super) exact: B,
    /// All ones if a five between two enemy stones does not win.
    pub(super) capped: B,
}

/// The windows that can still win, by the number of stones in them.
pub(crate) struct Windows<B> {
    pub(crate) one: B,
    pub(crate) two: B,
    pub(crate) three: B,
    pub(crate) four: B,
    pub(crate) five: B,
}

impl<B: Bits> LineView<B> {
    #[inline(always)]
    pub(crate) fn windows(self) -> Windows<B> {
        let Self { own, enemy, .. } = self;
        let free = own | self.empty;
        let free_pairs = free & free.down::<1>();
        let unblocked = free_pairs & free_pairs.down::<2>() & free.down::<4>();
        let overlong = self.exact & (own.up::<1>() | own.down::<5>());
        let capped = self.capped & enemy.up::<1>() & enemy.down::<5>();
        let alive = unblocked & !(overlong | capped);

        let (partial, first_carry) = add_bits(own, own.down::<1>(), own.down::<2>());
        let (odd, second_carry) = add_bits(partial, own.down::<3>(), own.down::<4>());
        let two_or_three = alive & (first_carry ^ second_carry);
        let four_or_five = alive & first_carry & second_carry;
        Windows {
            one: alive & odd & !(first_carry | second_carry),
            two: two_or_three & !odd,
            three: two_or_three & odd,
            four: four_or_five & !odd,
            five: four_or_five & odd,
        }
    }

    #[inline(always)]
    pub(crate) fn threats(self) -> LineThreats<B> {
        let windows = self.windows();
        // A window of three has two gaps. A point that is the first gap of one window and the
        // last gap of another gains a five point on each side.
        let (mut first_gaps, mut last_gaps) = (windows.three, windows.three.up::<4>());
        for _ in 0..3 {
            first_gaps = first_gaps | (first_gaps & self.own).up::<1>();
            last_gaps = last_gaps | (last_gaps & self.own).down::<1>();
        }
        [
            self.gaps(windows.four),
            (first_gaps | last_gaps) & self.empty,
            first_gaps & last_gaps & self.empty,
            self.open_gaps(windows.two),
        ]
    }

    /// The empty points that would join two rows into one of six or more.
    #[inline(always)]
    pub(super) fn overlines(self) -> B {
        let (left, right) = (self.own.up::<1>(), self.own.down::<1>());
        let (two_left, two_right) = (left & left.up::<1>(), right & right.down::<1>());
        let four_and_one = two_left & two_left.up::<2>() & right;
        let one_and_four = two_right & two_right.down::<2>() & left;
        let three_and_two = two_left & two_right & (left.up::<2>() | right.down::<2>());
        (four_and_one | one_and_four | three_and_two) & self.empty
    }

    /// The empty points of `windows`.
    #[inline(always)]
    pub(crate) fn gaps(self, windows: B) -> B {
        (four_from(windows) | windows.up::<4>()) & self.empty
    }

    /// The empty points shared by two neighbouring `windows` whose outer ends are empty.
    #[inline(always)]
    pub(crate) fn open_gaps(self, windows: B) -> B {
        four_from(windows & (windows & self.empty).up::<1>()) & self.empty
    }
}

/// The windows that hold any of `cells`.
#[inline(always)]
pub(crate) fn windows_over<B: Bits>(cells: B) -> B {
    let pairs = cells | cells.down::<1>();
    pairs | pairs.down::<2>() | cells.down::<4>()
}

/// Each bit and the three above it.
#[inline(always)]
fn four_from<B: Bits>(starts: B) -> B {
    let pairs = starts | starts.up::<1>();
    pairs | pairs.up::<2>()
}

/// A full adder for each bit: the sums and the carries.
#[inline(always)]
fn add_bits<B: Bits>(a: B, b: B, c: B) -> (B, B) {
    (a ^ b ^ c, (a & b) | ((a ^ b) & c))
}
