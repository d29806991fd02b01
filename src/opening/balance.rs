//! Moves that leave a position even, as Swap2 needs them.

use std::time::Duration;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use web_time::Instant;

use crate::board::{Point, PointSet, Position};
use crate::search::{Control, Engine, Limits, MOVES_TO_GO, Score, Variation};

/// The number of sequences to draw, when there are too many to try them all.
const SAMPLES: usize = 300;
/// The nodes of a candidate's first search. Each further one has twice as many.
const FIRST_NODES: u64 = 256;
const MAX_SEARCHES: i64 = 16;
/// The error in the score that one doubling of the nodes makes up for.
const WORTH_OF_A_SEARCH: i64 = 12;

/// A request for moves, by each side in turn, that lead to a given score.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Balance {
    pub(crate) stones: usize,
    /// For the side that places the first stone.
    pub(crate) target: Score,
}

struct Candidate {
    line: Variation,
    searches: i64,
    /// Whether more nodes would not change the score.
    is_settled: bool,
}

impl Balance {
    /// Searches ever deeper those candidates that stay near the target. `None` if all candidates
    /// end the game.
    pub(crate) fn search(
        self,
        engine: &mut Engine,
        root: &Position,
        limits: &Limits,
        control: &Control,
        rng: &mut impl Rng,
    ) -> Option<Variation> {
        let started = limits.started.unwrap_or_else(Instant::now);
        let time = allowance(limits);
        let error = |it: &Candidate| {
            (i64::from(it.line.score.value()) - i64::from(self.target.value())).abs()
        };
        let mut candidates = self.candidates(root, &limits.excluded, rng);
        let mut nodes_left = limits.nodes.unwrap_or(u64::MAX);
        loop {
            let next = candidates
                .iter_mut()
                .min_by_key(|it| (it.searches > 0, error(it) + WORTH_OF_A_SEARCH * it.searches))?;
            if next.is_settled {
                return Some(next.line.clone());
            }
            let step = Limits {
                move_time: time,
                started: Some(started),
                nodes: Some((FIRST_NODES << next.searches).min(nodes_left)),
                depth: limits.depth,
                ..Limits::default()
            };
            nodes_left = nodes_left.saturating_sub(next.deepen(engine, root, &step, control));
            let is_late = time.is_some_and(|time| started.elapsed() >= time.mul_f64(0.9));
            if is_late || nodes_left == 0 || control.is_stopped() {
                break;
            }
        }
        let searched = candidates.into_iter().filter(|it| it.searches > 0);
        searched.min_by_key(|it| error(it) - WORTH_OF_A_SEARCH * it.searches).map(|it| it.line)
    }

    fn candidates(self, root: &Position, excluded: &[Point], rng: &mut impl Rng) -> Vec<Candidate> {
        let mut firsts = choices(root);
        firsts.retain(|point| !excluded.contains(point));
        firsts.shuffle(rng);
        let count = if self.stones == 1 { firsts.len() } else { SAMPLES };
        let lines = firsts.iter().cycle().take(count).filter_map(|&first| {
            let mut position = root.clone();
            let mut moves = Vec::new();
            while moves.len() < self.stones {
                let point =
                    if moves.is_empty() { first } else { *choices(&position).choose(rng)? };
                position.play(point).ok().filter(|()| position.outcome().is_none())?;
                moves.push(point);
            }
            Some(Variation { score: Score(0), moves })
        });
        lines.map(|line| Candidate { line, searches: 0, is_settled: false }).collect()
    }
}

impl Candidate {
    /// Searches the position after the moves, and gives the nodes that it took.
    fn deepen(
        &mut self,
        engine: &mut Engine,
        root: &Position,
        limits: &Limits,
        control: &Control,
    ) -> u64 {
        let mut position = root.clone();
        let is_played = self.line.moves.iter().all(|&point| position.play(point).is_ok());
        debug_assert!(is_played, "the moves were drawn from the empty points");
        self.searches += 1;
        let Some(report) = engine.search_with(&position, limits, control, |_| {}) else {
            self.is_settled = true;
            return 0;
        };
        let is_ours = position.side_to_move() == root.side_to_move();
        self.line.score = if is_ours { report.score() } else { -report.score() };
        self.is_settled = self.searches == MAX_SEARCHES
            || report.score().mate_plies().is_some()
            || limits.depth.is_some_and(|depth| report.depth >= depth);
        report.nodes
    }
}

/// The points near the stones, or on an empty board those that are not near the edge.
fn choices(position: &Position) -> Vec<Point> {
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

/// The time for the whole search.
fn allowance(limits: &Limits) -> Option<Duration> {
    limits.move_time.into_iter().chain(limits.time_left.map(|left| left / MOVES_TO_GO)).min()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::board::Rule;
    use crate::board::testing::diagram;

    fn balance(position: &Position, stones: usize) -> Variation {
        let limits = Limits { nodes: Some(60_000), ..Limits::default() };
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        Balance { stones, target: Score(0) }
            .search(&mut Engine::new(), position, &limits, &Control::default(), rng)
            .unwrap()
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
