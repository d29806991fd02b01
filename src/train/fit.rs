//! Gradient descent: Adam at a rate that falls to zero, with decay towards the first parameters.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

pub(crate) use super::loss::Loss;
use super::model::{Gradients, Model};
use super::packed::{Address, Sample, SampleSet};
use super::pass::Pass;
use super::samples::Samples;
use crate::simd::{CodePath, dispatch};

/// A batch is made of parts of this many samples, each the work of one thread. Their number
/// follows from the data alone, so the sums, and so the weights, do not depend on the threads.
const PART: usize = 128;
const FEWEST_PARTS: usize = 4;
const MOST_PARTS: usize = 64;
/// Batches grow as long as an epoch keeps this many.
const BATCHES: usize = 1000;
const WARM_UP_STEPS: f32 = 100.0;
const WEIGHT_DECAY: f32 = 0.03;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Descent {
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
    /// What the parameters decay towards.
    anchors: Vec<f32>,
}

impl Trainer {
    /// Trains on from `model`. What the games do not speak of stays as it is.
    pub(crate) fn new(model: Model) -> Self {
        let anchors = model.parameters().to_vec();
        Self { moments: vec![[0.0; 2]; anchors.len()], anchors, model, epoch: 0 }
    }

    /// For a model that knows nothing worth keeping: its parameters decay towards zero.
    pub(crate) fn from_scratch(model: Model) -> Self {
        Self { anchors: vec![0.0; model.parameters().len()], ..Self::new(model) }
    }

    /// Learns from each training position once, and returns the mean loss.
    pub(crate) fn train_epoch(&mut self, samples: &Samples, descent: Descent) -> Loss {
        let mut order = samples.training.addresses();
        let mut rng = ChaCha8Rng::seed_from_u64(descent.seed);
        rng.set_stream(self.epoch.into());
        order.shuffle(&mut rng);
        let parts = (order.len() / (PART * BATCHES)).clamp(FEWEST_PARTS, MOST_PARTS);
        let batches = order.chunks(parts * PART);
        let steps = batches.len();
        let mut parts: Vec<_> = (0..parts).map(|_| Part::new(&self.model)).collect();
        for (index, batch) in batches.enumerate() {
            sum_gradients(&self.model, &samples.training, batch, &mut parts);
            let step = (self.epoch as usize * steps + index + 1) as f32;
            let remaining = 1.0 - step / (descent.epochs as usize * steps + 1) as f32;
            let rate = descent.rate * (step / WARM_UP_STEPS).min(1.0) * remaining;
            dispatch!(CodePath::detect(), _simd => self.descend(&mut parts[0].gradients, rate));
        }
        self.epoch += 1;
        mean(parts.iter().map(|part| part.total))
    }

    #[inline(always)]
    fn descend(&mut self, gradients: &mut Gradients, rate: f32) {
        let inputs = gradients.gather(&self.model).iter_mut().zip(&self.anchors);
        let parameters = self.model.parameters_mut().iter_mut().zip(&mut self.moments);
        for ((parameter, [mean, square]), (gradient, anchor)) in parameters.zip(inputs) {
            // The tiny terms keep idle moments from sinking into slow subnormal numbers.
            let gradient = std::mem::take(gradient) + 1e-12;
            *mean += 0.1 * (gradient - *mean);
            *square += 0.01 * (gradient * gradient - *square);
            let decay = WEIGHT_DECAY * (*parameter - anchor);
            *parameter -= rate * (*mean / (square.sqrt() + 1e-3) + decay);
        }
        self.model.refresh();
    }

    /// The mean loss on the games that were held back.
    pub(crate) fn validate(&self, samples: &Samples) -> Loss {
        let addresses = samples.validation.addresses();
        let totals = addresses.par_chunks(PART).map_init(Pass::new, |pass, part| {
            let mut total = Total::default();
            dispatch!(CodePath::detect(), _simd => for &address in part {
                total.add(pass, &self.model, &samples.validation.get(address));
            });
            total
        });
        mean(totals.collect::<Vec<_>>())
    }
}

/// A summed loss, and the numbers of samples in its two terms.
#[derive(Clone, Copy, Default)]
struct Total {
    loss: Loss,
    values: usize,
    policies: usize,
}

impl Total {
    #[inline(always)]
    fn add(&mut self, pass: &mut Pass, model: &Model, sample: &Sample) {
        pass.forward(model, sample);
        pass.outputs.score(sample, &mut self.loss);
        self.values += 1;
        self.policies += usize::from(!sample.policy.is_empty());
    }
}

fn mean(totals: impl IntoIterator<Item = Total>) -> Loss {
    let mut sum = Total::default();
    for total in totals {
        sum.loss.value += total.loss.value;
        sum.loss.policy += total.loss.policy;
        sum.values += total.values;
        sum.policies += total.policies;
    }
    Loss {
        value: sum.loss.value / sum.values.max(1) as f64,
        policy: sum.loss.policy / sum.policies.max(1) as f64,
    }
}

struct Part {
    pass: Pass,
    gradients: Gradients,
    total: Total,
}

impl Part {
    fn new(model: &Model) -> Self {
        Self { pass: Pass::new(), gradients: Gradients::new(model), total: Total::default() }
    }
}

/// Leaves the gradients of `batch` in the first part. They are added up in a fixed tree.
fn sum_gradients(model: &Model, set: &SampleSet, batch: &[Address], parts: &mut [Part]) {
    if let [Part { pass, gradients, total }] = parts {
        return dispatch!(CodePath::detect(), _simd => for &address in batch {
            let sample = set.get(address);
            total.add(pass, model, &sample);
            pass.backward(model, &sample, gradients);
        });
    }
    let (first, second) = parts.split_at_mut(parts.len() / 2);
    let (early, late) = batch.split_at(batch.len().min(first.len() * PART));
    rayon::join(
        || sum_gradients(model, set, early, first),
        || sum_gradients(model, set, late, second),
    );
    dispatch!(CodePath::detect(), _simd => first[0].gradients.absorb(&mut second[0].gradients));
}
