//! An exact alpha-beta solver for games of two players.

use smallvec::SmallVec;

use super::{Move, Playable};

/// No score lies further from zero.
const MAX_SCORE: i32 = 64;
/// Longer lines would exhaust the stack, and far shorter ones the time.
const MAX_PLY: usize = 1000;
const TABLE_BITS: u32 = 21;
const NODES_BETWEEN_POLLS: u64 = 64;

/// What shows in a position without a search.
pub(crate) struct Survey {
    /// The least and the most that the mover can score. They are equal if the game is over.
    pub(super) bounds: (i32, i32),
    /// A best move is among these, probably near the front.
    pub(super) moves: SmallVec<[Move; 16]>,
}

impl Survey {
    pub(super) fn settled(score: i32) -> Self {
        Self { bounds: (score, score), moves: SmallVec::new() }
    }
}

/// A [`Playable`] that is small enough to search to its end.
pub(crate) trait Solvable: Playable + Clone {
    fn survey(&self) -> Survey;

    /// The same number for positions of equal value, if this one is worth remembering.
    fn key(&self) -> Option<u128>;
}

/// A key, and how far its bounds lie inside the widest ones. Zeroed memory thus claims nothing.
type Entry = (u128, u8, u8);

/// Every method gives `None` once `must_stop` has said so.
pub(crate) struct Solver<'a> {
    table: Vec<Entry>,
    must_stop: &'a dyn Fn() -> bool,
    pub(crate) nodes: u64,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(must_stop: &'a dyn Fn() -> bool) -> Self {
        Self { table: vec![(0, 0, 0); 1 << TABLE_BITS], must_stop, nodes: 0 }
    }

    /// The mover's score under perfect play.
    pub(crate) fn score(&mut self, game: &impl Solvable) -> Option<i32> {
        self.search(game, -MAX_SCORE, MAX_SCORE, 0)
    }

    /// A move that reaches `score`, the score of `game`, unless the game is over.
    pub(crate) fn best_move(&mut self, game: &impl Solvable, score: i32) -> Option<Move> {
        for next in game.survey().moves {
            if -self.search(&game.after(next), -score, 1 - score, 1)? >= score {
                return Some(next);
            }
        }
        None
    }

    /// Fail-soft principal variation search.
    fn search(&mut self, game: &impl Solvable, alpha: i32, beta: i32, ply: usize) -> Option<i32> {
        if ply > MAX_PLY || (self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) && (self.must_stop)()) {
            return None;
        }
        self.nodes += 1;
        let settle = |(lower, upper): (i32, i32)| {
            (lower >= beta || lower == upper).then_some(lower).or((upper <= alpha).then_some(upper))
        };
        let key = game.key();
        let known = key.and_then(|key| self.probe(key)).unwrap_or((-MAX_SCORE, MAX_SCORE));
        if let Some(score) = settle(known) {
            return Some(score);
        }
        let Survey { bounds, moves } = game.survey();
        let (lower, upper) = (known.0.max(bounds.0), known.1.min(bounds.1));
        if let Some(score) = settle((lower, upper)) {
            return Some(score);
        }

        let (alpha, beta) = (alpha.max(lower), beta.min(upper));
        let mut best = lower;
        for (index, &next) in moves.iter().enumerate() {
            let (child, floor) = (game.after(next), alpha.max(best));
            let ceiling = if index == 0 { beta } else { floor + 1 };
            let mut score = -self.search(&child, -ceiling, -floor, ply + 1)?;
            if (ceiling..beta).contains(&score) {
                score = -self.search(&child, -beta, -score, ply + 1)?;
            }
            best = best.max(score);
            if best >= beta {
                break;
            }
        }
        if let Some(key) = key {
            let lower = if best > alpha { best } else { lower };
            let upper = if best < beta { best } else { upper };
            self.table[slot(key)] = (key, (MAX_SCORE + lower) as u8, (MAX_SCORE - upper) as u8);
        }
        Some(best)
    }

    fn probe(&self, key: u128) -> Option<(i32, i32)> {
        let (stored, lower, upper) = self.table[slot(key)];
        (stored == key).then(|| (i32::from(lower) - MAX_SCORE, MAX_SCORE - i32::from(upper)))
    }
}

fn slot(key: u128) -> usize {
    (fxhash::hash64(&key) >> (u64::BITS - TABLE_BITS)) as usize
}

/// The score that plain minimax finds from the rules alone, for the tests.
#[cfg(test)]
pub(super) fn minimax<G: Playable + Clone>(game: &G, final_score: fn(&G) -> i32) -> i32 {
    if game.outcome().is_some() {
        return final_score(game);
    }
    game.legal_moves().iter().map(|&next| -minimax(&game.after(next), final_score)).max().unwrap()
}
