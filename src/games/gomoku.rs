//! Five in a row as a [`Playable`], so that one screen serves every game.

use crate::board::{Colour, Point, Position, Size};
use crate::games::{Cell, GameOutcome, Geometry, Illegal, Labels, Move, Playable, Player};

pub(super) const fn point(size: Size, cell: Cell) -> Point {
    Point::wrapping(cell % size.width(), cell / size.width())
}

pub(super) const fn cell(size: Size, point: Point) -> Cell {
    point.y() * size.width() + point.x()
}

impl Playable for Position {
    fn geometry(&self) -> Geometry {
        Geometry {
            width: self.size().width(),
            height: self.size().height(),
            labels: Labels::BottomLeft,
        }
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

    fn outcome(&self) -> Option<GameOutcome> {
        Some(
            self.outcome()?
                .winner()
                .map_or(GameOutcome::Draw, |winner| GameOutcome::Win(winner.index())),
        )
    }
}
