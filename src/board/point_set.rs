use std::ops::{BitAndAssign, BitOrAssign};

use super::{Direction, Grid, Point, Size};

const WORDS: usize = Size::MAX_SIDE / 2;

/// The numbers of the set bits of each byte, lowest first.
static SET_BITS: [[u16; 8]; 256] = {
    let (mut table, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        table[byte][(byte % (1usize << bit)).count_ones() as usize] = bit as u16;
        index += 1;
    }
    table
};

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

    /// The number of points that [`Self::iter`] gives before `point`.
    #[inline(always)]
    pub(crate) fn count_before(&self, point: Point) -> usize {
        let (word, bit) = (point.index() / 64, point.index() % 64);
        let in_earlier_words: u32 = self.0[..word].iter().map(|word| word.count_ones()).sum();
        (in_earlier_words + (self.0[word] & ((1 << bit) - 1)).count_ones()) as usize
    }

    #[inline(always)]
    pub(crate) fn without(mut self, other: &Self) -> Self {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word &= !other;
        }
        self
    }

    /// Writes the indices of the points as [`Self::iter`] gives them, and returns their number.
    /// For a set of many points this is faster, as it has no branch to mispredict. `indices` must
    /// have eight places to spare.
    #[inline(always)]
    pub(crate) fn write_indices(&self, size: Size, indices: &mut [u16]) -> usize {
        let mut count = 0;
        let mut write = |first: usize, bits: u8| {
            let run = &mut indices[count..count + 8];
            for (index, bit) in run.iter_mut().zip(SET_BITS[usize::from(bits)]) {
                *index = first as u16 + bit;
            }
            count += bits.count_ones() as usize;
        };
        let rows: &[[u8; 4]; 2 * WORDS] = bytemuck::cast_ref(&self.0);
        for (y, row) in rows.iter().enumerate().take(size.height()) {
            let first = Point::STRIDE * y;
            write(first, row[0]);
            write(first + 8, row[1]);
            if size.width() > 16 {
                write(first + 16, row[2]);
                write(first + 24, row[3]);
            }
        }
        count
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
