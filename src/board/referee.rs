//! A slow, plain referee that counts stones one by one. It shares no logic with the bitboards,
//! so that it can check them, and check proofs.

use super::{Colour, Point, Position, Rule, Size};

type Cell = (isize, isize);

const STEPS: [Cell; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Empty,
    Stone(Colour),
    Wall,
}

#[derive(Clone)]
pub(crate) struct Referee {
    rule: Rule,
    size: Size,
    rows: [[Content; Size::MAX_SIDE]; Size::MAX_SIDE],
}

fn cell(point: Point) -> Cell {
    (point.x() as isize, point.y() as isize)
}

impl Referee {
    pub(crate) fn new(position: &Position) -> Self {
        let (rule, size) = (position.rule(), position.size());
        let mut referee =
            Self { rule, size, rows: [[Content::Wall; Size::MAX_SIDE]; Size::MAX_SIDE] };
        for point in size.points().filter(|&point| position.is_empty(point)) {
            referee.remove(point);
        }
        for &(point, colour) in position.stones() {
            referee.place(point, colour);
        }
        referee
    }

    pub(crate) fn place(&mut self, point: Point, colour: Colour) {
        self.set(cell(point), Content::Stone(colour));
    }

    pub(crate) fn remove(&mut self, point: Point) {
        self.set(cell(point), Content::Empty);
    }

    pub(crate) fn is_empty(&self, point: Point) -> bool {
        self.at(cell(point)) == Content::Empty
    }

    pub(crate) fn holds(&self, point: Point, colour: Colour) -> bool {
        self.at(cell(point)) == Content::Stone(colour)
    }

    pub(crate) fn empty_points(&self) -> Vec<Point> {
        self.size.points().filter(|&point| self.is_empty(point)).collect()
    }

    /// Whether a stone of `colour` on `point` wins.
    pub(crate) fn wins(&self, point: Point, colour: Colour) -> bool {
        self.wins_at(cell(point), colour)
    }

    /// Whether the empty `point` is forbidden to `colour`.
    pub(crate) fn is_forbidden(&mut self, point: Point, colour: Colour) -> bool {
        self.rule == Rule::Renju && colour == Colour::Black && self.is_foul(cell(point))
    }

    fn at(&self, (x, y): Cell) -> Content {
        let content = self.rows.get(y as usize).and_then(|row| row.get(x as usize));
        content.copied().unwrap_or(Content::Wall)
    }

    fn set(&mut self, (x, y): Cell, content: Content) {
        self.rows[y as usize][x as usize] = content;
    }

    /// The length of the row of `colour` through `origin`, and the cell beyond each end.
    fn row(&self, origin: Cell, step: Cell, colour: Colour) -> (usize, [Cell; 2]) {
        let mut length = 1;
        let ends = [-1, 1].map(|sign| {
            let mut end = origin;
            loop {
                end = (end.0 + sign * step.0, end.1 + sign * step.1);
                if self.at(end) != Content::Stone(colour) {
                    return end;
                }
                length += 1;
            }
        });
        (length, ends)
    }

    fn wins_at(&self, origin: Cell, colour: Colour) -> bool {
        STEPS.into_iter().any(|step| {
            let (length, ends) = self.row(origin, step, colour);
            let capped = || ends.iter().all(|&end| self.at(end) == Content::Stone(!colour));
            match (self.rule, colour) {
                (Rule::Freestyle, _) | (Rule::Renju, Colour::White) => length >= 5,
                (Rule::Standard, _) | (Rule::Renju, Colour::Black) => length == 5,
                (Rule::CaroOverline, _) => length > 5 || (length == 5 && !capped()),
                (Rule::Caro, _) => length == 5 && !capped(),
            }
        })
    }

    fn is_foul(&mut self, origin: Cell) -> bool {
        if self.wins_at(origin, Colour::Black) {
            return false;
        }
        self.set(origin, Content::Stone(Colour::Black));
        let overline = STEPS.into_iter().any(|step| self.row(origin, step, Colour::Black).0 > 5);
        let fours = STEPS.map(|step| {
            if self.is_straight_four(origin, step) { 1 } else { self.five_ends(origin, step) }
        });
        let foul = overline
            || fours.iter().sum::<usize>() > 1
            || STEPS.into_iter().filter(|&step| self.is_real_three(origin, step)).count() > 1;
        self.set(origin, Content::Empty);
        foul
    }

    /// How many ends of Black's row through `origin` would complete exactly five.
    fn five_ends(&self, origin: Cell, step: Cell) -> usize {
        let completes = |&end: &Cell| {
            self.at(end) == Content::Empty && self.row(end, step, Colour::Black).0 == 5
        };
        self.row(origin, step, Colour::Black).1.into_iter().filter(completes).count()
    }

    fn is_straight_four(&self, origin: Cell, step: Cell) -> bool {
        self.row(origin, step, Colour::Black).0 == 4 && self.five_ends(origin, step) == 2
    }

    fn is_real_three(&mut self, origin: Cell, step: Cell) -> bool {
        self.row(origin, step, Colour::Black).1.into_iter().any(|end| {
            if self.at(end) != Content::Empty {
                return false;
            }
            self.set(end, Content::Stone(Colour::Black));
            let straight = self.is_straight_four(end, step);
            self.set(end, Content::Empty);
            straight && !self.wins_at(end, Colour::Black) && !self.is_foul(end)
        })
    }
}
