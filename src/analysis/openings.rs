//! Balanced openings: random stones that a search finds level.

use std::collections::HashSet;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::board::{Colour, Point, Position, Rule, Size, Threat};
use crate::search::{Engine, Limits};

/// Cheap searches discard most candidates. Each stage divides the nodes by its first number, and
/// needs a score within its second. A score of 30 is a win rate of 54%.
const STAGES: [(u64, i32); 3] = [(100, 90), (10, 50), (1, 30)];
/// Candidates are judged in parallel, in batches that grow to this size.
const LARGEST_BATCH: u64 = 1024;
/// After so many candidates without a new opening, the board has no more to give.
const BARREN_CANDIDATES: u64 = 5000;

/// What decides a list of openings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub(crate) rule: Rule,
    pub(crate) size: Size,
    pub(crate) seed: u64,
    /// For the search that has the last word on a position.
    pub(crate) nodes: u64,
}

impl Recipe {
    pub(crate) const DEFAULT_NODES: u64 = 30_000;
}

/// Openings, Black's stone first, of which no two are the same under a symmetry of the board.
/// The list ends only when no more are found.
pub(crate) fn balanced_openings(recipe: Recipe) -> impl Iterator<Item = Vec<Point>> {
    let mut seen = HashSet::new();
    let (mut tried, mut barren) = (0, 0);
    let batches = std::iter::from_fn(move || {
        let batch = (tried / 4).clamp(4, LARGEST_BATCH);
        let candidates = (tried..tried + batch).into_par_iter();
        tried += batch;
        let mut found: Vec<Vec<Point>> = candidates
            .filter_map(|number| candidate(&recipe, number))
            .map_init(Engine::new, |engine, it| is_level(engine, &it, recipe.nodes).then_some(it))
            .flatten()
            .map(|position| position.stones().iter().map(|&(point, _)| point).collect())
            .collect();
        found.retain(|moves| seen.insert(canonical(recipe.size, moves)));
        barren = if found.is_empty() { barren + batch } else { 0 };
        (barren < BARREN_CANDIDATES).then_some(found)
    });
    batches.flatten()
}

/// Three to eight stones near each other, anywhere on the board, unless a side can make a four.
fn candidate(recipe: &Recipe, number: u64) -> Option<Position> {
    let mut rng = ChaCha8Rng::seed_from_u64(recipe.seed);
    rng.set_stream(number);
    let (span, stones) = (rng.random_range(4..=8), rng.random_range(3..=8));
    let [columns, rows] = [recipe.size.width(), recipe.size.height()].map(|side| {
        let span = side.min(span);
        let first = rng.random_range(0..=side - span);
        first..first + span
    });
    let mut position = Position::new(recipe.rule, recipe.size);
    while position.stones().len() < stones {
        let (x, y) = (rng.random_range(columns.clone()), rng.random_range(rows.clone()));
        position.play(Point::wrapping(x, y)).ok();
    }
    let is_sharp =
        |colour| [Threat::Four, Threat::Five].iter().any(|&it| position.has_threat(colour, it));
    (!Colour::BOTH.into_iter().any(is_sharp)).then_some(position)
}

fn is_level(engine: &mut Engine, position: &Position, nodes: u64) -> bool {
    engine.clear();
    STAGES.into_iter().all(|(divisor, balance)| {
        let limits = Limits { nodes: Some(nodes.div_ceil(divisor)), ..Limits::default() };
        engine.search(position, &limits).is_some_and(|it| it.score().value().abs() <= balance)
    })
}

/// The same for openings that differ only by move order, reflection or rotation.
fn canonical(size: Size, moves: &[Point]) -> Vec<(usize, usize, usize)> {
    let symmetries = if size.width() == size.height() { 8 } else { 4 };
    let image = |symmetry: u8| {
        let stone = |(ply, point): (usize, &Point)| {
            let x = if symmetry & 1 == 0 { point.x() } else { size.width() - 1 - point.x() };
            let y = if symmetry & 2 == 0 { point.y() } else { size.height() - 1 - point.y() };
            if symmetry & 4 == 0 { (ply % 2, x, y) } else { (ply % 2, y, x) }
        };
        let mut stones: Vec<_> = moves.iter().enumerate().map(stone).collect();
        stones.sort_unstable();
        stones
    };
    (1..symmetries).map(image).fold(image(0), Ord::min)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symmetry_and_move_order_make_no_new_opening() {
        let size = Size::default();
        let form = |names: &str| {
            let moves: Vec<_> = names.split(' ').map(|it| size.point_named(it).unwrap()).collect();
            canonical(size, &moves)
        };
        for same in ["c1 b3 a2", "o2 n3 m1", "b1 c2 a3", "n15 m14 o13"] {
            assert_eq!(form(same), form("a2 b3 c1"), "{same}");
        }
        for other in ["b3 a2 c1", "b2 c3 d1"] {
            assert_ne!(form(other), form("a2 b3 c1"), "{other}");
        }
    }

    #[test]
    fn a_seed_fixes_the_openings_on_any_number_of_threads() {
        let openings = |seed, threads| {
            let recipe = Recipe { rule: Rule::Renju, size: Size::default(), seed, nodes: 100 };
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| balanced_openings(recipe).take(5).collect::<Vec<_>>())
        };
        let first = openings(1, 1);
        assert_eq!(first.len(), 5);
        assert_eq!(first, openings(1, 3));
        assert_ne!(first, openings(2, 1));
    }
}
