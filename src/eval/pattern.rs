//! The line patterns that the network reads.
//!
//! A pattern is what one colour sees from an empty point along one line: its own stones, as far
//! as the first enemy stone or wall on each side. Each side is a *half*, numbered as follows.
//!
//! | Halves | The four nearest cells | The fifth |
//! |---|---|---|
//! | 0 to 14 | hold a blocker | |
//! | 15 to 30 | hold none | is empty, or does not matter |
//! | 31 to 46 | hold none | is an own stone |
//! | 47 to 62 | hold none | is a blocker |

use crate::board::{Colour, Direction, Line, Rule};
use crate::simd::Numbers;

/// How much of the fifth cell a rule cares about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sight {
    Four,
    Overlines,
    Caps,
}

impl Sight {
    #[inline(always)]
    pub(crate) fn of(rule: Rule, colour: Colour) -> Self {
        if rule.has_caps() {
            Self::Caps
        } else if rule.needs_exact_five(colour) {
            Self::Overlines
        } else {
            Self::Four
        }
    }

    pub(crate) const fn halves(self) -> usize {
        31 + 16 * self as usize
    }

    /// The number of rows of weights.
    pub(crate) const fn rows(self) -> usize {
        self.halves() * (self.halves() + 1)
    }

    /// The furthest that a stone can be from a point whose pattern it changes.
    pub(crate) const fn reach(self) -> usize {
        if matches!(self, Self::Four) { 4 } else { 5 }
    }

    /// The row for what `colour` sees from the empty cell at `place`.
    #[inline(always)]
    pub(crate) fn row(self, colour: Colour, line: Line, place: u32, along: Direction) -> usize {
        let own = line.stones[colour.index()];
        let ahead = |cells: u32| cells >> place >> 1;
        let behind = |cells: u32| (cells << (31 - place) << 1).reverse_bits();
        let free = own | line.empty;
        let halves = [self.half(ahead(own), ahead(free)), self.half(behind(own), behind(free))];
        row_of(halves, along.is_diagonal().into()) as usize
    }

    /// The half for the cells of a [`Ray`].
    #[inline(always)]
    pub(crate) fn half(self, own: u32, free: u32) -> u32 {
        Ray { own, free }.half(self as u32)
    }
}

/// The cells on one side of a point as one colour sees them, with the nearest in the lowest bit.
#[derive(Clone, Copy)]
pub(super) struct Ray<N> {
    pub(super) own: N,
    /// The cells that are own or empty.
    pub(super) free: N,
}

impl<N: Numbers> Ray<N> {
    /// The ray without its nearest cell.
    #[inline(always)]
    pub(super) fn rest(self) -> Self {
        Self { own: self.own.down::<1>(), free: self.free.down::<1>() }
    }

    /// The ray with the nearest cell of `other` put before it.
    #[inline(always)]
    pub(super) fn after(self, other: Self) -> Self {
        let one = self.own.all(1);
        Self {
            own: self.own.up::<1>() | other.own & one,
            free: self.free.up::<1>() | other.free & one,
        }
    }

    /// The number of the half, for the number of a [`Sight`].
    #[inline(always)]
    pub(super) fn half(self, sight: N) -> N {
        let Self { own, free } = self;
        let open = free & !(free + free.all(1)) & free.all(15);
        let fifth = (open + open.all(1)) & open.all(16);
        let sees_caps = sight.up::<3>();
        let sees_overlines = sight.up::<4>() | sees_caps;
        open + (own & (open | fifth & sees_overlines)) + (!free & fifth & sees_caps).up::<1>()
    }
}

/// Mirror images share a row. `diagonal` is zero or one.
#[inline(always)]
pub(crate) fn row_of<N: Numbers>([first, second]: [N; 2], diagonal: N) -> N {
    let (low, high) = (first.lesser(second), first.greater(second));
    high * high + high + low + low + diagonal
}

/// The own stones and the free cells of a half, with the nearest cell in the lowest bit.
#[cfg(feature = "tools")]
pub(crate) fn cells_of(half: usize) -> (u32, u32) {
    let half = half as u32;
    if half < 15 {
        let free = (1 << (half + 1).ilog2()) - 1;
        return (half - free, free);
    }
    let near = (half - 15) % 16;
    [(near, 31), (near | 16, 31), (near, 15)][(half as usize - 15) / 16]
}
