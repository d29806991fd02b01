//! Positions and their targets as bytes.
//!
//! A *board* is a byte of flags for each point, row by row, and then the index into [`SIDES`].

use rayon::prelude::*;

use super::tactics::candidates;
use crate::board::{Colour, Point, PointSet, Position, Rule, Size};
use crate::dataset::Dataset;
use crate::eval::Weights;
use crate::eval::evaluator::recent_stones;
use crate::simd::Portable;
use crate::train::samples::Samples;

/// The sides to move that have weights of their own.
pub(super) const SIDES: [(Rule, Colour); 5] = [
    (Rule::Freestyle, Colour::Black),
    (Rule::Standard, Colour::Black),
    (Rule::Renju, Colour::Black),
    (Rule::Renju, Colour::White),
    (Rule::Caro, Colour::Black),
];

pub(super) const OWN: u8 = 1;
pub(super) const OTHER: u8 = 2;
pub(super) const CANDIDATE: u8 = 4;
pub(super) const FOUL: u8 = 8;
/// The last stone, and the one before.
const RECENT: [u8; 2] = [16, 32];

pub(super) fn place(size: Size, point: Point) -> usize {
    point.y() * size.width() + point.x()
}

pub(super) fn board(position: &Position, candidates: &PointSet) -> Vec<u8> {
    let (size, us) = (position.size(), position.side_to_move());
    let mut board = vec![0; size.area() + 1];
    for &(point, colour) in position.stones() {
        board[place(size, point)] = if colour == us { OWN } else { OTHER };
    }
    for (point, flag) in recent_stones(position).into_iter().zip(RECENT) {
        board[place(size, point)] |= flag;
    }
    for point in candidates.iter() {
        board[place(size, point)] |= CANDIDATE;
    }
    if position.rule() == Rule::Renju {
        let near = PointSet::near_stones(position.grid());
        for point in near.iter().filter(|&point| position.foul(point).is_some()) {
            board[place(size, point)] |= FOUL;
        }
    }
    let rule = Weights::family(position.rule());
    let index = SIDES.iter().rposition(|it| it.0 == rule && it.1.index() <= us.index());
    board[size.area()] = index.expect("every rule has weights") as u8;
    board
}

/// Where a rule treats the colours alike, Black is to move.
pub(super) fn position_of(size: Size, board: &[u8]) -> Position {
    let (rule, us) = SIDES[usize::from(board[size.area()])];
    let flags = |point| board[place(size, point)];
    let mut stones: Vec<_> = size.points().filter(|&it| flags(it) & (OWN | OTHER) != 0).collect();
    stones.sort_by_key(|&point| RECENT.map(|flag| flags(point) & flag));
    let mut position = Position::new(rule, size);
    for point in stones {
        let colour = if flags(point) & OWN == 0 { !us } else { us };
        position.place(point, colour).expect("each point comes once");
    }
    position.set_side_to_move(us);
    position
}

/// Positions of one size of board, one after the other.
#[derive(Default)]
pub struct Lessons {
    /// The area and one more byte for each.
    pub boards: Vec<u8>,
    /// For each point, 255 times the root of its share. All are zero if no move is known to be good.
    pub policies: Vec<u8>,
    /// For the side to move.
    pub win_rates: Vec<f32>,
}

impl Lessons {
    /// What `shisan train` would learn from a file of games, and what it would keep back.
    #[must_use]
    pub fn of_games(games: &Dataset, foresight: f64) -> [Self; 2] {
        let mut samples = Samples::default();
        samples.add(games.settings, &games.games, foresight);
        [samples.training, samples.validation].map(|set| {
            let lessons =
                set.addresses().into_par_iter().fold(Self::default, |mut all, address| {
                    let sample = set.get(address);
                    let mut position = Position::new(games.rule(), games.size());
                    sample.stones.iter().for_each(|&(point, _)| position.make(Portable, point));
                    let candidates = candidates(&mut position);
                    let best = sample.best.filter(|&best| candidates.contains(best));
                    let policy = best.map(|best| (place(sample.size, best), 1.0));
                    all.push(&board(&position, &candidates), policy, sample.win_rate);
                    all
                });
            Self::join(&mut lessons.collect::<Vec<_>>())
        })
    }

    pub(super) fn push(
        &mut self,
        board: &[u8],
        policy: impl IntoIterator<Item = (usize, f32)>,
        win_rate: f32,
    ) {
        let start = self.policies.len();
        self.policies.resize(start + board.len() - 1, 0);
        for (place, share) in policy {
            self.policies[start + place] = (255.0 * share.sqrt()).round() as u8;
        }
        self.boards.extend(board);
        self.win_rates.push(win_rate);
    }

    /// Empties `parts`.
    pub(super) fn join<'a>(parts: impl IntoIterator<Item = &'a mut Self>) -> Self {
        let mut all = Self::default();
        for part in parts {
            all.boards.append(&mut part.boards);
            all.policies.append(&mut part.policies);
            all.win_rates.append(&mut part.win_rates);
        }
        all
    }
}
