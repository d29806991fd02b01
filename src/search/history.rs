use super::{Depth, PLY};
use crate::board::{Colour, Point};
use crate::simd::prefetch;

/// A number for each point of a square of sixteen, onto which larger boards wrap.
type Square = [[i16; 16]; 16];

/// How often each move has lately been the best one, among the times that it was tried.
#[repr(align(32))]
pub(super) struct History {
    by_point: [[i16; Point::COUNT]; 2],
    /// For each colour, as a sequel to the last stone and to the one before it.
    sequels: Box<[[[[Square; 16]; 16]; 2]; 2]>,
}

/// The side to move, the last stone and the one before it.
pub(super) type Situation = (Colour, [Point; 2]);

/// No entry is further from zero.
const LIMIT: i32 = 1 << 13;

impl History {
    pub(super) fn new() -> Self {
        Self { by_point: [[0; Point::COUNT]; 2], sequels: bytemuck::zeroed_box() }
    }

    /// Asks for the sequels of a situation, without waiting for them.
    #[inline(always)]
    pub(super) fn prefetch(&self, (colour, recent): Situation) {
        for (sequels, stone) in self.sequels[colour.index()].iter().zip(recent) {
            let (x, y) = wrapped(stone);
            // Two rows fill a cache line.
            sequels[y][x].iter().step_by(2).for_each(prefetch);
        }
    }

    /// What history adds to the priors of sixteen points of a row: by point, as each kind of
    /// sequel, and by the opponent's points. The best of each earns its `most`.
    #[inline(always)]
    pub(super) fn priors(
        &self,
        (colour, recent): Situation,
        (left, y): (usize, usize),
        most: [i32; 4],
    ) -> [[i16; 16]; 4] {
        let run = Point::wrapping(left, y).index() / 16;
        let by_point = |colour: Colour| self.by_point[colour.index()].as_chunks().0[run];
        let sequels = |age: usize| {
            let (x, stone_y) = wrapped(recent[age]);
            self.sequels[colour.index()][age][stone_y][x][y % 16]
        };
        [
            scaled(by_point(colour), most[0]),
            scaled(sequels(0), most[1]),
            scaled(sequels(1), most[2]),
            scaled(by_point(!colour), most[3]),
        ]
    }

    /// Rewards `best`, at the cost of the moves that were tried in vain before it.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        situation: Situation,
        depth: Depth,
        best: Point,
        tried: &[Point],
    ) {
        let bonus = (136 + 110 * depth / PLY).min(LIMIT / 5);
        self.reward(situation, best, bonus);
        for &point in tried.iter().filter(|&&point| point != best) {
            self.reward(situation, point, -bonus * 3 / 4);
        }
    }

    #[inline(always)]
    fn reward(&mut self, (colour, recent): Situation, point: Point, bonus: i32) {
        nudge::<LIMIT>(&mut self.by_point[colour.index()][point.index()], bonus);
        for (sequels, stone) in self.sequels[colour.index()].iter_mut().zip(recent) {
            let ((x, y), (stone_x, stone_y)) = (wrapped(point), wrapped(stone));
            // Each of these is met less often, so it must learn faster.
            nudge::<LIMIT>(&mut sequels[stone_y][stone_x][y][x], 2 * bonus);
        }
    }

    /// Lets an earlier search count for less.
    pub(super) fn fade(&mut self) {
        self.by_point.as_flattened_mut().iter_mut().for_each(|entry| *entry /= 2);
    }
}

/// Adds `bonus`, the less the nearer that takes the entry to `LIMIT` or its negative.
#[inline(always)]
pub(super) fn nudge<const LIMIT: i32>(entry: &mut i16, bonus: i32) {
    let old = i32::from(*entry);
    *entry = (old + bonus - old * bonus.abs() / LIMIT) as i16;
}

#[inline(always)]
fn wrapped(point: Point) -> (usize, usize) {
    (point.x() % 16, point.y() % 16)
}

#[inline(always)]
fn scaled(mut entries: [i16; 16], most: i32) -> [i16; 16] {
    // In this form it is one instruction.
    let factor = i32::from((most * ((1 << 16) / LIMIT)) as i16);
    for entry in &mut entries {
        *entry = ((i32::from(*entry) * factor) >> 16) as i16;
    }
    entries
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_best_move_gains_most_after_the_same_stones_and_only_by_point_for_the_opponent() {
        let [best, vain, last, earlier, other] = [3, 4, 5, 6, 7].map(|x| Point::wrapping(x, 17));
        let mut history = History::new();
        history.learn((Colour::White, [last, earlier]), 8 * PLY, best, &[vain, best]);
        let signs = |situation, point: Point| {
            history.priors(situation, (0, 17), [100; 4]).map(|run| run[point.x()].signum())
        };
        assert_eq!(signs((Colour::White, [last, earlier]), best), [1, 1, 1, 0]);
        assert_eq!(signs((Colour::White, [last, earlier]), vain), [-1, -1, -1, 0]);
        assert_eq!(signs((Colour::White, [other, earlier]), best), [1, 0, 1, 0]);
        assert_eq!(signs((Colour::White, [earlier, last]), best), [1, 0, 0, 0]);
        assert_eq!(signs((Colour::Black, [last, earlier]), best), [0, 0, 0, 1]);
    }
}
