//! The loop over a node's moves.

use smallvec::SmallVec;

use super::claims::Claim;
use super::node::{Node, Role};
use super::picker::{Candidate, Picker, Wanted};
use super::score::{INFINITE, WON, win_in};
use super::selectivity::HOPELESS;
use super::worker::Worker;
use super::{Depth, PLY};
use crate::board::{Defence, Point, Threat};
use crate::eval::evaluator::recent_stones;
use crate::simd::Simd;

const MAX_POSTPONED: usize = 8;
/// The moves that wait for another thread, each with its place in the order. The next is last.
type Postponed = SmallVec<[(Candidate, usize); MAX_POSTPONED]>;

impl<'a, S: Simd> Worker<'a, S> {
    /// The best score among the moves, and its move if it beats alpha. `hint` is tried first.
    pub(super) fn search_moves(&mut self, node: Node, hint: Option<Point>) -> (i32, Option<Point>) {
        self.simd.enter(
            #[inline(always)]
            || self.loop_over_moves(node, hint),
        )
    }

    #[inline(always)]
    fn loop_over_moves(&mut self, mut node: Node, hint: Option<Point>) -> (i32, Option<Point>) {
        let defence = self.defence(node);
        let is_threatened = defence.is_some() || self.position.faces_foul_four();
        let mut depth =
            node.depth - PLY + i32::from(is_threatened) * self.parameters.defence_extension;
        let mut picker = Picker::new(node.ply, hint, defence.map(|it| it.moves));
        let (mut best_score, mut best) = (-INFINITE, None);
        let (mut tried, mut first_tried) = (0, SmallVec::<[Point; 16]>::new());
        let mut postponed = Postponed::new();

        loop {
            let fresh = picker.next(self, self.wanted(node, best_score, tried));
            let Some((next, order)) = fresh.map(|it| (it, tried)).or_else(|| postponed.pop())
            else {
                break;
            };
            let is_losing = best_score <= -WON;
            if node.ply > 0 && defence.is_none() && is_losing && self.is_hopeless(node, tried) {
                best_score = HOPELESS;
                break;
            }
            tried += usize::from(fresh.is_some());
            let may_wait = fresh.is_some() && !is_losing && postponed.len() < MAX_POSTPONED;
            let Some(_claim) = self.claim(next, depth, may_wait) else {
                postponed.insert(0, (next, order));
                continue;
            };
            if let Some(upcoming) = picker.upcoming(self, self.surprise_limit(node, tried)) {
                self.prefetch_after(upcoming.point);
            }
            let extension = self.extension(next, is_threatened && order > 0);
            let score = self.search_move(node, next, order, depth + extension);
            if self.stopped {
                return (best_score, best);
            }
            if first_tried.len() < first_tried.inline_size() {
                first_tried.push(next.point);
            }
            best_score = best_score.max(score);
            if score > node.alpha {
                best = Some(next.point);
                if node.role == Role::Principal {
                    self.extend_line(node.ply, next.point);
                }
                if score >= node.beta {
                    break;
                }
                node.alpha = score;
                if node.ply > 0 && depth > 2 * PLY {
                    depth -= self.parameters.improved_reduction;
                }
            } else {
                picker.note_refutation(self.best_moves[node.ply + 1]);
            }
        }

        if let Some(best) = best {
            let situation = (self.position.side_to_move(), recent_stones(&self.position));
            self.space.history.learn(situation, node.depth, best, &first_tried);
        }
        // The moves that were never offered lose too: by the threat, or as fouls.
        let plies_to_loss = defence.map_or(2, |defence| defence.plies_to_loss);
        let floor = if node.ply == 0 { -INFINITE } else { -win_in(node.ply + plies_to_loss) };
        (best_score.max(floor), best)
    }

    /// `None` if the move is best left for now to the thread that has begun on it.
    #[inline(always)]
    fn claim(&self, next: Candidate, depth: Depth, may_wait: bool) -> Option<Claim<'a>> {
        match &self.shared.claims {
            Some(claims) if may_wait && depth >= self.parameters.claimed_depth => {
                claims.claim(self.position.key_after(next.point))
            }
            _ => Some(Claim::default()),
        }
    }

    /// Pruning starts once a move does not lose, and spares the root.
    #[inline(always)]
    fn wanted(&self, node: Node, best_score: i32, tried: usize) -> Wanted {
        if best_score <= -WON {
            Wanted::AnyEscape
        } else if node.ply == 0 {
            Wanted::SurpriseUpTo(i32::MAX)
        } else {
            Wanted::SurpriseUpTo(self.surprise_limit(node, tried))
        }
    }

    /// Only the root gets here with a five point on the board, and then it tries every move.
    #[inline(always)]
    fn defence(&mut self, node: Node) -> Option<Defence> {
        let us = self.position.side_to_move();
        let has_five = |colour| self.position.has_threat(colour, Threat::Five);
        if node.ply == 0 && (has_five(us) || has_five(!us)) {
            return None;
        }
        self.position.defence(self.simd)
    }

    /// A later move must first beat alpha in a narrow and shallow search.
    #[inline(always)]
    fn search_move(&mut self, node: Node, next: Candidate, tried: usize, depth: Depth) -> i32 {
        let us = self.position.side_to_move();
        if node.ply == 0 && self.position.count_lines(next.point, us, Threat::Five) > 0 {
            self.space.lines[1].clear();
            return win_in(1);
        }
        self.prefetch_after(next.point);
        let saved = self.make(next.point);
        let mut score = INFINITE;
        if tried > 0 {
            let reduction = self.reduction(node, next, tried);
            score = -self.search(node.scout(depth - reduction));
            if score > node.alpha && score < WON && reduction > 0 && depth > 0 {
                let role = if node.role == Role::Cut { Role::All } else { Role::Cut };
                let extension = self.promise_extension(node, score).max(-reduction);
                score = -self.search(Node { role, ..node.scout(depth + extension) });
            }
        }
        if tried == 0 || (node.role == Role::Principal && score > node.alpha) {
            score = -self.search(node.child(depth));
        }
        self.unmake(&saved);
        score
    }
}
