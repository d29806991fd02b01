use std::fmt;

use serde::Serialize;

use super::elo_of;
use super::likelihood::{Histogram, boundary, normal_cdf};
use crate::arena::Digest;

/// Half the 95th percentile of chi-squared with one degree of freedom.
const MISFIT_AT_95: f64 = 3.841_459 / 2.0;
/// Normalised Elo for a lead of one standard deviation a game. Without draws, and between near
/// equals, that makes it the same as Elo.
const ELO_PER_DEVIATION: f64 = 800.0 / std::f64::consts::LN_10;

/// Both games of an opening, for one engine.
pub(in crate::arena) struct GamePair {
    /// From 0 to 4.
    pub half_points: usize,
    /// Equal for pairs that repeat each other move for move.
    pub fingerprints: [u64; 2],
}

impl GamePair {
    pub(in crate::arena) fn new(games: [&Digest; 2], engine: usize) -> Self {
        Self {
            half_points: games.iter().map(|game| game.half_points(engine)).sum(),
            fingerprints: games.map(|game| game.fingerprint),
        }
    }
}

/// An engine's results, and what follows from them.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct MatchScore {
    pub wins: usize,
    pub losses: usize,
    pub draws: usize,
    /// `None` without games. A clean sweep counts as if half a point had been dropped.
    pub elo: Option<f64>,
    /// The ends of the 95% interval. `None` is no bound.
    pub elo_low: Option<f64>,
    pub elo_high: Option<f64>,
    /// The lead in standard deviations, which tells how many games will prove it. `None` if all
    /// pairs scored the same.
    pub normalised_elo: Option<f64>,
    /// Half its 95% interval.
    pub normalised_elo_margin: Option<f64>,
    /// The likelihood of superiority, from 0 to 1.
    pub los: Option<f64>,
    /// The pairs that scored 0, ½, 1, 1½ and 2 points.
    pub pentanomial: [usize; 5],
}

impl MatchScore {
    /// Each group holds the half points of a pair's games, of which one may be missing.
    pub(crate) fn new(groups: impl IntoIterator<Item = Vec<usize>>) -> Self {
        let (mut score, mut sample) = (Self::default(), Histogram::default());
        for group in groups {
            let count = |half_points| group.iter().filter(|&&it| it == half_points).count();
            score.losses += count(0);
            score.draws += count(1);
            score.wins += count(2);
            match group[..] {
                [first, second] => {
                    score.pentanomial[first + second] += 1;
                    sample.0[first + second] += 1.0;
                }
                // Half a pair with an extreme score, which errs towards a wider interval.
                [only] => sample.0[2 * only] += 0.5,
                _ => {}
            }
        }
        if score.games() > 0 {
            score.estimate(&sample);
        }
        score
    }

    pub(crate) fn games(&self) -> usize {
        self.wins + self.losses + self.draws
    }

    /// The points as a share of the games, from 0 to 1.
    pub(in crate::arena) fn share(&self) -> Option<f64> {
        let games = self.games();
        (games > 0).then(|| (2 * self.wins + self.draws) as f64 / (2 * games) as f64)
    }

    fn estimate(&mut self, sample: &Histogram) {
        let (mean, half_point) = (sample.mean(), 0.5 / self.games().max(2) as f64);
        let bound = |end| elo_of(boundary(mean, end, |it| sample.misfit(it) < MISFIT_AT_95));
        self.elo = Some(elo_of(mean.clamp(half_point, 1.0 - half_point)));
        self.elo_low = (self.wins + self.draws > 0).then(|| bound(0.0));
        self.elo_high = (self.losses + self.draws > 0).then(|| bound(1.0));
        self.los = Some(normal_cdf((2.0 * sample.misfit(0.5)).sqrt().copysign(mean - 0.5)));
        // A pair's score is the mean of two games.
        let deviation = (2.0 * sample.variance()).sqrt();
        if deviation > 0.0 {
            let margin = (2.0 * MISFIT_AT_95 / self.games() as f64).sqrt();
            self.normalised_elo = Some(ELO_PER_DEVIATION * (mean - 0.5) / deviation);
            self.normalised_elo_margin = Some(ELO_PER_DEVIATION * margin);
        }
    }
}

/// Writes `+12 -7 =1, Elo +88.7 (95%: -41.2 to +236.0), LOS 90.9%`.
impl fmt::Display for MatchScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} -{} ={}", self.wins, self.losses, self.draws)?;
        let Some((elo, los)) = self.elo.zip(self.los) else { return Ok(()) };
        let low = self.elo_low.unwrap_or(f64::NEG_INFINITY);
        let high = self.elo_high.unwrap_or(f64::INFINITY);
        write!(f, ", Elo {elo:+.1} (95%: {low:+.1} to {high:+.1}), LOS {:.1}%", 100.0 * los)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(groups: &[(usize, &[usize])]) -> MatchScore {
        MatchScore::new(groups.iter().flat_map(|&(count, group)| vec![group.to_vec(); count]))
    }

    #[test]
    fn many_pairs_give_the_interval_of_the_normal_approximation() {
        let found = score(&[(200, &[0, 0]), (500, &[2, 0]), (300, &[2, 2])]);
        let margin = 1.96 * ((0.425 - 0.55 * 0.55) / 1000.0f64).sqrt();
        assert!((found.elo.unwrap() - 34.86).abs() < 0.01);
        assert!((found.elo_low.unwrap() - elo_of(0.55 - margin)).abs() < 0.1);
        assert!((found.elo_high.unwrap() - elo_of(0.55 + margin)).abs() < 0.1);
        assert_eq!(found.pentanomial, [200, 0, 500, 0, 300]);
    }

    #[test]
    fn normalised_elo_is_elo_for_independent_games_and_grows_with_draws() {
        // Each game is won with a chance of 51%.
        let sharp = score(&[(2401, &[0, 0]), (4998, &[2, 0]), (2601, &[2, 2])]);
        assert!((sharp.normalised_elo.unwrap() - sharp.elo.unwrap()).abs() < 0.01);
        let margin = (sharp.elo_high.unwrap() - sharp.elo_low.unwrap()) / 2.0;
        assert!((sharp.normalised_elo_margin.unwrap() - margin).abs() < 0.01);
        let dull = score(&[(9600, &[1, 1]), (400, &[2, 1])]);
        assert!((dull.normalised_elo.unwrap() - 50.15).abs() < 0.01);
        assert_eq!(score(&[(5, &[2, 0])]).normalised_elo, None);
    }

    #[test]
    fn uniform_results_claim_no_certainty() {
        let sweep = score(&[(2, &[2, 2])]).to_string();
        assert_eq!(sweep, "+4 -0 =0, Elo +338.0 (95%: -83.0 to +inf), LOS 95.2%");
        let level = score(&[(5, &[2, 0])]);
        assert!(level.elo_low.unwrap() < -100.0 && level.elo_high.unwrap() > 100.0);
        assert_eq!(score(&[]).to_string(), "+0 -0 =0");
    }

    #[test]
    fn a_single_game_counts_as_one_game() {
        let found = score(&[(1, &[2, 0]), (1, &[2])]);
        assert!((found.elo.unwrap() - elo_of(2.0 / 3.0)).abs() < 1e-9);
    }
}
