//! What a position is worth under the rest of its opening rule.

use std::ops::RangeInclusive;

use crate::board::{Colour, Point, Position};
use crate::opening::effort::{Effort, Query};
use crate::opening::pattern::Pattern;
use crate::opening::{Action, Negotiation, Step};
use crate::search::{Score, Variation};

pub(super) struct Forecast {
    /// For Black.
    pub(super) score: Score,
    /// The number of fifth moves that gives it.
    pub(super) offers: usize,
}

pub(super) fn for_black(score: Score, position: &Position) -> Score {
    if position.side_to_move() == Colour::Black { score } else { -score }
}

/// Plays the best moves up to the fifth. There White keeps the worst of Black's best, and
/// whoever may declare their number makes the game as even as it can be.
pub(super) fn of(effort: &mut Effort, state: &Negotiation, nodes: u64) -> Option<Forecast> {
    let mut position = state.position().clone();
    let Some(counts) = offer_counts(state).filter(|_| position.stones().len() <= 4) else {
        let excluded = ruled_out(state);
        let report = effort.search(Query { excluded, ..Query::best_move(&position) }, nodes)?;
        return Some(Forecast { score: for_black(report.score(), &position), offers: 1 });
    };
    while position.stones().len() < 4 {
        let best = effort.search(Query::best_move(&position), nodes / 2)?.best_move();
        position.play(best).ok()?;
    }
    let lines = distinct_lines(effort, &position, Vec::new(), *counts.end(), nodes)?;
    let least = lines.len().min(*counts.start());
    let forecasts = (1..).zip(lines).map(|(offers, line)| Forecast { score: line.score, offers });
    forecasts.skip(least - 1).min_by_key(|it| it.score.value().abs())
}

/// The numbers of fifth moves that can still come about, if any are to be offered.
fn offer_counts(state: &Negotiation) -> Option<RangeInclusive<usize>> {
    /// More would cost nodes, and leave Black only moves that are far from the stones.
    const MOST_DECLARED: usize = 12;

    let open = state.script.iter().find_map(|&(_, step)| match step {
        Step::Declare(most) => Some(state.most_offers(most).min(MOST_DECLARED)),
        // Black's other way is one even fifth move, which is as good as declaring.
        Step::Choose(Some(detour)) => detour.fixed_offers(),
        _ => None,
    });
    open.map(|most| 1..=most).or(state.offers_due.map(|due| due..=due))
}

/// The points that a step for a stone does not allow.
fn ruled_out(state: &Negotiation) -> Vec<Point> {
    let is_for_stone = matches!(state.step(), Some(Step::Place(_) | Step::Offer));
    let points = state.position().size().points();
    points.filter(|&point| is_for_stone && state.check(Action::At(point)).is_err()).collect()
}

/// The best stones that the step allows, best first, of which no two make the same shape.
pub(super) fn best_lines(
    effort: &mut Effort,
    state: &Negotiation,
    count: usize,
    nodes: u64,
) -> Option<Vec<Variation>> {
    distinct_lines(effort, state.position(), ruled_out(state), count, nodes)
}

fn distinct_lines(
    effort: &mut Effort,
    position: &Position,
    mut excluded: Vec<Point>,
    lines: usize,
    nodes: u64,
) -> Option<Vec<Variation>> {
    let size = position.size();
    let mut free: Vec<_> = size.points().filter(|it| !excluded.contains(it)).collect();
    // Of points that are alike, that with the most room stays.
    free.sort_by_key(|point| point.distance(size.centre()));
    let pattern = Pattern::of(position);
    if pattern.is_symmetric() {
        let has_twin =
            |&index: &usize| free[..index].iter().any(|&it| pattern.equates(it, free[index]));
        excluded.extend((0..free.len()).filter(has_twin).map(|index| free[index]));
    }
    let mut lines = effort.search(Query { position, lines, excluded }, nodes)?.lines;
    lines.sort_by_key(|line| -line.score);
    Some(lines)
}
