use crate::board::{Point, Size};

/// The corner that `a1` names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    /// As players and Yixin-Board count.
    #[default]
    BottomLeft,
    /// As c-gomoku-cli and the Gomocup judge count.
    TopLeft,
}

impl Origin {
    /// The number of the row that holds the points with this `y`.
    pub(crate) fn row(self, size: Size, y: usize) -> usize {
        match self {
            Self::BottomLeft => size.height() - y,
            Self::TopLeft => y + 1,
        }
    }

    /// The point as text, such as `h8`.
    pub(crate) fn name(self, size: Size, point: Point) -> String {
        size.name(self.mirror(size, point))
    }

    pub(super) fn point_named(self, size: Size, name: &str) -> Option<Point> {
        size.point_named(name).map(|point| self.mirror(size, point))
    }

    fn mirror(self, size: Size, point: Point) -> Point {
        Point::wrapping(point.x(), size.height() - self.row(size, point.y()))
    }
}

/// What a file may leave unsaid.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    /// The board, for a file that names none.
    pub(crate) size: Option<Size>,
    pub(crate) origin: Origin,
    /// Whether a bare `x,y` list counts from zero.
    pub(crate) zero_based: bool,
}
