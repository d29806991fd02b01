//! Time management.

use std::time::Duration;

use web_time::Instant;

use super::{Control, Limits};
use crate::board::Position;

/// The clock is shared out as if no more than this many moves were left.
pub(crate) const MOVES_TO_GO: u32 = 16;
/// The most of a turn that is held back for pipes and the scheduler.
const MAX_MARGIN: Duration = Duration::from_millis(60);
/// The part of a match clock that is never spent, so that a stall late in a game does not lose it.
const CUSHION: Duration = Duration::from_millis(100);
/// More than a move takes when it is given no time.
const QUICKEST_MOVE: Duration = Duration::from_millis(1);

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Budget {
    /// The time that an ordinary move should take, if time saved now can be used later.
    pub(super) target: Option<Duration>,
    /// The search is cut off here.
    pub(super) deadline: Duration,
}

impl Budget {
    /// `moves_left` counts this move and all that the side may still have to make.
    pub(super) fn new(limits: &Limits, moves_left: u32) -> Option<Self> {
        let Limits { move_time, time_left, increment, overhead, .. } = *limits;
        let turn = move_time.map(|time| time.saturating_sub(margin(time)).saturating_sub(overhead));
        let Some(left) = time_left else {
            return turn.map(|deadline| Self { target: None, deadline });
        };
        // The overhead is an average, so a quarter more allows for a bad run.
        let toll = QUICKEST_MOVE.saturating_add(overhead).saturating_add(overhead / 4);
        let later_tolls = toll.saturating_sub(increment).saturating_mul(moves_left.max(1) - 1);
        let usable = [CUSHION, toll, later_tolls].into_iter().fold(left, Duration::saturating_sub);
        let income = increment.saturating_sub(toll) / 4 * 3;
        let target = (usable / moves_left.clamp(1, MOVES_TO_GO)).saturating_add(income);
        let deadline = target.saturating_mul(3).min(usable / 2).min(turn.unwrap_or(Duration::MAX));
        Some(Self { target: Some(target), deadline })
    }
}

fn margin(time: Duration) -> Duration {
    (Duration::from_millis(1) + time / 20).min(MAX_MARGIN)
}

pub(super) struct Clock<'a> {
    started: Instant,
    limits: &'a Limits,
    control: &'a Control,
    moves_left: u32,
}

impl<'a> Clock<'a> {
    pub(super) fn start(root: &Position, limits: &'a Limits, control: &'a Control) -> Self {
        let moves_left = root.empty_count().div_ceil(2) as u32;
        Self { started: limits.started.unwrap_or_else(Instant::now), limits, control, moves_left }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn budget(&self) -> Option<Budget> {
        let [move_time, time_left] = self.control.new_times();
        let times = Limits {
            move_time: move_time.or(self.limits.move_time),
            time_left: time_left.or(self.limits.time_left),
            excluded: Vec::new(),
            ..*self.limits
        };
        Budget::new(&times, self.moves_left)
    }

    pub(super) fn must_stop(&self) -> bool {
        self.control.is_stopped() || self.budget().is_some_and(|it| self.elapsed() >= it.deadline)
    }

    /// Whether the time that a forced move may spend on its score is up.
    pub(super) fn has_glanced(&self) -> bool {
        self.budget().is_some_and(|it| self.elapsed() >= it.target.unwrap_or(it.deadline) / 16)
    }

    /// Whether to begin another iteration. An `urgency` of one is that of an ordinary move.
    pub(super) fn allows_iteration(&self, urgency: f64) -> bool {
        let target = self.budget().and_then(|budget| budget.target);
        // The next iteration takes about half as long again as all before it.
        target.is_none_or(|it| self.elapsed().as_secs_f64() < it.as_secs_f64() * urgency * 0.7)
    }
}
