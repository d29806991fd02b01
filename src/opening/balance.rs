//! Moves that lead to a given score.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::effort::{Appraisal, Effort, Query};
use crate::board::{Point, PointSet, Position};
use crate::search::{Score, Variation};

/// The number of sequences to draw, when there are too many to try them all.
pub(super) const SAMPLES: usize = 300;

/// A request for moves, by each side in turn, that lead to a given score.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Balance {
    pub(crate) stones: usize,
    /// For the side that places the first stone.
    pub(crate) target: Score,
}

impl Balance {
    /// `None` if all candidates end the game.
    pub(crate) fn search(
        self,
        effort: &mut Effort,
        root: &Position,
        excluded: &[Point],
        rng: &mut impl Rng,
    ) -> Option<Variation> {
        let candidates = self.candidates(root, excluded, rng);
        let (position, appraisal) = effort.narrow(candidates, |effort, position, nodes| {
            let score = effort.search(Query::best_move(position), nodes)?.score();
            let score = if position.side_to_move() == root.side_to_move() { score } else { -score };
            let loss = (i64::from(score.value()) - i64::from(self.target.value())).abs();
            Some(Appraisal { loss, finding: score })
        })?;
        let moves = position.stones()[root.stones().len()..].iter().map(|it| it.0).collect();
        Some(Variation { score: appraisal.finding, moves })
    }

    fn candidates(self, root: &Position, excluded: &[Point], rng: &mut impl Rng) -> Vec<Position> {
        let mut firsts = sensible_points(root);
        firsts.retain(|point| !excluded.contains(point));
        firsts.shuffle(rng);
        let count = if self.stones == 1 { firsts.len() } else { SAMPLES };
        let positions = firsts.iter().cycle().take(count).filter_map(|&first| {
            let mut position = root.clone();
            for stone in 0..self.stones {
                let point =
                    if stone == 0 { first } else { *sensible_points(&position).choose(rng)? };
                position.play(point).ok().filter(|()| position.outcome().is_none())?;
            }
            Some(position)
        });
        positions.collect()
    }
}

/// The points near the stones, or on an empty board those that are not near the edge.
pub(super) fn sensible_points(position: &Position) -> Vec<Point> {
    let size = position.size();
    if position.stones().is_empty() {
        let is_inner = |point: &Point| {
            (2..size.width() - 2).contains(&point.x())
                && (2..size.height() - 2).contains(&point.y())
        };
        return size.points().filter(is_inner).collect();
    }
    PointSet::near_stones(position.grid()).iter().collect()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::board::Rule;
    use crate::board::testing::diagram;
    use crate::search::{Control, Engine, Limits};

    fn balance(position: &Position, stones: usize) -> Variation {
        let limits = Limits { nodes: Some(60_000), ..Limits::default() };
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        let (mut engine, control) = (Engine::new(), Control::default());
        let effort = &mut Effort::new(&mut engine, &limits, &control);
        Balance { stones, target: Score(0) }.search(effort, position, &[], rng).unwrap()
    }

    #[test]
    fn the_even_move_is_the_one_that_neither_wins_nor_loses() {
        let (position, marked) = diagram(Rule::Freestyle, "O O O O * . . . X");
        assert_eq!(balance(&position, 1).moves, marked);
    }

    #[test]
    fn a_pair_of_moves_leaves_no_five_to_be_made() {
        let (position, marked) = diagram(Rule::Freestyle, "X X X X * O");
        assert_eq!(balance(&position, 2).moves[1], marked[0]);
    }
}
