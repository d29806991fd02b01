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

use crate::board::{Colour, Direction, Line, Rule, set_bits};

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
    pub(crate) const fn reach(self) -> u32 {
        if matches!(self, Self::Four) { 4 } else { 5 }
    }
}

/// A line with two bits for each cell: whether it is free for Black, and whether for White.
#[derive(Clone, Copy, Default)]
pub(crate) struct PackedLine(u64);

impl PackedLine {
    /// Five walls come before the first cell.
    const MARGIN: u32 = 10;

    #[inline(always)]
    pub(crate) fn new(line: Line) -> Self {
        let [black, white] = line.stones.map(|stones| spread(stones | line.empty));
        Self((black | white << 1) << Self::MARGIN)
    }

    /// The line with a stone put on the empty cell at `place`, or with that stone taken off.
    #[inline(always)]
    pub(super) fn toggled(self, place: u32, colour: Colour) -> Self {
        Self(self.0 ^ 1 << (Self::MARGIN + 2 * place + (!colour).index() as u32))
    }

    /// The empty cells whose patterns a stone at `place` changes. Behind stones of both colours,
    /// neither colour sees it.
    #[inline(always)]
    pub(super) fn places_that_see(self, place: u32, reach: u32) -> impl Iterator<Item = u32> {
        const BLACK_BITS: u32 = u32::MAX / 3;
        let cells = (self.0 >> (2 * place)) as u32;
        let mut seen = 0;
        for bits in [BLACK_BITS, BLACK_BITS << 1] {
            let blockers = !cells & bits;
            let after = (blockers & !0xfff).wrapping_sub(1) & !(blockers & !0xfff);
            let before = u32::MAX << (32 - (blockers & 0x3ff).leading_zeros());
            seen |= before & after;
        }
        let in_reach = (BLACK_BITS >> (30 - 4 * reach)) << (Self::MARGIN - 2 * reach);
        set_bits(cells & cells >> 1 & in_reach & seen)
            .map(move |bit| place + bit / 2 - Self::MARGIN / 2)
    }
}

/// Moves each bit to twice its place.
#[inline(always)]
fn spread(bits: u32) -> u64 {
    [16, 8, 4, 2, 1]
        .into_iter()
        .fold(bits.into(), |bits: u64, step| (bits | bits << step) & (u64::MAX / ((1 << step) + 1)))
}

/// Reads both colours' patterns.
#[derive(Clone, Copy)]
pub(crate) struct Reader(&'static Halves);

/// For each side of a point and its five cells, both colours' parts of an index into [`ROWS`].
type Halves = [[u32; 1024]; 2];

impl Reader {
    #[inline(always)]
    pub(crate) fn new(rule: Rule) -> Self {
        let [black, white] = Colour::BOTH.map(|colour| Sight::of(rule, colour) as usize);
        Self(&HALVES[black][white])
    }

    /// Each colour's row for the pattern at `place`.
    #[inline(always)]
    pub(crate) fn rows(self, line: PackedLine, place: u32, along: Direction) -> [usize; 2] {
        let cells = (line.0 >> (2 * place)) as usize;
        let halves = (self.0[0][cells % 1024] | self.0[1][(cells >> 12) % 1024]) as usize;
        let rows = &ROWS[usize::from(matches!(along, Direction::Falling | Direction::Rising))];
        [rows[halves % 4096].into(), rows[halves >> 20].into()]
    }
}

/// Mirror images share a row.
pub(crate) const fn row_of([first, second]: [usize; 2], is_diagonal: bool) -> usize {
    let (low, high) = if first < second { (first, second) } else { (second, first) };
    high * (high + 1) + 2 * low + is_diagonal as usize
}

/// [`row_of`] as a table, for straight and diagonal lines.
static ROWS: [[u16; 64 * 64]; 2] = {
    let mut rows = [[0; 4096]; 2];
    let mut index = 0;
    while index < 2 * 4096 {
        rows[index / 4096][index % 4096] =
            row_of([index / 64 % 64, index % 64], index >= 4096) as u16;
        index += 1;
    }
    rows
};

/// By Black's sight and White's.
static HALVES: [[Halves; 3]; 3] = {
    let mut halves = [[[[0; 1024]; 2]; 3]; 3];
    let mut index = 0;
    while index < 9 * 1024 * 2 {
        let (sights, cells, colour) =
            ([index / 6144, index / 2048 % 3], index / 2 % 1024, index % 2);
        let free = even_bits(cells >> colour);
        let own = free & !even_bits(cells >> (1 - colour));
        let before = half(sights[colour], own.reverse_bits() >> 3, free.reverse_bits() >> 3);
        let sides = &mut halves[sights[0]][sights[1]];
        sides[0][cells] |= (64 * before as u32) << (20 * colour);
        sides[1][cells] |= (half(sights[colour], own, free) as u32) << (20 * colour);
        index += 1;
    }
    halves
};

const fn even_bits(cells: usize) -> u8 {
    (cells & 1 | cells >> 1 & 2 | cells >> 2 & 4 | cells >> 3 & 8 | cells >> 4 & 16) as u8
}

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
