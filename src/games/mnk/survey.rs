//! What the rows that are still open say about a position of two players.

use smallvec::{SmallVec, smallvec};

use super::Mnk;
use crate::games::solver::{Solvable, Survey};
use crate::games::{Cell, GameOutcome, Move, Playable};

/// Covers the rounding in a sum of chances.
const MARGIN: f64 = 1e-9;

impl Solvable for Mnk {
    /// Scores are 1 for a win, 0 for a draw and -1 for a loss.
    fn survey(&self) -> Survey {
        if let Some(outcome) = self.outcome() {
            return Survey::settled(if outcome == GameOutcome::Draw { 0 } else { -1 });
        }
        let (cells, win) = (self.cells.as_slice(), self.win());
        let us = self.mover() as u8 + 1;
        let mut merits: SmallVec<[f64; 32]> = smallvec![0.0; cells.len()];
        let mut threats = SmallVec::<[Cell; 8]>::new();
        let (mut our_potential, mut their_potential) = (0.0, 0.0);
        for &(first, stride) in &self.rules.windows {
            let window = (0..win).map(|index| first + index * stride);
            let gaps = window.clone().filter(|&cell| cells[cell] == 0);
            let ours = window.filter(|&cell| cells[cell] == us).count();
            let missing = gaps.clone().count();
            let (open_to_us, open_to_them) = (ours + missing == win, ours == 0);
            if !open_to_us && !open_to_them {
                continue;
            }
            if missing == 1 && open_to_us {
                return Survey { bounds: (1, 1), moves: gaps.map(Move::Place).collect() };
            }
            if missing == 1 {
                threats.extend(gaps.clone());
            }
            let chance = 0.5f64.powi(missing as i32);
            our_potential += f64::from(open_to_us) * chance;
            their_potential += f64::from(open_to_them) * chance;
            let merit = chance * chance * (f64::from(open_to_us) + f64::from(open_to_them));
            gaps.for_each(|cell| merits[cell] += merit);
        }

        // Erdős and Selfridge: a player whose rows have too low a potential can be stopped.
        let lower = if their_potential < 1.0 - MARGIN { 0 } else { -1 };
        let upper = i32::from(our_potential >= 0.5 - MARGIN);
        if let Some(&block) = threats.first() {
            let is_lost = threats.iter().any(|&other| other != block);
            let bounds = if is_lost { (-1, -1) } else { (lower, upper) };
            return Survey { bounds, moves: smallvec![Move::Place(block)] };
        }
        // A stone never hurts its owner, so a cell on no open row is never the only best move.
        let mut useful: SmallVec<[Cell; 32]> =
            (0..cells.len()).filter(|&it| merits[it] > 0.0).collect();
        if useful.is_empty() {
            useful.extend(cells.iter().position(|&it| it == 0));
        }
        useful.sort_by(|&a, &b| {
            merits[b]
                .total_cmp(&merits[a])
                .then_with(|| self.off_centre(a).cmp(&self.off_centre(b)))
        });
        Survey { bounds: (lower, upper), moves: useful.into_iter().map(Move::Place).collect() }
    }

    fn key(&self) -> Option<u128> {
        Some(self.images()[0])
    }
}

impl Mnk {
    fn off_centre(&self, cell: Cell) -> usize {
        let (geometry, [x, y]) = (self.geometry(), self.geometry().xy(cell));
        x.abs_diff(geometry.width / 2) + y.abs_diff(geometry.height / 2)
    }
}
