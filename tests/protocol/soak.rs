//! Two engine processes play seeded, timed games under every rule, size and kind of clock.
//!
//! `SHISAN_SOAK_GAMES` sets their number, and `SHISAN_SOAK_SEED` the seed of the first.

use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shisan::{Colour, Outcome, Point, Position, Rule, Size};

use crate::brain::{Brain, point, setting};

const RULES: [u32; 5] = [0, 1, 4, 8, 9];
/// The limits of a turn and of a game, in milliseconds. Zero is no limit.
const CLOCKS: [(u64, u64); 3] = [(5, 0), (5, 0), (20, 120)];
/// What a manager allows beyond a limit.
const TOLERANCE: Duration = Duration::from_secs(1);
const MEMORY_KB: u64 = 32 << 10;
/// A thread's buffers become resident only as deep searches reach them.
const WARM_UP_KB: u64 = 3 << 10;

#[derive(Default)]
struct Tally {
    moves: usize,
    announced_wins: usize,
    latest: Duration,
}

struct Game {
    seed: u64,
    position: Position,
    turn: Duration,
    /// Each player's time for the rest of the game, if there is a limit.
    left: [Option<Duration>; 2],
    /// For each player, the number of stones by which he has announced a win.
    promised: [Option<usize>; 2],
}

impl Game {
    fn start(brains: &mut [Brain; 2], seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let rule = Rule::from_code(*RULES.choose(&mut rng).unwrap()).unwrap();
        let width = rng.random_range(5..=26);
        let height = if rng.random() { width } else { rng.random_range(5..=26) };
        let (turn, whole) = *CLOCKS.choose(&mut rng).unwrap();
        for (brain, threads) in brains.iter_mut().zip([1, 2]) {
            let script = format!(
                "RECTSTART {width},{height}; INFO rule {}; INFO thread_num {threads}; \
                 INFO max_memory {}; INFO timeout_turn {turn}; INFO timeout_match {whole}",
                rule.code(),
                MEMORY_KB << 10,
            );
            assert_eq!(brain.ask(&script), "OK");
        }
        let mut position = Position::new(rule, Size::new(width, height).unwrap());
        for _ in 0..rng.random_range(0..6) {
            let point = Point::new(rng.random_range(0..width), rng.random_range(0..height));
            position.play(point.unwrap()).ok();
        }
        let left = [(whole > 0).then(|| Duration::from_millis(whole)); 2];
        Self { seed, position, turn: Duration::from_millis(turn), left, promised: [None; 2] }
    }

    fn player(&self) -> usize {
        (self.position.stones().len() + self.seed as usize) % 2
    }

    fn is_legal(&self, point: Point) -> bool {
        let position = &self.position;
        position.is_empty(point)
            && (position.side_to_move() == Colour::White || position.foul(point).is_none())
    }

    fn has_legal_move(&self) -> bool {
        (0..26 * 26).filter_map(|it| Point::new(it % 26, it / 26)).any(|it| self.is_legal(it))
    }

    fn board(&self) -> String {
        let field = |colour| if colour == self.position.side_to_move() { 1 } else { 2 };
        let stones = self.position.stones().iter();
        let lines: Vec<_> =
            stones.map(|&(at, colour)| format!("{at},{}; ", field(colour))).collect();
        format!("BOARD; {}DONE", lines.concat())
    }

    fn play_out(&mut self, brains: &mut [Brain; 2], tally: &mut Tally) {
        let opening = self.position.stones().len();
        while self.position.outcome().is_none() {
            let request = match self.position.stones() {
                [.., (last, _)] if self.position.stones().len() > opening + 1 => {
                    format!("TURN {last}")
                }
                _ => self.board(),
            };
            self.play_move(&mut brains[self.player()], &request, tally);
        }
        if matches!(self.position.outcome(), Some(Outcome::Five(_))) {
            self.promised[1 - self.player()] = None;
        } else if matches!(self.position.outcome(), Some(Outcome::Foul(_))) {
            self.promised[self.player()] = None;
        }
        assert_eq!(self.promised, [None; 2], "a win was announced in vain: {self}");
    }

    fn play_move(&mut self, brain: &mut Brain, request: &str, tally: &mut Tally) {
        let (player, stones) = (self.player(), self.position.stones().len());
        if let Some(left) = self.left[player] {
            brain.send(&format!("INFO time_left {}", left.as_millis()));
        }
        brain.chatter.clear();
        let asked = Instant::now();
        let (x, y) = point(&brain.ask(request));
        let (time, left) = (asked.elapsed(), &mut self.left[player]);
        let late = time.saturating_sub(self.turn.min(left.unwrap_or(Duration::MAX)));
        *left = left.map(|left| left.saturating_sub(time));
        assert!(late < TOLERANCE, "{late:?} late: {self}");
        assert!(brain.chatter.iter().all(|line| !line.contains("a bug")), "a panic: {self}");

        let answer = Point::new(x, y).unwrap();
        assert!(self.is_legal(answer) || !self.has_legal_move(), "illegal {answer}: {self}");
        self.position.play(answer).unwrap();

        assert!(self.promised[player].is_none_or(|by| stones < by), "a win is late: {self}");
        if let Some(plies) = brain.reported("eval").strip_prefix("+M") {
            let by = stones + plies.parse::<usize>().unwrap();
            self.promised[player] = Some(self.promised[player].map_or(by, |old| old.min(by)));
            tally.announced_wins += 1;
        }
        tally.moves += 1;
        tally.latest = tally.latest.max(late);
    }
}

impl std::fmt::Display for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { seed, position, promised, .. } = self;
        let (rule, size) = (position.rule(), position.size());
        write!(f, "game {seed}, {rule} on {size}, wins due at {promised:?}:")?;
        position.stones().iter().try_for_each(|&(point, _)| write!(f, " {}", size.name(point)))
    }
}

#[test]
#[ignore = "plays for a minute"]
fn games_pass_without_a_fault_or_growth_in_memory() {
    let games = setting("SHISAN_SOAK_GAMES").unwrap_or(200);
    let first = setting("SHISAN_SOAK_SEED").unwrap_or(0);
    let (mut brains, mut tally) = ([Brain::launch(), Brain::launch()], Tally::default());
    let mut resident = Vec::new();
    for count in 1..=games {
        let mut game = Game::start(&mut brains, first + count - 1);
        // The table is empty now, so what else has piled up shows.
        resident.push(brains.each_ref().map(|brain| brain.kilobytes("VmRSS")));
        game.play_out(&mut brains, &mut tally);
        let peaks = brains.each_ref().map(|brain| brain.kilobytes("VmHWM"));
        assert!(peaks.iter().all(|&peak| peak <= MEMORY_KB), "{peaks:?} KB: {game}");
        if count % games.div_ceil(10) == 0 {
            let (Tally { moves, announced_wins, latest }, idle) =
                (&tally, resident.last().unwrap());
            println!(
                "{count} games, {moves} moves, {announced_wins} wins announced, at most \
                 {latest:.0?} late, {idle:?} KB between games, {peaks:?} KB at the peak"
            );
        }
    }
    let (midway, last) = (resident[resident.len() / 2], resident[resident.len() - 1]);
    assert!((0..2).all(|it| last[it] <= midway[it] + WARM_UP_KB), "{midway:?} to {last:?} KB");
}
