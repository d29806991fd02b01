//! Time management.

use std::time::Duration;

use web_time::Instant;

use super::{Control, Limits};

/// The clock is shared out as if this many moves were left, whatever the move number.
pub(crate) const MOVES_TO_GO: u32 = 16;
/// The most that is held back for pipes and the scheduler.
const MAX_MARGIN: Duration = Duration::from_millis(60);

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Budget {
    /// The time that an ordinary move should take, if time saved now can be used later.
    pub(super) target: Option<Duration>,
    /// The search is cut off here.
    pub(super) deadline: Duration,
}

impl Budget {
    pub(super) fn new(
        move_time: Option<Duration>,
        time_left: Option<Duration>,
        increment: Duration,
    ) -> Option<Self> {
        let turn = move_time.map(|time| time.saturating_sub(margin(time)));
        let Some(left) = time_left else {
            return turn.map(|deadline| Self { target: None, deadline });
        };
        // Long games need a little time for each of very many moves.
        let usable = left.saturating_sub(margin(left) * 4);
        let target = (usable / MOVES_TO_GO).saturating_add(increment / 4 * 3);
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
}

impl<'a> Clock<'a> {
    pub(super) fn start(limits: &'a Limits, control: &'a Control) -> Self {
        Self { started: limits.started.unwrap_or_else(Instant::now), limits, control }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn budget(&self) -> Option<Budget> {
        let [move_time, time_left] = self.control.new_times();
        let Limits { increment, .. } = *self.limits;
        Budget::new(
            move_time.or(self.limits.move_time),
            time_left.or(self.limits.time_left),
            increment,
        )
    }

    pub(super) fn must_stop(&self) -> bool {
        self.control.is_stopped() || self.budget().is_some_and(|it| self.elapsed() >= it.deadline)
    }

    /// Whether to begin another iteration. An `urgency` of one is that of an ordinary move.
    pub(super) fn allows_iteration(&self, urgency: f64) -> bool {
        let target = self.budget().and_then(|budget| budget.target);
        // The next iteration takes about half as long again as all before it.
        target.is_none_or(|it| self.elapsed().as_secs_f64() < it.as_secs_f64() * urgency * 0.7)
    }
}
