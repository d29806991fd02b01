//! The features of every empty point, kept current stone by stone.
//!
//! A change writes a new version of a point's cell, so taking a stone back copies no features.

use bytemuck::Zeroable;

use super::Weights;
use super::head::{Features, REGIONS, region};
use super::pattern::{PackedLine, Reader, Sight};
use crate::board::{Colour, Direction, Point, Position, Size};
use crate::simd::Simd;

/// The most cells that one stone changes.
const CHANGES_PER_STONE: usize = 40;

/// The sums of the rectified features in each region.
pub(super) type Pools = [Features; REGIONS];

/// The point that a version belongs to, and the version that it replaced.
#[derive(Clone, Copy, Default)]
struct Origin {
    point: Point,
    previous: u16,
}

/// The rows of weights for each colour, and how to find them.
#[derive(Clone, Copy)]
pub(super) struct Tables<'a> {
    reader: Reader,
    rows: [&'a [Features]; 2],
    reach: u32,
}

impl<'a> Tables<'a> {
    #[inline(always)]
    pub(super) fn new(weights: &'a Weights, position: &Position) -> Self {
        Self {
            reader: Reader::new(position.rule()),
            rows: [weights.rows(Colour::Black), weights.rows(Colour::White)],
            // Black's sight is never the shorter one.
            reach: Sight::of(position.rule(), Colour::Black).reach(),
        }
    }

    /// Adds up both colours' rows for one cell of a line, with Black's half first.
    #[inline(always)]
    fn sum<S: Simd>(
        &self,
        simd: S,
        line: PackedLine,
        place: u32,
        along: Direction,
    ) -> [S::Words; 4] {
        let [black, white] = self.reader.rows(line, place, along);
        let (black, white) = (&self.rows[0][black], &self.rows[1][white]);
        let mut sum = black.seen_by(simd, Colour::Black);
        for (sum, part) in sum.iter_mut().zip(white.seen_by(simd, Colour::White)) {
            *sum = *sum + part;
        }
        sum
    }
}

pub(super) struct Cells {
    lines: [PackedLine; 128],
    features: Box<[Features]>,
    origins: Box<[Origin]>,
    /// The number of versions in use.
    used: usize,
    current: [u16; Point::COUNT],
    regions: [u8; Point::COUNT],
}

impl Cells {
    /// Makes room for `stones` beyond those of any position.
    pub(super) fn new(stones: usize) -> Self {
        let versions = Size::MAX_AREA + stones * CHANGES_PER_STONE;
        Self {
            lines: [PackedLine::default(); 128],
            features: bytemuck::zeroed_slice_box(versions),
            origins: vec![Origin::default(); versions].into(),
            used: 0,
            current: [0; Point::COUNT],
            regions: [0; Point::COUNT],
        }
    }

    /// Computes every cell afresh.
    #[inline(always)]
    pub(super) fn reset<S: Simd>(
        &mut self,
        simd: S,
        tables: &Tables,
        position: &Position,
    ) -> Pools {
        self.lines = position.grid().lines().map(PackedLine::new);
        self.used = 0;
        let mut pools = Pools::zeroed();
        for point in position.size().points().filter(|&point| position.is_empty(point)) {
            let mut features = [simd.words(&[0; 16]); 4];
            for direction in Direction::ALL {
                let line = self.lines[point.line(direction)];
                let parts = tables.sum(simd, line, point.place(direction), direction);
                for (sum, part) in features.iter_mut().zip(parts) {
                    *sum = *sum + part;
                }
            }
            self.regions[point.index()] = region(position.size(), point) as u8;
            self.repool(simd, &mut pools, point, [simd.words(&[0; 16]); 4], features);
            self.push(simd, self.used, point, features);
            self.used += 1;
        }
        pools
    }

    #[inline(always)]
    pub(super) fn features(&self, point: Point) -> &Features {
        &self.features[usize::from(self.current[point.index()])]
    }

    /// A mark for [`Self::remove_stone`].
    #[inline(always)]
    pub(super) fn version(&self) -> usize {
        self.used
    }

    #[inline(always)]
    pub(super) fn add_stone<S: Simd>(
        &mut self,
        simd: S,
        tables: &Tables,
        (stone, colour): (Point, Colour),
        pools: &mut Pools,
    ) {
        let covered = self.features(stone).seen_by(simd, Colour::Black);
        self.repool(simd, pools, stone, covered, [simd.words(&[0; 16]); 4]);
        // Written out, so that each direction is a constant and its loop is predicted apart.
        self.update_line(simd, tables, (stone, colour), Direction::Row, pools);
        self.update_line(simd, tables, (stone, colour), Direction::Column, pools);
        self.update_line(simd, tables, (stone, colour), Direction::Falling, pools);
        self.update_line(simd, tables, (stone, colour), Direction::Rising, pools);
    }

    #[inline(always)]
    fn update_line<S: Simd>(
        &mut self,
        simd: S,
        tables: &Tables,
        (stone, colour): (Point, Colour),
        direction: Direction,
        pools: &mut Pools,
    ) {
        let old = self.lines[stone.line(direction)];
        let new = old.toggled(stone.place(direction), colour);
        self.lines[stone.line(direction)] = new;
        let mut used = self.used;
        for place in new.places_that_see(stone.place(direction), tables.reach) {
            let point = Point::on_line(stone.line(direction), place);
            let gained = tables.sum(simd, new, place, direction);
            let lost = tables.sum(simd, old, place, direction);
            let before = self.features(point).seen_by(simd, Colour::Black);
            let mut after = before;
            for part in 0..4 {
                after[part] = before[part] + gained[part] - lost[part];
            }
            self.repool(simd, pools, point, before, after);
            self.push(simd, used, point, after);
            used += 1;
        }
        self.used = used;
    }

    /// Reverses [`Self::add_stone`], given the [`Self::version`] from before it.
    #[inline(always)]
    pub(super) fn remove_stone(&mut self, (stone, colour): (Point, Colour), version: usize) {
        for direction in Direction::ALL {
            let line = &mut self.lines[stone.line(direction)];
            *line = line.toggled(stone.place(direction), colour);
        }
        for origin in &self.origins[version..self.used] {
            self.current[origin.point.index()] = origin.previous;
        }
        self.used = version;
    }

    #[inline(always)]
    fn push<S: Simd>(&mut self, simd: S, version: usize, point: Point, features: [S::Words; 4]) {
        let previous = std::mem::replace(&mut self.current[point.index()], version as u16);
        self.features[version].store(simd, features);
        self.origins[version] = Origin { point, previous };
    }

    #[inline(always)]
    fn repool<S: Simd>(
        &self,
        simd: S,
        pools: &mut Pools,
        point: Point,
        before: [S::Words; 4],
        after: [S::Words; 4],
    ) {
        let pool = &mut pools[usize::from(self.regions[point.index()])];
        let mut sums = pool.seen_by(simd, Colour::Black);
        for part in 0..4 {
            sums[part] = sums[part] + (simd.relu(after[part]) - simd.relu(before[part]));
        }
        pool.store(simd, sums);
    }
}
