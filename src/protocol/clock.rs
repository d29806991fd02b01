//! The manager's clocks, as far as the engine knows them.

use std::time::Duration;

/// An `INFO` line about time.
#[derive(Clone, Copy, Debug)]
pub(super) enum TimeLimit {
    Turn(Duration),
    /// Zero means no limit.
    Match(Duration),
    Left(Duration),
    Increment(Duration),
    Overhead(Duration),
}

/// What managers send as the time left when there is no limit.
pub(super) const UNLIMITED: Duration = Duration::from_millis(i32::MAX as u64);

#[derive(Clone, Copy, Debug)]
pub(super) struct ManagerClock {
    pub(super) turn: Duration,
    pub(super) increment: Duration,
    whole_match: Option<Duration>,
    left: Option<Duration>,
    /// Whether `left` is the manager's word, and not the engine's own count.
    is_reported: bool,
    /// The manager's word on the overhead, which outranks `lag`.
    overhead: Option<Duration>,
    lag: Lag,
}

/// How much more the manager has lately charged for a move than the engine counted.
#[derive(Clone, Copy, Debug, Default)]
struct Lag {
    mean: Duration,
    moves: u32,
}

impl Lag {
    /// The moves that the mean looks back on.
    const MEMORY: u32 = 8;
    /// One stall, or a launch that is charged to the first move, says little of later moves. So a
    /// move counts for no more than twice the mean and this.
    const LEAP: Duration = Duration::from_millis(10);

    fn learn(&mut self, lost: Duration) {
        let lost = lost.min(2 * self.mean + Self::LEAP);
        self.moves = (self.moves + 1).min(Self::MEMORY);
        self.mean = (self.mean * (self.moves - 1) + lost) / self.moves;
    }
}

impl Default for ManagerClock {
    fn default() -> Self {
        Self {
            turn: Duration::from_secs(5),
            increment: Duration::ZERO,
            whole_match: None,
            left: None,
            is_reported: false,
            overhead: None,
            lag: Lag::default(),
        }
    }
}

impl ManagerClock {
    pub(super) fn set(&mut self, limit: TimeLimit) {
        match limit {
            TimeLimit::Turn(time) => self.turn = time,
            TimeLimit::Increment(time) => self.increment = time,
            TimeLimit::Overhead(time) => self.overhead = Some(time),
            TimeLimit::Left(time) => {
                if let Some(counted) = self.left.filter(|_| !self.is_reported) {
                    self.lag.learn(counted.saturating_sub(time));
                }
                (self.left, self.is_reported) = (Some(time), true);
            }
            TimeLimit::Match(time) => {
                if self.whole_match.replace(time) != Some(time) {
                    self.restart();
                }
            }
        }
    }

    /// The time for the rest of the game, if it is limited.
    pub(super) fn left(&self) -> Option<Duration> {
        let has_limit = self.whole_match != Some(Duration::ZERO);
        self.left.or(self.whole_match).filter(|&left| has_limit && left < UNLIMITED)
    }

    /// The time that each move loses outside the engine.
    pub(super) fn overhead(&self) -> Duration {
        self.overhead.unwrap_or(self.lag.mean)
    }

    /// Counts a move, for managers that do not send `time_left` before each.
    pub(super) fn charge(&mut self, time: Duration) {
        let time = time + self.overhead.unwrap_or_default();
        self.left = self.left().map(|left| left.saturating_sub(time) + self.increment);
        self.is_reported = false;
    }

    /// Begins a game. Yixin-Board sends `time_left` and then `START` for every move.
    pub(super) fn restart(&mut self) {
        self.left = self.left.filter(|_| self.is_reported);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn the_engine_counts_its_own_time_until_the_next_game() {
        let mut clock = ManagerClock::default();
        clock.set(TimeLimit::Match(10 * SECOND));
        clock.set(TimeLimit::Increment(SECOND));
        clock.charge(3 * SECOND);
        assert_eq!(clock.left(), Some(8 * SECOND));
        clock.restart();
        assert_eq!(clock.left(), Some(10 * SECOND));
    }

    /// The overhead after moves of a second, on each of which the manager loses some milliseconds.
    fn overhead_after(mut clock: ManagerClock, losses: &[u64]) -> Duration {
        let mut left = 1000 * SECOND;
        clock.set(TimeLimit::Left(left));
        for &lost in losses {
            clock.charge(SECOND);
            left -= SECOND + Duration::from_millis(lost);
            clock.set(TimeLimit::Left(left));
        }
        clock.overhead()
    }

    #[test]
    fn the_overhead_is_learnt_from_the_time_left_and_not_from_one_stall() {
        let learnt = |losses: &[u64]| {
            (overhead_after(ManagerClock::default(), losses).as_micros() + 500) / 1000
        };
        assert_eq!(learnt(&[5]), 5);
        assert_eq!(learnt(&[900, 0, 0, 0, 0]), 2);
        assert!((75..=80).contains(&learnt(&[80; 30])));
    }

    #[test]
    fn an_overhead_that_is_set_stays_and_is_counted() {
        let mut clock = ManagerClock::default();
        clock.set(TimeLimit::Overhead(SECOND));
        assert_eq!(overhead_after(clock, &[5, 5]), SECOND);
        clock.set(TimeLimit::Match(10 * SECOND));
        clock.charge(SECOND);
        assert_eq!(clock.left(), Some(8 * SECOND));
    }

    #[test]
    fn a_reported_time_outlives_start_and_the_match_limit() {
        let mut clock = ManagerClock::default();
        clock.set(TimeLimit::Left(SECOND));
        clock.set(TimeLimit::Match(10 * SECOND));
        clock.restart();
        assert_eq!(clock.left(), Some(SECOND));
    }

    #[test]
    fn either_key_can_say_that_there_is_no_limit() {
        for (whole_match, left) in [(Duration::ZERO, SECOND), (SECOND, UNLIMITED)] {
            let mut clock = ManagerClock::default();
            clock.set(TimeLimit::Match(whole_match));
            clock.set(TimeLimit::Left(left));
            assert_eq!(clock.left(), None);
        }
    }
}
