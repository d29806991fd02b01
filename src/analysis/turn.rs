//! One position of a reviewed game, and the searches for its best other move.

use super::lines::finish;
use super::verdict::{Fault, is_hopeless};
use crate::board::{Point, Position};
use crate::search::{Control, Engine, Limits, Score, Variation};
use crate::solve::{SolveLimits, bounded_loss, bounded_win};

/// How many times the work of the look before it each later one takes, and the depth that does so.
const DEEPER: u32 = 8;
const DEEPER_PLIES: u32 = 3;
/// Each call of the solver gets one of this many parts of that work.
const SOLVER_PARTS: u32 = 4;
/// Once the solver has refuted this many moves, the rest are guessed to be as good as lost.
const MOST_REFUTATIONS: usize = 3;
const AS_GOOD_AS_LOST: Score = Score(-1000);

pub(super) struct Searcher<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) control: &'a Control,
}

pub(super) struct Turn {
    pub(super) position: Position,
    /// The game's move and its score. There is none at a pass, or where the record stops.
    pub(super) played: Option<(Point, Score)>,
    /// The best of the other moves.
    pub(super) other: Option<Variation>,
    /// Whether the move's score stands whatever the next turn holds.
    is_settled: bool,
    later_looks: u32,
}

impl Turn {
    /// `ending` is the score of a move that ends the game.
    pub(super) fn new(position: Position, point: Option<Point>, ending: Option<Score>) -> Self {
        let played = point.map(|point| (point, ending.unwrap_or_default()));
        Self { position, played, other: None, is_settled: ending.is_some(), later_looks: 0 }
    }

    fn scores(&self) -> [Option<Score>; 2] {
        [self.played.map(|(_, score)| score), self.other.as_ref().map(|line| line.score)]
    }

    pub(super) fn best_score(&self) -> Score {
        self.scores().into_iter().flatten().max().unwrap_or_default()
    }

    /// Scores the game's move by the `reply` to it.
    pub(super) fn set_reply(&mut self, reply: Score) {
        if let Some((_, score)) = self.played.as_mut().filter(|_| !self.is_settled) {
            *score = -reply.a_ply_earlier();
        }
    }

    pub(super) fn has_estimated_move(&self) -> bool {
        !self.is_settled && self.scores()[0].is_some_and(|it| !it.is_proven())
    }

    pub(super) fn is_played_best(&self) -> bool {
        let [played, other] = self.scores();
        played > other
    }

    /// The later looks that the estimates behind the move's verdict deserve. If it loses and the
    /// others are only hopeless, a proof of that can show an earlier move to be the losing one.
    pub(super) fn doubt(&self) -> u32 {
        let [Some(played), Some(other)] = self.scores() else { return 0 };
        match Fault::of(played, other) {
            Some(Fault::MissedWin | Fault::LosingMove) => 2,
            Some(Fault::Mistake) => 1,
            None => u32::from(played.is_loss() && !other.is_proven()),
        }
    }

    /// Whether the position's score rests on an estimate of its other moves.
    pub(super) fn is_open(&self) -> bool {
        self.scores()[1].is_some_and(|it| !it.is_proven()) && !self.best_score().is_win()
    }

    pub(super) fn needs_look(&self, doubt: u32) -> bool {
        self.is_open() && self.later_looks < doubt
    }

    pub(super) fn first_look(&mut self, searcher: &mut Searcher, limits: &Limits) {
        if !self.best_score().is_win() {
            self.other = self.search(searcher, limits, &[]).map(|(line, _)| line);
        }
    }

    /// Searches deeper, and asks the solver. Gives the score of the game's move if that turns out
    /// to win.
    pub(super) fn look_again(&mut self, searcher: &mut Searcher, limits: &Limits) -> Option<Score> {
        self.later_looks += 1;
        let deeper = deeper(limits, self.later_looks);
        let (line, nodes) = self.search(searcher, &deeper, &[])?;
        self.other = Some(line);
        if !self.is_open() {
            return None;
        }
        let solver = SolveLimits {
            time: deeper.move_time.map(|time| time / SOLVER_PARTS),
            nodes: Some(nodes / u64::from(SOLVER_PARTS)),
            ..SolveLimits::default()
        };
        if let Some((plies, moves)) = bounded_win(&self.position, &solver, searcher.control) {
            let score = Score::win_in(plies);
            if self.played.is_some_and(|(point, _)| point == moves[0]) {
                return Some(score);
            }
            self.other = Some(Variation { score, moves });
        } else if let Some(plies) = bounded_loss(&self.position, &solver, searcher.control) {
            self.lose(-Score::win_in(plies));
        } else {
            self.drop_refuted(searcher, &deeper, &solver);
        }
        None
    }

    /// Takes in a proof that no move scores more than `loss`.
    pub(super) fn lose(&mut self, loss: Score) {
        let played = self.played.iter_mut().map(|(_, score)| score);
        for score in played.chain(self.other.iter_mut().map(|line| &mut line.score)) {
            *score = loss.min(*score);
        }
        self.is_settled = true;
    }

    /// Replaces the other move for as long as the solver refutes it.
    fn drop_refuted(&mut self, searcher: &mut Searcher, limits: &Limits, solver: &SolveLimits) {
        let mut refuted: Vec<Variation> = Vec::new();
        while let Some(line) = &mut self.other
            && !line.score.is_proven()
        {
            if refuted.len() == MOST_REFUTATIONS {
                line.score = line.score.min(AS_GOOD_AS_LOST);
                return;
            }
            if !refuted.is_empty() && is_hopeless(line.score) {
                return;
            }
            let Some(loss) = refutation(&self.position, line.moves[0], solver, searcher.control)
            else {
                return;
            };
            refuted.push(loss);
            self.other = self.search(searcher, limits, &refuted).map(|(line, _)| line);
        }
        self.other = self.other.take().into_iter().chain(refuted).max_by_key(|line| line.score);
    }

    /// The best line that begins neither as the game nor as one of `refuted`, and the nodes spent.
    fn search(
        &self,
        searcher: &mut Searcher,
        limits: &Limits,
        refuted: &[Variation],
    ) -> Option<(Variation, u64)> {
        let played = self.played.map(|(point, _)| point);
        let excluded = refuted.iter().map(|line| line.moves[0]).chain(played).collect();
        let limits = Limits { excluded, lines: 1, started: None, ..limits.clone() };
        let report =
            searcher.engine.search_with(&self.position, &limits, searcher.control, |_| {})?;
        let mut line = report.lines.into_iter().next()?;
        if line.score.is_win() {
            finish(searcher.engine, &self.position, &limits, searcher.control, &mut line);
        }
        Some((line, report.nodes))
    }
}

fn deeper(limits: &Limits, steps: u32) -> Limits {
    let times = DEEPER.pow(steps);
    Limits {
        move_time: limits.move_time.map(|time| time.saturating_mul(times)),
        nodes: limits.nodes.map(|nodes| nodes.saturating_mul(times.into())),
        depth: limits.depth.map(|depth| depth.saturating_add(DEEPER_PLIES * steps)),
        ..limits.clone()
    }
}

/// The line by which a move on `point` loses, if the solver finds one.
fn refutation(
    position: &Position,
    point: Point,
    limits: &SolveLimits,
    control: &Control,
) -> Option<Variation> {
    let mut after = position.clone();
    after.play(point).ok()?;
    let (plies, reply) = bounded_win(&after, limits, control)?;
    Some(Variation { score: -Score::win_in(plies + 1), moves: [vec![point], reply].concat() })
}
