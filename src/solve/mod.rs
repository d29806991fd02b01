//! Proves wins by continuous fours (VCF) and by continuous threats (VCT), and checks the proofs.
//!
//! In a VCF each move of the attacker makes a four. In a VCT each makes a four, or leaves a VCF
//! if the defender passes.

mod attacks;
mod budget;
mod check;
mod defences;
mod dfpn;
mod numbers;
mod proof;
#[cfg(test)]
mod puzzles;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod vcf;
mod writer;

use std::time::Duration;

pub(crate) use check::check;
pub(crate) use proof::Proof;

use crate::board::{Point, Position};
use crate::simd::{CodePath, dispatch};

/// The moves that the attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Vcf,
    Vct,
}

/// When the solver gives up, and how much it may remember.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    /// In bytes.
    pub(crate) memory: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Win,
    /// There is no win of the kind sought.
    NoWin,
    /// A limit was reached first.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solution {
    pub(crate) verdict: Verdict,
    /// Both sides' moves up to the five, against the defence that took the most work.
    pub(crate) line: Vec<Point>,
    pub(crate) proof: Option<Proof>,
    /// The moves made in the search.
    pub(crate) nodes: u64,
}

/// Seeks a win for the side to move, in a position that holds no five.
pub(crate) fn solve(
    position: &Position,
    kind: Kind,
    limits: &Limits,
    wants_proof: bool,
) -> Solution {
    dispatch!(CodePath::detect(), simd => {
        search::Search::new(simd, position, limits).run(kind, wants_proof)
    })
}
