//! Turns games into positions to learn from.

use rayon::prelude::*;

use super::packed::{PackedGame, SampleSet};
use crate::board::{Colour, Point, Position, Threat};
use crate::dataset::{Branch, SelfPlayGame, SelfPlaySettings};
use crate::search::Score;
use crate::simd::Portable;

/// One game in this many is kept back for validation.
const VALIDATION_SHARE: u32 = 32;

/// Positions for training and for validation, from different games.
#[derive(Default)]
pub(crate) struct Samples {
    pub(super) training: SampleSet,
    pub(super) validation: SampleSet,
}

impl Samples {
    /// `foresight` is the weight that a position's target gives to the target of the next one,
    /// rather than to its own score. At one, it is the result of the game. Gives the number of
    /// positions added.
    pub(crate) fn add(
        &mut self,
        settings: SelfPlaySettings,
        games: &[SelfPlayGame],
        foresight: f64,
    ) -> usize {
        // The order in a file is the threads' doing.
        let mut games: Vec<_> = games.iter().collect();
        games.sort_by_key(|game| game.number);
        let packed: Vec<_> = games.par_iter().map(|game| pack(settings, game, foresight)).collect();
        let positions = packed.iter().map(PackedGame::len).sum();
        for (game, packed) in games.iter().zip(packed) {
            let is_held_back = game.number % VALIDATION_SHARE == VALIDATION_SHARE - 1;
            if is_held_back { &mut self.validation } else { &mut self.training }.push(packed);
        }
        positions
    }

    /// The numbers of positions for training and for validation.
    pub(crate) fn counts(&self) -> (usize, usize) {
        (self.training.len(), self.validation.len())
    }
}

/// Walks back from the end, leaving out the positions that the search never evaluates.
fn pack(settings: SelfPlaySettings, game: &SelfPlayGame, foresight: f64) -> PackedGame {
    let mut position = Position::new(settings.rule, settings.size);
    for point in game.opening.iter().copied().chain(game.turns.iter().map(|turn| turn.played)) {
        position.make(Portable, point);
    }
    let mut packed = PackedGame::new(&position);
    let mut target = game.winner.map_or(0.5, |it| f64::from(it == position.side_to_move()));
    // A game that stops once it is decided may stop amid the winner's fours.
    let mut wins_by_fours = Colour::BOTH.map(|colour| game.winner == Some(colour));
    let mut branches = game.branches.iter().rev().peekable();
    for (number, turn) in game.turns.iter().enumerate().rev() {
        let side = !position.side_to_move();
        let made_four = position.has_threat(side, Threat::Five);
        position.undo();
        if let Some(branch) = branches.next_if(|it| it.turn == number) {
            push_branch(&mut packed, position.clone(), branch);
        }
        let is_own_score = turn.played != turn.best || turn.score.is_proven();
        let weight = if is_own_score { 0.0 } else { foresight };
        target = weight * (1.0 - target) + (1.0 - weight) * turn.score.win_rate();

        let must_block = position.has_threat(!side, Threat::Five);
        wins_by_fours[side.index()] = position.has_threat(side, Threat::Five)
            || (made_four && wins_by_fours[side.index()])
            || (!must_block && position.winning_four(Portable).is_some())
            || (!must_block && position.winning_fork(Portable).is_some());
        if must_block || wins_by_fours[side.index()] {
            continue;
        }
        packed.push(&mut position, target, good_move(turn.best, turn.score));
    }
    packed.shrink_to_fit();
    packed
}

/// A branch has no future to look ahead to, so its target is its own score.
fn push_branch(packed: &mut PackedGame, mut position: Position, branch: &Branch) {
    let Branch { ref moves, best, score, .. } = *branch;
    for &point in moves {
        position.make(Portable, point);
    }
    let begins_with_four = position.count_lines(best, position.side_to_move(), Threat::Four) > 0;
    let wins_plainly = |plies| plies > 0 && (plies <= 5 || begins_with_four);
    if !score.mate_plies().is_some_and(wins_plainly) {
        packed.push(&mut position, score.win_rate(), good_move(best, score));
    }
}

/// In a lost position, no move is good.
fn good_move(best: Point, score: Score) -> Option<Point> {
    (!score.is_loss()).then_some(best)
}
