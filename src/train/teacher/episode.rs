//! One game of the teacher, or a few moves from a position in the engine's tree. It runs until it
//! needs the network, and goes on with the answer.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::lessons::{Lessons, board, place};
use super::tactics::{Finding, after, examine, search};
use super::tree::{Node, PerMove, softmax};
use crate::board::{Colour, Point, Position};
use crate::simd::Portable;

/// The engine's search of each position, which finds short wins and supplies the branches.
const PROOF_NODES: u64 = 200;
/// The share of a game's moves that start a branch, and the lessons that a branch gives at most.
const BRANCHING: f64 = 0.4;
const BRANCH_LESSONS: usize = 2;
/// As in [`crate::train::samples::Samples::add`].
const FORESIGHT: f32 = 0.75;
/// A game ends after this many values in a row that are all but certain.
const DECIDED_MOVES: usize = 3;
const DECISIVE: f32 = 0.98;
/// On a crowded board, so many level values in a row may end it too.
const DRAWN_MOVES: usize = 10;
const LEVEL: f32 = 0.1;
const DRAW_CHANCE: f64 = 0.1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Game,
    Branch,
    /// The engine plays this colour with so many nodes a move, and the teacher does not explore.
    Trial(Colour, u64),
}

/// A position that has been searched.
struct Step {
    side: Colour,
    board: Vec<u8>,
    policy: Vec<(usize, f32)>,
    value: f32,
    /// The value of the move that was played.
    played: f32,
}

pub(super) struct Episode {
    pub(super) kind: Kind,
    position: Position,
    /// `None` between moves that share no tree.
    root: Option<Node>,
    /// The root's board, once its search has begun.
    board: Option<Vec<u8>>,
    noise: PerMove,
    simulations: u32,
    path: Vec<usize>,
    steps: Vec<Step>,
    pub(super) branches: Vec<Position>,
}

pub(super) enum Progress {
    Question(Vec<u8>),
    /// With the value for Black of the last position.
    Over(f32),
}

impl Episode {
    pub(super) fn new(kind: Kind, position: Position) -> Self {
        let (noise, path, steps, branches) = Default::default();
        Self {
            kind,
            position,
            root: None,
            board: None,
            noise,
            simulations: 0,
            path,
            steps,
            branches,
        }
    }

    /// Takes the network's answer to the last question.
    pub(super) fn answer(&mut self, answer: &[f32]) {
        if let Some(root) = &mut self.root {
            root.back_up(&self.path, Some((self.position.size(), answer)));
        }
    }

    pub(super) fn run(&mut self, simulations: u32, rng: &mut impl Rng) -> Progress {
        loop {
            self.path.clear();
            let progress = match &mut self.root {
                Some(root) if self.board.is_some() => {
                    if root.is_proven || self.simulations == simulations {
                        self.finish_move(rng)
                    } else {
                        let width = contenders(self.simulations, simulations);
                        self.simulations += 1;
                        let first = root.contender(&self.noise, width);
                        let question = root.descend(&mut self.position, first, &mut self.path);
                        if question.is_none() {
                            root.back_up(&self.path, None);
                        }
                        question.map(Progress::Question)
                    }
                }
                _ => self.begin_move(rng),
            };
            if let Some(progress) = progress {
                return progress;
            }
        }
    }

    fn begin_move(&mut self, rng: &mut impl Rng) -> Option<Progress> {
        let (side, finding) = (self.position.side_to_move(), examine(&mut self.position));
        let moves = match (finding, self.kind) {
            (Finding::Decided(value), _) => return Some(Progress::Over(for_black(side, value))),
            (Finding::Forced(blocks), _) if blocks.len() == 1 => return self.play(blocks[0]),
            (Finding::Forced(_), _) => return self.let_engine_move(PROOF_NODES),
            (_, Kind::Trial(rival, nodes)) if rival == side => return self.let_engine_move(nodes),
            (Finding::Open(moves), _) => moves,
        };
        let board = board(&self.position, &moves);
        let (report, lines) = search(&self.position, PROOF_NODES);
        if report.score().is_proven() {
            let value = if report.score().is_win() { 1.0 } else { -1.0 };
            let best = Some(report.best_move()).filter(|&it| value > 0.0 && moves.contains(it));
            let policy =
                best.map(|it| (place(self.position.size(), it), 1.0)).into_iter().collect();
            self.steps.push(Step { side, board, policy, value, played: value });
            return Some(Progress::Over(for_black(side, value)));
        }
        if self.kind == Kind::Game && rng.random_bool(BRANCHING) {
            self.branches.extend(lines.choose(rng).map(|line| after(&self.position, line)));
        }
        let scale = if matches!(self.kind, Kind::Trial(..)) { 0.0 } else { 1.0 };
        self.noise.clear();
        self.noise.resize_with(self.noise.inline_size(), || scale * gumbel(rng));
        (self.board, self.simulations) = (Some(board), 0);
        if self.root.is_some() {
            return None;
        }
        self.root = Some(Node::with_moves(moves.iter()));
        self.board.clone().map(Progress::Question)
    }

    fn finish_move(&mut self, rng: &mut impl Rng) -> Option<Progress> {
        let (root, board) = (self.root.as_ref()?, self.board.take()?);
        let (side, value) = (self.position.side_to_move(), root.value);
        let places = root.edges.iter().map(|edge| place(self.position.size(), edge.point));
        let mut policy: Vec<_> = places.zip(softmax(root.scores())).collect();
        policy.retain(|_| value > -1.0);
        let edge = &root.edges[root.choice(&self.noise)];
        let point = edge.point;
        self.steps.push(Step { side, board, policy, value, played: edge.value()? });
        if root.is_proven || self.is_settled(rng) {
            let last = self.steps.last_mut()?;
            last.played = value;
            return Some(Progress::Over(for_black(side, value)));
        }
        self.play(point)
    }

    fn is_settled(&self, rng: &mut impl Rng) -> bool {
        let streak = |holds: fn(f32) -> bool| {
            self.steps.iter().rev().take_while(|step| holds(step.value.abs())).count()
        };
        let is_crowded = 3 * self.position.stones().len() > self.position.size().area();
        let is_dead = is_crowded && streak(|it| it < LEVEL) >= DRAWN_MOVES;
        match self.kind {
            Kind::Branch => self.steps.len() == BRANCH_LESSONS || streak(|it| it > DECISIVE) > 0,
            Kind::Game if streak(|it| it > DECISIVE) >= DECIDED_MOVES => true,
            Kind::Game | Kind::Trial(..) => is_dead && rng.random_bool(DRAW_CHANCE),
        }
    }

    fn let_engine_move(&mut self, nodes: u64) -> Option<Progress> {
        self.play(search(&self.position, nodes).0.best_move())
    }

    fn play(&mut self, point: Point) -> Option<Progress> {
        self.position.make(Portable, point);
        let edges = self.root.take().map(|root| root.edges).unwrap_or_default();
        let child = edges.into_iter().find(|edge| edge.point == point).and_then(|edge| edge.child);
        self.root = child.map(|child| *child);
        None
    }

    /// A position's target is its value, moved by how much better the played move turned out than
    /// the search expected. So a move that only explored does not count against the position.
    pub(super) fn write_lessons(&self, mut later: f32, lessons: &mut Lessons) {
        for step in self.steps.iter().rev() {
            let surprise = for_black(step.side, later) - step.played;
            let target = (step.value + FORESIGHT * surprise).clamp(-1.0, 1.0);
            lessons.push(&step.board, step.policy.iter().copied(), f32::midpoint(target, 1.0));
            later = for_black(step.side, target);
        }
    }
}

/// It is its own inverse.
pub(super) fn for_black(side: Colour, value: f32) -> f32 {
    if side == Colour::Black { value } else { -value }
}

/// The field narrows as the search goes on.
fn contenders(done: u32, simulations: u32) -> usize {
    match 6 * done / simulations {
        0 => 6,
        1 | 2 => 3,
        _ => 2,
    }
}

fn gumbel(rng: &mut impl Rng) -> f32 {
    -(-rng.random_range(1e-9f32..0.999_999).ln()).ln()
}
