//! Arithmetic on short vectors of floats, written so that the compiler can vectorise it.

use std::array::from_fn;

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
        if INPUTS % 2 == 1 {
            add_scaled(&mut even, &self.0[INPUTS - 1], inputs[INPUTS - 1]);
        }
        add(&mut even, &odd);
        even
    }

    /// Adds the rows to `sums`, each times its factor.
    #[inline(always)]
    pub(super) fn add_rows_to(&self, sums: &mut [f32; OUTPUTS], factors: &[f32; INPUTS]) {
        *sums = self.forward(sums, factors);
    }

    /// Adds the outer product of each pair.
    #[inline(always)]
    pub(super) fn add_products(&mut self, lefts: &[[f32; INPUTS]], rights: &[[f32; OUTPUTS]]) {
        for (index, row) in self.0.iter_mut().enumerate() {
            let mut sums = *row;
            for (left, right) in lefts.iter().zip(rights) {
                add_scaled(&mut sums, right, left[index]);
            }
            *row = sums;
        }
    }

    /// Adds to a layer's gradients, given its inputs and the gradients of its outputs.
    #[inline(always)]
    pub(super) fn add_gradients(
        &mut self,
        bias: &mut [f32; OUTPUTS],
        inputs: &[[f32; INPUTS]],
        outputs: &[[f32; OUTPUTS]],
    ) {
        self.add_products(inputs, outputs);
        for gradients in outputs {
            add(bias, gradients);
        }
    }

    pub(super) fn transposed(&self) -> Matrix<OUTPUTS, INPUTS> {
        Matrix(from_fn(|output| from_fn(|input| self.0[input][output])))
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

// A loop over parts of the arrays would become gathers and scatters under AVX-512.
#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    let (mut lanes, terms) = (*sums, *terms);
    for lane in 0..N {
        lanes[lane] += terms[lane] * factor;
    }
    *sums = lanes;
}

#[inline(always)]
pub(super) fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    const { assert!(N.is_multiple_of(16)) };
    let mut lanes = [0.0; 16];
    for (left, right) in left.as_chunks::<16>().0.iter().zip(right.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    let four = |lane: usize| (lanes[lane] + lanes[lane + 8]) + (lanes[lane + 4] + lanes[lane + 12]);
    (four(0) + four(2)) + (four(1) + four(3))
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
