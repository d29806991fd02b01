//! The forward and backward pass over one position, from the [trunk](super::trunk) on.

use bytemuck::{Zeroable, cast_mut};

use super::dense::{add, add_scaled, before_relu, dot, relu};
use super::loss::Outputs;
use super::model::{Gradients, Model, Row, Side, Transposes, offset_class};
use super::packed::Sample;
use super::trunk::Trunk;
use crate::eval::Spread;
use crate::eval::shape::{FEATURES, HIDDEN, POOLED, REGION_KINDS, REGIONS, SUMMARY};

/// The activations of the last position. All have the half of the side to move first.
pub(super) struct Pass {
    trunk: Trunk,
    cell_gradients: Vec<Row>,
    summaries: [[f32; SUMMARY]; REGIONS],
    pub(super) pooled: [f32; POOLED],
    pub(super) first: [f32; HIDDEN],
    pub(super) second: [f32; HIDDEN],
    prior_weights: Row,
    pub(super) outputs: Outputs,
}

impl Pass {
    pub(super) fn new() -> Self {
        Self {
            trunk: Trunk::new(),
            cell_gradients: Vec::new(),
            summaries: Zeroable::zeroed(),
            pooled: Zeroable::zeroed(),
            first: Zeroable::zeroed(),
            second: Zeroable::zeroed(),
            prior_weights: Zeroable::zeroed(),
            outputs: Outputs::default(),
        }
    }

    #[inline(always)]
    pub(super) fn forward(&mut self, model: &Model, sample: &Sample) {
        self.trunk.forward(model, sample);
        let side = &model.sides[model.index(sample.side)];
        self.pooled = [0.0; POOLED];
        for (index, pool) in self.trunk.pools.iter().enumerate() {
            self.summaries[index] = relu(side.summary.forward(&side.summary_bias, pool));
            add(board_part(&mut self.pooled), pool);
            add(summary_part(&mut self.pooled, index), &self.summaries[index]);
        }
        self.first = relu(side.first.forward(&side.first_bias, &self.pooled));
        self.second = relu(side.second.forward(&side.second_bias, &self.first));
        self.outputs.value = dot(&side.value, &self.second);
        for (spread, weights) in self.outputs.spreads.iter_mut().zip(&side.spreads) {
            *spread = Spread::USUAL_LOGITS + dot(weights, &self.second);
        }
        self.rank_moves(side, sample);
    }

    #[inline(always)]
    fn rank_moves(&mut self, side: &Side, sample: &Sample) {
        self.prior_weights = side.policy.forward(&side.policy_bias, &self.first);
        let priors = &mut self.outputs.priors;
        priors.clear();
        for point in sample.candidates.iter().filter(|_| sample.best.is_some()) {
            let cell = &self.trunk.cells[self.trunk.cell(point)];
            let offset = |age: usize| side.offsets[age][offset_class(point, sample.recent[age])];
            priors.push((point, dot(&self.prior_weights, cell) + offset(0) + offset(1)));
        }
    }

    /// Adds to `gradients`. It follows [`Outputs::score`].
    #[inline(always)]
    pub(super) fn backward(&mut self, model: &Model, sample: &Sample, gradients: &mut Gradients) {
        let index = model.index(sample.side);
        let (back, to) = (&model.transposes[index], &mut gradients.sides[index]);
        self.cell_gradients.clear();
        self.cell_gradients.resize(self.trunk.cells.len(), [0.0; FEATURES]);
        let mut first = [0.0; HIDDEN];
        back.policy.add_rows_to(&mut first, &self.backward_priors(sample, to));
        back.second.add_rows_to(&mut first, &self.backward_value(&model.sides[index], to));
        let pools = self.backward_pools(back, to, &before_relu(&self.first, first));
        self.trunk.backward((model, sample.side), (&mut self.cell_gradients, &pools), gradients);
    }

    /// Returns the gradients of the weights that give the priors.
    #[inline(always)]
    fn backward_priors(&mut self, sample: &Sample, to: &mut Side) -> Row {
        let mut weights = [0.0; FEATURES];
        for &(point, gradient) in &self.outputs.priors {
            let cell = self.trunk.cell(point);
            add_scaled(&mut weights, &self.trunk.cells[cell], gradient);
            add_scaled(&mut self.cell_gradients[cell], &self.prior_weights, gradient);
            for (offsets, stone) in to.offsets.iter_mut().zip(sample.recent) {
                offsets[offset_class(point, stone)] += gradient;
            }
        }
        to.policy.add_gradients(&mut to.policy_bias, &[self.first], &[weights]);
        weights
    }

    /// Returns the gradients of the second layer's sums.
    #[inline(always)]
    fn backward_value(&self, side: &Side, to: &mut Side) -> [f32; HIDDEN] {
        let mut second = [0.0; HIDDEN];
        add_scaled(&mut to.value, &self.second, self.outputs.value);
        add_scaled(&mut second, &side.value, self.outputs.value);
        for (end, gradient) in self.outputs.spreads.into_iter().enumerate() {
            add_scaled(&mut to.spreads[end], &self.second, gradient);
            add_scaled(&mut second, &side.spreads[end], gradient);
        }
        let second = before_relu(&self.second, second);
        to.second.add_gradients(&mut to.second_bias, &[self.first], &[second]);
        second
    }

    /// Returns the gradients of the pools.
    #[inline(always)]
    fn backward_pools(
        &self,
        back: &Transposes,
        to: &mut Side,
        first: &[f32; HIDDEN],
    ) -> [Row; REGIONS] {
        to.first.add_gradients(&mut to.first_bias, &[self.pooled], &[*first]);
        let mut pooled = back.first.forward(&[0.0; POOLED], first);
        let (mut pools, mut summaries) = ([*board_part(&mut pooled); REGIONS], self.summaries);
        for (index, (pool, summary)) in pools.iter_mut().zip(&mut summaries).enumerate() {
            *summary = before_relu(summary, *summary_part(&mut pooled, index));
            back.summary.add_rows_to(pool, summary);
        }
        to.summary.add_gradients(&mut to.summary_bias, &self.trunk.pools, &summaries);
        pools
    }
}

#[inline(always)]
fn board_part(pooled: &mut [f32; POOLED]) -> &mut Row {
    &mut pooled.as_chunks_mut().0[0]
}

#[inline(always)]
fn summary_part(pooled: &mut [f32; POOLED], region: usize) -> &mut [f32; SUMMARY] {
    let parts: &mut [[f32; SUMMARY]; POOLED / SUMMARY] = cast_mut(pooled);
    &mut parts[FEATURES / SUMMARY + REGION_KINDS[region]]
}
