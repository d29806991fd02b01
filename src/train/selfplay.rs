//! One game of the engine against itself, decided by the settings and the game's number.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::data::{Game, Settings, Turn};
use crate::board::{Outcome, Point, Position, Rule, Size, Threat};
use crate::search::{Engine, Limits};

/// The share of moves that avoid the best one, so that the network also sees what to avoid.
const EXPLORATION: f64 = 0.05;
/// An opening is balanced if its score is nearer to zero than this.
const BALANCE: i32 = 220;
/// A game is drawn after this many moves in a row that score nearly zero on a crowded board.
const DRAWN_MOVES: usize = 12;

pub(crate) fn play_game(engine: &mut Engine, settings: Settings, number: u32) -> Game {
    let mut rng = ChaCha8Rng::seed_from_u64(settings.seed);
    rng.set_stream(number.into());
    let limits = Limits { nodes: Some(settings.nodes.into()), ..Limits::default() };
    engine.clear();
    let mut position = balanced_opening(engine, settings.rule, settings.size, &mut rng);
    let opening = position.stones().iter().map(|&(point, _)| point).collect();
    let mut turns: Vec<Turn> = Vec::new();
    while position.outcome().is_none() && !is_dead_draw(&position, &turns) {
        let Some(report) = engine.search(&position, &limits) else { break };
        let (best, score) = (report.best_move(), report.score());
        let mut played = best;
        if rng.random_bool(EXPLORATION) && score.mate_plies().is_none() {
            played = other_move(engine, &position, best).unwrap_or(best);
        }
        position.play(played).expect("the search plays on empty points");
        turns.push(Turn { played, best, score });
    }
    Game { number, winner: position.outcome().and_then(Outcome::winner), opening, turns }
}

fn is_dead_draw(position: &Position, turns: &[Turn]) -> bool {
    let level = turns.iter().rev().take_while(|turn| turn.score.value().abs() < 40).count();
    level >= DRAWN_MOVES && position.stones().len() > position.size().area() * 2 / 5
}

/// The move that looks second best at a glance, unless it plainly loses.
fn other_move(engine: &mut Engine, position: &Position, best: Point) -> Option<Point> {
    let limits = Limits { depth: Some(1), excluded: vec![best], ..Limits::default() };
    let report = engine.search(position, &limits)?;
    report.score().mate_plies().is_none().then(|| report.best_move())
}

/// A few random stones anywhere on the board, after which neither side is far ahead.
pub(crate) fn balanced_opening(
    engine: &mut Engine,
    rule: Rule,
    size: Size,
    rng: &mut ChaCha8Rng,
) -> Position {
    let limits = Limits { nodes: Some(300), ..Limits::default() };
    // The bar sinks, so that a board on which nothing is balanced still gets an opening.
    let mut balance = BALANCE;
    loop {
        let position = random_opening(rule, size, rng);
        let is_quiet = !position.has_threat(!position.side_to_move(), Threat::Four);
        if is_quiet
            && position.outcome().is_none()
            && engine
                .search(&position, &limits)
                .is_some_and(|it| it.score().value().abs() < balance)
        {
            return position;
        }
        balance += 5;
    }
}

fn random_opening(rule: Rule, size: Size, rng: &mut ChaCha8Rng) -> Position {
    let sides = [size.width(), size.height()];
    let draws = if rng.random_bool(0.5) { 1 } else { 3 };
    let centre =
        sides.map(|side| (0..draws).map(|_| rng.random_range(0..side)).sum::<usize>() / draws);
    let (spread, stones) = (rng.random_range(2..=5), rng.random_range(2..=9));
    let mut position = Position::new(rule, size);
    while position.stones().len() < stones {
        let [x, y] =
            centre.map(|middle| (middle + rng.random_range(0..=2 * spread)).wrapping_sub(spread));
        if let Some(point) = Point::new(x, y) {
            position.play(point).ok();
        }
    }
    position
}
