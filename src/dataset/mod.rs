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

mod frames;
#[cfg(test)]
pub(crate) mod tests;

use frames::{frame, is_torn_tail, next_frame, take, take_word};

use crate::board::{Colour, Point, Position, Rule, Size};
use crate::search::Score;

const MAGIC: &[u8] = b"shisan self-play\n";
const VERSION: u8 = 1;
/// Marks a point that is followed by the different one that the search preferred.
const EXPLORED: u16 = 1 << 15;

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
}

/// A move, and what the search made of the position before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Now and then this is not the best move, for the sake of variety.
    pub played: Point,
    /// The move that the search preferred.
    pub best: Point,
    /// The score of the best move, for the side that moves.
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
    #[error("it has format version {0}, and this release reads {VERSION}")]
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
        if version != VERSION {
            return Err(DatasetError::UnknownVersion(version));
        }
        let settings =
            next_frame(&mut rest).and_then(decode_settings).ok_or(DatasetError::DamagedHeader)?;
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

impl SelfPlaySettings {
    pub(crate) fn to_bytes(self) -> Vec<u8> {
        let Self { rule, size, nodes, seed, weights } = self;
        let board = [rule.code() as u8, size.width() as u8, size.height() as u8];
        [&board[..], &nodes.to_le_bytes(), &seed.to_le_bytes(), &weights.to_le_bytes()].concat()
    }

    /// The start of a file.
    pub(crate) fn header(self) -> Vec<u8> {
        [MAGIC, &[VERSION], &frame(&self.to_bytes())].concat()
    }
}

fn decode_settings(mut bytes: &[u8]) -> Option<SelfPlaySettings> {
    let [rule, width, height] = take(&mut bytes)?;
    Some(SelfPlaySettings {
        rule: Rule::from_code(rule.into())?,
        size: Size::new(width.into(), height.into()).ok()?,
        nodes: u32::from_le_bytes(take(&mut bytes)?),
        seed: u64::from_le_bytes(take(&mut bytes)?),
        weights: u32::from_le_bytes(take(&mut bytes)?),
    })
}

/// What a game adds to a file.
pub(crate) fn encode_game(game: &SelfPlayGame) -> Vec<u8> {
    let word = |point: Point| point.index() as u16;
    let mut words: Vec<u16> = game.opening.iter().copied().map(word).collect();
    for &Turn { played, best, score } in &game.turns {
        if played != best {
            words.push(word(played) | EXPLORED);
        }
        words.extend([word(best), score.value() as u16]);
    }
    let result = game.winner.map_or(2, |winner| winner.index() as u8);
    let start = game.number.to_le_bytes().into_iter().chain([result, game.opening.len() as u8]);
    frame(&start.chain(words.into_iter().flat_map(u16::to_le_bytes)).collect::<Vec<_>>())
}

fn decode_game(mut bytes: &[u8], settings: SelfPlaySettings) -> Option<SelfPlayGame> {
    let point = |word: u16| Point::from_index(usize::from(word & !EXPLORED));
    let number = u32::from_le_bytes(take(&mut bytes)?);
    let [result, opening_length] = take(&mut bytes)?;
    let opening = (0..opening_length)
        .map(|_| take_word(&mut bytes).map(point))
        .collect::<Option<Vec<_>>>()?;
    let mut position = Position::new(settings.rule, settings.size);
    opening.iter().try_for_each(|&point| position.play(point)).ok()?;
    let mut turns = Vec::new();
    while let Some(played) = take_word(&mut bytes) {
        let best = if played & EXPLORED == 0 { played } else { take_word(&mut bytes)? };
        let score = Score((take_word(&mut bytes)? as i16).into());
        position.is_empty(point(best)).then_some(())?;
        position.play(point(played)).ok()?;
        turns.push(Turn { played: point(played), best: point(best), score });
    }
    Some(SelfPlayGame {
        number,
        winner: Colour::BOTH.get(usize::from(result)).copied(),
        opening,
        turns,
    })
}
