//! The referee's board, with each side's five points kept at hand.

use smallvec::SmallVec;

use crate::board::referee::Referee;
use crate::board::{Colour, Point, Position, Size};

const RAYS: [(isize, isize); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];

pub(super) struct PlainBoard {
    referee: Referee,
    size: Size,
    /// Points that once won for a colour. They include all that still do.
    fives: Vec<(Point, Colour)>,
    /// Each move, with the length that `fives` had before it.
    moves: Vec<(Point, Colour, usize)>,
}

impl PlainBoard {
    pub(super) fn new(position: &Position) -> Self {
        let referee = Referee::new(position);
        let points = referee.empty_points().into_iter();
        let moves = points.flat_map(|point| [(point, Colour::Black), (point, Colour::White)]);
        let fives = moves.filter(|&(point, colour)| referee.wins(point, colour)).collect();
        Self { referee, size: position.size(), fives, moves: Vec::new() }
    }

    pub(super) fn is_empty(&self, point: Point) -> bool {
        self.referee.is_empty(point)
    }

    pub(super) fn empty_points(&self) -> Vec<Point> {
        self.referee.empty_points()
    }

    pub(super) fn is_forbidden(&mut self, point: Point, colour: Colour) -> bool {
        self.referee.is_forbidden(point, colour)
    }

    pub(super) fn wins(&self, point: Point, colour: Colour) -> bool {
        self.referee.wins(point, colour)
    }

    /// A point on which `colour` would win at once.
    pub(super) fn five_point(&self, colour: Colour) -> Option<Point> {
        let mut points = self.fives.iter().filter(|five| five.1 == colour).map(|five| five.0);
        points.find(|&point| self.is_empty(point) && self.wins(point, colour))
    }

    /// The empty points at the ends of the rows that a stone of `colour` on `point` is part of.
    pub(super) fn row_ends(&self, point: Point, colour: Colour) -> SmallVec<[Point; 9]> {
        let end = |(dx, dy)| {
            let next = |from: &Point| {
                self.size.point(from.x().checked_add_signed(dx)?, from.y().checked_add_signed(dy)?)
            };
            std::iter::successors(next(&point), next).find(|&at| !self.referee.holds(at, colour))
        };
        RAYS.into_iter().filter_map(end).filter(|&end| self.is_empty(end)).collect()
    }

    pub(super) fn play(&mut self, point: Point, colour: Colour) {
        self.moves.push((point, colour, self.fives.len()));
        self.referee.place(point, colour);
        // A stone can make a five point only at the end of a row that it lengthens.
        for end in self.row_ends(point, colour) {
            if self.wins(end, colour) {
                self.fives.push((end, colour));
            }
        }
    }

    pub(super) fn undo(&mut self) {
        if let Some((point, _, fives)) = self.moves.pop() {
            self.referee.remove(point);
            self.fives.truncate(fives);
        }
    }

    /// The stones played so far, in an order that does not depend on the order of play.
    pub(super) fn stones_played(&self) -> Vec<(Point, Colour)> {
        let mut stones: Vec<_> =
            self.moves.iter().map(|&(point, colour, _)| (point, colour)).collect();
        stones.sort_unstable_by_key(|&(point, _)| point);
        stones
    }
}
