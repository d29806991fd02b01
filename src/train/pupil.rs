//! One rule's model in training, with the gradients of its part of a batch.

use bytemuck::cast_slice_mut;
use rayon::prelude::*;

use super::loss::Loss;
use super::model::{Gradients, Model, Side};
use super::optimiser::Optimiser;
use super::packed::{Address, Sample, SampleSet};
use super::pass::Pass;
use crate::simd::{CodePath, dispatch};

/// One thread's work is this many samples at a time. The parts follow from the data alone, so the
/// sums, and so the weights, do not depend on the threads.
const PART: usize = 256;
const WEIGHT_DECAY: f32 = 0.03;

/// What the parameters decay towards.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    /// What the games do not speak of stays as it is.
    Start,
    /// For a model that knows nothing worth keeping.
    Zero,
}

pub(super) struct Pupil {
    pub(super) model: Model,
    /// One for each side.
    pub(super) optimisers: Vec<Optimiser>,
    anchors: Vec<f32>,
    /// The first ends with the gradients of all.
    parts: Vec<Part>,
}

impl Pupil {
    pub(super) fn new(model: Model, anchor: Anchor) -> Self {
        let anchors = match anchor {
            Anchor::Start => model.parameters().to_vec(),
            Anchor::Zero => vec![0.0; model.parameters().len()],
        };
        let optimisers = model.sides.iter().map(|_| Optimiser::new()).collect();
        Self { optimisers, anchors, parts: vec![Part::new(&model)], model }
    }

    /// Finds the gradients of `batch`.
    pub(super) fn study(&mut self, set: &SampleSet, batch: &[Address]) {
        let parts = batch.len().div_ceil(PART).max(1);
        self.parts.resize_with(parts.max(self.parts.len()), || Part::new(&self.model));
        sum_gradients(&self.model, set, batch, &mut self.parts[..parts]);
        dispatch!(CodePath::detect(), _simd => self.parts[0].gradients.gather(&self.model));
    }

    pub(super) fn gradients(&self) -> &[Side] {
        &self.parts[0].gradients.sides
    }

    /// Takes step number `step`, and uses up the gradients. `share` of it goes along `shared`.
    pub(super) fn descend(&mut self, step: usize, rate: f32, (shared, share): (&Side, f32)) {
        let gradients = &mut self.parts[0].gradients.sides;
        for (optimiser, side) in self.optimisers.iter_mut().zip(gradients.iter_mut()) {
            optimiser.steer(side, step);
        }
        let directions =
            cast_slice_mut::<_, f32>(gradients).iter_mut().zip(shared.numbers().iter().cycle());
        let parameters = self.model.parameters_mut().iter_mut().zip(&self.anchors);
        for ((parameter, anchor), (own, shared)) in parameters.zip(directions) {
            let direction = (1.0 - share) * std::mem::take(own) + share * shared;
            *parameter -= rate * (direction + WEIGHT_DECAY * (*parameter - anchor));
        }
        dispatch!(CodePath::detect(), _simd => self.model.refresh());
    }

    /// The mean loss of what it has studied since the last call.
    pub(super) fn take_loss(&mut self) -> Loss {
        mean(self.parts.iter_mut().map(|part| std::mem::take(&mut part.total)))
    }
}

/// The mean loss on `set`.
pub(super) fn validate(model: &Model, set: &SampleSet) -> Loss {
    let addresses = set.addresses();
    let totals = addresses.par_chunks(PART).map_init(Pass::new, |pass, part| {
        let mut total = Total::default();
        dispatch!(CodePath::detect(), _simd => for &address in part {
            total.add(pass, model, &set.get(address));
        });
        total
    });
    mean(totals.collect::<Vec<_>>())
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
        pass.outputs.score(sample, pass.outputs.emphasis(sample), &mut self.loss);
        self.values += 1;
        self.policies += usize::from(sample.best.is_some());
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
