//! Seeded matches between imaginary engines whose true Elo is known.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{GamePair, Hypothesis, MatchScore, SprtWalk, expected_score};

/// The share of draws, and how much an opening favours one colour.
const CONDITIONS: [(f64, f64); 3] = [(0.0, 0.0), (0.3, 0.0), (0.05, 0.25)];

fn play_pair(rng: &mut ChaCha8Rng, elo: f64, (draws, bias): (f64, f64)) -> Vec<usize> {
    let game = |bias: f64| {
        let (wins, luck) = (expected_score(elo) + bias - draws / 2.0, rng.random::<f64>());
        usize::from(luck < wins) + usize::from(luck < wins + draws)
    };
    [bias, -bias].map(game).to_vec()
}

/// Whether `rate`, seen in `runs` runs, lies within three standard errors of `low..high`.
fn is_near(rate: f64, low: f64, high: f64, runs: usize) -> bool {
    let margin = 3.0 * (0.05 * 0.95 / runs as f64).sqrt();
    (low - margin..high + margin).contains(&rate)
}

#[test]
fn the_interval_covers_the_true_elo_95_times_in_100() {
    const RUNS: usize = 1000;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for conditions in CONDITIONS {
        for (elo, pairs) in [(0.0, 200), (100.0, 30)] {
            let covers = |_: &usize| {
                let score =
                    MatchScore::new((0..pairs).map(|_| play_pair(&mut rng, elo, conditions)));
                score.elo_low.is_none_or(|it| it <= elo)
                    && score.elo_high.is_none_or(|it| elo <= it)
            };
            let rate = (0..RUNS).filter(covers).count() as f64 / RUNS as f64;
            println!("{conditions:?}, Elo {elo}, {pairs} pairs: covered {rate}");
            assert!(is_near(rate, 0.95, 0.95, RUNS), "{conditions:?} {elo}: {rate}");
        }
    }
}

#[test]
fn the_sprt_errs_5_times_in_100() {
    const RUNS: usize = 1000;
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for conditions in CONDITIONS {
        for (elo, wrong) in [(0.0, Hypothesis::H1), (40.0, Hypothesis::H0)] {
            let errs = |_: &usize| {
                let mut walk = SprtWalk::new("0,40".parse().unwrap());
                while walk.state().verdict.is_none() {
                    let half_points = play_pair(&mut rng, elo, conditions).iter().sum();
                    walk.add(&GamePair { half_points, fingerprints: rng.random() });
                }
                walk.state().verdict == Some(wrong)
            };
            let rate = (0..RUNS).filter(errs).count() as f64 / RUNS as f64;
            println!("{conditions:?}, Elo {elo}: wrong {rate}");
            // The last pair overshoots the bound, which makes the test a little cautious.
            assert!(is_near(rate, 0.045, 0.05, RUNS), "{conditions:?} {elo}: {rate}");
        }
    }
}
