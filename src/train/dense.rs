//! Arithmetic on short vectors of floats, written so that the compiler can vectorise it.

use bytemuck::{Pod, Zeroable};
use rand::Rng;

/// A fully connected layer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Matrix<const INPUTS: usize, const OUTPUTS: usize>(
    pub(super) [[f32; OUTPUTS]; INPUTS],
);

impl<const INPUTS: usize, const OUTPUTS: usize> Matrix<INPUTS, OUTPUTS> {
    pub(super) fn randomise(&mut self, gain: f32, rng: &mut impl Rng) {
        let limit = gain * (3.0 / INPUTS as f32).sqrt();
        self.0.as_flattened_mut().fill_with(|| rng.random_range(-limit..limit));
    }

    #[inline(always)]
    pub(super) fn forward(&self, bias: &[f32; OUTPUTS], inputs: &[f32; INPUTS]) -> [f32; OUTPUTS] {
        // Two sums hide the latency of the additions.
        let (mut even, mut odd) = (*bias, [0.0; OUTPUTS]);
        for (rows, pair) in self.0.as_chunks::<2>().0.iter().zip(inputs.as_chunks::<2>().0) {
            add_scaled(&mut even, &rows[0], pair[0]);
            add_scaled(&mut odd, &rows[1], pair[1]);
        }
        add(&mut even, &odd);
        even
    }

    /// Adds to the layer's gradients, and to those of its inputs.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        (weight_gradients, bias_gradients): (&mut Self, &mut [f32; OUTPUTS]),
        inputs: &[f32; INPUTS],
        output_gradients: &[f32; OUTPUTS],
        input_gradients: &mut [f32; INPUTS],
    ) {
        add(bias_gradients, output_gradients);
        for index in 0..INPUTS {
            add_scaled(&mut weight_gradients.0[index], output_gradients, inputs[index]);
            input_gradients[index] += dot(&self.0[index], output_gradients);
        }
    }
}

#[inline(always)]
pub(super) fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N]) {
    add_scaled(sums, terms, 1.0);
}

/// Adds `terms`, and clears them.
#[inline(always)]
pub(super) fn take_over(sums: &mut [f32], terms: &mut [f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += std::mem::take(term);
    }
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for (sums, &terms) in sums.as_chunks_mut::<8>().0.iter_mut().zip(terms.as_chunks::<8>().0) {
        let mut lanes = *sums;
        for lane in 0..8 {
            lanes[lane] += terms[lane] * factor;
        }
        *sums = lanes;
    }
}

#[inline(always)]
pub(super) fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    let pair = |lane: usize| lanes[lane] + lanes[lane + 4];
    (pair(0) + pair(2)) + (pair(1) + pair(3))
}

// This and the next are worded so as not to become masked stores, which are slow on AMD.
#[inline(always)]
pub(super) fn relu<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    for value in &mut values {
        *value = f32::from_bits((value.to_bits() as i32).max(0) as u32);
    }
    values
}

/// The gradients before a [`relu`], given its outputs and their gradients.
#[inline(always)]
pub(super) fn before_relu<const N: usize>(outputs: &[f32; N], mut gradients: [f32; N]) -> [f32; N] {
    for (gradient, &output) in gradients.iter_mut().zip(outputs) {
        *gradient *= if output > 0.0 { 1.0 } else { 0.0 };
    }
    gradients
}
