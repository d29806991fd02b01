//! A move to answer with even if the search panics.

use std::panic::{self, AssertUnwindSafe};

use crate::board::{Point, Position, Threat};

/// Piskvork reads stderr as if it were the engine's answer.
pub(super) fn silence_panics() {
    panic::set_hook(Box::new(|_| {}));
}

/// Runs `search`, and gives the message of its panic if it has one.
pub(super) fn attempt<T>(search: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(search)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        formatted.or_else(|| payload.downcast_ref().copied()).unwrap_or("no message").to_owned()
    })
}

/// Without a search: a five, a block, or the most central point, and no foul if that can be helped.
pub(super) fn plain_move(position: &Position, excluded: &[Point]) -> Option<Point> {
    let (us, size) = (position.side_to_move(), position.size());
    let free = size.points().filter(|point| position.is_empty(*point) && !excluded.contains(point));
    free.max_by_key(|&point| {
        let fives = [us, !us].map(|colour| position.count_lines(point, colour, Threat::Five) > 0);
        (!position.is_forbidden(point), fives, std::cmp::Reverse(point.distance(size.centre())))
    })
}
