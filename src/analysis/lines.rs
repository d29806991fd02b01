//! Makes the lines of a search fit to show.

use crate::board::{Point, Position};
use crate::search::{Control, Engine, Limits, Report, Score, Variation};

/// The nodes in which a proof that the table has forgotten is sought again.
const NODES_TO_RECALL: u64 = 2_000_000;

/// Orders the lines of an iteration that was cut short, and filled up from the one before. Its
/// first line was searched against all moves, so no older line can be worth more.
pub(crate) fn best_first(lines: &mut [Variation]) {
    let Some(best) = lines.first().map(|line| line.score) else { return };
    for line in lines.iter_mut().filter(|line| !line.score.is_proven() && line.score > best) {
        line.score = best;
        // Every move loses, but not by the play that was expected.
        if best.is_proven() {
            line.moves.truncate(1);
        }
    }
    lines.sort_by_key(|line| -line.score);
}

/// Extends the line of a forced win or loss to the end of the game. The search leaves out what
/// it knew from its table, or saw at a glance. `limits` are those of that search.
pub(crate) fn finish(
    engine: &mut Engine,
    position: &Position,
    limits: &Limits,
    control: &Control,
    line: &mut Variation,
) {
    let Some(plies) = line.score.mate_plies() else { return };
    // Other limits can resize the table, and so empty it.
    let same = Limits { lines: 1, excluded: Vec::new(), started: None, ..limits.clone() };
    let generous = Limits { nodes: Some(NODES_TO_RECALL), ..Limits::default() };
    let mut end = position.clone();
    for played in 0.. {
        if played == line.moves.len() {
            let sign = plies.signum() * if played % 2 == 0 { 1 } else { -1 };
            let promise = sign * (plies.abs() - played as i32).max(1);
            let mut attempts = [&same, &generous].into_iter().take_while(|_| !control.is_stopped());
            let rest =
                attempts.find_map(|limits| forced_line(engine, &end, limits, control, promise));
            line.moves.extend(rest.into_iter().flatten());
        }
        let is_played = line.moves.get(played).is_some_and(|&point| end.play(point).is_ok());
        if !is_played || end.outcome().is_some() {
            break;
        }
    }
}

/// Searches until the result is as soon as `promise`, in plies, says. A slower one has to do.
fn forced_line(
    engine: &mut Engine,
    position: &Position,
    limits: &Limits,
    outer: &Control,
    promise: i32,
) -> Option<Vec<Point>> {
    let plies = |score: Score| score.mate_plies().filter(|it| it.signum() == promise.signum());
    let control = Control::default();
    let report = engine.search_with(position, limits, &control, |report: &Report| {
        if outer.is_stopped()
            || plies(report.score()).is_some_and(|plies| plies.abs() <= promise.abs())
        {
            control.stop();
        }
    })?;
    let line = report.lines.into_iter().next()?;
    plies(line.score).map(|_| line.moves)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::{diagram, random_positions};
    use crate::board::{Outcome, Rule};

    #[test]
    fn the_best_move_stays_first_unless_another_is_proven_better() {
        let ordered = |scores: [i32; 3]| {
            let line =
                |x| Variation { score: Score(scores[x]), moves: vec![Point::wrapping(x, 0)] };
            let mut lines = [0, 1, 2].map(line);
            best_first(&mut lines);
            lines.map(|line| (line.moves[0].x(), line.score.0))
        };
        assert_eq!(ordered([-360, -700, -420]), [(0, -360), (2, -420), (1, -700)]);
        assert_eq!(ordered([10, 90, 0]), [(0, 10), (1, 10), (2, 0)]);
        assert_eq!(ordered([-29_990, 50, -29_996]), [(0, -29_990), (1, -29_990), (2, -29_996)]);
        assert_eq!(ordered([10, 29_991, 0]), [(1, 29_991), (0, 10), (2, 0)]);
    }

    #[test]
    fn a_line_is_not_extended_after_a_stop() {
        let (position, open_four) = diagram(Rule::Freestyle, ". * X X X . .\n. O O . O . O");
        let length = |control: &Control| {
            let mut line = Variation { score: Score(29_997), moves: open_four.clone() };
            finish(&mut Engine::new(), &position, &Limits::default(), control, &mut line);
            line.moves.len()
        };
        let control = Control::default();
        assert_eq!(length(&control), 3);
        control.stop();
        assert_eq!(length(&control), 1);
    }

    #[test]
    fn a_forced_line_ends_with_the_win_that_it_promises() {
        let limits = Limits { nodes: Some(2_000), lines: 2, ..Limits::default() };
        let mut extended = 0;
        for position in Rule::ALL.into_iter().flat_map(|rule| random_positions(rule, 25)) {
            let mut engine = Engine::new();
            for mut line in engine.search(&position, &limits).into_iter().flat_map(|it| it.lines) {
                let Some(plies) = line.score.mate_plies() else { continue };
                line.moves.truncate(1);
                finish(&mut engine, &position, &limits, &Control::default(), &mut line);
                extended += usize::from(line.moves.len() > 1);
                let (mut end, mover) = (position.clone(), position.side_to_move());
                line.moves.iter().for_each(|&point| end.play(point).unwrap());
                let winner = if plies > 0 { mover } else { !mover };
                assert_eq!(end.outcome().map(Outcome::winner), Some(Some(winner)));
            }
        }
        assert!(extended > 5, "{extended}");
    }
}
