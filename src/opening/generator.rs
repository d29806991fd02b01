//! Balanced openings: random stones that a search finds level.

use std::ops::RangeInclusive;

use rand::Rng;

use crate::board::{Colour, Point, Position, Rule, Size, Threat};
use crate::search::{Engine, Limits};

/// Cheap searches discard most candidates. Each stage divides the nodes by its first number, and
/// allows its second number of thirds of the tolerance.
const STAGES: [(u64, i32); 3] = [(100, 9), (10, 5), (1, 3)];
/// What each failure adds to the tolerance of [`Generator::draw`].
const CONCESSION: i32 = 5;

/// The kind of opening that is wanted.
#[derive(Clone, Debug)]
pub(crate) struct Generator {
    pub(crate) rule: Rule,
    pub(crate) size: Size,
    pub(crate) stones: RangeInclusive<usize>,
    /// The side of the square that holds them, anywhere on the board.
    pub(crate) span: RangeInclusive<usize>,
    /// For the search that has the last word on a position.
    pub(crate) nodes: u64,
    /// How far from zero its raw score may be. 30 is a win rate of 52%.
    pub(crate) tolerance: i32,
}

impl Generator {
    /// Openings that favour neither engine.
    pub(crate) const fn for_matches(rule: Rule, size: Size) -> Self {
        Self { rule, size, stones: 3..=8, span: 4..=8, nodes: 30_000, tolerance: 30 }
    }

    /// Openings that are cheap and varied, and in which neither side is far ahead.
    pub(crate) const fn for_selfplay(rule: Rule, size: Size) -> Self {
        Self { rule, size, stones: 2..=9, span: 5..=11, nodes: 300, tolerance: 220 }
    }

    /// One opening. The bar sinks, so that a board on which nothing is balanced still gets one.
    pub(crate) fn draw(&self, engine: &mut Engine, rng: &mut impl Rng) -> Position {
        let mut bar = self.clone();
        loop {
            if let Some(position) = bar.attempt(engine, rng) {
                return position;
            }
            bar.tolerance += CONCESSION;
        }
    }

    /// Random stones, if they are quiet and level.
    fn attempt(&self, engine: &mut Engine, rng: &mut impl Rng) -> Option<Position> {
        Some(self.scatter(rng)).filter(|it| is_quiet(it) && self.is_level(engine, it))
    }

    fn scatter(&self, rng: &mut impl Rng) -> Position {
        let span = rng.random_range(self.span.clone());
        let stones = rng.random_range(self.stones.clone());
        let [columns, rows] = [self.size.width(), self.size.height()].map(|side| {
            let span = side.min(span);
            let first = rng.random_range(0..=side - span);
            first..first + span
        });
        let mut position = Position::new(self.rule, self.size);
        while position.stones().len() < stones {
            let (x, y) = (rng.random_range(columns.clone()), rng.random_range(rows.clone()));
            position.play(Point::wrapping(x, y)).ok();
        }
        position
    }

    fn is_level(&self, engine: &mut Engine, position: &Position) -> bool {
        STAGES.into_iter().all(|(divisor, thirds)| {
            let limits = Limits { nodes: Some(self.nodes.div_ceil(divisor)), ..Limits::default() };
            let report = engine.raw_search(position, &limits);
            report.is_some_and(|it| 3 * it.score().value().abs() <= thirds * self.tolerance)
        })
    }
}

/// Whether the game goes on, and neither side can make a four.
fn is_quiet(position: &Position) -> bool {
    let is_sharp =
        |colour| [Threat::Four, Threat::Five].iter().any(|&it| position.has_threat(colour, it));
    !Colour::BOTH.into_iter().any(is_sharp) && position.outcome().is_none()
}

#[cfg(feature = "tools")]
impl Generator {
    /// Candidates are judged in parallel, in batches that grow to this size.
    const LARGEST_BATCH: u64 = 1024;
    /// After so many candidates without a new opening, the board has no more to give.
    const BARREN_CANDIDATES: u64 = 5000;

    /// Openings of which no two are the same under a symmetry of the board. The list ends only
    /// when no more are found.
    pub(crate) fn distinct(self, seed: u64) -> impl Iterator<Item = super::Opening> {
        use rand::SeedableRng;
        use rayon::prelude::*;

        let mut known = std::collections::HashSet::new();
        let (mut tried, mut barren) = (0, 0);
        let batches = std::iter::from_fn(move || {
            let batch = (tried / 4).clamp(4, Self::LARGEST_BATCH);
            let candidates = (tried..tried + batch).into_par_iter();
            tried += batch;
            let judge = |engine: &mut Engine, number| {
                let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
                rng.set_stream(number);
                engine.clear();
                self.attempt(engine, &mut rng)
            };
            let mut found: Vec<_> = candidates.map_init(Engine::new, judge).flatten().collect();
            found.retain(|position| known.insert(position.canonical_key()));
            barren = if found.is_empty() { barren + batch } else { 0 };
            (barren < Self::BARREN_CANDIDATES).then_some(found)
        });
        batches.flatten().map(|it| super::Opening(it.stones().iter().map(|it| it.0).collect()))
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn every_board_gives_an_opening_to_play_on_from() {
        let (mut engine, mut rng) = (Engine::new(), ChaCha8Rng::seed_from_u64(1));
        for (rule, size) in Rule::ALL.into_iter().zip(["5", "15", "15", "26x5", "20"]) {
            let generator = Generator::for_selfplay(rule, size.parse().unwrap());
            let position = generator.draw(&mut engine, &mut rng);
            assert!(generator.stones.contains(&position.stones().len()) && is_quiet(&position));
        }
    }

    #[cfg(feature = "tools")]
    #[test]
    fn a_seed_fixes_the_openings_on_any_number_of_threads() {
        let openings = |seed, threads| {
            let generator =
                Generator { nodes: 100, ..Generator::for_matches(Rule::Renju, Size::default()) };
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| generator.distinct(seed).take(5).collect::<Vec<_>>())
        };
        let first = openings(1, 1);
        assert_eq!(first.len(), 5);
        assert_eq!(first, openings(1, 3));
        assert_ne!(first, openings(2, 1));
    }
}
