//! The computer's choice of a move, in any of the games and at any level.

use std::time::Duration;

use rand::seq::IndexedRandom;
use web_time::Instant;

use super::{AnyBoard, Move, Playable, Random, Solvable, Solver, gomoku, mcts};
use crate::analysis::Level;
use crate::board::Position;
use crate::search::{Control, Engine, Limits, Report};

const MOVES_SHOWN: usize = 7;
const TIME_BETWEEN_THOUGHTS: Duration = Duration::from_millis(100);

pub(crate) struct Thinker<'a> {
    level: Level,
    time: Duration,
    started: Instant,
    rng: Random,
    engine: Engine,
    control: &'a Control,
    /// Hears lines that tell how the search stands.
    tell: &'a dyn Fn(Vec<String>),
}

impl<'a> Thinker<'a> {
    pub(crate) fn new(
        level: Level,
        time: Duration,
        rng: Random,
        control: &'a Control,
        tell: &'a dyn Fn(Vec<String>),
    ) -> Self {
        Self { level, time, started: Instant::now(), rng, engine: Engine::new(), control, tell }
    }

    /// The engine that plays Gomoku, in place of a new one.
    #[cfg(feature = "tools")]
    pub(crate) fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// For a game that goes on.
    pub(crate) fn choose(mut self, board: &AnyBoard) -> Move {
        let choice = match board {
            AnyBoard::Gomoku(position) => self.search_gomoku(position),
            AnyBoard::Mnk(game) => self.solve(game).or_else(|| self.sample(game)),
            AnyBoard::Reversi(game) => self.solve(game).or_else(|| self.sample(game)),
            AnyBoard::Go(game) => self.sample(&**game),
        };
        choice.unwrap_or(Move::Pass)
    }

    fn search_gomoku(&mut self, position: &Position) -> Option<Move> {
        let size = position.size();
        let tell = |report: &Report| {
            let outlook = match report.score().mate_plies() {
                Some(plies @ 1..) => format!("wins in {}", (plies + 1) / 2),
                Some(plies) => format!("loses in {}", -plies / 2),
                None => {
                    format!("win rate {:.0}%", (100.0 * report.score().win_rate()).clamp(1.0, 99.0))
                }
            };
            let line = &report.lines[0].moves;
            let effort = format!("depth {}, {} nodes", report.depth, report.nodes);
            let lines = vec![outlook, effort, size.names(&line[..line.len().min(MOVES_SHOWN)])];
            (self.tell)(lines);
        };
        let limits = Limits { move_time: Some(self.time), ..Limits::default() };
        let engine = &mut self.engine;
        let point =
            self.level.play(engine, position, &limits, self.control, tell, &mut self.rng)?;
        Some(Move::Place(gomoku::cell(size, point)))
    }

    /// Full strength spends a third of its time on trying to solve the position.
    fn solve(&self, game: &impl Solvable) -> Option<Move> {
        let must_stop = || self.control.is_stopped() || self.started.elapsed() > self.time / 3;
        let mut solver = (self.level == Level::FULL).then(|| Solver::new(&must_stop))?;
        // In a lost game the tree search sets more traps.
        let score = solver.score(game).filter(|&score| score >= 0)?;
        let best = solver.best_move(game, score)?;
        let outlook = format!("solved: a {}", if score > 0 { "win" } else { "draw" });
        (self.tell)(vec![outlook, format!("{} nodes", solver.nodes)]);
        Some(best)
    }

    fn sample(&mut self, game: &(impl Playable + Clone)) -> Option<Move> {
        let playouts = match u8::from(self.level) {
            level @ (1 | 2) => {
                let win = if level == 2 { mcts::winning_move(game) } else { None };
                // A game of Go would never end if the moves that fill eyes were among them.
                let can_pass = game.check(Move::Pass).is_ok();
                let moves = if can_pass { game.candidates() } else { game.legal_moves() };
                return win.or_else(|| moves.choose(&mut self.rng).copied());
            }
            level @ ..10 => 20 * 3u32.pow(u32::from(level) - 3),
            _ => u32::MAX,
        };
        let mut next_thought = Duration::ZERO;
        Some(mcts::search(game, &mut self.rng, |so_far| {
            let elapsed = self.started.elapsed();
            let goes_on =
                so_far.playouts < playouts && elapsed < self.time && !self.control.is_stopped();
            if elapsed >= next_thought || !goes_on {
                next_thought = elapsed + TIME_BETWEEN_THOUGHTS;
                let outlook = format!("win rate {:.0}%", 100.0 * so_far.win_rate);
                let lines = vec![
                    outlook,
                    format!("{} playouts", so_far.playouts),
                    game.geometry().name(so_far.best),
                ];
                (self.tell)(lines);
            }
            goes_on
        }))
    }
}
