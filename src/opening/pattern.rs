//! The symmetries of some stones about their own centre, whatever the edges of the board.

use crate::board::{Colour, Point, Position, Symmetry};

type Offset = [i32; 2];

pub(super) struct Pattern {
    stones: i32,
    /// Of the stones' columns and of their rows.
    sums: Offset,
    symmetries: Vec<Symmetry>,
}

impl Pattern {
    pub(super) fn of(position: &Position) -> Self {
        let stones = position.stones();
        let sum = |axis: fn(Point) -> usize| stones.iter().map(|it| axis(it.0) as i32).sum();
        let sums = [sum(Point::x), sum(Point::y)];
        let pattern = Self { stones: stones.len() as i32, sums, symmetries: Vec::new() };
        let offsets: Vec<(Offset, Colour)> =
            stones.iter().map(|&(point, colour)| (pattern.offset(point), colour)).collect();
        let keeps_stones = |symmetry: &Symmetry| {
            offsets.iter().all(|&(at, colour)| offsets.contains(&(symmetry.turn(at), colour)))
        };
        Self { symmetries: Symmetry::ALL.into_iter().filter(keeps_stones).collect(), ..pattern }
    }

    pub(super) const fn is_symmetric(&self) -> bool {
        self.symmetries.len() > 1
    }

    /// Whether a stone on either point makes the same shape.
    pub(super) fn equates(&self, one: Point, other: Point) -> bool {
        self.symmetries.iter().any(|it| it.turn(self.offset(one)) == self.offset(other))
    }

    /// From the centre, multiplied by the number of stones so that it stays whole.
    fn offset(&self, point: Point) -> Offset {
        let [x, y] = [point.x(), point.y()].map(|it| it as i32 * self.stones);
        [x - self.sums[0], y - self.sums[1]]
    }
}
