//! Tunes all search parameters at once by SPSA: two engines with opposite random changes play a
//! pair of games, and the parameters step towards the winner.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use anyhow::Result;
use rand::Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::duel::duel;
use super::files::{read_json, write_json};
use super::progress::Progress;
use super::selfplay::{SelfPlay, engine_with, stream};
use crate::opening::Generator;
use crate::search::Engine;
use crate::search::parameters::{Parameters, Range};

/// A change is this share of a parameter's range.
const CHANGE: f64 = 1.0 / 6.0;
/// The share of the change that one more win earns, at the start of a run and at its end.
const STEPS: [f64; 2] = [0.016, 0.003];

/// Goes on from the file at `path`, and keeps it up to date. Gives the values by their names.
pub(crate) fn tune(path: &Path, on: &SelfPlay) -> Result<BTreeMap<String, f64>> {
    let mut tuning = Tuning::new();
    if let Some(Tuning { pairs_played, values, .. }) = read_json(path, Tuning::VERSION)? {
        tuning.pairs_played = pairs_played;
        tuning.values.extend(values);
    }
    let pairs = on.games.div_ceil(2);
    let numbers = tuning.pairs_played..pairs;
    let shared = Mutex::new((tuning, Progress::of_games(2 * numbers.len())));
    let lock = || shared.lock().expect("no holder of the lock panics");
    let new_engines = || [&on.weights; 2].map(engine_with);
    numbers.par_bridge().try_for_each_init(new_engines, |engines, number| {
        let current = lock().0.clone();
        let leads = current.play_pair(engines, on, number);
        let (tuning, progress) = &mut *lock();
        tuning.learn(&leads, pairs);
        (0..2).for_each(|_| progress.count_game("tuning"));
        write_json(path, tuning)
    })?;
    Ok(shared.into_inner().expect("no holder of the lock panics").0.values)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Tuning {
    version: u32,
    pairs_played: u32,
    /// A parameter that is missing here has its default.
    values: BTreeMap<String, f64>,
}

/// For each parameter, the wins by which the engine with the greater value led.
type Leads = Vec<(Range, f64)>;

impl Tuning {
    const VERSION: u32 = 1;

    fn new() -> Self {
        let mut defaults = Parameters::default();
        let values = defaults.all_mut().map(|(range, value)| (range.name.into(), (*value).into()));
        Self { version: Self::VERSION, pairs_played: 0, values: values.collect() }
    }

    fn play_pair(&self, engines: &mut [Engine; 2], on: &SelfPlay, number: u32) -> Leads {
        let mut rng = stream(on.seed, number);
        let [mut first, mut second] = [Parameters::default(); 2];
        let mut signs = Leads::new();
        for ((range, first), (_, second)) in first.all_mut().zip(second.all_mut()) {
            let value = self.values.get(range.name).copied().unwrap_or((*first).into());
            let sign = if rng.random() { 1.0 } else { -1.0 };
            [*first, *second] = [sign, -sign].map(|it| shifted(value, range, it).round() as i32);
            signs.push((range, sign));
        }
        (engines[0].parameters, engines[1].parameters) = (first, second);
        let opening = Generator::for_selfplay(on.rule, on.size).draw(&mut engines[0], &mut rng);
        let half_points = [0, 1].map(|black| duel(engines, &opening, black, on.nodes));
        let lead = f64::from(half_points[0] + half_points[1]) - 2.0;
        signs.into_iter().map(|(range, sign)| (range, sign * lead)).collect()
    }

    fn learn(&mut self, leads: &Leads, pairs: u32) {
        let progress = (f64::from(self.pairs_played) / f64::from(pairs)).min(1.0);
        let step = STEPS[0] + (STEPS[1] - STEPS[0]) * progress;
        for &(range, lead) in leads {
            if let Some(value) = self.values.get_mut(range.name) {
                *value = shifted(*value, range, step * lead);
            }
        }
        self.pairs_played += 1;
    }
}

fn shifted(value: f64, Range { min, max, .. }: Range, changes: f64) -> f64 {
    (value + changes * CHANGE * f64::from(max - min)).clamp(min.into(), max.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Rule, Size};
    use crate::eval::Weights;

    #[test]
    fn a_parameter_steps_towards_the_winner_and_stays_in_range() {
        let on = SelfPlay {
            branches: false,
            rule: Rule::Freestyle,
            size: Size::default(),
            nodes: 200,
            games: 20,
            weights: Weights::embedded(Rule::Freestyle),
            seed: 0,
        };
        let (mut tuning, mut engines) = (Tuning::new(), [Engine::new(), Engine::new()]);
        let leads = (0..50)
            .map(|number| tuning.play_pair(&mut engines, &on, number))
            .find(|leads| leads[0].1 != 0.0)
            .unwrap();
        (0..5000).for_each(|_| tuning.learn(&leads, 10));
        for (range, lead) in leads {
            let limit = if lead > 0.0 { range.max } else { range.min };
            assert_eq!(tuning.values[range.name] as i32, limit);
        }
    }
}
