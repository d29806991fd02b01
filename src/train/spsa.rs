//! Tunes all search parameters at once by SPSA: two engines with opposite random changes play a
//! pair of games, and the parameters step towards the winner.

use std::collections::BTreeMap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::selfplay::balanced_opening;
use crate::board::{Outcome, Position, Rule, Size};
use crate::search::parameters::{Parameters, Range};
use crate::search::{Engine, Limits};

/// A change is this share of a parameter's range.
const CHANGE: f64 = 1.0 / 6.0;
/// The share of the change that one more win earns, at the start of a run and at its end.
const STEPS: [f64; 2] = [0.016, 0.003];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Conditions {
    pub(crate) rule: Rule,
    pub(crate) size: Size,
    pub(crate) nodes: u64,
    pub(crate) pairs: u32,
    pub(crate) seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tuning {
    pub(crate) version: u32,
    pub(crate) pairs_played: u32,
    /// A parameter that is missing here has its default.
    pub(crate) values: BTreeMap<String, f64>,
}

/// For each parameter, the wins by which the engine with the greater value led.
pub(crate) type Leads = Vec<(Range, f64)>;

impl Tuning {
    pub(crate) const VERSION: u32 = 1;

    pub(crate) fn new() -> Self {
        let mut defaults = Parameters::default();
        let values = defaults.all_mut().map(|(range, value)| (range.name.into(), (*value).into()));
        Self { version: Self::VERSION, pairs_played: 0, values: values.collect() }
    }

    pub(crate) fn play_pair(
        &self,
        engines: &mut [Engine; 2],
        on: Conditions,
        number: u32,
    ) -> Leads {
        let mut rng = ChaCha8Rng::seed_from_u64(on.seed);
        rng.set_stream(number.into());
        let [mut first, mut second] = [Parameters::default(); 2];
        let mut signs = Leads::new();
        for ((range, first), (_, second)) in first.all_mut().zip(second.all_mut()) {
            let value = self.values.get(range.name).copied().unwrap_or((*first).into());
            let sign = if rng.random() { 1.0 } else { -1.0 };
            [*first, *second] = [sign, -sign].map(|it| shifted(value, range, it).round() as i32);
            signs.push((range, sign));
        }
        (engines[0].parameters, engines[1].parameters) = (first, second);
        let opening = balanced_opening(&mut engines[0], on.rule, on.size, &mut rng);
        let lead: f64 =
            [0, 1].map(|black| first_engines_lead(engines, &opening, black, on.nodes)).iter().sum();
        signs.into_iter().map(|(range, sign)| (range, sign * lead)).collect()
    }

    pub(crate) fn learn(&mut self, leads: &Leads, on: Conditions) {
        let progress = (f64::from(self.pairs_played) / f64::from(on.pairs)).min(1.0);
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

/// One for a win, and minus one for a loss. A proof ends the game, and so does a crowded board.
fn first_engines_lead(
    engines: &mut [Engine; 2],
    opening: &Position,
    black: usize,
    nodes: u64,
) -> f64 {
    let (mut position, limits) =
        (opening.clone(), Limits { nodes: Some(nodes), ..Limits::default() });
    engines.iter_mut().for_each(Engine::clear);
    let mut winner = None;
    while winner.is_none() && position.stones().len() < position.size().area() / 2 {
        let side = position.side_to_move();
        let Some(report) = engines[side.index() ^ black].search(&position, &limits) else { break };
        position.play(report.best_move()).expect("the search plays on empty points");
        let proven = report.score().mate_plies().map(|plies| if plies > 0 { side } else { !side });
        winner = proven.or_else(|| position.outcome().and_then(Outcome::winner));
    }
    winner.map_or(0.0, |winner| if winner.index() == black { 1.0 } else { -1.0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parameter_steps_towards_the_winner_and_stays_in_range() {
        let on = Conditions {
            rule: Rule::Freestyle,
            size: Size::default(),
            nodes: 200,
            pairs: 10,
            seed: 0,
        };
        let (mut tuning, mut engines) = (Tuning::new(), [Engine::new(), Engine::new()]);
        let leads = (0..50)
            .map(|number| tuning.play_pair(&mut engines, on, number))
            .find(|leads| leads[0].1 != 0.0)
            .unwrap();
        (0..5000).for_each(|_| tuning.learn(&leads, on));
        for (range, lead) in leads {
            let limit = if lead > 0.0 { range.max } else { range.min };
            assert_eq!(tuning.values[range.name] as i32, limit);
        }
    }
}
