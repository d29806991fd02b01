//! Five in a row as a [`Playable`], so that one screen serves every game.

use crate::board::{Colour, Point, Position, Rule, Size};
use crate::games::{Cell, GameOutcome, Geometry, Illegal, Labels, Move, Playable, Player};

/// The stones before which renju allows no pass.
const FIRST_PASS: usize = 3;

pub(super) const fn point(size: Size, cell: Cell) -> Point {
    Point::wrapping(cell % size.width(), cell / size.width())
}

pub(super) const fn cell(size: Size, point: Point) -> Cell {
    point.y() * size.width() + point.x()
}

/// How five in a row stands if its stones are a set-up, in no order: any of them can be in a
/// five, and none is a foul.
///
/// ```
/// use shisan::games::{GameOutcome, outcome_of_setup};
/// use shisan::{Colour, Position, Rule, Size};
///
/// let mut position = Position::new(Rule::Renju, Size::default());
/// for name in ["a1", "a2", "a3", "a4", "a5", "h8"] {
///     position.place(position.size().point_named(name).unwrap(), Colour::White)?;
/// }
/// assert_eq!(position.outcome(), None);
/// assert_eq!(outcome_of_setup(&position), Some(GameOutcome::Win(1)));
/// # Ok::<(), shisan::MoveError>(())
/// ```
#[must_use]
pub fn outcome_of_setup(position: &Position) -> Option<GameOutcome> {
    let win = position.five_on_board().map(|winner| GameOutcome::Win(winner.index()));
    win.or(position.is_full().then_some(GameOutcome::Draw))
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
        match next {
            Move::Place(cell) if self.is_empty(point(self.size(), cell)) => Ok(()),
            Move::Place(_) => Err(Illegal::Occupied),
            Move::Pass if self.rule() != Rule::Renju => Err(Illegal::Pass),
            Move::Pass if self.stones().len() < FIRST_PASS => Err(Illegal::EarlyPass),
            Move::Pass => Ok(()),
        }
    }

    fn play(&mut self, next: Move) {
        match next {
            Move::Place(cell) => self.make(crate::simd::Portable, point(self.size(), cell)),
            Move::Pass => self.pass(),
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
