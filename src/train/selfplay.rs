//! Games of the engine against itself, each decided by the settings and the game's number.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::branches::search_branch;
use super::progress::{GoOn, Progress};
use super::writer::GameWriter;
use crate::arena::Shard;
use crate::board::{Colour, Outcome, Point, Position, Rule, Size};
use crate::dataset::{SelfPlayGame, SelfPlaySettings, Turn};
use crate::eval::Weights;
use crate::opening::Generator;
use crate::search::{Engine, Limits};

/// The share of moves that avoid the best one, so that the network also sees what to avoid.
const EXPLORATION: f64 = 0.05;
/// A game is drawn after this many moves in a row that score nearly zero on a crowded board.
const DRAWN_MOVES: usize = 12;
/// A game is won after this many best moves in a row whose scores are decisive for one side.
const DECIDED_MOVES: usize = 4;
/// A raw score that is reported as a win rate of 98%.
const DECISIVE: i32 = 1000;

/// A run of games.
#[derive(Clone)]
pub(crate) struct SelfPlay {
    pub(crate) rule: Rule,
    pub(crate) size: Size,
    pub(crate) games: u32,
    pub(crate) nodes: u32,
    pub(crate) seed: u64,
    pub(crate) weights: Weights,
    pub(crate) branches: bool,
}

/// What a run found in its file, and what it added.
#[derive(Clone, Copy, Default)]
pub(crate) struct Yield {
    kept: usize,
    new: usize,
    positions: usize,
    time: Duration,
}

impl SelfPlay {
    pub(super) fn settings(&self) -> SelfPlaySettings {
        let Self { rule, size, nodes, seed, branches, .. } = *self;
        let weights = crc32fast::hash(&self.weights.to_bytes());
        SelfPlaySettings { rule, size, nodes, seed, weights, branches }
    }

    /// Plays those games of `shard` that the file lacks.
    pub(crate) fn fill(&self, path: &Path, shard: Shard, go_on: GoOn) -> Result<Yield> {
        let settings = self.settings();
        let (writer, old) = GameWriter::open(path, settings)?;
        let done: HashSet<u32> = old.into_iter().map(|game| game.number).collect();
        let slice = (0..self.games).filter(|&number| shard.holds(number as usize));
        let numbers = slice.filter(|number| !done.contains(number));

        let (progress, started) = (Progress::of_games(numbers.clone().count()), Instant::now());
        let output = Mutex::new((writer, progress, Yield { kept: done.len(), ..Yield::default() }));
        let (numbers, new_engine) =
            (numbers.take_while(|_| go_on()), || engine_with(&self.weights));
        numbers.par_bridge().try_for_each_init(new_engine, |engine, number| {
            let game = play_game(engine, settings, number);
            let (writer, progress, total) = &mut *output.lock().expect("no writer panics");
            total.new += 1;
            total.positions += game.turns.len() + game.branches.len();
            total.time = started.elapsed();
            progress.count_game(total.pace());
            writer.append(&game)
        })?;
        let (writer, _, total) = output.into_inner().expect("no writer panics");
        writer.finish()?;
        Ok(total)
    }
}

impl Yield {
    fn pace(&self) -> String {
        let hourly = self.positions as f64 * 3600.0 / self.time.as_secs_f64().max(1e-9);
        format!("{} positions, {hourly:.0} an hour", self.positions)
    }
}

impl fmt::Display for Yield {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} games kept, {} new with {}", self.kept, self.new, self.pace())
    }
}

pub(super) fn engine_with(weights: &Weights) -> Engine {
    let mut engine = Engine::new();
    engine.set_weights(weights.clone());
    engine
}

/// The random numbers of one item of a run, which depend on no other item.
pub(super) fn stream(seed: u64, number: u32) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(number.into());
    rng
}

pub(super) fn play_game(
    engine: &mut Engine,
    settings: SelfPlaySettings,
    number: u32,
) -> SelfPlayGame {
    let mut rng = stream(settings.seed, number);
    let limits = Limits { nodes: Some(settings.nodes.into()), ..Limits::default() };
    engine.clear();
    let mut position = Generator::for_selfplay(settings.rule, settings.size).draw(engine, &mut rng);
    let opening = position.stones().iter().map(|&(point, _)| point).collect();
    let (mut turns, mut branches, mut winner) = (Vec::new(), Vec::new(), None);
    while position.outcome().is_none() && winner.is_none() && !is_dead_draw(&position, &turns) {
        let Some(report) = engine.raw_search(&position, &limits) else { break };
        let (best, score) = (report.best_move(), report.score());
        let is_open = score.value().abs() < DECISIVE;
        if settings.branches && is_open {
            branches.extend(search_branch(
                engine,
                (&position, turns.len()),
                settings.nodes,
                &mut rng,
            ));
        }
        let mut played = best;
        if rng.random_bool(EXPLORATION) && is_open {
            played = other_move(engine, &position, best).unwrap_or(best);
        }
        position.play(played).expect("the search plays on empty points");
        turns.push(Turn { played, best, score });
        winner = plain_winner(!position.side_to_move(), &turns);
    }
    let winner = position.outcome().map_or(winner, Outcome::winner);
    SelfPlayGame { number, winner, opening, turns, branches }
}

/// The side that both have been sure of. `mover` made the last of `turns`.
fn plain_winner(mover: Colour, turns: &[Turn]) -> Option<Colour> {
    let recent = turns.last_chunk::<DECIDED_MOVES>()?;
    let for_mover = recent.iter().rev().zip([1, -1].into_iter().cycle());
    let for_mover = for_mover.map(|(turn, sign)| sign * turn.score.value());
    let is_sure = |sign: i32| for_mover.clone().all(|score| sign * score >= DECISIVE);
    is_sure(1).then_some(mover).or(is_sure(-1).then_some(!mover))
}

fn is_dead_draw(position: &Position, turns: &[Turn]) -> bool {
    let level = turns.iter().rev().take_while(|turn| turn.score.value().abs() < 40).count();
    level >= DRAWN_MOVES && position.stones().len() > position.size().area() * 2 / 5
}

/// The move that looks second best at a glance, unless it plainly loses.
fn other_move(engine: &mut Engine, position: &Position, best: Point) -> Option<Point> {
    let limits = Limits { depth: Some(1), excluded: vec![best], ..Limits::default() };
    let report = engine.search(position, &limits)?;
    (!report.score().is_proven()).then(|| report.best_move())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Score;
    use crate::train::testing::{games, settings};

    #[test]
    fn a_game_depends_on_its_number_alone() {
        let all = games(Rule::Freestyle, 0..4);
        assert_eq!(all[2..], games(Rule::Freestyle, 2..4));
        assert_ne!(all[0].opening, all[1].opening);
    }

    #[test]
    fn a_winner_is_plain_once_both_sides_have_agreed_twice() {
        let winner = |scores: &[i32]| {
            let point = Point::default();
            let turn = |&score| Turn { played: point, best: point, score: Score(score) };
            plain_winner(Colour::White, &scores.iter().map(turn).collect::<Vec<_>>())
        };
        assert_eq!(winner(&[0, -1000, 1200, -29_990, 29_991]), Some(Colour::White));
        assert_eq!(winner(&[1000, -1200, 1500, -1100]), Some(Colour::Black));
        for open in [&[2000, -2000, 2000][..], &[-2000, 999, -2000, 2000], &[2000; 4]] {
            assert_eq!(winner(open), None, "{open:?}");
        }
    }

    #[test]
    fn a_decided_game_stops_before_its_five() {
        let stops_early = |game: &SelfPlayGame| {
            let mut position = Position::new(Rule::Freestyle, settings(Rule::Freestyle).size);
            let mut moves = game.opening.iter().chain(game.turns.iter().map(|turn| &turn.played));
            moves.try_for_each(|&point| position.play(point)).unwrap();
            game.winner.is_some() && position.outcome().is_none()
        };
        assert!(games(Rule::Freestyle, 0..12).iter().any(stops_early));
    }
}
