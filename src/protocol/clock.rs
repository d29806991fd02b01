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
}

/// What managers send as the time left when there is no limit.
pub(super) const UNLIMITED: Duration = Duration::from_millis(i32::MAX as u64);

#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    pub(super) turn: Duration,
    pub(super) increment: Duration,
    whole_match: Option<Duration>,
    left: Option<Duration>,
    /// Whether `left` is the manager's word, and not the engine's own count.
    is_reported: bool,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            turn: Duration::from_secs(5),
            increment: Duration::ZERO,
            whole_match: None,
            left: None,
            is_reported: false,
        }
    }
}

impl Clock {
    pub(super) fn set(&mut self, limit: TimeLimit) {
        match limit {
            TimeLimit::Turn(time) => self.turn = time,
            TimeLimit::Increment(time) => self.increment = time,
            TimeLimit::Left(time) => (self.left, self.is_reported) = (Some(time), true),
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

    /// Counts a move, for managers that do not send `time_left` before each.
    pub(super) fn charge(&mut self, time: Duration) {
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
        let mut clock = Clock::default();
        clock.set(TimeLimit::Match(10 * SECOND));
        clock.set(TimeLimit::Increment(SECOND));
        clock.charge(3 * SECOND);
        assert_eq!(clock.left(), Some(8 * SECOND));
        clock.restart();
        assert_eq!(clock.left(), Some(10 * SECOND));
    }

    #[test]
    fn a_reported_time_outlives_start_and_the_match_limit() {
        let mut clock = Clock::default();
        clock.set(TimeLimit::Left(SECOND));
        clock.set(TimeLimit::Match(10 * SECOND));
        clock.restart();
        assert_eq!(clock.left(), Some(SECOND));
    }

    #[test]
    fn either_key_can_say_that_there_is_no_limit() {
        for (whole_match, left) in [(Duration::ZERO, SECOND), (SECOND, UNLIMITED)] {
            let mut clock = Clock::default();
            clock.set(TimeLimit::Match(whole_match));
            clock.set(TimeLimit::Left(left));
            assert_eq!(clock.left(), None);
        }
    }
}
