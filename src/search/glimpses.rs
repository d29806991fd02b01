//! A few of the positions that a search has passed through, as fair samples of its tree.

use super::worker::BestLine;
use crate::board::{Colour, Point};

const KEPT: usize = 4;

/// The latest ones, each as the moves from the root.
#[derive(Default)]
pub(super) struct Glimpses {
    lines: [BestLine; KEPT],
    taken: usize,
}

impl Glimpses {
    pub(super) fn clear(&mut self) {
        self.taken = 0;
    }

    #[cold]
    pub(super) fn take(&mut self, moves: &[(Point, Colour)]) {
        self.lines[self.taken % KEPT] = moves.iter().map(|&(point, _)| point).collect();
        self.taken += 1;
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[Point]> {
        self.lines.iter().take(self.taken).map(BestLine::as_slice)
    }
}
