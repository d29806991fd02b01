use std::ops::{BitAndAssign, BitOrAssign};

use super::{Direction, Grid, Point, Size};
use crate::simd::Simd;

const WORDS: usize = Size::MAX_SIDE / 2;

/// A set of points on the board, as a bitboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PointSet([u64; WORDS]);

impl PointSet {
    #[inline(always)]
    fn from_rows(row: impl Fn(usize) -> u32) -> Self {
        let mut set = Self::default();
        for (index, word) in set.0.iter_mut().enumerate() {
            *word = u64::from(row(2 * index)) | u64::from(row(2 * index + 1)) << 32;
        }
        set
    }

    #[inline(always)]
    pub(crate) fn empty_points(grid: &Grid) -> Self {
        Self::from_rows(|y| grid.row(y).empty)
    }

    /// The empty points within two of a stone, or three from one along a line.
    #[inline(always)]
    pub(crate) fn near_stones(grid: &Grid) -> Self {
        const MARGIN: usize = 3;
        let mut stones = [0; Size::MAX_SIDE + 2 * MARGIN];
        for y in 0..Size::MAX_SIDE {
            stones[y + MARGIN] = grid.row(y).stones[0] | grid.row(y).stones[1];
        }
        let mut rows = [0; Size::MAX_SIDE];
        for (y, row) in rows.iter_mut().enumerate() {
            let close =
                stones[y + 1] | stones[y + 2] | stones[y + 3] | stones[y + 4] | stones[y + 5];
            let far = stones[y] | stones[y + 3] | stones[y + 6];
            *row = close
                | close << 1
                | close << 2
                | close >> 1
                | close >> 2
                | far
                | far << 3
                | far >> 3;
        }
        Self::from_rows(|y| rows[y] & grid.row(y).empty)
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, point: Point) {
        self.0[point.index() / 64] |= 1 << (point.index() % 64);
    }

    /// Adds the points of `mask` on the line through `point`.
    #[inline(always)]
    pub(crate) fn insert_along(&mut self, point: Point, direction: Direction, mask: u32) {
        for point in point.along(direction, mask) {
            self.insert(point);
        }
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, point: Point) {
        self.0[point.index() / 64] &= !(1 << (point.index() % 64));
    }

    #[inline(always)]
    pub(crate) fn contains(&self, point: Point) -> bool {
        self.0[point.index() / 64] >> (point.index() % 64) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn without(mut self, other: &Self) -> Self {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word &= !other;
        }
        self
    }

    /// The runs of sixteen points that hold any of the set, in the order of [`Self::iter`]. Each
    /// comes as its first point, and a bit for each point that is in the set.
    #[inline(always)]
    pub(crate) fn runs<S: Simd>(&self, simd: S) -> Runs<'_> {
        let runs: &[i16; 4 * WORDS] = bytemuck::cast_ref(&self.0);
        let (whole, rest) = runs.as_chunks();
        let mut left = 0;
        for (index, lanes) in whole.iter().enumerate() {
            left |= u64::from(simd.nonzero_words(simd.words(lanes))) << (16 * index);
        }
        for (index, &run) in rest.iter().enumerate() {
            left |= u64::from(run != 0) << (16 * whole.len() + index);
        }
        Runs { runs, left }
    }

    /// The points, row by row.
    #[inline(always)]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Point> + use<'_> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(Point::from_index(index * 64 + bit))
        })
    }
}

/// See [`PointSet::runs`].
pub(crate) struct Runs<'a> {
    runs: &'a [i16; 4 * WORDS],
    left: u64,
}

impl Iterator for Runs<'_> {
    type Item = (Point, u16);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let run = self.left.trailing_zeros() as usize;
        let points = *self.runs.get(run)?;
        self.left &= self.left - 1;
        Some((Point::from_index(16 * run), points as u16))
    }
}

impl BitAndAssign for PointSet {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word &= other;
        }
    }
}

impl BitOrAssign for PointSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word |= other;
        }
    }
}

impl FromIterator<Point> for PointSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::default();
        for point in points {
            set.insert(point);
        }
        set
    }
}
