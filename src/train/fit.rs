//! Gradient descent: Adam with weight decay, at a rate that falls to zero.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::model::{Gradients, Model};
pub(crate) use super::pass::Loss;
use super::pass::Pass;
use super::samples::{Sample, Samples};
use crate::simd::{CodePath, dispatch};

const BATCH: usize = 512;
/// A batch is cut into this many parts whatever the number of threads, so that the sums, and so
/// the weights, do not depend on it.
const PARTS: usize = 2;
const WARM_UP_STEPS: f32 = 100.0;
const WEIGHT_DECAY: f32 = 0.03;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub(crate) epochs: u32,
    pub(crate) rate: f32,
    pub(crate) seed: u64,
}

pub(crate) struct Trainer {
    pub(crate) model: Model,
    /// The number of finished epochs.
    pub(crate) epoch: u32,
    /// The running means of each parameter's gradient and of its square.
    pub(super) moments: Vec<[f32; 2]>,
}

impl Trainer {
    pub(crate) fn new(model: Model) -> Self {
        Self { moments: vec![[0.0; 2]; model.parameters().len()], model, epoch: 0 }
    }

    /// Learns from each training position once, and returns the mean loss.
    pub(crate) fn train_epoch(&mut self, samples: &Samples, schedule: Schedule) -> Loss {
        let mut order: Vec<&Sample> = samples.training.iter().collect();
        let mut rng = ChaCha8Rng::seed_from_u64(schedule.seed);
        rng.set_stream(self.epoch.into());
        order.shuffle(&mut rng);
        let batches = order.len().div_ceil(BATCH);
        let mut parts =
            [(); PARTS].map(|()| (Pass::new(), Gradients::new(&self.model), Loss::default()));
        for (index, batch) in order.chunks(BATCH).enumerate() {
            parts.par_iter_mut().zip(batch.par_chunks(BATCH / PARTS)).for_each(
                |((pass, gradients, loss), part)| {
                    accumulate(&self.model, part, pass, gradients, loss);
                },
            );
            let step = (self.epoch as usize * batches + index + 1) as f32;
            let remaining = 1.0 - step / (schedule.epochs as usize * batches + 1) as f32;
            let rate = schedule.rate * (step / WARM_UP_STEPS).min(1.0) * remaining;
            let gradients = parts.each_mut().map(|(_, gradients, _)| gradients);
            dispatch!(CodePath::detect(), _simd => self.descend(gradients, rate));
        }
        self.epoch += 1;
        mean(parts.map(|(_, _, loss)| loss), &samples.training)
    }

    #[inline(always)]
    fn descend(&mut self, parts: [&mut Gradients; PARTS], rate: f32) {
        let [first, second] = parts;
        let gradients = first.gather(&self.model).iter_mut().zip(second.gather(&self.model));
        let parameters = self.model.parameters_mut().iter_mut().zip(&mut self.moments);
        for ((parameter, [mean, square]), (first, second)) in parameters.zip(gradients) {
            // The tiny terms keep idle moments from sinking into slow subnormal numbers.
            let gradient = std::mem::take(first) + std::mem::take(second) + 1e-12;
            *mean += 0.1 * (gradient - *mean);
            *square += 0.01 * (gradient * gradient - *square);
            *parameter -= rate * (*mean / (square.sqrt() + 1e-3) + WEIGHT_DECAY * *parameter);
        }
        self.model.refresh();
    }

    /// The mean loss on the games that were held back.
    pub(crate) fn validate(&self, samples: &Samples) -> Loss {
        let (mut pass, mut loss) = (Pass::new(), Loss::default());
        dispatch!(CodePath::detect(), _simd => {
            for sample in &samples.validation {
                pass.forward(&self.model, sample);
                pass.score(sample, &mut loss);
            }
        });
        mean([loss], &samples.validation)
    }
}

pub(super) fn accumulate(
    model: &Model,
    samples: &[&Sample],
    pass: &mut Pass,
    gradients: &mut Gradients,
    loss: &mut Loss,
) {
    dispatch!(CodePath::detect(), _simd => {
        for sample in samples {
            pass.forward(model, sample);
            pass.score(sample, loss);
            pass.backward(model, sample, gradients);
        }
    });
}

fn mean<const N: usize>(sums: [Loss; N], samples: &[Sample]) -> Loss {
    let with_move = samples.iter().filter(|sample| sample.best.is_some()).count();
    Loss {
        value: sums.iter().map(|loss| loss.value).sum::<f64>() / samples.len().max(1) as f64,
        policy: sums.iter().map(|loss| loss.policy).sum::<f64>() / with_move.max(1) as f64,
    }
}
