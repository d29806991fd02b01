//! The requests that the engine answers: analysis, a move and a review.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;
use serde_json::{Value, json};

use super::line::{Line, turn_of};
use super::tree::{FlatTree, Turn, point_named};
use super::view::names;
use crate::analysis::lines::best_first;
use crate::analysis::{Level, ReviewedMove, review_record};
use crate::board::Size;
use crate::opening::{Chooser, Effort};
use crate::record::sgf;
use crate::search::{Control, Engine, Limits, Report, Score, Variation};

/// What a move loses on its way to the page's clock.
const OVERHEAD: Duration = Duration::from_millis(50);

/// For whoever makes the move. `plies` is that of a forced win, or negative for a loss.
fn outlook(score: Score) -> Value {
    json!({ "winRate": score.win_rate(), "plies": score.mate_plies() })
}

fn variation(line: &Variation, size: Size) -> Value {
    json!({ "outlook": outlook(line.score), "points": names(size, &line.moves) })
}

/// Searches until it is stopped, or the result is known.
#[derive(Deserialize)]
pub(super) struct Analysis {
    line: FlatTree,
    lines: u8,
    excluded: Vec<String>,
}

impl Analysis {
    pub(super) fn run(
        self,
        engine: &mut Engine,
        control: &Control,
        tell: &mut dyn FnMut(Value),
    ) -> Result<Value> {
        let position = Line::unfinished(&self.line)?.position;
        let size = position.size();
        let excluded = self.excluded.iter().map(|name| point_named(name, size));
        let excluded = excluded.collect::<Result<_>>()?;
        let limits = Limits { lines: self.lines.into(), excluded, ..Limits::default() };
        let describe = |mut report: Report| {
            best_first(&mut report.lines);
            json!({
                "depth": report.depth,
                "nodes": report.nodes,
                "speed": report.nodes_per_second(),
                "lines": report.lines.iter().map(|it| variation(it, size)).collect::<Vec<_>>(),
            })
        };
        let listener = |report: &Report| tell(describe(report.clone()));
        let report = engine.search_with(&position, &limits, control, listener);
        Ok(describe(report.context("every move is excluded")?))
    }
}

/// The computer's move, or a hint. Times are in milliseconds.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Choice {
    line: FlatTree,
    level: u8,
    seed: u64,
    time: u32,
    time_left: Option<u32>,
    increment: Option<u32>,
}

impl Choice {
    /// Gives the text of one node, or under an opening rule of several.
    pub(super) fn run(self, engine: &mut Engine, control: &Control) -> Result<Value> {
        let (line, level) = (Line::unfinished(&self.line)?, Level::new(self.level)?);
        let limits = Limits {
            move_time: Some(milliseconds(self.time)),
            time_left: self.time_left.map(milliseconds),
            increment: self.increment.map(milliseconds).unwrap_or_default(),
            overhead: if self.time_left.is_some() { OVERHEAD } else { Duration::ZERO },
            ..Limits::default()
        };
        // The levels are measured on one thread.
        if level < Level::FULL {
            engine.set_threads(1);
        }
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let Some(state) = line.negotiation() else {
            let position = &line.position;
            let point = level.play(engine, position, &limits, control, |_| {}, &mut rng);
            return Ok(json!([Turn::Move(position.side_to_move(), point).text(line.size())]));
        };
        let effort = Effort::new(engine, &limits, control).at_level(level);
        let decision = Chooser { effort, rng, excluded: &[], listener: &mut |_| {} }.decide(state);
        let (mut state, mut turns) = (state.clone(), Vec::new());
        for action in decision.context("the opening rule leaves no choice")?.actions {
            turns.push(turn_of(&state, action));
            state.apply(action)?;
        }
        Ok(turns.into())
    }
}

/// The review of a line, with a time in milliseconds for each move.
#[derive(Deserialize)]
pub(super) struct Review {
    line: FlatTree,
    time: u32,
}

impl Review {
    pub(super) fn run(
        self,
        engine: &mut Engine,
        control: &Control,
        tell: &mut dyn FnMut(Value),
    ) -> Result<Value> {
        let line = Line::new(&self.line)?;
        let limits = Limits { move_time: Some(milliseconds(self.time)), ..Limits::default() };
        let mut done = 0;
        let advance = |total: usize| {
            done += 1;
            tell(json!({ "done": done, "total": total }));
        };
        let moves = review_record(engine, &line.record, &line.ruling, &limits, control, advance);
        ensure!(!control.is_stopped(), "the review was stopped");
        let describe = |(it, (_, node)): (&ReviewedMove, _)| {
            json!({
                "depth": line.nodes.iter().position(|&other| other == node),
                "before": outlook(it.best_score()),
                "outlook": outlook(it.score),
                "fault": it.fault.map(|fault| fault.to_string()),
                "isProven": it.is_proven(),
                "better": it.correction().map(|(_, better)| variation(better, line.size())),
            })
        };
        Ok(moves.iter().zip(sgf::move_nodes(&line.tree, &line.record)).map(describe).collect())
    }
}

pub(super) fn milliseconds(count: u32) -> Duration {
    Duration::from_millis(count.into())
}
