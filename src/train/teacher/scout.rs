//! Positions of the kind that the engine's search evaluates, for the teacher to label.

use std::collections::HashSet;

use rand::Rng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::lessons::{board, position_of};
use super::tactics::{Finding, after, examine, search};
use crate::board::{Position, Size};
use crate::train::selfplay::stream;

const NODES: u64 = 300;
/// The chance that a search is followed by another from inside its tree, as longer ones reach.
const DEEPENING: f64 = 0.45;

/// The boards of `roots`, and boards from the trees of their searches.
#[must_use]
pub fn scout(size: Size, roots: &[u8], seed: u64) -> Vec<u8> {
    let trees = roots.par_chunks_exact(size.area() + 1).enumerate().map(|(number, root)| {
        let (mut rng, mut found) = (stream(seed, number as u32), Found::default());
        let mut next = found.keep(position_of(size, root));
        while let Some(root) = next {
            let lines = search(&root, NODES).1;
            let ends: Vec<_> = lines.iter().filter_map(|it| found.keep(after(&root, it))).collect();
            next = ends.choose(&mut rng).filter(|_| rng.random_bool(DEEPENING)).cloned();
        }
        found.boards
    });
    trees.collect::<Vec<_>>().concat()
}

#[derive(Default)]
struct Found {
    keys: HashSet<u64>,
    boards: Vec<u8>,
}

impl Found {
    /// Gives the position back if it is new, and one that the network is asked about.
    fn keep(&mut self, mut position: Position) -> Option<Position> {
        if self.keys.insert(position.key())
            && let Finding::Open(moves) = examine(&mut position)
        {
            self.boards.extend(board(&position, &moves));
            return Some(position);
        }
        None
    }
}
