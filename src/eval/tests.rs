use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::pattern::Sight;
use super::*;
use crate::board::testing::{diagram, random_positions};
use crate::board::{Colour, Direction, PointSet, Position, Rule};
use crate::simd::{CodePath, Portable, Simd, dispatch};

fn outputs<S: Simd>(
    simd: S,
    evaluator: &mut Evaluator,
    position: &Position,
) -> (Estimate, Vec<i32>) {
    let weights = Weights::embedded(position.rule());
    let estimate = evaluator.estimate(simd, &weights, position);
    let priors = evaluator.priors(simd, &weights, position);
    (
        estimate,
        PointSet::empty_points(position.grid()).iter().map(|point| priors.of(point)).collect(),
    )
}

#[test]
fn incremental_on_the_tuned_path_equals_portable_from_scratch() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let (mut incremental, mut fresh) = (Evaluator::new(30), Evaluator::new(0));
    for mut position in Rule::ALL.into_iter().flat_map(|rule| random_positions(rule, 12)) {
        let (weights, root) = (Weights::embedded(position.rule()), position.stones().len());
        dispatch!(CodePath::detect(), simd => incremental.reset(simd, &weights, &position));
        for _ in 0..30 {
            if position.stones().len() > root && rng.random_bool(0.4) {
                position.undo();
            } else if let Some(point) =
                PointSet::near_stones(position.grid()).iter().choose(&mut rng)
            {
                position.play(point).unwrap();
            }
            if rng.random_bool(0.5) {
                fresh.reset(Portable, &weights, &position);
                assert_eq!(
                    dispatch!(CodePath::detect(), simd => outputs(simd, &mut incremental, &position)),
                    outputs(Portable, &mut fresh, &position)
                );
            }
        }
    }
}

fn row(rule: Rule, drawing: &str) -> usize {
    let (position, marked) = diagram(Rule::Freestyle, drawing);
    let line = position.grid().line(marked[0], Direction::Row);
    Sight::of(rule, Colour::Black).row(Colour::Black, line, marked[0].x() as u32, Direction::Row)
}

#[test]
fn a_pattern_is_its_mirror_image_and_ends_at_a_blocker() {
    let pattern = row(Rule::Freestyle, "X O X . * X X . . .");
    assert_eq!(pattern, row(Rule::Freestyle, ". . X X * . X O ."));
    assert_eq!(pattern, row(Rule::Freestyle, "X . * X X . . X"));
    assert_ne!(pattern, row(Rule::Freestyle, ". O . X * X X . . ."));
}

#[test]
fn the_fifth_cell_counts_only_where_the_rule_cares() {
    let differs = |rule, drawing| row(rule, drawing) != row(rule, ". * X X X . .");
    let rules = [Rule::Freestyle, Rule::Standard, Rule::Caro];
    assert_eq!(rules.map(|rule| differs(rule, ". * X X X . X")), [false, true, true]);
    assert_eq!(rules.map(|rule| differs(rule, ". * X X X . O")), [false, false, true]);
}

#[test]
fn embedded_weights_are_whole_and_small() {
    let files = Rule::ALL.map(Weights::embedded_file);
    for (rule, file) in Rule::ALL.into_iter().zip(files) {
        let weights = Weights::from_bytes(file).unwrap();
        assert!(weights.plays(rule));
        assert!(weights.to_bytes() == file);
    }
    assert!(files.iter().map(|file| file.len()).sum::<usize>() < 4_000_000);
}

#[test]
fn weights_of_another_shape_are_refused() {
    let mut file = Weights::embedded_file(Rule::Freestyle).to_vec();
    file[28] *= 2;
    let checksum = crc32fast::hash(&file[24..]);
    file[20..24].copy_from_slice(&checksum.to_le_bytes());
    assert_eq!(Weights::from_bytes(&file).err(), Some(WeightsError::OtherShape));
}

#[test]
fn weights_of_version_1_keep_their_bytes_and_their_values_and_have_the_usual_spreads() {
    let file = include_bytes!("../../tests/stored/version1/freestyle.weights");
    let weights = Weights::from_bytes(file).unwrap();
    assert!(weights.to_bytes() == file);

    let (position, _) = diagram(Rule::Freestyle, ". . X . O . X O . .");
    let mut evaluator = Evaluator::new(0);
    evaluator.reset(Portable, &weights, &position);
    let Estimate { value, upside, downside } = evaluator.estimate(Portable, &weights, &position);
    assert_eq!([value, upside.excess(), downside.excess()], [167, 0, 0]);
}

#[test]
fn wrong_or_damaged_weights_are_refused() {
    let file = Weights::embedded_file(Rule::Freestyle);
    let changed = |index: usize| {
        let mut file = file.to_vec();
        file[index] ^= 2;
        Weights::from_bytes(&file).err()
    };
    assert_eq!(changed(0), Some(WeightsError::NotWeights));
    assert_eq!(changed(16), Some(WeightsError::UnknownVersion(0)));
    for index in [20, 24, 40, 64, file.len() - 1] {
        assert_eq!(changed(index), Some(WeightsError::Damaged));
    }
    for length in [20, 64, file.len() - 1] {
        assert_eq!(Weights::from_bytes(&file[..length]).err(), Some(WeightsError::Damaged));
    }
}
