//! Boards and moves as text.

use std::fmt;

use crate::board::{Colour, Point, Position, Size};
use crate::record::Origin;

/// A board with its coordinates. `X` is black, `O` white, and `!` forbidden to Black.
pub(in crate::cli) struct Drawing<'a> {
    position: &'a Position,
    origin: Origin,
    bracketed: &'a [Point],
    shows_fouls: bool,
}

impl<'a> Drawing<'a> {
    pub(in crate::cli) const fn new(position: &'a Position, origin: Origin) -> Self {
        Self { position, origin, bracketed: &[], shows_fouls: false }
    }

    /// Draws these points as `[X]`.
    pub(in crate::cli) const fn bracket(self, bracketed: &'a [Point]) -> Self {
        Self { bracketed, ..self }
    }

    pub(in crate::cli) const fn with_fouls(self) -> Self {
        Self { shows_fouls: true, ..self }
    }

    fn symbol(&self, point: Point) -> char {
        match self.position.stone(point) {
            Some(Colour::Black) => 'X',
            Some(Colour::White) => 'O',
            None if self.shows_fouls && self.position.foul(point).is_some() => '!',
            None => '.',
        }
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.position.size();
        for y in 0..size.height() {
            let cell = |x| {
                let point = Point::wrapping(x, y);
                let [left, right] =
                    if self.bracketed.contains(&point) { ['[', ']'] } else { [' '; 2] };
                [left, self.symbol(point), right]
            };
            let cells: String = (0..size.width()).flat_map(cell).collect();
            writeln!(f, "{:>3} {}", self.origin.row(size, y), cells.trim_end())?;
        }
        f.write_str("   ")?;
        ('a'..='z').take(size.width()).try_for_each(|column| write!(f, "  {column}"))?;
        writeln!(f)
    }
}

/// Points as `h8 i9 j10`.
pub(in crate::cli) fn names(points: &[Point], size: Size, origin: Origin) -> String {
    points.iter().map(|&point| origin.name(size, point)).collect::<Vec<_>>().join(" ")
}

/// Points as JSON has them: `[x, y]`, from zero at the top left.
pub(in crate::cli) fn coordinates(points: &[Point]) -> Vec<[usize; 2]> {
    points.iter().map(|point| [point.x(), point.y()]).collect()
}
