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

use crate::board::{Colour, Direction, Line, Point, Rule};

/// How much of the fifth cell a rule cares about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sight {
    Four,
    Overlines,
    Caps,
}

impl Sight {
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
    pub(crate) const fn reach(self) -> u32 {
        if matches!(self, Self::Four) { 4 } else { 5 }
    }

    /// Prepares to read the patterns of `colour` along `line`.
    #[inline(always)]
    pub(crate) fn reader(self, line: Line, colour: Colour) -> Reader {
        let own = u64::from(line.stones[colour.index()]);
        let free = own | u64::from(line.empty);
        Reader { cells: (own | free << 32) << 5, halves: &HALVES[self as usize] }
    }

    /// The row for the pattern of `colour` at `point` along `line`.
    #[inline(always)]
    pub(crate) fn row(self, line: Line, colour: Colour, point: Point, along: Direction) -> usize {
        self.reader(line, colour).row(point.place(along), along)
    }
}

/// One colour's stones and free cells on a line, side by side in one word.
#[derive(Clone, Copy)]
pub(crate) struct Reader {
    cells: u64,
    halves: &'static [[u8; 1024]; 2],
}

impl Reader {
    #[inline(always)]
    pub(crate) fn row(self, place: u32, along: Direction) -> usize {
        let half = |side: usize, first: u32| {
            let five = self.cells >> first & 0x1f_0000_001f;
            usize::from(self.halves[side][(five | five >> 27) as usize % 1024])
        };
        let is_diagonal = matches!(along, Direction::Falling | Direction::Rising);
        row_of([half(0, place), half(1, place + 6)], is_diagonal)
    }
}

/// Mirror images share a row.
#[inline(always)]
pub(crate) fn row_of([first, second]: [usize; 2], is_diagonal: bool) -> usize {
    let (low, high) = (first.min(second), first.max(second));
    high * (high + 1) + 2 * low + usize::from(is_diagonal)
}

/// For each sight and side, the half for five bits of own stones and five of free cells.
static HALVES: [[[u8; 1024]; 2]; 3] = {
    let mut halves = [[[0; 1024]; 2]; 3];
    let mut index = 0;
    while index < 3 * 1024 {
        let (sight, cells) = (index / 1024, index % 1024);
        let (own, free) = (cells as u8 % 32, (cells / 32) as u8);
        halves[sight][0][cells] = half(sight, own.reverse_bits() >> 3, free.reverse_bits() >> 3);
        halves[sight][1][cells] = half(sight, own, free);
        index += 1;
    }
    halves
};

/// The lowest bit is the nearest cell.
const fn half(sight: usize, own: u8, free: u8) -> u8 {
    let open_cells = (1 << (free % 16).trailing_ones()) - 1;
    let near = open_cells + (own & open_cells);
    if open_cells < 15 {
        near
    } else if own >= 16 && sight >= Sight::Overlines as usize {
        near + 16
    } else if free < 16 && sight == Sight::Caps as usize {
        near + 32
    } else {
        near
    }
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
