//! The features of every empty point, kept current stone by stone.
//!
//! A change writes a new version of a point's cell, so taking a stone back copies nothing.

use bytemuck::Zeroable;

use super::Weights;
use super::changes::{Changes, Lines, MAX_CHANGES};
use super::features::{BLOCKS, Features, Vectors, add};
use super::pattern::Sight;
use super::shape::{REGIONS, region};
use crate::board::{Colour, Direction, Point, Position, Size};
use crate::simd::{Signed, Simd, addressed};

/// The most stones that can be added to a position.
pub(super) const MAX_STONES: usize = (VERSIONS - Size::MAX_AREA) / MAX_CHANGES;
/// A power of two, so that a mask does for a bounds check.
const VERSIONS: usize = 1 << 13;

/// A row of versions this long is one vector.
const SMALL_SIDE: usize = 16;

/// The sums of the rectified features in each region.
pub(super) type Pools = [Features; REGIONS];

/// The versions that make up one position.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(super) struct Snapshot {
    pub(super) pools: Pools,
    /// The version of each empty point.
    current: [u16; Point::COUNT],
    /// The number of versions in use.
    used: usize,
}

impl Snapshot {
    /// The versions of the run of sixteen points that holds `point`.
    #[inline(always)]
    pub(super) fn versions(&self, point: Point) -> &[i16; 16] {
        bytemuck::cast_ref(&self.current.as_chunks::<16>().0[point.index() / 16])
    }

    /// Copies the pools, and the versions of a square of this `SIDE`.
    #[inline(always)]
    fn copy_from<S: Simd, const SIDE: usize>(&mut self, simd: S, other: &Self) {
        // By vectors, since a plain copy of this size becomes a call.
        for (pool, other) in self.pools.iter_mut().zip(&other.pools) {
            pool.store(simd, other.load(simd));
        }
        for y in 0..SIDE.min(Size::MAX_SIDE) {
            let row = Point::STRIDE * y;
            self.current[row..][..SIDE].copy_from_slice(&other.current[row..][..SIDE]);
        }
    }
}

/// The rows of weights for each colour.
#[derive(Clone, Copy)]
pub(super) struct Tables<'a>([&'a [Features]; 2]);

impl<'a> Tables<'a> {
    #[inline(always)]
    pub(super) fn new(weights: &'a Weights) -> Self {
        Self([weights.rows(Colour::Black), weights.rows(Colour::White)])
    }

    /// Adds up a row of each colour, with Black's half first.
    #[inline(always)]
    fn sum<S: Simd>(self, simd: S, [black, white]: [usize; 2]) -> Vectors<S> {
        let (black, white) = (addressed(&self.0[0][black]), addressed(&self.0[1][white]));
        add::<S>(black.seen_by(simd, Colour::Black), white.seen_by(simd, Colour::White))
    }
}

#[derive(Zeroable)]
pub(super) struct Cells {
    features: [Features; VERSIONS],
    lines: Lines,
    changes: Changes,
    regions: [u8; Point::COUNT],
    /// Whether neither side of the board exceeds [`SMALL_SIDE`].
    is_small: bool,
}

impl Cells {
    /// Computes every cell afresh.
    #[inline(always)]
    pub(super) fn reset<S: Simd>(
        &mut self,
        simd: S,
        tables: Tables,
        position: &Position,
        snapshot: &mut Snapshot,
    ) {
        self.lines = Lines::new(position);
        self.is_small = position.size().height().max(position.size().width()) <= SMALL_SIDE;
        *snapshot = Snapshot::zeroed();
        let nothing = Features::nothing(simd);
        for point in position.size().points().filter(|&point| position.is_empty(point)) {
            let mut features = nothing;
            for direction in Direction::ALL {
                let (line, place) =
                    (position.grid().line(point, direction), point.place(direction));
                let rows = Colour::BOTH
                    .map(|it| Sight::of(position.rule(), it).row(it, line, place, direction));
                features = add::<S>(features, tables.sum(simd, rows));
            }
            self.regions[point.index()] = region(position.size(), point) as u8;
            self.repool(simd, &mut snapshot.pools, point, nothing, features);
            self.features[snapshot.used].store(simd, features);
            snapshot.current[point.index()] = snapshot.used as u16;
            snapshot.used += 1;
        }
    }

    #[inline(always)]
    pub(super) fn features(&self, snapshot: &Snapshot, point: Point) -> &Features {
        self.version(snapshot.current[point.index()])
    }

    #[inline(always)]
    pub(super) fn version(&self, version: u16) -> &Features {
        addressed(&self.features[usize::from(version) % VERSIONS])
    }

    /// Writes the position that `earlier` has become into `later`.
    #[inline(always)]
    pub(super) fn add_stone<S: Simd>(
        &mut self,
        simd: S,
        tables: Tables,
        stone: (Point, Colour),
        earlier: &Snapshot,
        later: &mut Snapshot,
    ) {
        let mut changed = self.lines.find_changes(simd, stone, &mut self.changes);
        self.lines.toggle(stone);
        if self.is_small {
            later.copy_from::<S, SMALL_SIDE>(simd, earlier);
        } else {
            later.copy_from::<S, { Point::STRIDE }>(simd, earlier);
        }

        let covered = self.features(earlier, stone.0).load(simd);
        self.repool(simd, &mut later.pools, stone.0, covered, Features::nothing(simd));
        let mut used = earlier.used;
        // This changes nothing, and spares the bounds checks.
        changed &= (1 << MAX_CHANGES) - 1;
        while changed != 0 {
            let change = self.changes.get(changed.trailing_zeros() as usize);
            changed &= changed - 1;
            let (gained, lost) = (tables.sum(simd, change.gained), tables.sum(simd, change.lost));
            let before = self.features(earlier, change.point).load(simd);
            let mut after = before;
            for part in 0..BLOCKS {
                after[part] = before[part] + gained[part] - lost[part];
            }
            self.repool(simd, &mut later.pools, change.point, before, after);
            self.features[used % VERSIONS].store(simd, after);
            later.current[change.point.index()] = used as u16;
            used += 1;
        }
        later.used = used;
    }

    /// Reverses [`Self::add_stone`], so that its earlier snapshot can be added to again.
    #[inline(always)]
    pub(super) fn remove_stone(&mut self, stone: (Point, Colour)) {
        self.lines.toggle(stone);
    }

    #[inline(always)]
    fn repool<S: Simd>(
        &self,
        simd: S,
        pools: &mut Pools,
        point: Point,
        before: Vectors<S>,
        after: Vectors<S>,
    ) {
        let pool = &mut pools[usize::from(self.regions[point.index()])];
        let mut sums = addressed(pool).load(simd);
        for part in 0..BLOCKS {
            sums[part] = sums[part] + (after[part].relu() - before[part].relu());
        }
        pool.store(simd, sums);
    }
}
