//! Tests of the network in floating point.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::embedding::TRAITS;
use super::loss::{Loss, Outputs};
use super::model::{Gradients, Model, Side};
use super::packed::{PackedGame, Sample, SampleSet};
use super::pass::Pass;
use super::pupil::{Anchor, Pupil, validate};
use super::rows::RowFinder;
use super::testing::{position, samples, samples_with_moves};
use super::trainer::{Descent, Trainer};
use crate::board::{Colour, Direction, PointSet, Position, Rule};
use crate::eval::pattern::Sight;
use crate::eval::shape::{FEATURE_ONE, FEATURES};
use crate::eval::{Evaluator, PRIOR_SCALE, Spread, VALUE_SCALE, Weights};
use crate::simd::Portable;

const EMPHASIS: f32 = 1.25;

fn loss(model: &Model, sample: &Sample) -> f64 {
    let mut pass = Pass::new();
    pass.forward(model, sample);
    pass.outputs.score(sample, EMPHASIS, &mut Loss::default())
}

/// A random model whose every feature is an odd number, and so clear of its kink. They are so
/// large that the least step of the rows' bias, which is rounded, is a small one.
fn model_with_large_features() -> Model {
    let (mut model, mut rng) = (Model::random(Rule::Renju, 1), ChaCha8Rng::seed_from_u64(1));
    for (side, table) in model.sides.iter_mut().zip(&mut model.tables) {
        table.base.as_flattened_mut().fill_with(|| rng.random_range(-4..=4) as f32 * 2.0);
        side.traits.as_flattened_mut().fill(0.0);
        side.row_bias.fill(-0.25);
        side.summary_bias.fill(0.1);
        side.first.randomise(0.004, &mut rng);
        side.policy.randomise(0.02, &mut rng);
        side.spreads.as_flattened_mut().fill_with(|| rng.random_range(-0.1..0.1));
    }
    model.refresh();
    model
}

/// Slopes of the loss along one parameter, each with what rounding can do to it. They are taken
/// on both sides and over ever shorter steps, as a kink of the head may lie near.
fn slopes(model: &mut Model, sample: &Sample, index: usize) -> Vec<(f64, f64)> {
    let start = model.parameters()[index];
    let is_trait = index % Side::PARAMETERS < TRAITS * FEATURES;
    let mut at = |change: f64| {
        model.parameters_mut()[index] = start + change as f32;
        if is_trait {
            model.refresh();
        }
        loss(model, sample)
    };
    let (here, mut step, mut slopes) = (at(0.0), 1.0 / f64::from(FEATURE_ONE), Vec::new());
    loop {
        let (above, below) = (at(step), at(-step));
        // A step too short to move a rounded parameter says nothing.
        if slopes.is_empty() || above.to_bits() != below.to_bits() {
            let rises = [(above - below) / 2.0, above - here, here - below];
            slopes.extend(rises.map(|rise| (rise / step, 3e-7 / step)));
        }
        if (above - below).abs() < 5e-4 {
            at(0.0);
            return slopes;
        }
        step /= 4.0;
    }
}

#[test]
fn gradients_match_numeric_ones() {
    let mut model = model_with_large_features();
    let mut position = position(Rule::Renju, "h8 i9 j8 g7 h10 c3 m12 b14");
    let mut game = PackedGame::new(&position);
    game.push(&mut position, 1.0, None);
    let mut sample = game.unpack(0);
    sample.best = sample.candidates.iter().next();
    let (mut pass, mut gradients) = (Pass::new(), Gradients::new(&model));
    pass.forward(&model, &sample);
    pass.outputs.score(&sample, EMPHASIS, &mut Loss::default());
    pass.backward(&model, &sample, &mut gradients);
    gradients.gather(&model);
    let gradients: &[f32] = bytemuck::cast_slice(&gradients.sides);

    // The steepest of each run reaches the smallest layer. The others would show a lost gradient.
    let steepest = (0..gradients.len()).step_by(16).filter_map(|first| {
        let run = (first..first + 16).filter(|&index| gradients[index].abs() > 2e-4);
        run.max_by(|&a, &b| gradients[a].abs().total_cmp(&gradients[b].abs()))
    });
    let steepest: Vec<_> = steepest.collect();
    assert!(steepest.len() > 200, "{}", steepest.len());
    let mut wrong = Vec::new();
    for index in steepest.into_iter().chain((0..gradients.len()).step_by(499)) {
        let (gradient, slopes) = (f64::from(gradients[index]), slopes(&mut model, &sample, index));
        let agrees = |&(slope, rounding): &(f64, f64)| {
            (slope - gradient).abs() < 0.005 * gradient.abs() + rounding
        };
        if !slopes.iter().any(agrees) {
            wrong.push((index, gradient, slopes));
        }
    }
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn a_move_counts_for_more_only_if_it_gains_more_than_the_value_foresees() {
    let mut sample = samples_with_moves(Rule::Freestyle, 1).remove(0);
    let [worse, foreseen, better] = [0.1, 0.5, 0.7].map(|win_rate| {
        sample.win_rate = win_rate;
        Outputs::default().emphasis(&sample)
    });
    assert_eq!([worse, better].map(|it| (100.0 * it / foreseen).round() as i32), [100, 500]);
}

#[test]
fn quantised_follows_float() {
    for rule in Rule::ALL {
        let samples = samples_with_moves(rule, 20);
        for model in [Model::from_weights(rule, &Weights::embedded(rule)), Model::random(rule, 2)] {
            let (weights, mut pass, mut evaluator) =
                (model.to_weights(), Pass::new(), Evaluator::new(0));
            for sample in &samples {
                let mut position = Position::new(rule, sample.size);
                sample.stones.iter().for_each(|&(point, _)| position.play(point).unwrap());
                pass.forward(&model, sample);
                evaluator.reset(Portable, &weights, &position);
                let (estimate, floats) =
                    (evaluator.estimate(Portable, &weights, &position), &pass.outputs);
                let value = estimate.value as f32 / VALUE_SCALE as f32;
                assert!((value - floats.value).abs() < 0.1, "{rule}: {value} for {}", floats.value);
                for (spread, float) in
                    [estimate.upside, estimate.downside].iter().zip(floats.spreads)
                {
                    let steps = (float * VALUE_SCALE as f32 / Spread::STEP as f32).clamp(0.0, 7.0);
                    assert!(
                        (f32::from(spread.steps()) - steps).abs() < 0.7,
                        "{rule}: {spread:?} for {steps}"
                    );
                }
                let priors = evaluator.priors(Portable, &weights, &position);
                assert!(!floats.priors.is_empty());
                for &(point, float) in &floats.priors {
                    let prior = priors.of(point) as f32 / PRIOR_SCALE as f32;
                    assert!((prior - float).abs() < 0.15, "{rule}: {prior} for {float}");
                }
            }
        }
    }
}

#[test]
fn about_a_tenth_of_the_targets_lie_beyond_each_shipped_spread() {
    let model = Model::from_weights(Rule::Freestyle, &Weights::embedded(Rule::Freestyle));
    let (mut pass, mut beyond) = (Pass::new(), [0; 2]);
    for sample in samples_with_moves(Rule::Freestyle, 500) {
        pass.forward(&model, &sample);
        pass.outputs.score(&sample, EMPHASIS, &mut Loss::default());
        for (count, gradient) in beyond.iter_mut().zip(pass.outputs.spreads) {
            *count += usize::from(gradient < 0.0);
        }
    }
    assert!(beyond.iter().all(|count| (15..100).contains(count)), "{beyond:?}");
}

#[test]
fn a_model_that_moves_all_the_way_has_the_weights_of_its_goal() {
    let loaded =
        |seed| Model::from_weights(Rule::Renju, &Model::random(Rule::Renju, seed).to_weights());
    let goal = loaded(2);
    for (share, arrives) in [(0.5, false), (1.0, true)] {
        let mut model = loaded(1);
        model.approach(&goal, share);
        assert_eq!(model.to_weights().to_bytes() == goal.to_weights().to_bytes(), arrives);
    }
}

#[test]
fn the_tables_find_the_rows_that_the_engine_does() {
    for sample in samples_with_moves(Rule::Caro, 60) {
        for point in PointSet::empty_points(&sample.grid).iter() {
            for sight in [Sight::Four, Sight::Overlines, Sight::Caps] {
                for (along, colour) in
                    Direction::ALL.into_iter().zip([sample.side, Colour::White].into_iter().cycle())
                {
                    let (line, place) = (sample.grid.line(point, along), point.place(along));
                    let found = RowFinder::of(sight).row(colour, line, place, along);
                    assert_eq!(usize::from(found), sight.row(colour, line, place, along));
                }
            }
        }
    }
}

/// Freestyle and standard, from the same random weights.
fn trainer(descent: Descent) -> Trainer {
    let pupil = |rule| Pupil::new(Model::random(rule, 3), Anchor::Zero);
    Trainer::new(vec![pupil(Rule::Freestyle), pupil(Rule::Standard)], descent)
}

#[test]
fn training_learns_and_resumes_exactly_on_any_number_of_threads() {
    let (many, few) = (samples(Rule::Freestyle, 0..64), samples(Rule::Standard, 0..4));
    let sets = [&many.training, &few.training];
    let [mut whole, mut resumed] =
        [(); 2].map(|()| trainer(Descent { epochs: 3, rate: 0.05, share: 0.5, seed: 0 }));
    let before = validate(&whole.pupils[0].model, &many.validation);
    whole.train_epoch(&sets);
    let checkpoint = whole.checkpoint(9);
    assert!(resumed.resume(&checkpoint, 8).is_err());
    assert!(resumed.resume(&checkpoint[..checkpoint.len() - 1], 9).is_err());
    resumed.resume(&checkpoint, 9).unwrap();
    for (trainer, threads) in [(&mut whole, 1), (&mut resumed, 5)] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        while trainer.epoch < 3 {
            pool.install(|| trainer.train_epoch(&sets));
        }
    }
    assert!(whole.checkpoint(9) == resumed.checkpoint(9));
    assert!(validate(&whole.pupils[0].model, &many.validation).policy < before.policy);
}

#[test]
fn a_rule_learns_from_the_games_of_another_only_if_steps_are_shared() {
    let (games, unseen) = (samples(Rule::Freestyle, 0..31), samples(Rule::Standard, 0..10));
    let gains = [0.0, 1.0].map(|share| {
        let mut trainer = trainer(Descent { epochs: 3, rate: 0.1, share, seed: 0 });
        let loss = |it: &Trainer| validate(&it.pupils[1].model, &unseen.training).policy;
        let before = loss(&trainer);
        for _ in 0..3 {
            trainer.train_epoch(&[&games.training, &SampleSet::default()]);
        }
        before - loss(&trainer)
    });
    assert!(gains[0].abs() < 0.001 && gains[1] > 0.02, "{gains:?}");
}
