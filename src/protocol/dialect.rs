//! The two ways of writing a point.

use super::command::Pair;
use super::refusal::Refusal;
use crate::board::{Point, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Dialect {
    /// Column, then row.
    #[default]
    Gomocup,
    /// Row, then column.
    Yixin,
}

impl Dialect {
    pub(super) fn point(self, pair: Pair, size: Size) -> Result<Point, Refusal> {
        let Pair(x, y) = self.order(pair);
        size.point(x.into(), y.into()).ok_or(Refusal::OffBoard(pair, size))
    }

    pub(super) const fn pair(self, point: Point) -> Pair {
        self.order(Pair(point.x() as u16, point.y() as u16))
    }

    /// The points, with spaces between them.
    pub(super) fn list(self, points: &[Point]) -> String {
        points.iter().map(|&point| self.pair(point).to_string()).collect::<Vec<_>>().join(" ")
    }

    const fn order(self, pair: Pair) -> Pair {
        match self {
            Self::Gomocup => pair,
            Self::Yixin => Pair(pair.1, pair.0),
        }
    }
}
