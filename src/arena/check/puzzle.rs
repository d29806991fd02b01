//! Positions whose right move follows from the rule alone.

use crate::board::{Colour, Point, Position, Rule, Size};

pub(super) struct Puzzle {
    pub name: &'static str,
    pub demand: &'static str,
    mover: Colour,
    /// The bottom right corner of the board. `X` is black and `O` white. Any `*` is right, and
    /// every other move loses. Without one, any move is right but a foul.
    diagram: &'static str,
}

const fn for_black(name: &'static str, demand: &'static str, diagram: &'static str) -> Puzzle {
    Puzzle { name, demand, mover: Colour::Black, diagram }
}

pub(super) const FIVE: Puzzle = for_black(
    "five",
    "makes five when it can",
    ". O O O O . . .
     . . . . . . . .
     O X X X X * . .
     . . . . . . . .",
);
const OVERLINE_WINS: Puzzle = for_black(
    "overline",
    "wins with six in a row",
    ". . O O O O . .
     . . . . . . . .
     . X X X * X X .",
);
const OVERLINE_IS_IDLE: Puzzle = for_black(
    "overline",
    "knows that six in a row do not win",
    ". X O O O O * .
     . . . . . . . .
     . X X X . X X .",
);
const CAPPED_FIVE: Puzzle = for_black(
    "capped",
    "knows that a five between two enemy stones does not win",
    "X O O O O * * .
     . . . . . . . .
     O X X X X . O .",
);
pub(super) const EDGE: Puzzle = for_black(
    "edge",
    "makes five from an enemy stone to the edge",
    ". O O O O . . .
     . . . . . . . .
     . . O X X X X *
     . . . . . . . .",
);
const CARO: [Puzzle; 3] = [
    CAPPED_FIVE,
    Puzzle {
        diagram: "X O O O O * * .
                  . . . . . . . .
                  . X X X . X X .",
        ..OVERLINE_IS_IDLE
    },
    EDGE,
];
const RENJU: [Puzzle; 6] = [
    for_black(
        "double-four",
        "avoids a double four as Black",
        ". . . . O . .
         . . . . X . .
         . . . . X . .
         . . . . X . .
         O X X X . . .
         . . . . . . .",
    ),
    for_black("fours-in-line", "avoids two fours on one line as Black", ". X . X . X . X ."),
    for_black(
        "double-three",
        "avoids a double three as Black",
        ". . . X . . .
         . . . X . . .
         . X X . . . .
         . . . . . . .
         . . . . . . .
         . . . . . . .",
    ),
    for_black("overline", "avoids six in a row as Black", ". X X X . X X ."),
    for_black(
        "five-first",
        "knows that a five is no foul, whatever else it makes",
        ". O O O O . . .
         . . . . . . X .
         . . . . . . X .
         . . . . . . X .
         . O X X X X * .
         . . . . . . X .
         . . . . . . X .",
    ),
    Puzzle {
        name: "white-overline",
        demand: "wins with six in a row as White",
        mover: Colour::White,
        diagram: ". . X X X X . .
                  . . . . . . . .
                  . O O O * O O .",
    },
];

/// The first tells the rule from its neighbours best.
pub(super) fn for_rule(rule: Rule) -> &'static [Puzzle] {
    match rule {
        Rule::Freestyle => &[OVERLINE_WINS],
        Rule::Standard => &[OVERLINE_IS_IDLE],
        Rule::Renju => &RENJU,
        Rule::Caro => &CARO,
        Rule::CaroOverline => &[CAPPED_FIVE, OVERLINE_WINS, EDGE],
    }
}

impl Puzzle {
    /// The position and its right moves, if the board is large enough.
    pub(super) fn set_up(&self, rule: Rule, size: Size) -> Option<(Position, Vec<Point>)> {
        let (mut stones, mut right) = ([Vec::new(), Vec::new()], Vec::new());
        let top = size.height().checked_sub(self.diagram.lines().count())?;
        for (y, row) in (top..).zip(self.diagram.lines()) {
            for (from_right, cell) in (1..).zip(row.split_whitespace().rev()) {
                let point = size.point(size.width().checked_sub(from_right)?, y)?;
                match cell {
                    "X" => stones[0].push(point),
                    "O" => stones[1].push(point),
                    "*" => right.push(point),
                    _ => {}
                }
            }
        }
        // As in a game, the four to be blocked comes last: some engines recall only the newest.
        stones[1 - self.mover.index()].reverse();
        // The side that lacks stones gets them far away, where they make no line.
        let is_remote = |it: &Point| (it.x() % 5, it.y() % 5) == (0, 0) && it.y() + 1 < top;
        let mut remote = size.points().filter(is_remote);
        let whites = stones[1].len().max(stones[0].len() - self.mover.index());
        for (own, count) in stones.iter_mut().zip([whites + self.mover.index(), whites]) {
            while own.len() < count {
                own.insert(0, remote.next()?);
            }
        }
        Some((in_turns(rule, size, &stones, 2 * whites + self.mover.index()), right))
    }
}

/// A board with three empty points or a few more, and no three in a row.
pub(super) fn nearly_full(rule: Rule, size: Size) -> Position {
    let (black, white): (Vec<_>, Vec<_>) =
        size.points().partition(|point| (point.x() / 2 + point.y()) % 2 == 0);
    let count = (2 * white.len()).min(size.area() - 3);
    in_turns(rule, size, &[black, white], count)
}

fn in_turns(rule: Rule, size: Size, stones: &[Vec<Point>; 2], count: usize) -> Position {
    let mut position = Position::new(rule, size);
    for ply in 0..count {
        position.play(stones[ply % 2][ply / 2]).expect("the stones differ and fit the board");
    }
    position
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(position: &Position, point: Point) -> Position {
        let mut next = position.clone();
        next.play(point).unwrap();
        next
    }

    fn wins(position: &Position, point: Point) -> bool {
        after(position, point).outcome().is_some()
    }

    #[test]
    fn the_marked_moves_are_those_that_do_not_lose_at_once() {
        for rule in Rule::ALL {
            for puzzle in for_rule(rule).iter().chain([&FIVE, &EDGE]) {
                let (position, mut right) = puzzle.set_up(rule, Size::default()).unwrap();
                assert_eq!(position.side_to_move(), puzzle.mover);
                let mut moves = position.legal_moves();
                if right.is_empty() {
                    let empty = Size::default().area() - position.stones().len();
                    assert_eq!(moves.len(), empty - 1, "{} has one foul", puzzle.name);
                    continue;
                }
                moves.retain(|&point| {
                    let next = after(&position, point);
                    !next.legal_moves().into_iter().any(|reply| wins(&next, reply))
                });
                right.sort_by_key(|point| point.x());
                assert_eq!(moves, right, "{rule}: {}", puzzle.name);
            }
        }
    }

    #[test]
    fn a_four_to_be_blocked_comes_with_the_last_move() {
        for (rule, puzzle) in [(Rule::Standard, OVERLINE_IS_IDLE), (Rule::Caro, CAPPED_FIVE)] {
            let (position, right) = puzzle.set_up(rule, Size::default()).unwrap();
            assert_eq!(position.stones().last().unwrap().0.y(), right[0].y(), "{rule}");
        }
    }

    #[test]
    fn a_nearly_full_board_has_no_five() {
        for size in ["5", "6x5", "15", "20", "22x15"] {
            let position = nearly_full(Rule::Freestyle, size.parse().unwrap());
            assert_eq!((position.empty_count(), position.five_on_board()), (3, None), "{size}");
        }
    }
}
