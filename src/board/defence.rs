//! The moves worth trying against a threat. Every move that is left out loses by force.

use super::line::windows_over;
use super::{Direction, Point, PointSet, Position, Threat};
use crate::simd::Simd;

/// What the opponent threatens, and every move that might stop it. Fouls are among the moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Defence {
    pub(crate) moves: PointSet,
    /// Any other move loses within this many plies, itself included.
    pub(crate) plies_to_loss: usize,
}

impl Position {
    /// The defence against an open three or a four-three, if the opponent has either. Neither
    /// side may have a five point.
    #[inline(always)]
    pub(crate) fn defence<S: Simd>(&mut self, simd: S) -> Option<Defence> {
        let us = self.side_to_move();
        if !self.has_threat(!us, Threat::Four) {
            return None;
        }
        self.pass();
        let defence = match self.spoilers_of_winning_fours(simd) {
            Some(moves) => Some(Defence { moves, plies_to_loss: 4 }),
            None => {
                self.spoilers_of_four_threes(simd).map(|moves| Defence { moves, plies_to_loss: 6 })
            }
        };
        self.pass();
        let mut defence = defence?;
        defence.moves |= self.threat_points(us, Threat::Four).collect();
        Some(defence)
    }

    /// With the attacker to move: where one enemy stone might spoil all his winning fours.
    #[inline(always)]
    fn spoilers_of_winning_fours<S: Simd>(&mut self, simd: S) -> Option<PointSet> {
        simd.enter(
            #[inline(always)]
            || {
                let mut common = None;
                for &point in &self.double_five_points() {
                    if !self.may_turn_foul(point) && self.is_unstoppable(simd, point) {
                        intersect(&mut common, self.spoilers_of_winning_four(point));
                    }
                }
                common
            },
        )
    }

    #[inline(always)]
    fn spoilers_of_winning_four(&self, point: Point) -> PointSet {
        let attacker = self.side_to_move();
        let mut spoilers = PointSet::default();
        let mut five_points = 0;
        for direction in Direction::ALL {
            if self.threats_along(point, direction, attacker, Threat::Four) & point.bit(direction)
                == 0
            {
                continue;
            }
            let line = self.grid().line(point, direction);
            let view = line.view(self.rule(), attacker);
            let gaps = view.gaps(view.windows().three & windows_over(point.bit(direction)));
            five_points += gaps.count_ones() - 1;
            let with_caps = line.empty & point.surroundings(direction, 5);
            spoilers.insert_along(
                point,
                direction,
                if self.rule().has_caps() { with_caps } else { gaps },
            );
        }
        if five_points > 2 && !self.rule().has_caps() {
            spoilers = PointSet::from_iter([point]);
        }
        spoilers
    }

    /// With the attacker to move: where one enemy stone might spoil all his four-threes.
    #[inline(always)]
    fn spoilers_of_four_threes<S: Simd>(&mut self, simd: S) -> Option<PointSet> {
        if self.rule().has_caps() {
            return None;
        }
        let defender = !self.side_to_move();
        let mut common = None;
        for &four in &self.four_three_points() {
            if self.may_turn_foul(four) {
                continue;
            }
            self.make(simd, four);
            let five = self.five_point(!defender);
            if let Some(block) =
                five.filter(|&block| self.count_lines(block, defender, Threat::Four) == 0)
            {
                let counters = self.points_that_make_a_four_of(block);
                self.make(simd, block);
                if let Some(mut spoilers) = self.spoilers_of_winning_fours(simd) {
                    spoilers |= counters;
                    spoilers.insert(four);
                    spoilers.insert(block);
                    intersect(&mut common, spoilers);
                }
                self.unmake(simd);
            }
            self.unmake(simd);
        }
        common
    }

    /// Where a stone of the side to move would turn a later one on `block` into a four.
    #[inline(always)]
    pub(crate) fn points_that_make_a_four_of(&self, block: Point) -> PointSet {
        let mut points = PointSet::default();
        for direction in Direction::ALL {
            let view = self.grid().line(block, direction).view(self.rule(), self.side_to_move());
            let gaps = view.gaps(view.windows().two & windows_over(block.bit(direction)));
            points.insert_along(block, direction, gaps);
        }
        points
    }

    /// A distant white stone can make a false three real, and so a legal point a foul.
    #[inline(always)]
    pub(crate) fn may_turn_foul(&self, point: Point) -> bool {
        let attacker = self.side_to_move();
        self.rule().has_fouls(attacker) && self.count_lines(point, attacker, Threat::OpenThree) > 1
    }
}

#[inline(always)]
fn intersect(common: &mut Option<PointSet>, set: PointSet) {
    *common.get_or_insert(set) &= set;
}
