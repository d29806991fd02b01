//! The bytes of a header and of a game. `docs/training.md` has the layout.

use super::frames::{frame, take, take_word};
use super::{Branch, SelfPlayGame, SelfPlaySettings, Turn};
use crate::board::{Colour, Point, Position, Rule, Size};
use crate::search::Score;

pub(super) const MAGIC: &[u8] = b"shisan self-play\n";
/// Adds branches. A file without any is still written as version 1, which older releases read.
pub(super) const VERSION: u8 = 2;
/// Marks a point that is followed by the different one that the search preferred.
const EXPLORED: u16 = 1 << 15;
/// Stands in the place of a turn, and is followed by a branch off the turn before it.
const BRANCH: u16 = u16::MAX;

impl SelfPlaySettings {
    pub(crate) fn to_bytes(self) -> Vec<u8> {
        let Self { rule, size, nodes, seed, weights, branches } = self;
        let board = [rule.code() as u8, size.width() as u8, size.height() as u8];
        let numbers = [&nodes.to_le_bytes()[..], &seed.to_le_bytes(), &weights.to_le_bytes()];
        [&board[..], &numbers.concat(), if branches { &[1] } else { &[] }].concat()
    }

    /// The start of a file.
    pub(crate) fn header(self) -> Vec<u8> {
        [MAGIC, &[self.version()], &frame(&self.to_bytes())].concat()
    }

    pub(super) fn version(self) -> u8 {
        if self.branches { VERSION } else { 1 }
    }
}

pub(super) fn decode_settings(mut bytes: &[u8]) -> Option<SelfPlaySettings> {
    let [rule, width, height] = take(&mut bytes)?;
    Some(SelfPlaySettings {
        rule: Rule::from_code(rule.into())?,
        size: Size::new(width.into(), height.into()).ok()?,
        nodes: u32::from_le_bytes(take(&mut bytes)?),
        seed: u64::from_le_bytes(take(&mut bytes)?),
        weights: u32::from_le_bytes(take(&mut bytes)?),
        branches: bytes == [1],
    })
}

/// What a game adds to a file.
pub(crate) fn encode_game(game: &SelfPlayGame) -> Vec<u8> {
    let word = |point: Point| point.index() as u16;
    let mut words: Vec<u16> = game.opening.iter().copied().map(word).collect();
    let mut branches = game.branches.iter().peekable();
    for (number, &Turn { played, best, score }) in game.turns.iter().enumerate() {
        if played != best {
            words.push(word(played) | EXPLORED);
        }
        words.extend([word(best), score.value() as u16]);
        if let Some(Branch { moves, best, score, .. }) = branches.next_if(|it| it.turn == number) {
            words.extend([BRANCH, moves.len() as u16]);
            words.extend(moves.iter().copied().map(word));
            words.extend([word(*best), score.value() as u16]);
        }
    }
    let result = game.winner.map_or(2, |winner| winner.index() as u8);
    let start = game.number.to_le_bytes().into_iter().chain([result, game.opening.len() as u8]);
    frame(&start.chain(words.into_iter().flat_map(u16::to_le_bytes)).collect::<Vec<_>>())
}

pub(super) fn decode_game(mut bytes: &[u8], settings: SelfPlaySettings) -> Option<SelfPlayGame> {
    let number = u32::from_le_bytes(take(&mut bytes)?);
    let [result, opening_length] = take(&mut bytes)?;
    let winner = *[Some(Colour::Black), Some(Colour::White), None].get(usize::from(result))?;
    let mut position = Position::new(settings.rule, settings.size);
    let opening = take_moves(&mut bytes, opening_length.into(), &mut position)?;
    let (mut turns, mut branches) = (Vec::new(), Vec::new());
    while let Some(played) = take_word(&mut bytes) {
        let best = if played & EXPLORED == 0 { played } else { take_word(&mut bytes)? };
        let (best, score) = take_verdict(&mut bytes, best, &position)?;
        if let Some(rest) = bytes.strip_prefix(&BRANCH.to_le_bytes()) {
            bytes = rest;
            branches.push(take_branch(&mut bytes, turns.len(), position.clone())?);
        }
        let played = point(played)?;
        position.play(played).ok()?;
        turns.push(Turn { played, best, score });
    }
    Some(SelfPlayGame { number, winner, opening, turns, branches })
}

fn take_branch(bytes: &mut &[u8], turn: usize, mut position: Position) -> Option<Branch> {
    let length = take_word(bytes).map(usize::from).filter(|&it| it <= Branch::MAX_MOVES)?;
    let moves = take_moves(bytes, length, &mut position)?;
    let best = take_word(bytes)?;
    let (best, score) = take_verdict(bytes, best, &position)?;
    Some(Branch { turn, moves, best, score })
}

/// Plays the moves too.
fn take_moves(bytes: &mut &[u8], count: usize, position: &mut Position) -> Option<Vec<Point>> {
    let play = |_| take_word(bytes).and_then(point).filter(|&it| position.play(it).is_ok());
    (0..count).map(play).collect()
}

/// The best move in `position`, and the score that follows it.
fn take_verdict(bytes: &mut &[u8], best: u16, position: &Position) -> Option<(Point, Score)> {
    let score = Score((take_word(bytes)? as i16).into());
    Some((point(best).filter(|&it| position.is_empty(it))?, score))
}

fn point(word: u16) -> Option<Point> {
    let index = usize::from(word & !EXPLORED);
    (index < Point::COUNT).then(|| Point::from_index(index))
}
