//! The features of every empty point, kept current stone by stone.
//!
//! A change writes a new version of a point's cell, so taking a stone back copies no features.

use bytemuck::Zeroable;

use super::Weights;
use super::head::{Features, REGIONS, region};
use super::pattern::Sight;
use crate::board::{Colour, Direction, Grid, Point, Position, Size, set_bits};
use crate::simd::Simd;

/// The most cells that one stone changes.
const CHANGES_PER_STONE: usize = 40;

/// The sums of the rectified features in each region.
pub(super) type Pools = [Features; REGIONS];

/// What is known about one version of a point, beside its features.
#[derive(Clone, Copy, Default)]
struct Origin {
    /// The rows that the features are the sum of, by direction and colour.
    rows: [[u16; 2]; 4],
    point: Point,
    previous: u16,
}

/// The rows of weights for each colour, and how to find them.
#[derive(Clone, Copy)]
pub(super) struct Tables<'a> {
    sights: [Sight; 2],
    rows: [&'a [Features]; 2],
}

impl<'a> Tables<'a> {
    pub(super) fn new(weights: &'a Weights, position: &Position) -> Self {
        Self {
            sights: Colour::BOTH.map(|colour| Sight::of(position.rule(), colour)),
            rows: Colour::BOTH.map(|colour| weights.rows(colour)),
        }
    }

    /// Adds up a row of each colour, with Black's half first.
    #[inline(always)]
    fn sum<S: Simd>(&self, simd: S, [black, white]: [u16; 2]) -> [S::Words; 4] {
        let mut sum = self.rows[0][usize::from(black)].seen_by(simd, Colour::Black);
        let white = self.rows[1][usize::from(white)].seen_by(simd, Colour::White);
        for (sum, part) in sum.iter_mut().zip(white) {
            *sum = *sum + part;
        }
        sum
    }
}

pub(super) struct Cells {
    grid: Grid,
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
            grid: Grid::new(Size::default()),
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
        self.grid.clone_from(position.grid());
        self.used = 0;
        let mut pools = Pools::zeroed();
        for point in position.size().points().filter(|&point| position.is_empty(point)) {
            let mut origin = Origin { point, ..Origin::default() };
            let mut features = [simd.words(&[0; 16]); 4];
            for (rows, direction) in origin.rows.iter_mut().zip(Direction::ALL) {
                let line = self.grid.line(point, direction);
                *rows = Colour::BOTH.map(|colour| {
                    tables.sights[colour.index()].row(line, colour, point, direction) as u16
                });
                for (sum, part) in features.iter_mut().zip(tables.sum(simd, *rows)) {
                    *sum = *sum + part;
                }
            }
            self.regions[point.index()] = region(position.size(), point) as u8;
            self.repool(simd, &mut pools, point, [simd.words(&[0; 16]); 4], features);
            self.push(simd, origin, features);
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
        self.grid.toggle(stone, colour);
        let covered = self.features(stone).seen_by(simd, Colour::Black);
        self.repool(simd, pools, stone, covered, [simd.words(&[0; 16]); 4]);
        for direction in Direction::ALL {
            self.update_line(simd, tables, stone, direction, pools);
        }
    }

    #[inline(always)]
    fn update_line<S: Simd>(
        &mut self,
        simd: S,
        tables: &Tables,
        stone: Point,
        direction: Direction,
        pools: &mut Pools,
    ) {
        let line = self.grid.line(stone, direction);
        let black = tables.sights[0].reader(line, Colour::Black);
        let white = tables.sights[1].reader(line, Colour::White);
        // Black's sight is never the shorter one.
        let in_reach = stone.surroundings(direction, tables.sights[0].reach());
        for place in set_bits(line.empty & in_reach) {
            let point = Point::on_line(stone.line(direction), place);
            let previous = self.current[point.index()];
            let mut origin = Origin { previous, ..self.origins[usize::from(previous)] };
            let rows = [black.row(place, direction) as u16, white.row(place, direction) as u16];
            let old_rows = std::mem::replace(&mut origin.rows[direction as usize], rows);
            let before = self.features[usize::from(previous)].seen_by(simd, Colour::Black);
            let (gained, lost) = (tables.sum(simd, rows), tables.sum(simd, old_rows));
            let mut after = before;
            for part in 0..4 {
                after[part] = before[part] + gained[part] - lost[part];
            }
            self.repool(simd, pools, point, before, after);
            self.push(simd, origin, after);
        }
    }

    /// Reverses [`Self::add_stone`], given the [`Self::version`] from before it.
    #[inline(always)]
    pub(super) fn remove_stone(&mut self, (stone, colour): (Point, Colour), version: usize) {
        self.grid.toggle(stone, colour);
        for origin in &self.origins[version..self.used] {
            self.current[origin.point.index()] = origin.previous;
        }
        self.used = version;
    }

    #[inline(always)]
    fn push<S: Simd>(&mut self, simd: S, origin: Origin, features: [S::Words; 4]) {
        self.features[self.used].store(simd, features);
        self.origins[self.used] = origin;
        self.current[origin.point.index()] = self.used as u16;
        self.used += 1;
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
