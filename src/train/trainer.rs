//! Gradient descent at a rate that falls to zero, for one rule or for several at once.
//!
//! The rules' networks descend from one, so their units mean much the same. A part of each step
//! can thus be common to all, and every rule learns from every game.

use bytemuck::zeroed_box;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::loss::Loss;
use super::model::Side;
use super::optimiser::Optimiser;
use super::packed::SampleSet;
use super::pupil::Pupil;

/// Batches grow from the least size to the greatest as long as an epoch keeps this many.
const BATCHES: usize = 1000;
const LEAST_BATCH: usize = 512;
const GREATEST_BATCH: usize = 8192;
const WARM_UP_STEPS: f32 = 100.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Descent {
    pub(super) epochs: u32,
    pub(super) rate: f32,
    /// The part of each step that follows the gradients of all pupils.
    pub(super) share: f32,
    pub(super) seed: u64,
}

pub(super) struct Trainer {
    pub(super) pupils: Vec<Pupil>,
    /// For the sum of their gradients, if any of a step is shared.
    pub(super) shared: Option<Optimiser>,
    /// The number of finished epochs.
    pub(super) epoch: u32,
    descent: Descent,
}

impl Trainer {
    pub(super) fn new(pupils: Vec<Pupil>, descent: Descent) -> Self {
        Self { pupils, shared: (descent.share > 0.0).then(Optimiser::new), epoch: 0, descent }
    }

    /// Each pupil learns from each position of its set once. Returns their mean losses.
    pub(super) fn train_epoch(&mut self, sets: &[&SampleSet]) -> Vec<Loss> {
        let Descent { epochs, rate, share, seed } = self.descent;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(self.epoch.into());
        let mut orders: Vec<_> = sets.iter().map(|set| set.addresses()).collect();
        for order in &mut orders {
            order.shuffle(&mut rng);
        }
        let positions: usize = orders.iter().map(Vec::len).sum();
        let steps = positions.div_ceil((positions / BATCHES).clamp(LEAST_BATCH, GREATEST_BATCH));
        for index in 0..steps {
            self.pupils.par_iter_mut().zip(sets).zip(&orders).for_each(|((pupil, set), order)| {
                let [start, end] = [index, index + 1].map(|it| it * order.len() / steps);
                pupil.study(set, &order[start..end]);
            });
            let step = self.epoch as usize * steps + index;
            let shared = self.shared_direction(step);
            let remaining = 1.0 - (step + 1) as f32 / (epochs as usize * steps + 1) as f32;
            let rate = rate * ((step + 1) as f32 / WARM_UP_STEPS).min(1.0) * remaining;
            self.pupils.par_iter_mut().for_each(|it| it.descend(step, rate, (&shared, share)));
        }
        self.epoch += 1;
        self.pupils.iter_mut().map(Pupil::take_loss).collect()
    }

    fn shared_direction(&mut self, step: usize) -> Box<Side> {
        let mut sum: Box<Side> = zeroed_box();
        if let Some(optimiser) = &mut self.shared {
            for side in self.pupils.iter().flat_map(Pupil::gradients) {
                for (sum, term) in sum.numbers_mut().iter_mut().zip(side.numbers()) {
                    *sum += term;
                }
            }
            optimiser.steer(&mut sum, step);
        }
        sum
    }
}
