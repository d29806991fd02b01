//! Turns games into positions to learn from.

use std::sync::Arc;

use super::data::{Game, Settings};
use crate::board::{Colour, Grid, Point, PointSet, Position, Size, Threat};
use crate::eval::evaluator::recent_stones;
use crate::simd::Portable;

/// One game in this many is kept back for validation.
const VALIDATION_SHARE: u32 = 32;

/// A board, and the stones of one game on it.
pub(super) struct Moves {
    pub(super) size: Size,
    empty: Arc<Grid>,
    stones: Vec<(Point, Colour)>,
}

pub(super) struct Sample {
    pub(super) game: Arc<Moves>,
    stones: u16,
    pub(super) side: Colour,
    pub(super) recent: [Point; 2],
    pub(super) win_rate: f32,
    /// Absent in a lost position, where no move is good.
    pub(super) best: Option<Point>,
    /// The moves that the search ranks here.
    pub(super) candidates: PointSet,
}

impl Sample {
    pub(super) fn stones(&self) -> &[(Point, Colour)] {
        &self.game.stones[..self.stones.into()]
    }

    #[inline(always)]
    pub(super) fn grid(&self) -> Grid {
        let mut grid = Grid::clone(&self.game.empty);
        self.stones().iter().for_each(|&(point, colour)| grid.toggle(point, colour));
        grid
    }
}

/// Positions for training and for validation, from different games.
#[derive(Default)]
pub(crate) struct Samples {
    pub(super) training: Vec<Sample>,
    pub(super) validation: Vec<Sample>,
}

impl Samples {
    /// `foresight` is the weight that a position's target gives to the target of the next one,
    /// rather than to its own score. At one, it is the result of the game.
    pub(crate) fn add(&mut self, settings: Settings, games: &[Game], foresight: f64) {
        let empty = Arc::new(Grid::new(settings.size));
        for game in games {
            let is_held_back = game.number % VALIDATION_SHARE == VALIDATION_SHARE - 1;
            let set = if is_held_back { &mut self.validation } else { &mut self.training };
            add_game(set, settings, &empty, game, foresight);
        }
    }

    /// The numbers of positions for training and for validation.
    pub(crate) fn counts(&self) -> (usize, usize) {
        (self.training.len(), self.validation.len())
    }
}

/// Walks back from the end, leaving out the positions that the search never evaluates.
fn add_game(
    set: &mut Vec<Sample>,
    settings: Settings,
    empty: &Arc<Grid>,
    game: &Game,
    foresight: f64,
) {
    let mut position = Position::new(settings.rule, settings.size);
    for point in game.opening.iter().copied().chain(game.turns.iter().map(|turn| turn.played)) {
        position.make(Portable, point);
    }
    let stones = position.stones().to_vec();
    let moves = Arc::new(Moves { size: settings.size, empty: Arc::clone(empty), stones });
    let mut target = game.winner.map_or(0.5, |it| f64::from(it == position.side_to_move()));
    let mut wins_by_fours = [false; 2];
    for turn in game.turns.iter().rev() {
        let side = !position.side_to_move();
        let made_four = position.has_threat(side, Threat::Five);
        position.undo();
        let is_own_score = turn.played != turn.best || turn.score.mate_plies().is_some();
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
        let near = PointSet::near_stones(position.grid());
        let candidates = position.defence(Portable).map_or(near, |defence| defence.moves);
        let is_lost = turn.score.mate_plies().is_some_and(|plies| plies < 0);
        set.push(Sample {
            game: Arc::clone(&moves),
            stones: position.stones().len() as u16,
            side,
            recent: recent_stones(&position),
            win_rate: target as f32,
            best: (!is_lost && candidates.contains(turn.best)).then_some(turn.best),
            candidates,
        });
    }
}
