//! Renju's forbidden moves, in the order in which the Gomocup judge tests them.

use std::fmt;

use super::line::windows_over;
use super::{Colour::Black, Direction, Grid, Point, Position, Rule, Threat};

/// A move that loses the game for Black in renju, unless it also makes five.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Foul {
    /// Two fours, on one line or on two.
    DoubleFour,
    /// Two threes that can each become a straight four by a legal move.
    DoubleThree,
    /// Six or more in a row.
    Overline,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
            Self::Overline => "overline",
        })
    }
}

impl Position {
    /// The foul that a black stone on `point` would be. Always `None` outside renju, and for a
    /// point that is not empty.
    #[must_use]
    #[inline(always)]
    pub fn foul(&self, point: Point) -> Option<Foul> {
        if self.rule() == Rule::Renju && self.is_empty(point) && self.may_be_foul(point) {
            judge_on_copy(self.grid(), point)
        } else {
            None
        }
    }

    /// Whether `point` is a foul for the side to move.
    #[inline(always)]
    pub(crate) fn is_forbidden(&self, point: Point) -> bool {
        self.side_to_move() == Black && self.foul(point).is_some()
    }

    /// Clears nearly every point without placing a stone.
    #[inline(always)]
    pub(super) fn may_be_foul(&self, point: Point) -> bool {
        let mut suspect = self.count_lines(point, Black, Threat::Four) > 1
            || self.count_lines(point, Black, Threat::OpenThree) > 1
            || self.count_lines(point, Black, Threat::OpenFour) > 0;
        for direction in Direction::ALL {
            let stones = self.grid().line(point, direction).stones[Black.index()];
            // Only a shortcut: an overline needs five other stones.
            if (stones & point.surroundings(direction, 5)).count_ones() >= 5 {
                suspect |= run_length(self.grid(), point, direction) > 5;
            }
        }
        suspect
    }
}

#[inline(always)]
fn run_length(grid: &Grid, point: Point, direction: Direction) -> u32 {
    grid.line(point, direction).run(Black, point.place(direction)).count_ones()
}

#[inline(never)]
fn judge_on_copy(grid: &Grid, point: Point) -> Option<Foul> {
    if makes_five(grid, point) { None } else { foul_short_of_five(&mut grid.clone(), point) }
}

fn makes_five(grid: &Grid, point: Point) -> bool {
    Direction::ALL.into_iter().any(|direction| run_length(grid, point, direction) == 5)
}

fn foul_short_of_five(grid: &mut Grid, point: Point) -> Option<Foul> {
    grid.toggle(point, Black);
    let foul =
        if Direction::ALL.into_iter().map(|way| count_fours(grid, point, way)).sum::<u32>() > 1 {
            Some(Foul::DoubleFour)
        } else if has_two_real_threes(grid, point) {
            Some(Foul::DoubleThree)
        } else {
            Direction::ALL
                .into_iter()
                .any(|way| run_length(grid, point, way) > 5)
                .then_some(Foul::Overline)
        };
    grid.toggle(point, Black);
    foul
}

fn count_fours(grid: &Grid, stone: Point, direction: Direction) -> u32 {
    let view = grid.line(stone, direction).view(Rule::Renju, Black);
    let fours = view.windows().four & windows_over(stone.bit(direction));
    // The two neighbouring windows of a straight four count as one.
    (fours & !(fours >> 1)).count_ones()
}

fn has_two_real_threes(grid: &mut Grid, stone: Point) -> bool {
    let straight_fours = Direction::ALL.map(|direction| {
        let view = grid.line(stone, direction).view(Rule::Renju, Black);
        view.open_gaps(view.windows().three & windows_over(stone.bit(direction)))
    });
    if straight_fours.iter().filter(|&&points| points != 0).count() < 2 {
        return false;
    }
    let mut real_threes =
        Direction::ALL.into_iter().zip(straight_fours).filter(|&(direction, points)| {
            // The judge also rejects a straight four that makes five on another line.
            stone
                .along(direction, points)
                .any(|at| !makes_five(grid, at) && foul_short_of_five(grid, at).is_none())
        });
    real_threes.nth(1).is_some()
}
