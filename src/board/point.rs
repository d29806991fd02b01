//! Points, and the lines through them.
//!
//! The board sits in a corner of a 32×32 torus. Each direction then has exactly 32 lines of 32
//! bits, and two diagonals that share a line are at least six cells apart.

use std::fmt;

use super::Size;

/// An intersection, counted from zero at the top left as in the Gomocup protocol.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16);

impl Point {
    /// What the step to the next row adds to an [`Self::index`].
    pub(crate) const STRIDE: usize = 32;
    /// One more than the largest [`Self::index`].
    pub(crate) const COUNT: usize = Self::STRIDE * Self::STRIDE;

    /// The point in column `x` and row `y`, unless no board is that large.
    #[must_use]
    pub const fn new(x: usize, y: usize) -> Option<Self> {
        if x < Size::MAX_SIDE && y < Size::MAX_SIDE { Some(Self::wrapping(x, y)) } else { None }
    }

    /// The column, from the left.
    #[must_use]
    #[inline(always)]
    pub const fn x(self) -> usize {
        self.index() % Self::STRIDE
    }

    /// The row, from the top.
    #[must_use]
    #[inline(always)]
    pub const fn y(self) -> usize {
        self.index() / Self::STRIDE
    }

    #[inline(always)]
    pub(crate) const fn wrapping(x: usize, y: usize) -> Self {
        Self::from_index(y % Self::STRIDE * Self::STRIDE + x % Self::STRIDE)
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    /// The index, below [`LINES`], of the line through this point.
    #[inline(always)]
    pub(crate) const fn line(self, direction: Direction) -> usize {
        let within_direction = match direction {
            Direction::Row => self.y(),
            Direction::Column => self.x(),
            Direction::Falling => self.x().wrapping_sub(self.y()),
            Direction::Rising => self.x() + self.y(),
        };
        direction as usize * 32 + within_direction % 32
    }

    /// The number of this point's bit in its line.
    #[inline(always)]
    pub(crate) const fn place(self, direction: Direction) -> u32 {
        (if matches!(direction, Direction::Column) { self.y() } else { self.x() }) as u32
    }

    #[inline(always)]
    pub(crate) const fn bit(self, direction: Direction) -> u32 {
        1 << self.place(direction)
    }

    /// The bits of the line that are at most `reach` from this point.
    #[inline(always)]
    pub(crate) const fn surroundings(self, direction: Direction, reach: u32) -> u32 {
        ((((2u64 << (2 * reach)) - 1) << self.place(direction)) >> reach) as u32
    }

    /// The inverse of [`Self::line`] and [`Self::place`].
    #[inline(always)]
    pub(crate) fn on_line(line: usize, place: u32) -> Self {
        POINTS_ON_LINES[line % LINES][place as usize % 32]
    }

    /// The points of `mask` on the line through this point.
    #[inline(always)]
    pub(crate) fn along(self, direction: Direction, mask: u32) -> impl Iterator<Item = Self> {
        let line = self.line(direction);
        set_bits(mask).map(move |place| Self::on_line(line, place))
    }

    /// The number of king's moves between two points.
    #[inline(always)]
    pub(crate) fn distance(self, other: Self) -> usize {
        self.x().abs_diff(other.x()).max(self.y().abs_diff(other.y()))
    }
}

/// Each direction has room for 32 lines. The diagonals wrap around to fit.
pub(super) const LINES: usize = 4 * 32;

static POINTS_ON_LINES: [[Point; 32]; LINES] = {
    let mut points = [[Point(0); 32]; LINES];
    let mut index = 0;
    while index < 4 * Point::COUNT {
        let (point, direction) = (Point::from_index(index / 4), Direction::ALL[index % 4]);
        points[point.line(direction)][point.place(direction) as usize] = point;
        index += 1;
    }
    points
};

/// Writes `x,y`, as the protocol does. [`Size::name`] writes `h8`.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x(), self.y())
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({self})")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Row,
    Column,
    /// From the top left to the bottom right.
    Falling,
    /// From the bottom left to the top right.
    Rising,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Falling, Self::Rising];

    #[inline(always)]
    pub(crate) fn is_diagonal(self) -> bool {
        matches!(self, Self::Falling | Self::Rising)
    }
}

/// The numbers of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros())?;
        mask &= mask - 1;
        Some(place)
    })
}
