use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use crate::board::Point;

/// What to search and when to stop. The default searches until the result is known.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The most time for this move.
    pub move_time: Option<Duration>,
    /// The time on the clock for the rest of the game.
    pub time_left: Option<Duration>,
    /// The time that the clock gains with each move.
    pub increment: Duration,
    /// The time that each move loses outside the search, as on its way to a manager.
    pub overhead: Duration,
    /// When the clock began to run, if that was before the call.
    pub started: Option<Instant>,
    /// The search stops within some hundred nodes of this many. The first iteration always finishes.
    pub nodes: Option<u64>,
    /// The last iteration, taken as from 1 to 100.
    pub depth: Option<u32>,
    /// The number of best moves to find lines for. Zero means one.
    pub lines: usize,
    /// Moves that must not be played now.
    pub excluded: Vec<Point>,
}

/// Reaches a running search from another thread. Use a new one for each search.
#[derive(Debug, Default)]
pub struct Control {
    stopped: AtomicBool,
    /// Microseconds plus one, or zero to keep the limit.
    new_times: [AtomicU64; 2],
    must_stop: Option<fn() -> bool>,
}

impl Control {
    /// For a web worker, which no other thread can reach: the search asks whether to stop.
    #[doc(hidden)]
    #[must_use]
    pub fn asking(must_stop: fn() -> bool) -> Self {
        Self { must_stop: Some(must_stop), ..Self::default() }
    }

    /// Makes the search answer at once, or as soon as its first iteration ends.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Replaces those of [`Limits::move_time`] and [`Limits::time_left`] that are given. Both
    /// still count from the start of the search.
    pub fn retime(&self, move_time: Option<Duration>, time_left: Option<Duration>) {
        for (slot, time) in self.new_times.iter().zip([move_time, time_left]) {
            if let Some(time) = time {
                slot.store(u64::try_from(time.as_micros() + 1).unwrap_or(u64::MAX), Relaxed);
            }
        }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed) || self.must_stop.is_some_and(|ask| ask())
    }

    pub(super) fn new_times(&self) -> [Option<Duration>; 2] {
        let times = self.new_times.each_ref();
        times.map(|slot| slot.load(Relaxed).checked_sub(1).map(Duration::from_micros))
    }
}
