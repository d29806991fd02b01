//! From a side's gradients to the direction of a step. This is Adam along the principal axes of
//! each layer's gradients, as in SOAP (Vyas and others, 2024). The pools that feed the head rise
//! and fall together, and plain Adam learns their differences slowly.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable, bytes_of_mut, from_bytes_mut};

use super::axes::{Axes, Way};
use super::dense::Matrix;
use super::model::Side;
use crate::eval::shape::{FEATURES, HIDDEN, POOLED, SUMMARY};
use crate::simd::{CodePath, dispatch};

/// The axes follow the gradients once in this many steps.
const STEPS_TO_A_TURN: usize = 8;

pub(super) struct Optimiser {
    /// The running means of each gradient, as the axes see it, and of its square.
    pub(super) moments: Vec<[f32; 2]>,
    pub(super) axes: Box<SideAxes>,
}

/// For the inputs and the outputs of each layer. Its bias counts as one more input.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SideAxes {
    traits: Axes<FEATURES>,
    summary_in: Axes<{ FEATURES + 1 }>,
    summary_out: Axes<SUMMARY>,
    first_in: Axes<{ POOLED + 1 }>,
    first_out: Axes<HIDDEN>,
    second_in: Axes<{ HIDDEN + 1 }>,
    second_out: Axes<HIDDEN>,
    policy_in: Axes<{ HIDDEN + 1 }>,
    policy_out: Axes<FEATURES>,
}

impl SideAxes {
    #[inline(always)]
    fn convert(&mut self, side: &mut Side, way: Way) {
        self.traits.convert(&mut side.traits, way);
        convert(
            side,
            offset_of!(Side, summary),
            (&mut self.summary_in, &mut self.summary_out),
            way,
        );
        convert(side, offset_of!(Side, first), (&mut self.first_in, &mut self.first_out), way);
        convert(side, offset_of!(Side, second), (&mut self.second_in, &mut self.second_out), way);
        convert(side, offset_of!(Side, policy), (&mut self.policy_in, &mut self.policy_out), way);
    }
}

/// Converts the layer at `offset`, with the bias that follows it.
#[inline(always)]
fn convert<const INPUTS: usize, const OUTPUTS: usize>(
    side: &mut Side,
    offset: usize,
    (inputs, outputs): (&mut Axes<INPUTS>, &mut Axes<OUTPUTS>),
    way: Way,
) {
    let bytes = &mut bytes_of_mut(side)[offset..][..size_of::<Matrix<INPUTS, OUTPUTS>>()];
    let layer: &mut Matrix<INPUTS, OUTPUTS> = from_bytes_mut(bytes);
    outputs.convert(&mut layer.0, way);
    let mut columns = layer.transposed();
    inputs.convert(&mut columns.0, way);
    *layer = columns.transposed();
}

impl Optimiser {
    pub(super) fn new() -> Self {
        Self { moments: vec![[0.0; 2]; Side::PARAMETERS], axes: Box::default() }
    }

    /// Turns `gradients` into the direction of step number `step`, from zero.
    pub(super) fn steer(&mut self, gradients: &mut Side, step: usize) {
        dispatch!(CodePath::detect(), _simd => self.follow_adam(gradients, step));
    }

    #[inline(always)]
    fn follow_adam(&mut self, gradients: &mut Side, step: usize) {
        self.axes.convert(gradients, Way::In { turns: step.is_multiple_of(STEPS_TO_A_TURN) });
        for (number, [mean, square]) in gradients.numbers_mut().iter_mut().zip(&mut self.moments) {
            // The tiny terms keep idle moments from sinking into slow subnormal numbers.
            let gradient = *number + 1e-12;
            *mean += 0.1 * (gradient - *mean);
            *square += 0.01 * (gradient * gradient - *square);
            *number = *mean / (square.sqrt() + 1e-3);
        }
        self.axes.convert(gradients, Way::Out);
    }
}
