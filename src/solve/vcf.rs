//! The depth-first search for a victory by continuous fours.

use super::search::Search;
use super::tree::{Step, after_block};
use crate::board::{Fours, Point, Threat};
use crate::simd::Simd;

/// How hard a VCF search looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Effort {
    /// Whether each four must build on the one before it.
    pub(super) chained: bool,
    /// The most fours to try in all.
    pub(super) tries: u64,
    /// The most fours before the one that cannot be stopped.
    pub(super) length: usize,
}

impl Effort {
    /// Finds most wins in a microsecond or two.
    pub(super) const QUICK: Self = Self { chained: true, tries: 300, length: usize::MAX };
    /// Finds every win.
    pub(super) const FULL: Self = Self { chained: false, tries: u64::MAX, length: usize::MAX };
}

impl<S: Simd> Search<'_, S> {
    /// Whether the side to move, which has no five point, wins by fours. If so, `self.vcf` holds
    /// the moves up to each four that cannot be stopped.
    #[inline(always)]
    pub(super) fn has_vcf(&mut self, mut effort: Effort) -> bool {
        self.vcf.clear();
        self.position.has_threat(self.position.side_to_move(), Threat::Four)
            && self.wins_by_fours(0, None, &mut effort)
    }

    fn wins_by_fours(&mut self, ply: usize, last: Option<Point>, effort: &mut Effort) -> bool {
        self.simd.enter(
            #[inline(always)]
            || {
                let mut fours = Fours::new();
                let is_forced =
                    self.position.has_threat(!self.position.side_to_move(), Threat::Five);
                let mut must_lead_on = false;
                if is_forced {
                    self.add_blocking_fours(&mut fours);
                } else if let Some(point) = self.position.winning_four(self.simd) {
                    self.vcf.push(Step { ply, point });
                    return true;
                } else {
                    must_lead_on = effort.chained && !self.may_force_foul();
                    self.add_fours(last, must_lead_on, &mut fours);
                }
                let key = self.position.key();
                if fours.is_empty()
                    || ply / 2 >= effort.length
                    || (!effort.chained && self.dead_ends.contains(key))
                {
                    return false;
                }
                for &four in &fours {
                    if effort.tries == 0 || self.allowance.is_spent() {
                        return false;
                    }
                    self.note_helpers_of(four);
                    if must_lead_on && !self.position.leads_on(self.simd, four) {
                        continue;
                    }
                    effort.tries -= 1;
                    if !self.position.is_forbidden(four)
                        && self.four_wins(ply, four, is_forced, effort)
                    {
                        return true;
                    }
                }
                if !effort.chained && effort.tries > 0 && !self.allowance.is_spent() {
                    self.dead_ends.insert(key);
                }
                false
            },
        )
    }

    #[inline(always)]
    fn four_wins(&mut self, ply: usize, four: Point, is_forced: bool, effort: &mut Effort) -> bool {
        let start = self.vcf.len();
        self.vcf.push(Step { ply, point: four });
        self.make(four);
        let mut wins = true;
        for &block in &self.position.blocks(self.simd) {
            self.vcf.push(Step { ply: ply + 1, point: block });
            self.make(block);
            // A forced four interrupts the chain, so any four may follow it.
            wins = self.wins_by_fours(ply + 2, (!is_forced).then_some(four), effort);
            self.unmake();
            if !wins {
                self.vcf.truncate(start);
                break;
            }
        }
        self.unmake();
        wins
    }

    /// The answers to the opponent's four that keep the attack going.
    #[inline(always)]
    fn add_blocking_fours(&mut self, fours: &mut Fours) {
        for &block in &self.position.blocks(self.simd) {
            if self.position.count_lines(block, self.position.side_to_move(), Threat::Four) > 0 {
                fours.push(block);
            } else if let Some(helpers) = &mut self.helpers {
                helpers.insert(block);
            }
        }
    }

    /// The fours that build on `last`, then the others if they are wanted.
    #[inline(always)]
    fn add_fours(&self, last: Option<Point>, chained: bool, fours: &mut Fours) {
        let us = self.position.side_to_move();
        if let Some(last) = last {
            self.position.push_fours_near(last, fours);
            if chained {
                return;
            }
        }
        let near = fours.len();
        for point in self.position.threat_points(us, Threat::Four) {
            if !fours[..near].contains(&point) {
                fours.push(point);
            }
        }
    }

    /// A VCF no longer than `vcf`, and without idle fours.
    pub(super) fn shortened(&mut self, mut vcf: Vec<Step>) -> Vec<Step> {
        let fours = vcf.iter().map(|step| step.ply / 2).max().unwrap_or(0);
        if (1..fours).any(|length| self.has_vcf(Effort { length, ..Effort::QUICK })) {
            vcf.clone_from(&self.vcf);
        }
        // Only caro's choice of blocks makes a VCF branch.
        if vcf.is_sorted_by(|step, next| step.ply < next.ply) {
            for four in (0..vcf.len() / 2).rev() {
                let shorter = [&vcf[..2 * four], &vcf[2 * four + 2..]].concat();
                if self.still_wins(&shorter) {
                    vcf = shorter;
                }
            }
        }
        vcf
    }

    /// Whether `vcf`, found in a like position, wins here too.
    pub(super) fn still_wins(&mut self, vcf: &[Step]) -> bool {
        let four = vcf[0].point;
        if !self.position.is_empty(four) || self.position.is_forbidden(four) {
            return false;
        }
        self.make(four);
        let wins = self.position.has_threat(self.attacker, Threat::Five)
            && !self.position.has_threat(!self.attacker, Threat::Five)
            && self.position.blocks(self.simd).into_iter().all(|block| {
                after_block(vcf, block)
                    .is_some_and(|rest| self.after(block, |search| search.still_wins(rest)))
            });
        self.unmake();
        wins
    }

    #[inline(always)]
    fn may_force_foul(&self) -> bool {
        let position = &self.position;
        position.rule().has_fouls(!position.side_to_move()) && position.has_four_on_foul()
    }
}
