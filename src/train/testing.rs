//! Small games and samples for the tests.

use std::ops::Range;

use super::packed::Sample;
use super::samples::Samples;
use super::selfplay::play_game;
use crate::board::{Position, Rule, Size};
use crate::dataset::{SelfPlayGame, SelfPlaySettings};
use crate::search::Engine;

pub(super) fn position(rule: Rule, moves: &str) -> Position {
    let mut position = Position::new(rule, Size::default());
    for name in moves.split_whitespace() {
        position.play(Size::default().point_named(name).unwrap()).unwrap();
    }
    position
}

pub(super) fn settings(rule: Rule) -> SelfPlaySettings {
    SelfPlaySettings {
        rule,
        size: Size::new(13, 11).unwrap(),
        nodes: 100,
        seed: 7,
        weights: 1,
        branches: false,
    }
}

pub(super) fn games(rule: Rule, numbers: Range<u32>) -> Vec<SelfPlayGame> {
    let mut engine = Engine::new();
    numbers.map(|number| play_game(&mut engine, settings(rule), number)).collect()
}

pub(super) fn samples(rule: Rule, numbers: Range<u32>) -> Samples {
    let mut samples = Samples::default();
    samples.add(settings(rule), &games(rule, numbers), 0.7);
    samples
}

/// Exactly `count` positions of self-play, each with a best move.
pub(super) fn samples_with_moves(rule: Rule, count: usize) -> Vec<Sample> {
    let of_game = |number| {
        let set = samples(rule, number..number + 1).training;
        set.addresses().into_iter().map(move |address| set.get(address))
    };
    let with_moves = (0..100).flat_map(of_game).filter(|sample| sample.best.is_some());
    let found: Vec<_> = with_moves.take(count).collect();
    assert_eq!(found.len(), count);
    found
}
