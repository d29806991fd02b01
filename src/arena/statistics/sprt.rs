//! The generalised sequential probability ratio test.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::likelihood::Histogram;
use super::{GamePair, expected_score};

const DEFAULT_ERROR_RATE: f64 = 0.05;
const LARGEST_ELO: f64 = 1000.0;

/// Is the first engine's lead `elo0` (H0) or `elo1` (H1)?
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    elo0: f64,
    elo1: f64,
    /// The chance of accepting H1 if H0 is true.
    alpha: f64,
    /// The chance of accepting H0 if H1 is true.
    beta: f64,
}

/// Reads `ELO0,ELO1` or `ELO0,ELO1,ALPHA,BETA`.
impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // Six decimals come back from JSON unchanged.
        let number = |it: &str| it.trim().parse().ok().map(|it: f64| (it * 1e6).round() / 1e6);
        let numbers: Option<Vec<f64>> = text.split(',').map(number).collect();
        let (elo0, elo1, alpha, beta) = match numbers.as_deref() {
            Some(&[elo0, elo1]) => (elo0, elo1, DEFAULT_ERROR_RATE, DEFAULT_ERROR_RATE),
            Some(&[elo0, elo1, alpha, beta]) => (elo0, elo1, alpha, beta),
            _ => return Err("write ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA"),
        };
        if !(-LARGEST_ELO <= elo0 && elo0 < elo1 && elo1 <= LARGEST_ELO) {
            return Err("ELO0 must be less than ELO1, and both between -1000 and 1000");
        }
        if ![alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5) {
            return Err("ALPHA and BETA must be above 0 and below 0.5");
        }
        Ok(Self { elo0, elo1, alpha, beta })
    }
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Hypothesis {
    H0,
    H1,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct SprtState {
    #[serde(flatten)]
    test: Sprt,
    /// The log-likelihood ratio, and the bounds at which it decides.
    pub llr: f64,
    lower: f64,
    upper: f64,
    pub pairs: usize,
    pub verdict: Option<Hypothesis>,
}

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { test: Sprt { elo0, elo1, .. }, llr, lower, upper, pairs, verdict } = self;
        let verdict = match verdict {
            Some(Hypothesis::H0) => "H0 accepted",
            Some(Hypothesis::H1) => "H1 accepted",
            None => "undecided",
        };
        write!(f, "SPRT {elo0},{elo1}: LLR {llr:.2} ({lower:.2}, {upper:.2}), ")?;
        write!(f, "{verdict} after {pairs} pairs")
    }
}

/// A test in progress. Its first verdict is final.
pub(in crate::arena) struct SprtWalk {
    state: SprtState,
    sample: Histogram,
    seen: HashSet<[u64; 2]>,
}

impl SprtWalk {
    pub(in crate::arena) fn new(test: Sprt) -> Self {
        let lower = (test.beta / (1.0 - test.alpha)).ln();
        let upper = ((1.0 - test.beta) / test.alpha).ln();
        let state = SprtState { test, llr: 0.0, lower, upper, pairs: 0, verdict: None };
        Self { state, sample: Histogram::default(), seen: HashSet::new() }
    }

    pub(in crate::arena) fn state(&self) -> SprtState {
        self.state
    }

    /// A pair that repeats an earlier one is no new evidence, and is left out.
    pub(in crate::arena) fn add(&mut self, pair: &GamePair) {
        let state = &mut self.state;
        if state.verdict.is_some() || !self.seen.insert(pair.fingerprints) {
            return;
        }
        self.sample.0[pair.half_points] += 1.0;
        state.pairs += 1;
        let misfit = |elo| self.sample.misfit(expected_score(elo));
        state.llr = misfit(state.test.elo0) - misfit(state.test.elo1);
        if state.llr >= state.upper {
            state.verdict = Some(Hypothesis::H1);
        } else if state.llr <= state.lower {
            state.verdict = Some(Hypothesis::H0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_pairs_decide_nothing() {
        let mut walk = SprtWalk::new("0,50".parse().unwrap());
        for round in 0..1000 {
            walk.add(&GamePair { half_points: 4, fingerprints: [round % 3; 2] });
        }
        assert_eq!((walk.state.pairs, walk.state.verdict), (3, None));
    }

    #[test]
    fn senseless_bounds_are_refused() {
        assert!("-5,0,0.05,0.1".parse::<Sprt>().is_ok());
        for bad in ["5", "5,0", "0,0", "0,nan", "0,inf", "0,5,0.05", "0,5,0,0.05", "a,b"] {
            assert!(bad.parse::<Sprt>().is_err(), "{bad}");
        }
    }
}
