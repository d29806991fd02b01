//! The middle of a sample, which a few wild values do not move.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(in crate::arena) struct Spread {
    pub median: f64,
    /// The quartiles.
    pub low: f64,
    pub high: f64,
    pub count: usize,
}

impl Spread {
    /// `None` without a finite value.
    pub(in crate::arena) fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut values: Vec<f64> = values.into_iter().filter(|it| it.is_finite()).collect();
        values.sort_by(f64::total_cmp);
        let last = values.len().checked_sub(1)?;
        let [low, median, high] = [0.25, 0.5, 0.75].map(|share: f64| {
            let place = share * last as f64;
            let (below, above) = (values[place as usize], values[place.ceil() as usize]);
            below + (above - below) * place.fract()
        });
        Some(Self { median, low, high, count: values.len() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quartiles_lie_between_the_values() {
        let spread = Spread::of([100.0, 2.0, f64::INFINITY, 0.0, 4.0]);
        assert_eq!(spread, Some(Spread { median: 3.0, low: 1.5, high: 28.0, count: 4 }));
        assert_eq!(Spread::of([]), None);
    }
}
