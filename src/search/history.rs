use super::{Depth, PLY};
use crate::board::{Colour, Point};

/// How often each move has lately been the best one, among the times that it was tried.
#[repr(align(32))]
pub(super) struct History([[i16; Point::COUNT]; 2]);

impl History {
    /// No entry is further from zero.
    const LIMIT: i32 = 1 << 13;

    pub(super) fn new() -> Self {
        Self([[0; Point::COUNT]; 2])
    }

    /// What history adds to the priors of a `run` of sixteen points, where the best earns `most`.
    #[inline(always)]
    pub(super) fn priors(&self, colour: Colour, run: usize, most: i32) -> [i16; 16] {
        // In this form it is one instruction.
        let factor = i32::from((most * ((1 << 16) / Self::LIMIT)) as i16);
        let mut priors = self.0[colour.index()].as_chunks().0[run];
        for prior in &mut priors {
            *prior = ((i32::from(*prior) * factor) >> 16) as i16;
        }
        priors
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
        let entry = &mut self.0[colour.index()][point.index()];
        let old = i32::from(*entry);
        *entry = (old + bonus - old * bonus.abs() / Self::LIMIT) as i16;
    }

    /// Lets an earlier search count for less.
    pub(super) fn fade(&mut self) {
        self.0.as_flattened_mut().iter_mut().for_each(|entry| *entry /= 2);
    }
}
