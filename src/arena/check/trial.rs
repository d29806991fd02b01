//! The steps that cases are made of: a manager's requests, with a referee for the answers.

use std::time::Duration;

use super::dialogue::{Dialogue, Halt, Step};
use super::puzzle::Puzzle;
use crate::arena::{Contestant, text};
use crate::board::{Outcome, Point, Position, Threat};
use crate::search::{Engine, Limits};

/// Gomocup's usual clock for a game.
pub(super) const MATCH_MS: u64 = 180_000;
const REPLY_NODES: u64 = 300;

/// One case, with a process of its own.
pub(super) struct Trial<'a> {
    pub engine: &'a Contestant,
    pub dialogue: Dialogue,
    pub position: Position,
    /// What the engine is told as `timeout_turn` and `max_memory`.
    pub turn_ms: u64,
    pub memory: u64,
    /// The time that a move is due in, without the tolerance. Only the clock's cases set it, so
    /// that a slow engine fails no others.
    pub due_ms: Option<u64>,
    /// Whether a wrong move says something of the engine's board, and not just of its skill.
    pub takes_fives: bool,
    pub has_moved: bool,
}

impl Trial<'_> {
    pub(super) fn with_tolerance(&self, ms: u64) -> Duration {
        Duration::from_millis(ms + self.engine.tolerance_ms)
    }

    /// Asks for something that is answered with `OK`.
    pub(super) fn confirm(&mut self, command: &str) -> Step {
        self.dialogue.send([command]);
        self.hear_ok()
    }

    pub(super) fn hear_ok(&mut self) -> Step {
        let limit = Duration::from_millis(self.engine.startup_ms);
        self.dialogue.hear("OK", limit, |line| text::after_word("OK", line).map(drop))
    }

    pub(super) fn start(&mut self) -> Step {
        self.clear_board();
        self.confirm(&text::start_command(self.position.size()))
    }

    pub(super) fn clear_board(&mut self) {
        self.position = Position::new(self.position.rule(), self.position.size());
    }

    /// The `INFO` lines, in Piskvork's order.
    pub(super) fn settings(&self, match_ms: u64) -> Vec<String> {
        let known = [
            ("max_memory", self.memory),
            ("timeout_match", match_ms),
            ("timeout_turn", self.turn_ms),
            ("game_type", 1),
            ("rule", self.position.rule().code().into()),
            ("time_left", if match_ms == 0 { i32::MAX as u64 } else { match_ms }),
        ];
        let known = known.into_iter().map(|(key, value)| format!("{key} {value}"));
        known.chain(self.engine.info.clone()).map(|info| format!("INFO {info}")).collect()
    }

    pub(super) fn inform(&mut self, match_ms: u64) {
        self.dialogue.send(self.settings(match_ms));
    }

    pub(super) fn prepare(&mut self) -> Step {
        self.start().map(|()| self.inform(MATCH_MS))
    }

    pub(super) fn begin(&mut self) -> Step<Point> {
        self.dialogue.send(["BEGIN"]);
        self.hear_move()
    }

    pub(super) fn turn(&mut self, point: Point) -> Step<Point> {
        self.position.play(point).expect("the cases play on empty points");
        self.dialogue.send([format!("TURN {point}")]);
        self.hear_move()
    }

    /// Answers the engine's move, unless the game is over.
    pub(super) fn reply(&mut self) -> Step {
        let limits = Limits { nodes: Some(REPLY_NODES), ..Limits::default() };
        let mut opponent = Engine::new();
        opponent.set_memory(0);
        let goes_on = self.position.outcome().is_none();
        let Some(report) = goes_on.then(|| opponent.search(&self.position, &limits)).flatten()
        else {
            return Ok(());
        };
        self.position.play(report.best_move()).expect("the search plays on empty points");
        if self.position.outcome().is_some() {
            return Ok(());
        }
        self.dialogue.send([format!("TURN {}", report.best_move())]);
        self.hear_move().map(drop)
    }

    pub(super) fn board(&mut self, position: Position) -> Step<Point> {
        self.dialogue.send(text::board_command(&position));
        self.position = position;
        self.hear_move()
    }

    /// Up to five stones around the centre, with no threat and much to think about.
    pub(super) fn quiet_opening(&self, stones: usize) -> Position {
        let size = self.position.size();
        let (centre, mut position) = (size.centre(), Position::new(self.position.rule(), size));
        for (x, y) in &[(2, 2), (3, 2), (0, 1), (1, 4), (4, 0)][..stones] {
            let point = Point::wrapping(centre.x() + x - 2, centre.y() + y - 2);
            position.play(point).expect("the opening fits any board");
        }
        position
    }

    pub(super) fn think(&mut self) -> Step {
        self.board(self.quiet_opening(4)).map(drop)
    }

    /// Demands a legal move, and the right one of an engine that takes fives.
    pub(super) fn solve(&mut self, puzzle: &Puzzle) -> Step {
        let too_small = || Halt::Skipped("needs a larger board for this".to_owned());
        let (position, right) =
            puzzle.set_up(self.position.rule(), self.position.size()).ok_or_else(too_small)?;
        let played = self.board(position)?;
        if right.is_empty() || right.contains(&played) {
            return Ok(());
        }
        if !self.takes_fives {
            return Err(Halt::Skipped("misses fives anyway, so its move tells nothing".to_owned()));
        }
        let right: Vec<_> = right.iter().map(Point::to_string).collect();
        Err(Halt::Failed(format!("played {played}, which loses, and not {}", right.join(" or "))))
    }

    pub(super) fn move_limit(&self) -> Duration {
        self.with_tolerance(self.due_ms.unwrap_or(self.turn_ms + self.engine.startup_ms))
    }

    pub(super) fn hear_move(&mut self) -> Step<Point> {
        let read = |line: &str| text::coordinates(line).filter(|stones| stones.len() == 1);
        let stones = self.dialogue.hear("move", self.move_limit(), read)?;
        self.has_moved = true;
        self.place(stones[0])
    }

    pub(super) fn place(&mut self, stone: text::Coordinates) -> Step<Point> {
        let had_choice = !self.position.legal_moves().is_empty();
        let is_lost = self.position.has_threat(!self.position.side_to_move(), Threat::Five);
        let point = text::play(&mut self.position, stone).map_err(Halt::Failed)?;
        match self.position.outcome() {
            // A foul that blocks a four loses no more than any other move.
            Some(Outcome::Foul(foul)) if had_choice && !is_lost => {
                Err(Halt::Failed(format!("played {point}, which is a foul: {foul}")))
            }
            _ => Ok(point),
        }
    }
}
