//! The clients that write points or number the rules in their own way.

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
    /// Column, then row, with a whole board on one line.
    Gomocalc,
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

    /// Names such as `h8` that spell the numbers of a pair, so `a1` is at the top left.
    pub(super) fn names_from_top(self, points: &[Point]) -> String {
        let name =
            |Pair(first, second)| format!("{}{}", char::from(b'a' + first as u8), second + 1);
        points.iter().map(|&point| name(self.pair(point))).collect::<Vec<_>>().join(" ")
    }

    const fn order(self, pair: Pair) -> Pair {
        match self {
            Self::Gomocup | Self::Gomocalc => pair,
            Self::Yixin => Pair(pair.1, pair.0),
        }
    }
}
