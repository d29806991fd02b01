//! The line patterns as tables, so that the GPU needs no definition of the rules.

use super::lessons::SIDES;
use crate::eval::pattern::Sight;
use crate::train::embedding::{Pattern, window_counts};

/// The patterns that one side to move sees of its own stones.
pub struct PatternTable {
    /// The half for five cells of own stones, below five that are own or empty.
    pub halves: Vec<u32>,
    /// For each row, its traits. A row without any is blank.
    pub traits: Vec<Vec<u16>>,
    /// For each row, the windows in which a stone on the point would be one of one to five.
    pub windows: Vec<[usize; 5]>,
}

impl PatternTable {
    /// In the order of the last byte of a board.
    #[must_use]
    pub fn all() -> Vec<Self> {
        let table = |(rule, colour)| {
            let (sight, patterns) = (Sight::of(rule, colour), Pattern::all(rule, colour));
            Self {
                halves: (0..1 << 10).map(|ray| sight.half(ray & 31, ray >> 5)).collect(),
                traits: patterns.iter().map(|it| it.traits.to_vec()).collect(),
                windows: patterns.iter().map(|it| window_counts(rule, colour, it.halves)).collect(),
            }
        };
        SIDES.map(table).into()
    }
}
