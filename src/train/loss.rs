//! How wrong the network's outputs are, and the gradients that say how to mend them.

use std::fmt;

use super::packed::Sample;
use crate::board::Point;

/// The weights in the objective, beside one for the value.
const POLICY_WEIGHT: f32 = 0.15;
const SPREAD_WEIGHT: f32 = 0.02;
/// A move counts once more for each rise of the win rate by this much that it brings.
const NOTABLE_RISE: f32 = 0.05;
/// How often a move counts on average.
const USUAL_COUNT: f32 = 2.4;
/// The share of targets that should lie beyond each spread.
const TAIL: f32 = 0.1;
/// The logit of a target that is as good as certain.
const CERTAIN: f32 = 5.0;

/// Sums over positions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loss {
    /// The cross-entropy of the win rate, less that of a perfect answer.
    pub(crate) value: f64,
    /// The cross-entropy of the best move.
    pub(crate) policy: f64,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "value {:.5} policy {:.4}", self.value, self.policy)
    }
}

/// What the network says of a position, in logits. [`Self::score`] turns it into its gradients.
#[derive(Default)]
pub(super) struct Outputs {
    pub(super) value: f32,
    /// How far above the value the truth may lie, and how far below.
    pub(super) spreads: [f32; 2],
    pub(super) priors: Vec<(Point, f32)>,
}

impl Outputs {
    /// The weight of the sample's best move. The search can least afford to skip a move that
    /// gains more than the value foresees, and elsewhere many moves would do as well.
    #[inline(always)]
    pub(super) fn emphasis(&self, sample: &Sample) -> f32 {
        let rise = (sample.win_rate - win_rate(self.value)).max(0.0);
        (1.0 + rise / NOTABLE_RISE) / USUAL_COUNT
    }

    /// Adds to `loss`, and returns the objective, which training makes as small as it can. The
    /// [emphasis](Self::emphasis) counts as a constant, or the value would rise to lessen it.
    #[inline(always)]
    pub(super) fn score(&mut self, sample: &Sample, emphasis: f32, loss: &mut Loss) -> f64 {
        let (target, logit) = (sample.win_rate, self.value.clamp(-15.0, 15.0));
        let value = f64::from(self.score_value(logit, target));
        let spreads = f64::from(self.score_spreads(logit, target));
        let policy_weight = POLICY_WEIGHT * emphasis;
        let policy = f64::from(self.score_priors(sample, policy_weight));
        loss.value += value;
        loss.policy += policy;
        value + f64::from(SPREAD_WEIGHT) * spreads + f64::from(policy_weight) * policy
    }

    #[inline(always)]
    fn score_value(&mut self, logit: f32, target: f32) -> f32 {
        let entropy = |rate: f32| if rate > 0.0 { -rate * rate.ln() } else { 0.0 };
        self.value = win_rate(logit) - target;
        logit.exp().ln_1p() - target * logit - entropy(target) - entropy(1.0 - target)
    }

    /// The pinball loss, which is least where [`TAIL`] of the errors exceed each spread.
    #[inline(always)]
    fn score_spreads(&mut self, logit: f32, target: f32) -> f32 {
        let error = (target / (1.0 - target)).ln().clamp(-CERTAIN, CERTAIN) - logit;
        let mut loss = 0.0;
        for (spread, sign) in self.spreads.iter_mut().zip([1.0, -1.0]) {
            let room = *spread - sign * error;
            let slope = if room < 0.0 { TAIL - 1.0 } else { TAIL };
            loss += slope * room;
            *spread = SPREAD_WEIGHT * slope;
            self.value += sign * *spread;
        }
        loss
    }

    #[inline(always)]
    fn score_priors(&mut self, sample: &Sample, weight: f32) -> f32 {
        let top = self.priors.iter().fold(f32::MIN, |top, &(_, prior)| top.max(prior));
        self.priors.iter_mut().for_each(|(_, prior)| *prior = (*prior - top).max(-25.0).exp());
        let total: f32 = self.priors.iter().map(|&(_, share)| share).sum();
        let mut loss = 0.0;
        for (point, share) in &mut self.priors {
            *share /= total;
            if sample.best == Some(*point) {
                loss = -share.ln();
                *share -= 1.0;
            }
            *share *= weight;
        }
        loss
    }
}

#[inline(always)]
fn win_rate(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
