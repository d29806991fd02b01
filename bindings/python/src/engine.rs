//! The search and the playing levels.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use shisan::analysis::Level;
use shisan::{Limits, Report, Score, Size, Variation};

use crate::arguments::{self, Any, LimitArguments, integer};
use crate::board::Board;
use crate::errors::{invalid, malformed};
use crate::moves::{self, names_of_points};
use crate::state::{Action, Rules, State, action_of, point_of};
use crate::waiting::interruptible;

const LEAST_MEMORY: u64 = 16 << 20;

/// The fields of `shisan.Line`: the moves, the score, the win rate and the plies of a mate.
pub(crate) type LineFields = (Vec<String>, i32, f64, Option<i32>);

pub(crate) fn line_fields(size: Size, moves: &[shisan::Point], score: Score) -> LineFields {
    (names_of_points(size, moves), score.value(), score.win_rate(), score.mate_plies())
}

/// Calls from several threads take turns. The lock is never awaited with the GIL held.
#[pyclass(frozen, module = "shisan._native")]
#[derive(Clone)]
pub(crate) struct Engine(Arc<Mutex<shisan::Engine>>);

#[pymethods]
impl Engine {
    #[new]
    fn new(threads: &Any, memory: &Any, weights: Option<&[u8]>) -> PyResult<Self> {
        let mut engine = shisan::Engine::new();
        engine.set_threads(integer("threads", threads, 1..=256)? as usize);
        engine.set_memory(integer("memory", memory, LEAST_MEMORY..=usize::MAX as u64)? as usize);
        weights.map(|file| engine.load_weights(file)).transpose().map_err(malformed)?;
        Ok(Self(Arc::new(Mutex::new(engine))))
    }

    fn clear(&self, py: Python) {
        py.detach(|| self.lock().clear());
    }

    /// The lines, the depth, the nodes and the seconds.
    fn search(
        &self,
        board: &Bound<Board>,
        limits: LimitArguments,
        lines: &Any,
        exclude: Vec<Any>,
    ) -> PyResult<(Vec<LineFields>, u32, u64, f64)> {
        let state = board.try_borrow()?.going_on()?;
        let size = state.position()?.size();
        let mut limits = arguments::limits(limits)?;
        limits.lines =
            integer("lines", lines, 1..=u32::MAX.into())?.min(state.area() as u64) as usize;
        for given in &exclude {
            limits.excluded.push(point_of(size, moves::read(&state, given)?));
        }
        limits.excluded.sort_unstable();
        limits.excluded.dedup();
        let report = self.run(board.py(), &state, limits)?;
        let fields = |line: &Variation| line_fields(size, &line.moves, line.score);
        let lines = report.lines.iter().map(fields).collect();
        Ok((lines, report.depth, report.nodes, report.time.as_secs_f64()))
    }

    fn choose_move(
        &self,
        board: &Bound<Board>,
        level: &Any,
        limits: LimitArguments,
        seed: &Any,
    ) -> PyResult<Action> {
        let (py, state) = (board.py(), board.try_borrow()?.going_on()?);
        let level = Level::new(integer("level", level, 1..=10)? as u8).map_err(invalid)?;
        let (limits, seed) = (arguments::limits(limits)?, integer("seed", seed, 0..=u64::MAX)?);
        let action = match state.rules() {
            Rules::Gomoku { position, .. } => {
                let point = if level == Level::FULL {
                    Some(self.run(py, &state, limits)?.best_move())
                } else {
                    // These levels search too few nodes to need interrupting.
                    py.detach(|| level.choose_move(&mut self.lock(), position, &limits, seed))
                };
                point.map(|point| action_of(position.size(), point))
            }
            Rules::Other { .. } if limits.nodes.is_some() => {
                return Err(invalid("nodes limits only five in a row: give a time"));
            }
            Rules::Other { game, .. } => {
                let (game, time) = (game.clone(), limits.move_time.unwrap_or(Duration::MAX));
                interruptible(py, move |control| game.choose_move_with(level, time, seed, control))?
                    .map(|next| state.action(next))
            }
        };
        action.ok_or_else(|| invalid("there is no move to choose"))
    }
}

impl Engine {
    fn lock(&self) -> MutexGuard<'_, shisan::Engine> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run(&self, py: Python, state: &State, limits: Limits) -> PyResult<Report> {
        let (engine, position) = (self.clone(), state.position()?.clone());
        interruptible(py, move |control| {
            engine.lock().search_with(&position, &limits, control, |_| {})
        })?
        .ok_or_else(|| invalid("every empty point is excluded"))
    }
}
