//! From the scores of the search to those of a report, whose win rates match the results of games.
//!
//! The network learns from quick games, in which an initiative often wins. Against a better
//! defence a small lead tends to fade, while a large one still wins.

use super::{Report, Score};

/// A lead counts half, until this much is taken off it.
const MAX_DISCOUNT: i32 = 225;

impl Score {
    fn calibrated(self) -> Self {
        if self.is_proven() {
            return self;
        }
        Self(self.0 - (self.0 / 2).clamp(-MAX_DISCOUNT, MAX_DISCOUNT))
    }
}

impl Report {
    pub(crate) fn calibrated(mut self) -> Self {
        self.lines.iter_mut().for_each(|line| line.score = line.score.calibrated());
        self
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::board::{Colour, Rule, Size};
    use crate::opening::Generator;
    use crate::search::score::WON;
    use crate::search::{Engine, Limits};

    #[test]
    fn scores_keep_their_order_and_sign_and_proofs_their_length() {
        let shown = |raw| Score(raw).calibrated().0;
        assert_eq!([0, 1, 200, 450, 1000, WON].map(shown), [0, 1, 100, 225, 775, WON]);
        for raw in 0..Score::FIVE.0 {
            assert!(shown(raw) <= shown(raw + 1) && shown(-raw) == -shown(raw), "{raw}");
        }
    }

    /// The leader's win rate and result, for each move before a proof. A game without one is drawn
    /// once half of the board is full.
    fn forecasts((rule, width): (Rule, usize)) -> Vec<(f64, f64)> {
        let size = Size::new(width, width).unwrap();
        let limits = Limits { nodes: Some(30_000), ..Limits::default() };
        let (mut engine, mut rng, mut all) = (Engine::new(), ChaCha8Rng::seed_from_u64(0), vec![]);
        for _ in 0..200 {
            engine.clear();
            let mut position = Generator::for_selfplay(rule, size).draw(&mut engine, &mut rng);
            let (mut leads, mut winner) = (Vec::new(), None::<Colour>);
            while winner.is_none() && position.stones().len() < size.area() / 2 {
                let report = engine.search(&position, &limits).unwrap();
                let (score, mover) = (report.score(), position.side_to_move());
                let leader = if score.0 < 0 { !mover } else { mover };
                if score.is_proven() {
                    winner = Some(leader);
                } else {
                    leads.push((leader, score.max(-score).win_rate()));
                    position.play(report.best_move()).unwrap();
                }
            }
            let result = |leader| winner.map_or(0.5, |it| f64::from(it == leader));
            all.extend(leads.into_iter().map(|(leader, rate)| (rate, result(leader))));
        }
        all
    }

    #[test]
    #[ignore = "plays 1,000 games"]
    fn win_rates_match_the_results() {
        let rules = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro];
        let leagues = rules.map(|rule| (rule, 15)).into_iter().chain([(Rule::Freestyle, 20)]);
        let players: Vec<_> = leagues.map(|it| std::thread::spawn(move || forecasts(it))).collect();
        let all: Vec<_> = players.into_iter().flat_map(|it| it.join().unwrap()).collect();
        let errors = [0.5, 0.6, 0.7, 0.8, 0.9].map(|least| {
            let band = all.iter().filter(|(rate, _)| (least..least + 0.1).contains(rate));
            let (rates, results): (Vec<f64>, Vec<f64>) = band.copied().unzip();
            let count = rates.len() as f64;
            let [rate, result] = [rates, results].map(|it| 100.0 * it.iter().sum::<f64>() / count);
            println!("{count} positions show {rate:.1}% and score {result:.1}%");
            (rate - result).abs()
        });
        assert!(errors.iter().all(|&error| error < 5.0), "{errors:?}");
    }
}
