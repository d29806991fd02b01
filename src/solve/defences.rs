//! The defender's moves against a threat to win by fours.

use super::search::Search;
use super::tree::{Step, branches};
use crate::board::{Direction, Point, PointSet, Threat};
use crate::simd::Simd;

impl<S: Simd> Search<'_, S> {
    /// Whether the attacker would have a VCF if the defender passed. If so, `self.vcf` holds it.
    #[inline(always)]
    pub(super) fn has_vcf_threat(&mut self) -> bool {
        self.position.pass();
        let found = self.has_vcf(self.effort());
        self.position.pass();
        found
    }

    /// The legal moves that might stop the threat in `self.vcf`. It wins against any other.
    #[inline(always)]
    pub(super) fn defences(&mut self) -> PointSet {
        let mut points: PointSet =
            self.position.threat_points(!self.attacker, Threat::Four).collect();
        let threat = std::mem::take(&mut self.vcf);
        self.position.pass();
        self.add_spoilers(&threat, &mut points);
        self.position.pass();
        self.vcf = threat;
        self.legal(&points)
    }

    /// Adds the points where an earlier stone of the defender might have spoilt `vcf`.
    fn add_spoilers(&mut self, vcf: &[Step], points: &mut PointSet) {
        self.simd.enter(
            #[inline(always)]
            || {
                let four = vcf[0].point;
                points.insert(four);
                if self.position.may_turn_foul(four) {
                    self.position.pass();
                    self.add_foul_changers(four, points);
                    self.position.pass();
                }
                self.make(four);
                self.add_five_spoilers(points);
                for branch in branches(vcf) {
                    let block = branch[0].point;
                    points.insert(block);
                    *points |= self.position.points_that_make_a_four_of(block);
                    self.make(block);
                    self.add_spoilers(&branch[1..], points);
                    self.unmake();
                }
                self.unmake();
            },
        );
    }

    #[inline(always)]
    fn add_five_spoilers(&mut self, points: &mut PointSet) {
        let fives: PointSet = self.position.threat_points(self.attacker, Threat::Five).collect();
        *points |= fives;
        if self.position.rule().has_caps() {
            for five in fives.iter() {
                for direction in Direction::ALL {
                    let line = self.position.grid().line(five, direction);
                    points.insert_along(
                        five,
                        direction,
                        line.caps(self.attacker, five.place(direction)),
                    );
                }
            }
        }
        let mut fives = fives.iter();
        if let (Some(five), None) = (fives.next(), fives.next())
            && self.position.is_forbidden(five)
        {
            self.add_foul_changers(five, points);
        }
    }

    /// Adds the points where a stone of the side to move changes whether `point` is a foul.
    /// Whether a three is real can depend on stones anywhere, so every point is tried.
    #[inline(always)]
    fn add_foul_changers(&mut self, point: Point, points: &mut PointSet) {
        let is_foul = self.position.foul(point).is_some();
        for other in PointSet::empty_points(self.position.grid()).without(points).iter() {
            self.make(other);
            if self.position.foul(point).is_some() != is_foul {
                points.insert(other);
            }
            self.unmake();
        }
    }
}
