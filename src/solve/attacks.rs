//! The attacker's moves that might make a threat, and how promising each looks.

use smallvec::SmallVec;

use super::numbers::Edge;
use super::search::Search;
use crate::board::{Direction, Point, PointSet, Position, Threat, windows_over};
use crate::simd::Simd;

// The factors by which each feature of a move raises its promise.
const FOUR: f32 = 1.28;
const OPEN_THREE: f32 = 1.35;
const CLOSED_THREE: f32 = 1.16;
/// By the number of windows in which the move makes a two.
const TWO: [f32; 4] = [1.0, 1.07, 1.15, 1.23];
const BLOCKS_THREE: f32 = 1.1;
const WON_AFTER_ATTACK: f32 = 1.1;
const WON_AFTER_DEFENCE: f32 = 1.22;

/// The moves that last won after each attack, and after each attack and defence.
pub(super) struct Killers(Vec<Option<Point>>);

impl Killers {
    const PAIRS: usize = 3 * Point::COUNT;

    pub(super) fn new() -> Self {
        Self(vec![None; Point::COUNT + Self::PAIRS])
    }

    pub(super) fn record(&mut self, position: &Position, win: Point) {
        for slot in Self::slots(position) {
            self.0[slot] = Some(win);
        }
    }

    #[inline(always)]
    fn slots(position: &Position) -> [usize; 2] {
        let [attack, defence] =
            position.stones().last_chunk().map_or([0; 2], |moves| moves.map(|it| it.0.index()));
        [attack, Point::COUNT + (attack * 1021 + defence * 37) % Self::PAIRS]
    }
}

impl<S: Simd> Search<'_, S> {
    /// Adds the attacker's moves to `self.edges`, each costed against the most promising one.
    #[inline(always)]
    pub(super) fn push_attacks(&mut self, helpers: PointSet) {
        let mut attacks = SmallVec::<[(Point, f32); 64]>::new();
        let mut best = 0.0;
        for point in self.attacks(helpers).iter() {
            let promise = self.promise(point);
            best = promise.max(best);
            attacks.push((point, promise));
        }
        self.edges
            .extend(attacks.iter().map(|&(point, promise)| Edge::attack(point, promise, best)));
    }

    #[inline(always)]
    fn attacks(&self, helpers: PointSet) -> PointSet {
        if self.is_exhaustive { self.legal_moves() } else { self.likely_attacks(helpers) }
    }

    /// The legal moves that make a four or a three, open or not, and those of `helpers`.
    #[inline(always)]
    pub(super) fn likely_attacks(&self, mut helpers: PointSet) -> PointSet {
        for &(stone, colour) in self.position.stones() {
            if colour == self.attacker {
                for direction in Direction::ALL {
                    let line = self.position.grid().line(stone, direction);
                    let view = line.view(self.position.rule(), colour);
                    let windows = view.windows();
                    let over = windows_over(stone.bit(direction));
                    let gaps = view.gaps((windows.two | windows.three) & over);
                    helpers.insert_along(stone, direction, gaps);
                }
            }
        }
        self.legal(&helpers)
    }

    /// While helpers are sought, notes where one more stone would let another four follow `four`.
    #[inline(always)]
    pub(super) fn note_helpers_of(&mut self, four: Point) {
        if let Some(helpers) = &mut self.helpers {
            for direction in Direction::ALL {
                let line = self.position.grid().line(four, direction);
                let view = line.view(self.position.rule(), self.attacker);
                let gaps = view.gaps(view.windows().one & windows_over(four.bit(direction)));
                helpers.insert_along(four, direction, gaps);
            }
        }
    }

    #[inline(always)]
    pub(super) fn promise(&self, point: Point) -> f32 {
        let mut promise = 1.0;
        for direction in Direction::ALL {
            let line = self.position.grid().line(point, direction);
            let windows = line.view(self.position.rule(), self.attacker).windows();
            let over = windows_over(point.bit(direction));
            promise *= match (windows.two & over).count_ones() {
                _ if windows.three & over != 0 => FOUR,
                0 => TWO[(windows.one & over).count_ones().min(3) as usize],
                1 => CLOSED_THREE,
                _ => OPEN_THREE,
            };
        }
        for _ in 0..self.position.count_lines(point, !self.attacker, Threat::Four) {
            promise *= BLOCKS_THREE;
        }
        let slots = Killers::slots(&self.position);
        for (slot, factor) in slots.into_iter().zip([WON_AFTER_ATTACK, WON_AFTER_DEFENCE]) {
            if self.killers.0[slot] == Some(point) {
                promise *= factor;
            }
        }
        promise
    }
}
