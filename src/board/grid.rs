use super::point::LINES;
use super::{Colour, Direction, Line, Point, Size};

/// The stones, stored once for each direction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    lines: [Line; LINES],
}

impl Grid {
    pub(crate) fn new(size: Size) -> Self {
        let mut grid = Self { lines: [Line::default(); LINES] };
        size.points().for_each(|point| grid.toggle_wall(point));
        grid
    }

    #[inline(always)]
    pub(crate) fn line(&self, point: Point, direction: Direction) -> Line {
        self.lines[point.line(direction)]
    }

    /// The line with the index that [`Point::line`] gives.
    #[inline(always)]
    pub(crate) fn line_at(&self, index: usize) -> Line {
        self.lines[index]
    }

    /// Every line, at the index that [`Point::line`] gives.
    pub(crate) fn lines(&self) -> [Line; LINES] {
        self.lines
    }

    #[inline(always)]
    pub(crate) fn row(&self, y: usize) -> Line {
        self.lines[y]
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self, point: Point) -> bool {
        self.row(point.y()).empty & point.bit(Direction::Row) != 0
    }

    pub(crate) fn stone(&self, point: Point) -> Option<Colour> {
        let stones = self.row(point.y()).stones;
        Colour::BOTH
            .into_iter()
            .find(|colour| stones[colour.index()] & point.bit(Direction::Row) != 0)
    }

    /// Puts a stone on an empty point, or takes that stone off again.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, point: Point, colour: Colour) {
        for direction in Direction::ALL {
            let line = &mut self.lines[point.line(direction)];
            line.stones[colour.index()] ^= point.bit(direction);
            line.empty ^= point.bit(direction);
        }
    }

    /// Turns an empty point into a wall, or a wall into an empty point.
    pub(super) fn toggle_wall(&mut self, point: Point) {
        for direction in Direction::ALL {
            self.lines[point.line(direction)].empty ^= point.bit(direction);
        }
    }
}
