//! A few of the positions that a search has passed through, as fair samples of its tree.

use super::worker::BestLine;
use crate::board::{Colour, Point};

/// How often a search takes a glimpse, and how many it keeps.
#[derive(Clone, Copy)]
pub(crate) struct Sampling {
    /// In nodes. The search also looks at its limits this often.
    pub(crate) interval: u64,
    pub(crate) kept: usize,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { interval: 256, kept: 4 }
    }
}

/// The latest ones, each as the moves from the root.
#[derive(Default)]
pub(super) struct Glimpses {
    lines: Vec<BestLine>,
    taken: usize,
}

impl Glimpses {
    pub(super) fn reset(&mut self, sampling: Sampling) {
        self.lines.resize(sampling.kept, BestLine::new());
        self.taken = 0;
    }

    #[cold]
    pub(super) fn take(&mut self, moves: &[(Point, Colour)]) {
        let slot = self.taken % self.lines.len();
        self.lines[slot] = moves.iter().map(|&(point, _)| point).collect();
        self.taken += 1;
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[Point]> {
        self.lines.iter().take(self.taken).map(BestLine::as_slice)
    }
}
