//! A quick search for a win by continuous fours. Each four must build on the one before it, or
//! follow one that sets a foul trap. So it misses some wins, but every win that it finds is one.

use super::score::win_in;
use super::table::Entry;
use super::worker::Worker;
use crate::board::{Colour, Fours, Point, PointSet, Threat};
use crate::simd::Simd;

/// The first move, and the score.
type Win = (Point, i32);

/// The most fours that one search tries. Crowded boards offer them in endless orders.
const MAX_TRIES: u32 = 200;

impl<S: Simd> Worker<'_, S> {
    #[inline(always)]
    pub(super) fn count_moves_that_allow_vcf(&mut self) -> usize {
        let mut count = 0;
        for point in PointSet::near_stones(self.position.grid()).iter() {
            let saved = self.make(point);
            let is_quiet =
                !Colour::BOTH.iter().any(|&it| self.position.has_threat(it, Threat::Five));
            let wins = is_quiet
                && (self.position.winning_four(self.simd).is_some()
                    || self.forcing_win(1).is_some());
            count += usize::from(wins);
            self.unmake(&saved);
        }
        count
    }

    /// A forcing win for the side to move. Neither side may have a five point.
    #[inline(always)]
    pub(super) fn forcing_win(&mut self, ply: usize) -> Option<Win> {
        if let Some(fork) = self.position.winning_fork(self.simd) {
            return Some(self.record_win(ply, fork, win_in(ply + 5)));
        }
        let us = self.position.side_to_move();
        if !self.position.has_threat(us, Threat::Four) {
            return None;
        }
        let mut fours = Fours::new();
        self.push_all_fours(&mut fours);
        self.try_fours(&fours, ply, self.parameters.vcf_fours, &mut { MAX_TRIES })
    }

    #[inline(always)]
    fn push_all_fours(&self, fours: &mut Fours) {
        let us = self.position.side_to_move();
        for point in self.position.threat_points(us, Threat::Four).take(fours.inline_size()) {
            fours.push(point);
        }
    }

    fn try_fours(
        &mut self,
        fours: &[Point],
        ply: usize,
        left: i32,
        tries: &mut u32,
    ) -> Option<Win> {
        self.simd.enter(
            #[inline(always)]
            || {
                let may_trap = self.position.rule().has_fouls(!self.position.side_to_move());
                for &four in fours {
                    let sets_trap = may_trap && self.position.four_sets_trap(self.simd, four);
                    if (!sets_trap && self.position.is_dead_end(self.simd, four))
                        || self.position.is_forbidden(four)
                    {
                        continue;
                    }
                    *tries = tries.checked_sub(1)?;
                    let saved = self.make(four);
                    let chain = (!sets_trap).then_some(four);
                    let win = self.win_against_every_block(chain, ply + 1, left - 1, tries);
                    self.unmake(&saved);
                    if let Some(score) = win {
                        return Some(self.record_win(ply, four, score));
                    }
                }
                None
            },
        )
    }

    #[inline(always)]
    fn win_against_every_block(
        &mut self,
        chain: Option<Point>,
        ply: usize,
        left: i32,
        tries: &mut u32,
    ) -> Option<i32> {
        let mut slowest = win_in(ply + 2);
        for &block in &self.position.blocks(self.simd) {
            let saved = self.make(block);
            let win = self.follow_up(chain, ply + 1, left, tries);
            self.unmake(&saved);
            slowest = slowest.min(win?);
        }
        Some(slowest)
    }

    /// `chain` is the four that the next one must build on, if it must.
    #[inline(always)]
    fn follow_up(
        &mut self,
        chain: Option<Point>,
        ply: usize,
        left: i32,
        tries: &mut u32,
    ) -> Option<i32> {
        let us = self.position.side_to_move();
        let mut fours = Fours::new();
        if self.position.has_threat(!us, Threat::Five) {
            // The block made a four, so the attack goes on only if its block makes one too.
            for &block in &self.position.blocks(self.simd) {
                if self.position.count_lines(block, us, Threat::Four) > 0 {
                    fours.push(block);
                }
            }
        } else if self.position.winning_four(self.simd).is_some() {
            return Some(win_in(ply + 3));
        } else if let Some(fork) = self.position.winning_double_three() {
            return Some(self.record_win(ply, fork, win_in(ply + 5)).1);
        } else if let Some(last) = chain {
            self.position.push_fours_near(last, &mut fours);
        } else {
            self.push_all_fours(&mut fours);
        }
        if left == 0 || fours.is_empty() {
            return None;
        }
        self.try_fours(&fours, ply, left, tries).map(|(_, score)| score)
    }

    /// Later searches must find a win that is no longer than the one announced now.
    #[cold]
    fn record_win(&mut self, ply: usize, best: Point, score: i32) -> Win {
        self.table.store(self.position.key(), ply, Entry::win(best, score));
        (best, score)
    }
}
