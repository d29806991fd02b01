use std::fs;

use super::data::{Game, GameFile, GameWriter, Settings};
use super::fit::{Loss, Schedule, Trainer, accumulate};
use super::model::{Gradients, Model};
use super::pass::{POLICY_WEIGHT, Pass};
use super::samples::{Sample, Samples};
use super::selfplay::play_game;
use crate::board::{Position, Rule, Size};
use crate::eval::{Evaluator, PRIOR_SCALE, VALUE_SCALE};
use crate::search::Engine;
use crate::simd::Portable;

fn settings(rule: Rule) -> Settings {
    Settings { rule, size: Size::new(13, 11).unwrap(), nodes: 100, seed: 7, weights: 1 }
}

fn games(rule: Rule, numbers: std::ops::Range<u32>) -> Vec<Game> {
    let mut engine = Engine::new();
    numbers.map(|number| play_game(&mut engine, settings(rule), number)).collect()
}

fn samples(rule: Rule, numbers: std::ops::Range<u32>) -> Samples {
    let mut samples = Samples::default();
    samples.add(settings(rule), &games(rule, numbers), 0.7);
    samples
}

#[test]
fn a_game_depends_on_its_number_alone() {
    let all = games(Rule::Freestyle, 0..4);
    assert_eq!(all[2..], games(Rule::Freestyle, 2..4));
    assert_ne!(all[0].opening, all[1].opening);
}

#[test]
fn a_cut_off_file_loses_its_last_game_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let (path, games) = (folder.path().join("games"), games(Rule::Renju, 0..6));
    let write = || {
        let (mut writer, old) = GameWriter::open(&path, settings(Rule::Renju)).unwrap();
        games[old.len()..].iter().for_each(|game| writer.append(game).unwrap());
        (old.len(), fs::read(&path).unwrap())
    };
    let (_, whole) = write();
    assert_eq!(GameFile::read(&path).unwrap().games, games);
    for (length, kept) in [(whole.len() - 1, 5), (whole.len() - 9, 5), (20, 0)] {
        fs::write(&path, &whole[..length]).unwrap();
        assert_eq!(write(), (kept, whole.clone()));
    }
    assert!(GameWriter::open(&path, settings(Rule::Caro)).is_err());
    for index in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[index] ^= 4;
        assert!(GameFile::parse(&damaged).is_err(), "{index}");
    }
}

fn loss(model: &Model, sample: &Sample) -> f64 {
    let (mut pass, mut loss) = (Pass::new(), Loss::default());
    pass.forward(model, sample);
    pass.score(sample, &mut loss);
    loss.value + f64::from(POLICY_WEIGHT) * loss.policy
}

#[test]
fn gradients_match_numeric_ones() {
    let mut model = Model::random(Rule::Renju, 1);
    let mut samples = samples(Rule::Renju, 0..1);
    let sample = samples.training.iter_mut().find(|sample| sample.best.is_some()).unwrap();
    sample.win_rate = 1.0;
    let mut gradients = Gradients::new(&model);
    accumulate(&model, &[sample], &mut Pass::new(), &mut gradients, &mut Loss::default());
    let gradients = gradients.gather(&model).to_vec();
    // The bias is rounded on the way forward, so a small step does not move it.
    let bias = std::mem::offset_of!(super::model::Side, row_bias) / 4;
    let is_bias = |index: usize| (bias..bias + 32).contains(&(index % (gradients.len() / 2)));
    let telling = (0..gradients.len()).filter(|&it| gradients[it].abs() > 2e-3 && !is_bias(it));
    let (mut checked, mut close) = (0, 0);
    for index in telling.step_by(41) {
        let [above, below] = [1e-3, -2e-3].map(|step| {
            model.parameters_mut()[index] += step;
            model.refresh();
            loss(&model, sample)
        });
        model.parameters_mut()[index] += 1e-3;
        checked += 1;
        close +=
            u32::from(((above - below) / 2e-3 / f64::from(gradients[index]) - 1.0).abs() < 0.08);
    }
    // A step may cross the kink of a rectifier.
    assert!(checked > 40 && close * 100 >= checked * 93, "{close} of {checked}");
}

#[test]
fn quantised_follows_float() {
    for rule in Rule::ALL {
        let model = Model::from_weights(rule, &crate::eval::Weights::embedded(rule));
        for model in [model, Model::random(rule, 2)] {
            let (weights, mut pass, mut evaluator) =
                (model.to_weights(), Pass::new(), Evaluator::new(0));
            for sample in &samples(rule, 0..1).training {
                let mut position = Position::new(rule, sample.game.size);
                sample.stones().iter().for_each(|&(point, _)| position.play(point).unwrap());
                pass.forward(&model, sample);
                evaluator.reset(Portable, &weights, &position);
                let value =
                    evaluator.value(Portable, &weights, &position) as f32 / VALUE_SCALE as f32;
                assert!((value - pass.value).abs() < 0.1, "{rule}: {value} for {}", pass.value);
                let priors = evaluator.priors(Portable, &weights, &position);
                for &(point, float) in &pass.priors {
                    let prior = priors.of(point) as f32 / PRIOR_SCALE as f32;
                    assert!((prior - float).abs() < 0.15, "{rule}: {prior} for {float}");
                }
            }
        }
    }
}

#[test]
fn training_learns_and_resumes_exactly() {
    let samples = samples(Rule::Freestyle, 0..64);
    let schedule = Schedule { epochs: 4, rate: 0.05, seed: 0 };
    let [mut whole, mut resumed] =
        [(); 2].map(|()| Trainer::new(Model::random(Rule::Freestyle, 3)));
    let before = whole.validate(&samples);
    whole.train_epoch(&samples, schedule);
    let checkpoint = whole.checkpoint(9);
    assert!(resumed.resume(&checkpoint, 8).is_err());
    assert!(resumed.resume(&checkpoint[..checkpoint.len() - 1], 9).is_err());
    resumed.resume(&checkpoint, 9).unwrap();
    for trainer in [&mut whole, &mut resumed] {
        while trainer.epoch < schedule.epochs {
            trainer.train_epoch(&samples, schedule);
        }
    }
    assert!(whole.checkpoint(9) == resumed.checkpoint(9));
    assert!(whole.validate(&samples).policy < before.policy);
}
