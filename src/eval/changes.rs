//! The patterns that a stone changes, found for all eight rays and both colours at once.
//!
//! A vector holds Black's rays, then White's. Each direction has two: forwards, and backwards.

use bytemuck::{Zeroable, cast};

use super::pattern::{Ray, Sight, row_of};
use crate::board::{Colour, Direction, Point, Position};
use crate::simd::{Numbers, Simd};

const RAYS: usize = 8;
const MAX_REACH: usize = 5;
/// The most cells that one stone changes.
pub(super) const MAX_CHANGES: usize = RAYS * MAX_REACH;

/// From a stone to each cell that it may change, in point indices: by distance, then by ray.
static STEPS: [i16; MAX_CHANGES] = {
    let down = Point::STRIDE as i16;
    let rays = [1, -1, down, -down, 1 + down, -1 - down, 1 - down, down - 1];
    let (mut steps, mut cell) = ([0; MAX_CHANGES], 0);
    while cell < MAX_CHANGES {
        steps[cell] = rays[cell % RAYS] * (1 + cell / RAYS) as i16;
        cell += 1;
    }
    steps
};

/// For each line and colour, the cells that are free for that colour, and their mirror image.
#[derive(Zeroable)]
pub(super) struct Lines {
    free: [[u64; 2]; 128],
    sights: [i16; 16],
    reach: usize,
}

/// The rows that one cell loses and gains, for each colour.
pub(super) struct Change {
    pub(super) point: Point,
    pub(super) lost: [usize; 2],
    pub(super) gained: [usize; 2],
}

/// The cells around a stone by distance and ray, and their rows for each colour.
#[derive(Zeroable)]
pub(super) struct Changes {
    points: [u16; MAX_CHANGES],
    lost: [[[u16; RAYS]; MAX_REACH]; 2],
    gained: [[[u16; RAYS]; MAX_REACH]; 2],
}

impl Lines {
    pub(super) fn new(position: &Position) -> Self {
        let both_ways = |cells: u32| u64::from(cells) | u64::from(cells.reverse_bits()) << 32;
        let sights = Colour::BOTH.map(|colour| Sight::of(position.rule(), colour));
        let lines = position.grid().lines();
        Self {
            free: lines.map(|line| line.stones.map(|stones| both_ways(stones | line.empty))),
            sights: cast(sights.map(|sight| [sight as i16; RAYS])),
            // Black's sight is never the shorter one.
            reach: sights[0].reach(),
        }
    }

    /// Puts a stone on an empty point, or takes that stone off again.
    #[inline(always)]
    pub(super) fn toggle(&mut self, (stone, colour): (Point, Colour)) {
        for direction in Direction::ALL {
            let place = stone.place(direction);
            self.free[stone.line(direction)][(!colour).index()] ^= 1 << place | 1 << (63 - place);
        }
    }

    /// The rays that start at `point`, with `point` in their lowest bit, and their opposites.
    #[inline(always)]
    fn rays<S: Simd>(&self, simd: S, point: Point) -> [Ray<S::Words>; 2] {
        let mut free = [[0u32; 4]; 2];
        for (lane, direction) in Direction::ALL.into_iter().enumerate() {
            let place = point.place(direction);
            for (free, line) in free.iter_mut().zip(self.free[point.line(direction)]) {
                free[lane] =
                    u32::from((line >> place) as u16) | (line >> (63 - place) << 16) as u32;
            }
        }
        let free = simd.words(&cast(free));
        let own = free & !simd.swap_halves(free);
        [
            Ray { own, free },
            Ray { own: simd.swap_neighbours(own), free: simd.swap_neighbours(free) },
        ]
    }

    /// Fills `changes` for a stone that is not yet on the lines. Gives a bit for each change.
    #[inline(always)]
    pub(super) fn find_changes<S: Simd>(
        &self,
        simd: S,
        stone: (Point, Colour),
        changes: &mut Changes,
    ) -> u64 {
        for (point, step) in changes.points.iter_mut().zip(STEPS) {
            *point = (stone.0.index() as u16).wrapping_add_signed(step);
        }
        if self.reach == Sight::Four.reach() {
            // With constants, all that concerns the fifth cell is compiled away.
            let sights = simd.words(&[Sight::Four as i16; 16]);
            self.walk_rays(simd, stone, (sights, Sight::Four.reach()), changes)
        } else {
            self.walk_rays(simd, stone, (simd.words(&self.sights), MAX_REACH), changes)
        }
    }

    #[inline(always)]
    fn walk_rays<S: Simd>(
        &self,
        simd: S,
        (stone, colour): (Point, Colour),
        (sights, reach): (S::Words, usize),
        changes: &mut Changes,
    ) -> u64 {
        const DIAGONALS: [i16; 16] = [0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1];
        static OWNERS: [[[i16; RAYS]; 2]; 2] = [[[1; RAYS], [0; RAYS]], [[0; RAYS], [1; RAYS]]];
        let diagonals = simd.words(&DIAGONALS);
        let (one, owner) = (sights.all(1), simd.words(&cast(OWNERS[colour.index()])));

        let [mut ahead, mut behind] = self.rays(simd, stone);
        let mut past_stone = Ray { own: behind.own | owner, free: behind.free ^ one ^ owner };
        ahead = ahead.rest();
        let mut bits = 0;
        for step in 0..reach {
            let (cell, beyond) = (ahead, ahead.rest());
            let far = beyond.half(sights);
            let lost = row_of([behind.half(sights), far], diagonals);
            let gained = row_of([past_stone.half(sights), far], diagonals);
            let is_empty = cell.free & !cell.own & one;
            let lanes = simd.nonzero_words((lost ^ gained) * is_empty);
            bits |= u64::from(lanes as u8 | (lanes >> RAYS) as u8) << (RAYS * step);
            [changes.lost[0][step], changes.lost[1][step]] = cast(simd.word_lanes(lost));
            [changes.gained[0][step], changes.gained[1][step]] = cast(simd.word_lanes(gained));
            (ahead, behind, past_stone) = (beyond, behind.after(cell), past_stone.after(cell));
        }
        bits
    }
}

impl Changes {
    /// The change for a bit that [`Lines::find_changes`] gave.
    #[inline(always)]
    pub(super) fn get(&self, bit: usize) -> Change {
        let row = |rows: &[[u16; RAYS]; MAX_REACH]| usize::from(rows.as_flattened()[bit]);
        Change {
            point: Point::from_index(self.points[bit].into()),
            lost: [row(&self.lost[0]), row(&self.lost[1])],
            gained: [row(&self.gained[0]), row(&self.gained[1])],
        }
    }
}
