use super::{Depth, PLY};
use crate::board::{Colour, Point};

/// How often each move has lately been the best one, among the times that it was tried.
pub(super) struct History([[i16; Point::COUNT]; 2]);

impl History {
    /// No entry is further from zero.
    pub(super) const LIMIT: i32 = 1 << 13;

    pub(super) fn new() -> Self {
        Self([[0; Point::COUNT]; 2])
    }

    #[inline(always)]
    pub(super) fn of(&self, colour: Colour, point: Point) -> i32 {
        self.0[colour.index()][point.index()].into()
    }

    /// Rewards `best`, at the cost of the moves that were tried in vain before it.
    #[inline(always)]
    pub(super) fn learn(&mut self, colour: Colour, depth: Depth, best: Point, tried: &[Point]) {
        let bonus = (100 + 120 * depth / PLY).min(Self::LIMIT / 5);
        self.nudge(colour, best, bonus);
        for &point in tried.iter().filter(|&&point| point != best) {
            self.nudge(colour, point, -bonus);
        }
    }

    #[inline(always)]
    fn nudge(&mut self, colour: Colour, point: Point, bonus: i32) {
        let old = self.of(colour, point);
        self.0[colour.index()][point.index()] =
            (old + bonus - old * bonus.abs() / Self::LIMIT) as i16;
    }

    /// Lets an earlier search count for less.
    pub(super) fn fade(&mut self) {
        self.0.as_flattened_mut().iter_mut().for_each(|entry| *entry /= 2);
    }
}
