//! The files of games that `shisan selfplay` and `shisan learn` write.
//!
//! ```
//! use shisan::Position;
//! use shisan::dataset::Dataset;
//!
//! let dataset = Dataset::from_bytes(&std::fs::read("tests/stored/version1/selfplay.games")?)?;
//! assert_eq!((dataset.games().len(), dataset.nodes()), (40, 300));
//! for game in dataset.games() {
//!     let mut position = Position::new(dataset.rule(), dataset.size());
//!     game.opening.iter().try_for_each(|&point| position.play(point))?;
//!     for turn in &game.turns {
//!         println!("{} scores {}", dataset.size().name(turn.best), turn.score);
//!         position.play(turn.played)?;
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod encoding;
mod frames;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use encoding::encode_game;
use encoding::{MAGIC, VERSION, decode_game, decode_settings};
use frames::{is_torn_tail, next_frame};

use crate::board::{Colour, Point, Rule, Size};
use crate::search::Score;

/// The games of one file.
#[derive(Clone, Debug)]
pub struct Dataset {
    pub(crate) settings: SelfPlaySettings,
    pub(crate) games: Vec<SelfPlayGame>,
    /// The length of the file without a torn tail.
    pub(crate) whole_bytes: usize,
}

/// All that decides a file's games, beside their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SelfPlaySettings {
    pub(crate) rule: Rule,
    pub(crate) size: Size,
    pub(crate) nodes: u32,
    pub(crate) seed: u64,
    /// The checksum of the weights that played.
    pub(crate) weights: u32,
    /// Whether the games have [`Branch`]es.
    pub(crate) branches: bool,
}

/// A game of the engine against itself. It may stop as soon as its result is plain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SelfPlayGame {
    /// Its place in the run, from zero.
    pub number: u32,
    /// `None` for a draw.
    pub winner: Option<Colour>,
    /// The random stones that it starts with, Black's first.
    pub opening: Vec<Point>,
    /// The searched moves that follow.
    pub turns: Vec<Turn>,
    /// At most one for each turn, in the order of the turns.
    pub(crate) branches: Vec<Branch>,
}

/// A position from the tree of a turn's search, and what a search of its own made of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Branch {
    pub(crate) turn: usize,
    /// The first is made in place of the turn's move.
    pub(crate) moves: Vec<Point>,
    pub(crate) best: Point,
    pub(crate) score: Score,
}

impl Branch {
    pub(crate) const MAX_MOVES: usize = 32;
}

/// A move, and what the search made of the position before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Now and then this is not the best move, for the sake of variety.
    pub played: Point,
    /// The move that the search preferred.
    pub best: Point,
    /// The score of the best move, for the side that moves. It is on the network's own scale,
    /// which is surer of a lead than a search's report.
    pub score: Score,
}

/// Why a file of self-play games was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DatasetError {
    /// The file is something else.
    #[error("it is not a file of self-play games")]
    NotDataset,
    /// The file comes from a later release.
    #[error("it has format version {0}, and this release reads up to {VERSION}")]
    UnknownVersion(u8),
    /// The rule and the board cannot be read.
    #[error("its header is damaged")]
    DamagedHeader,
    /// Bytes were changed after this many games.
    #[error("it is damaged after {0} games")]
    Damaged(usize),
}

impl Dataset {
    /// Reads a file. A tail that an interruption cut off, tore or filled with zeros is left out.
    ///
    /// # Errors
    /// If the file is of another kind or version, or is damaged in another way.
    pub fn from_bytes(file: &[u8]) -> Result<Self, DatasetError> {
        let (&version, mut rest) = file
            .strip_prefix(MAGIC)
            .and_then(<[u8]>::split_first)
            .ok_or(DatasetError::NotDataset)?;
        if !(1..=VERSION).contains(&version) {
            return Err(DatasetError::UnknownVersion(version));
        }
        let settings = next_frame(&mut rest)
            .and_then(decode_settings)
            .filter(|settings| settings.version() == version)
            .ok_or(DatasetError::DamagedHeader)?;
        let mut games = Vec::new();
        while let Some(frame) = next_frame(&mut rest) {
            games.push(decode_game(frame, settings).ok_or(DatasetError::Damaged(games.len()))?);
        }
        if !is_torn_tail(rest) {
            return Err(DatasetError::Damaged(games.len()));
        }
        Ok(Self { settings, games, whole_bytes: file.len() - rest.len() })
    }

    /// The rule of every game.
    #[must_use]
    pub const fn rule(&self) -> Rule {
        self.settings.rule
    }

    /// The board of every game.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.settings.size
    }

    /// The nodes that each move was searched with.
    #[must_use]
    pub const fn nodes(&self) -> u32 {
        self.settings.nodes
    }

    /// The games, in the order in which they ended.
    #[must_use]
    pub fn games(&self) -> &[SelfPlayGame] {
        &self.games
    }
}
