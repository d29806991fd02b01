//! The engine's own network on a board, as the reference for its copy on the GPU.

use super::lessons::{place, position_of};
use crate::board::Size;
use crate::eval::{Evaluator, PRIOR_SCALE, VALUE_SCALE, Weights};
use crate::simd::Portable;

/// A logit for each point, and then that of the win rate.
///
/// # Panics
/// If `board` is no board of this size.
#[must_use]
pub fn engine_answer(size: Size, board: &[u8]) -> Vec<f32> {
    let position = position_of(size, board);
    let (weights, mut evaluator) = (Weights::embedded(position.rule()), Evaluator::new(0));
    evaluator.reset(Portable, &weights, &position);
    let mut answer = vec![0.0; size.area() + 1];
    let value = evaluator.estimate(Portable, &weights, &position).value;
    answer[size.area()] = value as f32 / VALUE_SCALE as f32;
    let priors = evaluator.priors(Portable, &weights, &position);
    for point in size.points().filter(|&point| position.is_empty(point)) {
        answer[place(size, point)] = priors.of(point) as f32 / PRIOR_SCALE as f32;
    }
    answer
}
