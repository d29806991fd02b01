//! The row of a pattern by tables, which suits the trainer: it finds every row of every position.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::board::{Colour, Direction, Line};
use crate::eval::pattern::{Sight, row_of};

const CELLS: u32 = 5;
const MASK: u32 = (1 << CELLS) - 1;

/// The halves by the own stones and then the free cells of a ray, in the order of the line.
pub(super) struct RowFinder {
    ahead: [u8; 1 << (2 * CELLS)],
    behind: [u8; 1 << (2 * CELLS)],
}

impl RowFinder {
    #[inline(always)]
    pub(super) fn of(sight: Sight) -> &'static Self {
        static ALL: LazyLock<[RowFinder; 3]> =
            LazyLock::new(|| [Sight::Four, Sight::Overlines, Sight::Caps].map(RowFinder::new));
        &ALL[sight as usize]
    }

    fn new(sight: Sight) -> Self {
        let halves = |turn: fn(u32) -> u32| {
            from_fn(|ray| sight.half(turn(ray as u32 & MASK), turn(ray as u32 >> CELLS)) as u8)
        };
        Self { ahead: halves(|it| it), behind: halves(|it| it.reverse_bits() >> (32 - CELLS)) }
    }

    /// As [`Sight::row`].
    #[inline(always)]
    pub(super) fn row(&self, colour: Colour, line: Line, place: u32, along: Direction) -> u16 {
        let own = line.stones[colour.index()];
        let ray = |shift: u32| {
            let cells = |all: u32| (u64::from(all) << CELLS >> shift) as u32 & MASK;
            (cells(own) | cells(own | line.empty) << CELLS) as usize
        };
        let halves = [self.ahead[ray(place + CELLS + 1)], self.behind[ray(place)]];
        row_of([halves[0].into(), halves[1].into()], u32::from(along.is_diagonal())) as u16
    }
}
