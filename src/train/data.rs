//! Files of self-play games: a magic line, a version, and then frames. A frame is a length, its
//! complement, that many bytes, and their CRC-32. The first frame holds the [`Settings`], and each
//! other a game.

use std::fs::{self, File, OpenOptions};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::board::{Colour, Point, Position, Rule, Size};
use crate::search::Score;

const MAGIC: &[u8] = b"shisan self-play\n";
const VERSION: u8 = 1;
/// Marks a point that is followed by the different one that the search preferred.
const EXPLORED: u16 = 1 << 15;
/// No game on the largest board needs a longer frame.
const MAX_FRAME: usize = 16 + 6 * Size::MAX_AREA;

/// All that decides a file's games, beside their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) rule: Rule,
    pub(crate) size: Size,
    pub(crate) nodes: u32,
    pub(crate) seed: u64,
    /// The checksum of the weights that played.
    pub(crate) weights: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    pub(crate) number: u32,
    pub(crate) winner: Option<Colour>,
    pub(crate) opening: Vec<Point>,
    pub(crate) turns: Vec<Turn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) played: Point,
    pub(crate) best: Point,
    /// The score of the best move.
    pub(crate) score: Score,
}

#[derive(Debug)]
pub(crate) struct GameFile {
    pub(crate) settings: Settings,
    pub(crate) games: Vec<Game>,
    /// The length of the file without a frame that was cut off.
    whole_bytes: usize,
}

impl GameFile {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let read = || Self::parse(&fs::read(path)?);
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    pub(super) fn parse(file: &[u8]) -> Result<Self> {
        let Some((&version, mut rest)) = file.strip_prefix(MAGIC).and_then(<[u8]>::split_first)
        else {
            bail!("it is not a file of self-play games");
        };
        ensure!(
            version == VERSION,
            "it has format version {version}, and this release reads {VERSION}"
        );
        let settings =
            next_frame(&mut rest)?.and_then(decode_settings).context("its header is damaged")?;
        let mut games = Vec::new();
        loop {
            let damaged = || format!("it is damaged after {} games", games.len());
            let Some(frame) = next_frame(&mut rest).with_context(damaged)? else { break };
            games.push(decode_game(frame, settings).with_context(damaged)?);
        }
        Ok(Self { settings, games, whole_bytes: file.len() - rest.len() })
    }
}

/// Appends games to a file, each in one write.
pub(crate) struct GameWriter(File);

impl GameWriter {
    /// Creates the file or goes on with it, and returns the games that it already has.
    pub(crate) fn open(path: &Path, settings: Settings) -> Result<(Self, Vec<Game>)> {
        let cannot = || format!("cannot write {}", path.display());
        let mut options = OpenOptions::new();
        let mut file = options
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .with_context(cannot)?;
        match file.try_lock() {
            Err(std::fs::TryLockError::WouldBlock) => {
                bail!("another process is writing {}", path.display())
            }
            other => other.map_err(std::io::Error::from).with_context(cannot)?,
        }
        let mut bytes = Vec::new();
        std::io::Read::read_to_end(&mut file, &mut bytes).with_context(cannot)?;
        let header = [MAGIC, &[VERSION], &frame(&settings.to_bytes())].concat();
        if let Some(missing) = header.strip_prefix(&bytes[..]) {
            file.write_all(missing).with_context(cannot)?;
            return Ok((Self(file), Vec::new()));
        }
        let old =
            GameFile::parse(&bytes).with_context(|| format!("cannot add to {}", path.display()))?;
        let Settings { rule, size, nodes, seed, weights } = old.settings;
        ensure!(
            old.settings == settings,
            "{} was made with other settings: {rule}, {size}, {nodes} nodes, seed {seed}, weights {weights:08x}",
            path.display()
        );
        file.set_len(old.whole_bytes as u64).with_context(cannot)?;
        std::io::Seek::seek(&mut file, std::io::SeekFrom::End(0)).with_context(cannot)?;
        Ok((Self(file), old.games))
    }

    pub(crate) fn append(&mut self, game: &Game) -> Result<()> {
        self.0.write_all(&frame(&encode_game(game))).context("cannot write a game")
    }
}

fn frame(bytes: &[u8]) -> Vec<u8> {
    let length = bytes.len() as u16;
    // The length comes twice, so that a damaged one is not taken for a file that was cut off.
    [&length.to_le_bytes(), &(!length).to_le_bytes(), bytes, &crc32fast::hash(bytes).to_le_bytes()]
        .concat()
}

/// `None` at the end of the file, or of its whole frames.
fn next_frame<'a>(file: &mut &'a [u8]) -> Result<Option<&'a [u8]>> {
    let mut rest = *file;
    let (Some(length), Some(check)) = (take_word(&mut rest), take_word(&mut rest)) else {
        return Ok(None);
    };
    ensure!(length == !check && usize::from(length) <= MAX_FRAME, "a length is wrong");
    let (Some(bytes), Some(checksum)) = (rest.split_off(..length.into()), take(&mut rest)) else {
        return Ok(None);
    };
    ensure!(crc32fast::hash(bytes) == u32::from_le_bytes(checksum), "a checksum is wrong");
    *file = rest;
    Ok(Some(bytes))
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn take_word(bytes: &mut &[u8]) -> Option<u16> {
    take(bytes).map(u16::from_le_bytes)
}

impl Settings {
    pub(crate) fn to_bytes(self) -> Vec<u8> {
        let Self { rule, size, nodes, seed, weights } = self;
        let board = [rule.code() as u8, size.width() as u8, size.height() as u8];
        [&board[..], &nodes.to_le_bytes(), &seed.to_le_bytes(), &weights.to_le_bytes()].concat()
    }
}

fn decode_settings(mut bytes: &[u8]) -> Option<Settings> {
    let [rule, width, height] = take(&mut bytes)?;
    Some(Settings {
        rule: Rule::from_code(rule.into())?,
        size: Size::new(width.into(), height.into()).ok()?,
        nodes: u32::from_le_bytes(take(&mut bytes)?),
        seed: u64::from_le_bytes(take(&mut bytes)?),
        weights: u32::from_le_bytes(take(&mut bytes)?),
    })
}

fn encode_game(game: &Game) -> Vec<u8> {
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
    start.chain(words.into_iter().flat_map(u16::to_le_bytes)).collect()
}

fn decode_game(mut bytes: &[u8], settings: Settings) -> Option<Game> {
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
    Some(Game { number, winner: Colour::BOTH.get(usize::from(result)).copied(), opening, turns })
}
