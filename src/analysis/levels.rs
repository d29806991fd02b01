//! The ladder of playing levels, from random moves to the whole search.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::board::{Colour, Direction, Point, Position, Rule, Threat};
use crate::search::{Control, Engine, Limits, Report, Score, Variation};
use crate::simd::Portable;

/// How well the engine plays, from 1, at random, to 10.
///
/// ```
/// use shisan::analysis::Level;
///
/// assert_eq!("10".parse(), Ok(Level::FULL));
/// assert_eq!(Level::new(3).map(u8::from), Ok(3));
/// assert!(Level::new(11).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

/// A number or a text that is no [`Level`].
///
/// ```
/// let error = "expert".parse::<shisan::analysis::Level>().unwrap_err();
/// assert_eq!(error.to_string(), "there is no level 'expert': levels run from 1 to 10");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no level '{0}': levels run from 1 to 10")]
pub struct LevelError(String);

/// What holds a searching level back.
struct Handicap {
    depth: u32,
    nodes: u64,
    /// The number of best moves to choose among.
    lines: usize,
    /// The most that chance adds to the raw score of each.
    noise: i32,
}

const FIRST_SEARCHING: u8 = 4;
const HANDICAPS: [Handicap; 6] = [
    Handicap { depth: 1, nodes: 500, lines: 14, noise: 3000 },
    Handicap { depth: 1, nodes: 1000, lines: 7, noise: 1120 },
    Handicap { depth: 2, nodes: 2000, lines: 4, noise: 620 },
    Handicap { depth: 4, nodes: 3000, lines: 3, noise: 300 },
    Handicap { depth: 8, nodes: 6000, lines: 2, noise: 160 },
    Handicap { depth: 16, nodes: 16_000, lines: 2, noise: 65 },
];

impl Level {
    /// The search as it is, with no handicap.
    pub const FULL: Self = Self(10);

    /// The level of this number.
    ///
    /// # Errors
    /// If it is not from 1 to 10.
    pub fn new(level: u8) -> Result<Self, LevelError> {
        let known = (1..=Self::FULL.0).contains(&level).then_some(Self(level));
        known.ok_or_else(|| LevelError(level.to_string()))
    }

    /// The move of this level, unless there is no point to play on. The seed settles its chance
    /// choices. Only [`Self::FULL`] needs limits: the others have their own too.
    ///
    /// ```
    /// use shisan::{Engine, Limits, Position, Rule, Size, analysis::Level};
    ///
    /// let mut position = Position::new(Rule::Renju, Size::default());
    /// let point = Level::new(4)?.choose_move(&mut Engine::new(), &position, &Limits::default(), 7);
    /// position.play(point.unwrap())?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn choose_move(
        self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
        seed: u64,
    ) -> Option<Point> {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        Some(self.search(engine, position, limits, &Control::default(), |_| {}, rng)?.best_move())
    }

    /// The level for a strength from 0 to 100. Only 100 and above are [`Self::FULL`].
    pub(crate) fn from_strength(strength: u32) -> Self {
        Self(1 + (strength.min(100) * 9 / 100) as u8)
    }

    /// Like [`Engine::search_with`], but the report's first line is the move of this level.
    pub(crate) fn search(
        self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
        control: &Control,
        mut listener: impl FnMut(&Report),
        rng: &mut impl Rng,
    ) -> Option<Report> {
        if self == Self::FULL {
            return engine.search_with(position, limits, control, listener);
        }
        let Some(step) = self.0.checked_sub(FIRST_SEARCHING) else {
            let moves = vec![*self.obvious_moves(position, &limits.excluded).choose(rng)?];
            let lines = vec![Variation { score: Score::default(), moves }];
            return Some(Report { depth: 0, seldepth: 0, nodes: 0, time: Duration::ZERO, lines });
        };
        let handicap = &HANDICAPS[usize::from(step)];
        let first_line = |mut report: Report| {
            report.lines.truncate(1);
            report.calibrated()
        };
        let tell = &mut |report: &Report| listener(&first_line(report.clone()));
        let mut report =
            engine.raw_search_with(position, &handicap.tighten(limits), control, tell)?;
        handicap.shuffle(&mut report.lines, rng);
        Some(first_line(report))
    }

    /// The move to make against a person. Renju begins in the centre, and Black passes when only
    /// fouls are left.
    pub(crate) fn play(
        self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
        control: &Control,
        listener: impl FnMut(&Report),
        rng: &mut impl Rng,
    ) -> Option<Point> {
        if position.rule() == Rule::Renju && position.stones().is_empty() {
            return Some(position.size().centre());
        }
        let point = self.search(engine, position, limits, control, listener, rng)?.best_move();
        (!position.is_forbidden(point)).then_some(point)
    }

    /// The moves that a level without a search finds equally good.
    fn obvious_moves(self, position: &Position, excluded: &[Point]) -> Vec<Point> {
        let us = position.side_to_move();
        let is_free = |point: &Point| position.is_empty(*point) && !excluded.contains(point);
        let mut moves: Vec<_> = position.size().points().filter(is_free).collect();
        keep_best(&mut moves, |point| !position.is_forbidden(point));
        if self.0 >= 2 {
            keep_best(&mut moves, |point| position.count_lines(point, us, Threat::Five) > 0);
        }
        if self.0 >= 3 {
            let blocks = position.clone().blocks(Portable);
            keep_best(&mut moves, |point| blocks.contains(&point));
            keep_best(&mut moves, |point| {
                let [ours, theirs] = [us, !us].map(|colour| longest_row(position, point, colour));
                (ours.max(theirs), ours)
            });
            if position.stones().is_empty() {
                keep_best(&mut moves, |point| point == position.size().centre());
            }
        }
        moves
    }
}

impl Handicap {
    fn tighten(&self, limits: &Limits) -> Limits {
        Limits {
            depth: Some(limits.depth.map_or(self.depth, |depth| depth.min(self.depth))),
            nodes: Some(limits.nodes.map_or(self.nodes, |nodes| nodes.min(self.nodes))),
            lines: self.lines,
            ..limits.clone()
        }
    }

    /// Proven results get no noise, so that a won game is finished by the shortest way.
    fn shuffle(&self, lines: &mut [Variation], rng: &mut impl Rng) {
        lines.sort_by_cached_key(|Variation { score, .. }| {
            let noise = if score.is_proven() { 0 } else { self.noise };
            -score.value() - rng.random_range(0..=noise)
        });
    }
}

fn keep_best<T: Ord>(moves: &mut Vec<Point>, merit: impl Fn(Point) -> T) {
    if let Some(best) = moves.iter().map(|&point| merit(point)).max() {
        moves.retain(|&point| merit(point) == best);
    }
}

/// The longest unbroken row that a stone of `colour` on `point` would be part of.
fn longest_row(position: &Position, point: Point, colour: Colour) -> u32 {
    let row = |way| position.grid().line(point, way).run(colour, point.place(way)).count_ones();
    Direction::ALL.into_iter().map(row).fold(0, u32::max)
}

impl From<Level> for u8 {
    fn from(level: Level) -> Self {
        level.0
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Self::new(text.parse().map_err(|_| LevelError(text.to_owned()))?)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests;
