//! Five in a row as a [`Game`], so that one screen serves every game.

use crate::board::{Colour, Point, Position, Size};
use crate::games::{Cell, Game, Grid, Illegal, Labels, Move, Outcome, Player};

pub(super) const fn point(size: Size, cell: Cell) -> Point {
    Point::wrapping(cell % size.width(), cell / size.width())
}

pub(super) const fn cell(size: Size, point: Point) -> Cell {
    point.y() * size.width() + point.x()
}

impl Game for Position {
    fn grid(&self) -> Grid {
        Grid { width: self.size().width(), height: self.size().height(), labels: Labels::Plain }
    }

    fn stone(&self, cell: Cell) -> Option<Player> {
        self.stone(point(self.size(), cell)).map(Colour::index)
    }

    fn mover(&self) -> Player {
        self.side_to_move().index()
    }

    /// A foul can be played, and loses.
    fn check(&self, next: Move) -> Result<(), Illegal> {
        let Move::Place(cell) = next else { return Err(Illegal::Pass) };
        self.is_empty(point(self.size(), cell)).then_some(()).ok_or(Illegal::Occupied)
    }

    fn play(&mut self, next: Move) {
        if let Move::Place(cell) = next {
            self.make(crate::simd::Portable, point(self.size(), cell));
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(self.outcome()?.winner().map_or(Outcome::Draw, |winner| Outcome::Win(winner.index())))
    }
}
