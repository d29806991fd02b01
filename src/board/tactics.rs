//! Forced blocks, and wins that need no search. Each leaves the position as it found it.

use bytemuck::cast;
use smallvec::SmallVec;

use super::line::windows_over;
use super::{Direction, Point, Position, Threat};
use crate::simd::Simd;

/// The answers to a four: the five point, and in caro perhaps a cap.
pub(crate) type Blocks = SmallVec<[Point; 4]>;

/// Points that make a four.
pub(crate) type Fours = SmallVec<[Point; 32]>;

/// The points that a scan picked out, held while the position changes.
pub(super) type Shortlist = SmallVec<[Point; 16]>;

impl Position {
    /// The legal moves that leave the opponent, who has a five point, without one.
    #[inline(always)]
    pub(crate) fn blocks<S: Simd>(&mut self, simd: S) -> Blocks {
        let mut blocks = Blocks::new();
        let mut fives = self.threat_points(!self.side_to_move(), Threat::Five);
        let Some(five) = fives.next() else { return blocks };
        let is_only_five = fives.all(|other| other == five);
        drop(fives);
        if is_only_five && !self.is_forbidden(five) {
            blocks.push(five);
        }
        if self.rule().has_caps() {
            simd.enter(
                #[inline(always)]
                || self.add_capping_blocks(simd, five, &mut blocks),
            );
        }
        blocks
    }

    /// A stone on one five point may cap the row of another, so every candidate is tried.
    #[inline(always)]
    fn add_capping_blocks<S: Simd>(&mut self, simd: S, five: Point, blocks: &mut Blocks) {
        let attacker = !self.side_to_move();
        let mut candidates = Shortlist::from_slice(&[five]);
        for direction in Direction::ALL {
            let caps = self.grid().line(five, direction).caps(attacker, five.place(direction));
            candidates.extend(five.along(direction, caps));
        }
        for point in candidates {
            if !blocks.contains(&point) {
                self.make(simd, point);
                if !self.has_threat(attacker, Threat::Five) {
                    blocks.push(point);
                }
                self.unmake(simd);
            }
        }
    }

    /// The points where the side to move would gain two five points, fouls among them.
    #[inline(always)]
    pub(super) fn double_five_points(&self) -> Shortlist {
        let us = self.side_to_move();
        let mut points = Shortlist::new();
        if !self.has_threat(us, Threat::OpenFour) && !self.fours_may_cross() {
            return points;
        }
        for point in self.threat_points(us, Threat::Four) {
            // A sum of the two counts would be compiled into a slow gather.
            if self.count_lines(point, us, Threat::Four) > 1
                || self.count_lines(point, us, Threat::OpenFour) > 0
            {
                points.push(point);
            }
        }
        points
    }

    /// A quick test that holds whenever a point makes fours on two lines, and seldom otherwise.
    #[inline(always)]
    fn fours_may_cross(&self) -> bool {
        let (mut seen, mut twice) = (0u64, 0);
        for point in self.threat_points(self.side_to_move(), Threat::Four) {
            let bit = 1 << ((point.x() + 11 * point.y()) % 64);
            twice |= seen & bit;
            seen |= bit;
        }
        twice != 0
    }

    /// Whether a point of [`Self::double_five_points`] is legal and cannot be answered.
    #[inline(always)]
    pub(super) fn is_unstoppable<S: Simd>(&mut self, simd: S, point: Point) -> bool {
        if !self.rule().has_caps() {
            return !self.is_forbidden(point);
        }
        simd.enter(
            #[inline(always)]
            || {
                self.make(simd, point);
                let unstoppable = self.blocks(simd).is_empty();
                self.unmake(simd);
                unstoppable
            },
        )
    }

    /// An open or double four, which wins in three plies. Neither side may have a five point.
    #[inline(always)]
    #[allow(clippy::manual_find, reason = "a closure might not be inlined into the AVX2 path")]
    pub(crate) fn winning_four<S: Simd>(&mut self, simd: S) -> Option<Point> {
        for &point in &self.double_five_points() {
            if self.is_unstoppable(simd, point) {
                return Some(point);
            }
        }
        None
    }

    /// The legal points where the side to move would make both a four and an open three.
    #[inline(always)]
    pub(super) fn four_three_points(&self) -> Shortlist {
        let us = self.side_to_move();
        let mut points = Shortlist::new();
        for point in self.threat_points(us, Threat::Four) {
            if self.count_lines(point, us, Threat::OpenThree) > 0 && !self.is_forbidden(point) {
                points.push(point);
            }
        }
        points
    }

    /// A four-three or double three that wins within five plies. Neither side may have a five
    /// point.
    #[inline(always)]
    pub(crate) fn winning_fork<S: Simd>(&mut self, simd: S) -> Option<Point> {
        simd.enter(
            #[inline(always)]
            || {
                for &point in &self.four_three_points() {
                    if self.four_wins_after_every_block(simd, point) {
                        return Some(point);
                    }
                }
                self.winning_double_three()
            },
        )
    }

    #[inline(always)]
    fn four_wins_after_every_block<S: Simd>(&mut self, simd: S, four: Point) -> bool {
        let defender = !self.side_to_move();
        self.make(simd, four);
        let mut wins = true;
        for &block in &self.blocks(simd) {
            self.make(simd, block);
            wins &= !self.has_threat(defender, Threat::Five) && self.winning_four(simd).is_some();
            self.unmake(simd);
        }
        self.unmake(simd);
        wins
    }

    /// Adds the fours of the side to move that build on its stone on `last`.
    #[inline(always)]
    pub(crate) fn push_fours_near(&self, last: Point, fours: &mut Fours) {
        for direction in Direction::ALL {
            let near = self.threats_along(last, direction, self.side_to_move(), Threat::Four)
                & last.surroundings(direction, 4);
            for point in last.along(direction, near) {
                fours.push(point);
            }
        }
    }

    /// Whether a four on `point` would give its side no further four, and so only waste one.
    #[inline(always)]
    pub(crate) fn is_dead_end<S: Simd>(&self, simd: S, point: Point) -> bool {
        // A four also serves if it blocks one.
        !self.has_threat(!self.side_to_move(), Threat::Five) && !self.leads_on(simd, point)
    }

    /// Whether another four could build on a four on `point`, once that is blocked.
    #[inline(always)]
    pub(crate) fn leads_on<S: Simd>(&self, simd: S, point: Point) -> bool {
        let view = self.views(simd, point);
        let [across, down] = [point.bit(Direction::Row), point.bit(Direction::Column)];
        let cell = simd.masks(cast([[across, down, across, across]; 2]));
        let (windows, through) = (view.windows(), windows_over(cell));
        let block = view.gaps(windows.three & through) & !cell;
        let promising = simd.mask_lanes(windows.two & through & !windows_over(block));
        cast::<_, [u128; 2]>(promising)[self.side_to_move().index()] != 0
    }

    /// One stone cannot stop two threes, so they win unless the defender has a four to play.
    #[inline(always)]
    pub(crate) fn winning_double_three(&self) -> Option<Point> {
        let us = self.side_to_move();
        if self.rule().has_fouls(us) || self.rule().has_caps() || self.has_threat(!us, Threat::Four)
        {
            return None;
        }
        self.threat_points(us, Threat::OpenThree)
            .find(|&point| self.count_lines(point, us, Threat::OpenThree) > 1)
    }
}
