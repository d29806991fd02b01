//! A hidden unit that never fires gets no gradient, and would stay dead for good. It starts anew.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::dense::Matrix;
use super::model::Model;
use super::packed::SampleSet;
use super::pass::Pass;
use crate::eval::shape::HIDDEN;

/// The positions that are looked at. Fewer say too little of what fires.
const POSITIONS: usize = 4000;
/// A unit that fires on less than one position in this many is dead.
const RAREST: usize = 200;
/// The standard deviation of a new unit's sum.
const SPREAD: f32 = 0.7;

/// Gives the dead units new inputs, and no say in the outputs until training gives them one.
pub(super) fn revive(model: &mut Model, set: &SampleSet) {
    let addresses = set.addresses();
    let stride = addresses.len() / POSITIONS;
    if stride == 0 {
        return;
    }
    let mut pass = Pass::new();
    for index in 0..model.sides.len() {
        let (mut pooled, mut first, mut second) = (Vec::new(), Vec::new(), Vec::new());
        let samples = addresses.iter().step_by(stride).map(|&address| set.get(address));
        for sample in samples.filter(|sample| model.index(sample.side) == index) {
            pass.forward(model, &sample);
            pooled.push(pass.pooled);
            first.push(pass.first);
            second.push(pass.second);
        }
        let side = &mut model.sides[index];
        for unit in dead_units(&second) {
            redraw((&mut side.second, &mut side.second_bias), unit, &first);
            side.value[unit] = 0.0;
            side.spreads.iter_mut().for_each(|weights| weights[unit] = 0.0);
        }
        for unit in dead_units(&first) {
            redraw((&mut side.first, &mut side.first_bias), unit, &pooled);
            side.second.0[unit].fill(0.0);
            side.policy.0[unit].fill(0.0);
        }
    }
    model.refresh();
}

fn dead_units(outputs: &[[f32; HIDDEN]]) -> impl Iterator<Item = usize> {
    let firings = |unit: usize| outputs.iter().filter(|it| it[unit] > 0.0).count();
    (0..HIDDEN).filter(move |&unit| firings(unit) * RAREST < outputs.len())
}

/// Random weights with which the unit fires on about half of `inputs`. They are alike for every
/// rule, so that the rules can share what the unit learns.
fn redraw<const INPUTS: usize>(
    (weights, bias): (&mut Matrix<INPUTS, HIDDEN>, &mut [f32; HIDDEN]),
    unit: usize,
    inputs: &[[f32; INPUTS]],
) {
    let mut rng = ChaCha8Rng::seed_from_u64((INPUTS * HIDDEN + unit) as u64);
    let drawn: [f32; INPUTS] = std::array::from_fn(|index| {
        let (_, deviation) = mean_and_deviation(inputs.iter().map(|it| it[index]));
        rng.random_range(-1.0..1.0) / deviation
    });
    let sum = |input: &[f32; INPUTS]| input.iter().zip(&drawn).map(|(a, b)| a * b).sum();
    let (mean, deviation) = mean_and_deviation(inputs.iter().map(sum));
    for (row, weight) in weights.0.iter_mut().zip(drawn) {
        row[unit] = weight * SPREAD / deviation;
    }
    bias[unit] = -mean * SPREAD / deviation;
}

/// The deviation is a little too large, so that it can be divided by.
fn mean_and_deviation(numbers: impl ExactSizeIterator<Item = f32> + Clone) -> (f32, f32) {
    let count = numbers.len() as f32;
    let mean = numbers.clone().sum::<f32>() / count;
    let variance = numbers.map(|number| (number - mean).powi(2)).sum::<f32>() / count;
    (mean, variance.sqrt() + 0.1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rule;
    use crate::eval::Weights;
    use crate::train::samples::Samples;
    use crate::train::testing::{games, settings};

    #[test]
    fn dead_units_fire_again_and_the_values_stay() {
        let (rule, mut samples) = (Rule::Freestyle, Samples::default());
        let games = games(rule, 0..12);
        samples.add(settings(rule), &games, 0.7);
        let addresses = samples.training.addresses();
        let observe = |model: &Model, set: &SampleSet| {
            let mut pass = Pass::new();
            let outputs = addresses.iter().map(|&address| {
                pass.forward(model, &set.get(address));
                [pass.outputs.value, pass.first[3], pass.second[5]]
            });
            outputs.collect::<Vec<_>>()
        };
        let mut model = Model::from_weights(rule, &Weights::embedded(rule));
        (model.sides[0].first_bias[3], model.sides[0].second_bias[5]) = (-1e4, -1e4);
        let before = observe(&model, &samples.training);
        revive(&mut model, &samples.training);
        assert_eq!(observe(&model, &samples.training), before, "too few positions to judge by");

        while samples.training.len() < POSITIONS {
            samples.add(settings(rule), &games, 0.7);
        }
        revive(&mut model, &samples.training);
        let after = observe(&model, &samples.training);
        for unit in [1, 2] {
            let firings = after.iter().filter(|it| it[unit] > 0.0).count();
            assert!((2..8).contains(&(10 * firings / after.len())), "{firings} of {}", after.len());
        }
        let changed = before.iter().zip(&after).filter(|(a, b)| (a[0] - b[0]).abs() > 1e-4);
        assert!(changed.count() < after.len() / 20);
    }
}
