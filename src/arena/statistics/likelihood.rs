/// How many pairs scored 0, ¼, ½, ¾ and all of their points.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Histogram(pub [f64; 5]);

impl Histogram {
    pub(super) fn size(&self) -> f64 {
        self.0.iter().sum()
    }

    pub(super) fn mean(&self) -> f64 {
        self.cells().map(|(count, score)| count * score).sum::<f64>() / self.size()
    }

    pub(super) fn variance(&self) -> f64 {
        let mean = self.mean();
        self.cells().map(|(count, score)| count * (score - mean).powi(2)).sum::<f64>() / self.size()
    }

    /// The log-likelihood that is lost by insisting that the true mean is `mean`.
    ///
    /// The likeliest distribution with that mean divides each observed frequency by
    /// `1 + tilt × (score − mean)`, where the tilt maximises the sum below. Unlike a normal
    /// approximation, this holds for few pairs and for pairs that all score the same.
    pub(super) fn misfit(&self, mean: f64) -> f64 {
        let terms = |tilt: f64| {
            self.cells()
                .map(move |(count, score)| (count, score - mean, 1.0 + tilt * (score - mean)))
        };
        let rises = |tilt| terms(tilt).map(|(count, gap, by)| count * gap / by).sum::<f64>() > 0.0;
        let tilt = boundary(-1.0 / (1.0 - mean), 1.0 / mean, rises);
        terms(tilt).map(|(count, _, by)| count * by.ln()).sum::<f64>().max(0.0)
    }

    fn cells(&self) -> impl Iterator<Item = (f64, f64)> {
        self.0.into_iter().zip([0.0, 0.25, 0.5, 0.75, 1.0]).filter(|&(count, _)| count > 0.0)
    }
}

/// Where `holds` stops being true on the way from `inside` to `outside`.
pub(super) fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..32 {
        let middle = inside.midpoint(outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside.midpoint(outside)
}

/// The standard normal distribution function, by formula 26.2.17 of Abramowitz and Stegun.
pub(super) fn normal_cdf(z: f64) -> f64 {
    const COEFFICIENTS: [f64; 5] =
        [1.330_274_429, -1.821_255_978, 1.781_477_937, -0.356_563_782, 0.319_381_530];
    let t = 1.0 / (1.0 + 0.231_641_9 * z.abs());
    let density = (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt();
    let tail = density * COEFFICIENTS.iter().fold(0.0, |sum, it| (sum + it) * t);
    if z > 0.0 { 1.0 - tail } else { tail }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_outcomes_give_the_binomial_likelihood() {
        let expected = 30.0 * (0.3f64 / 0.5).ln() + 70.0 * (0.7f64 / 0.5).ln();
        assert!((Histogram([30.0, 0.0, 0.0, 0.0, 70.0]).misfit(0.5) - expected).abs() < 1e-6);
        assert!((Histogram([0.0, 0.0, 0.0, 0.0, 9.0]).misfit(0.5) - 9.0 * 2f64.ln()).abs() < 1e-6);
    }

    #[test]
    fn the_normal_distribution_has_its_tabled_values() {
        for (z, expected) in [(0.0, 0.5), (1.0, 0.841_345), (-1.959_964, 0.025)] {
            assert!((normal_cdf(z) - expected).abs() < 1e-6, "{z}");
        }
    }
}
