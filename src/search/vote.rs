//! Chooses among what the threads have found.

use super::Report;
use super::score::is_proven;

/// An iteration takes about this many times as long as the one before, and counts that much more.
const WEIGHT_PER_PLY: f64 = 1.5;

/// The index of the report to play by. A proof beats any guess. Otherwise each thread votes for
/// its move, and the deepest thread speaks for the winner. Ties go to the first report.
pub(super) fn winner(reports: &[Report]) -> usize {
    let weight = |report: &Report| WEIGHT_PER_PLY.powi(report.depth as i32) as u64;
    let merit = |report: &Report| {
        let score = report.score().0;
        let backers = reports.iter().filter(|other| other.best_move() == report.best_move());
        let proof = is_proven(score).then_some(score);
        (proof, backers.map(weight).sum::<u64>(), report.depth, score)
    };
    let whole = |&index: &usize| reports[index].lines.len() >= reports[0].lines.len();
    (0..reports.len()).rev().filter(whole).max_by_key(|&index| merit(&reports[index])).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::board::Point;
    use crate::search::score::win_in;
    use crate::search::{Score, Variation};

    fn winner_of(threads: &[(usize, u32, i32)]) -> usize {
        let report = |&(point, depth, score)| {
            let line = Variation { score: Score(score), moves: vec![Point::from_index(point)] };
            Report { depth, seldepth: depth, nodes: 0, time: Duration::ZERO, lines: vec![line] }
        };
        winner(&threads.iter().map(report).collect::<Vec<_>>())
    }

    #[test]
    fn depth_and_numbers_both_count() {
        assert_eq!(winner_of(&[(1, 10, 50), (2, 11, 0)]), 1);
        assert_eq!(winner_of(&[(1, 10, 50), (2, 11, 0), (1, 10, 50)]), 0);
        assert_eq!(winner_of(&[(1, 10, 50), (2, 12, 0), (1, 10, 50)]), 1);
        assert_eq!(winner_of(&[(1, 10, 0), (2, 10, 5)]), 1);
    }

    #[test]
    fn the_best_proof_beats_any_depth() {
        assert_eq!(winner_of(&[(1, 20, 900), (2, 5, win_in(9)), (3, 6, win_in(11))]), 1);
        assert_eq!(winner_of(&[(1, 20, -900), (2, 5, -win_in(8)), (3, 6, -win_in(10))]), 2);
    }
}
