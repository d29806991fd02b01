//! The positions that one rule learns from.

use super::samples::Samples;
use crate::dataset::{SelfPlayGame, SelfPlaySettings};

pub(super) struct Lesson {
    /// See [`Samples::add`].
    foresight: f64,
    pub(super) samples: Samples,
    /// Tells these games from others.
    pub(super) hasher: crc32fast::Hasher,
    pub(super) games: usize,
    pub(super) positions: usize,
}

impl Lesson {
    pub(super) fn new(foresight: f64) -> Self {
        let (samples, hasher) = Default::default();
        Self { foresight, samples, hasher, games: 0, positions: 0 }
    }

    pub(super) fn add(&mut self, played_with: SelfPlaySettings, games: &[SelfPlayGame]) {
        for game in games {
            self.hasher.update(&game.number.to_le_bytes());
        }
        self.hasher.update(&played_with.to_bytes());
        self.positions += self.samples.add(played_with, games, self.foresight);
        self.games += games.len();
    }
}
