//! Iterative deepening at the root, with aspiration windows and several best lines.

use super::node::{Node, Role};
use super::score::{INFINITE, WON, is_proven, win_in};
use super::table::Entry;
use super::worker::Worker;
use super::{Depth, MAX_DEPTH, PLY, Report, Score, Variation};
use crate::board::{Point, PointSet, Threat};
use crate::simd::Simd;

/// The iterations that look for a shorter win, or a longer defence, once the result is proven.
const ITERATIONS_AFTER_PROOF: u32 = 4;
/// A forced move is searched this much for the sake of its score. The next move reuses the work.
const FORCED_MOVE_NODES: u64 = 20_000;

impl<S: Simd> Worker<'_, S> {
    /// Searches ever deeper until a limit is reached. `None` if no legal move is allowed.
    pub(super) fn deepen(&mut self, listener: &mut dyn FnMut(&Report)) -> Option<Report> {
        let last_depth = self.shared.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let mut report: Option<Report> = None;
        let (mut proven_for, mut stable_for) = (0, 0);
        let (known_win, estimate) = (self.known_win(), self.evaluate());
        self.expect(0, self.likenesses(0), estimate);
        for depth in 1..=last_depth {
            let previous = report.as_ref().map_or(&[][..], |report| &report.lines);
            let Some(lines) = self.search_lines(depth, previous, known_win.as_ref()) else { break };
            let (best, score) = (lines[0].moves[0], lines[0].score.0);
            let is_same = previous.first().is_some_and(|line| line.moves[0] == best);
            let fall = previous.first().map_or(0, |line| line.score.0 - score);
            stable_for = if is_same { stable_for + 1 } else { 0 };
            proven_for =
                if lines.iter().all(|it| is_proven(it.score.0)) { proven_for + 1 } else { 0 };

            self.may_stop = true;
            let (nodes, time) = (self.poll(), self.shared.clock.elapsed());
            let seldepth = self.seldepth.max(1) as u32;
            let latest = report.insert(Report { depth, seldepth, nodes, time, lines });
            listener(latest);
            let is_settled = proven_for > ITERATIONS_AFTER_PROOF || self.is_obvious(latest);
            if self.stopped
                || is_settled
                || !self.shared.clock.allows_iteration(urgency(stable_for, fall))
            {
                break;
            }
        }
        self.poll();
        report
    }

    /// The win that an earlier search has proved, and announced. A shallow iteration may miss it.
    fn known_win(&mut self) -> Option<Variation> {
        let entry = self.table.probe(self.position.key(), 0).filter(|it| it.is_at_least(WON))?;
        let best = entry.best.filter(|&best| {
            self.position.is_empty(best)
                && !self.position.is_forbidden(best)
                && !self.shared.limits.excluded.contains(&best)
        })?;
        self.space.lines[1].clear();
        self.extend_line(0, best);
        Some(Variation { score: Score(entry.score), moves: self.root_line() })
    }

    /// Whether more thought cannot change the move, when only the move is wanted.
    fn is_obvious(&mut self, report: &Report) -> bool {
        let is_forced = self.position.has_threat(!self.position.side_to_move(), Threat::Five)
            && self.position.blocks(self.simd).len() < 2;
        let clock = &self.shared.clock;
        let has_fair_score = report.nodes >= FORCED_MOVE_NODES || clock.has_glanced();
        self.shared.limits.lines < 2
            && (report.score().0 >= win_in(3)
                || (is_forced && clock.budget().is_some() && has_fair_score))
    }

    /// One iteration. If it is cut short, lines of the one before fill it up.
    fn search_lines(
        &mut self,
        depth: u32,
        previous: &[Variation],
        known_win: Option<&Variation>,
    ) -> Option<Vec<Variation>> {
        let limits = self.shared.limits;
        self.excluded = limits.excluded.iter().copied().collect::<PointSet>();
        let mut lines = Vec::new();
        while lines.len() < limits.lines.max(1) && !self.stopped {
            let expected = previous.iter().find(|line| !self.excluded.contains(line.moves[0]));
            let is_whole_root = lines.is_empty() && limits.excluded.is_empty();
            let Some(line) = self.aspire(depth as Depth * PLY, expected, is_whole_root) else {
                break;
            };
            let better = known_win.filter(|win| lines.is_empty() && win.score > line.score);
            let line = better.map_or(line, Variation::clone);
            self.excluded.insert(line.moves[0]);
            lines.push(line);
        }
        if lines.is_empty() {
            return None;
        }
        lines.sort_by_key(|line| -line.score);
        let missing = previous.len().saturating_sub(lines.len());
        let unsearched = previous.iter().filter(|line| !self.excluded.contains(line.moves[0]));
        lines.extend(unsearched.take(missing).cloned());
        Some(lines)
    }

    /// Finds the best line in windows that widen around the expected score.
    fn aspire(
        &mut self,
        depth: Depth,
        expected: Option<&Variation>,
        is_whole_root: bool,
    ) -> Option<Variation> {
        let mut node =
            Node { alpha: -INFINITE, beta: INFINITE, depth, ply: 0, role: Role::Principal };
        let mut width = self.parameters.aspiration;
        if let Some(Score(score)) = expected.map(|line| line.score)
            && depth >= 4 * PLY
            && !is_proven(score)
        {
            (node.alpha, node.beta) = (score - width, score + width);
        }
        let mut hint = expected.map(|line| line.moves[0]).or_else(|| self.first_guess());
        let mut found = None;
        loop {
            let (score, best) = self.search_moves(node, hint);
            if best.is_some() {
                hint = best;
                found = Some(Variation { score: Score(score), moves: self.root_line() });
            }
            if self.stopped || score == -INFINITE {
                // A loss is no proof while moves remain unsearched.
                return found.filter(|line| line.score.0 > -WON);
            }
            width = if is_proven(score) { 2 * INFINITE } else { width + width / 2 };
            if score <= node.alpha {
                node.alpha = (score - width).max(-INFINITE);
            } else if score >= node.beta {
                node.beta = (score + width).min(INFINITE);
                node.depth = (node.depth - PLY / 2).max(depth - 2 * PLY);
            } else {
                if is_whole_root {
                    let estimate = self.evaluate();
                    self.remember(node, estimate, score, best);
                }
                return found;
            }
        }
    }

    fn first_guess(&self) -> Option<Point> {
        let us = self.position.side_to_move();
        if self.position.stones().is_empty() {
            return Some(self.position.size().centre());
        }
        [us, !us]
            .into_iter()
            .find_map(|colour| self.position.five_point(colour))
            .or_else(|| self.table.probe(self.position.key(), 0)?.best)
    }

    /// The best line, with the moves of a proven win that the search did not need to play.
    fn root_line(&mut self) -> Vec<Point> {
        let mut line = self.space.lines[0].to_vec();

        let mut played = 0;
        while let Some(&point) = line.get(played) {
            let us = self.position.side_to_move();
            let is_five = self.position.count_lines(point, us, Threat::Five) > 0;
            self.position.make(self.simd, point);
            played += 1;
            if played == line.len() && !is_five {
                line.extend(self.forcing_move());
            }
        }
        for _ in 0..played {
            self.position.unmake(self.simd);
        }
        line
    }

    fn forcing_move(&mut self) -> Option<Point> {
        let (us, position) = (self.position.side_to_move(), &mut self.position);
        let point = match (position.five_point(us), position.five_point(!us)) {
            (Some(five), _) => five,
            (None, Some(five)) => position.blocks(self.simd).first().copied().unwrap_or(five),
            (None, None) => position
                .winning_four(self.simd)
                .or_else(|| self.table.probe(position.key(), 0).filter(Entry::is_proof)?.best)?,
        };
        (position.is_empty(point) && !position.is_forbidden(point)).then_some(point)
    }
}

/// How much more time than usual a move deserves whose score fell, or whose choice is fresh.
fn urgency(stable_for: u32, fall: i32) -> f64 {
    let doubt = 1.5 - 0.12 * f64::from(stable_for.min(7));
    doubt * (1.0 + f64::from(fall.clamp(-20, 100)) / 150.0)
}
