//! The clocks of two players.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::opening::Seat;

/// The computer shares out its time as if so many moves were left.
const MOVES_TO_GO: u32 = 20;

#[derive(Clone)]
pub(crate) struct GameClock {
    increment: Duration,
    /// For each seat, when its clock last stopped.
    left: [Duration; 2],
    running: Option<(Seat, Instant)>,
    /// What was left after some numbers of turns, for an undo.
    earlier: BTreeMap<usize, [Duration; 2]>,
}

impl GameClock {
    pub(crate) fn new(time: Duration, increment: Duration) -> Self {
        let left = [time; 2];
        Self { increment, left, running: None, earlier: [(0, left)].into() }
    }

    pub(super) fn left(&self, seat: Seat) -> Duration {
        let running = self.running.filter(|running| running.0 == seat);
        self.left[seat].saturating_sub(running.map_or(Duration::ZERO, |it| it.1.elapsed()))
    }

    /// Stops the clock that runs, and starts that of `seat`.
    pub(super) fn run(&mut self, seat: Option<Seat>) {
        self.left = [0, 1].map(|seat| self.left(seat));
        self.running = seat.map(|seat| (seat, Instant::now()));
    }

    /// Ends a turn. One who goes on, as with the stones of an opening, gains no time yet.
    pub(super) fn punch(&mut self, turns: usize, next: Seat) {
        let mover = self.running.map(|(seat, _)| seat).filter(|&seat| seat != next);
        self.run(None);
        if let Some(seat) = mover {
            self.left[seat] = self.left[seat].saturating_add(self.increment);
        }
        self.earlier.insert(turns, self.left);
    }

    /// Stops, with the times that were left after `turns` turns.
    pub(super) fn rewind(&mut self, turns: usize) {
        self.earlier.retain(|&later, _| later <= turns);
        self.left = self.earlier.last_key_value().map_or(self.left, |(_, &left)| left);
        self.running = None;
    }

    pub(super) fn time_for_a_move(&self, seat: Seat) -> Duration {
        let left = self.left(seat);
        (left / MOVES_TO_GO).saturating_add(self.increment / 4 * 3).min(left / 2)
    }

    /// `4:59`.
    pub(super) fn reading(&self, seat: Seat) -> String {
        let seconds = self.left(seat).as_millis().div_ceil(1000);
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    #[test]
    fn the_increment_comes_with_the_end_of_a_turn_and_goes_with_an_undo() {
        let mut clock = GameClock::new(HOUR, 10 * HOUR);
        for (turns, next) in [(1, 0), (2, 1)] {
            clock.run(Some(0));
            clock.punch(turns, next);
        }
        assert!((10 * HOUR..=11 * HOUR).contains(&clock.left(0)));
        assert_eq!(clock.reading(1), "60:00");
        clock.rewind(0);
        assert_eq!(clock.left(0), HOUR);
    }
}
