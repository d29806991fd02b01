//! The teacher's search, which gains from as few as a dozen evaluations. It follows "Policy
//! improvement by planning with Gumbel" (Danihelka and others, 2022).

use smallvec::SmallVec;

use super::lessons::{board, place};
use super::tactics::{Finding, examine};
use crate::board::{Point, Position, Size};
use crate::simd::Portable;

/// A node keeps this many moves, those with the best priors.
const MOST_MOVES: usize = 20;
/// The logits that a move gains for a value higher by one, near level.
const TRUST: f32 = 10.0;
/// A node's value leans harder on its best move than its policy does.
const VALUE_TRUST: f32 = 2.0 * TRUST;
/// Priors are flattened, or each generation would sharpen them further.
const TEMPERATURE: f32 = 1.15;
/// What a proof adds to a move's merit.
const CERTAINTY: f32 = 0.5;

pub(super) type PerMove = SmallVec<[f32; MOST_MOVES]>;

/// Values run from -1 to 1, for the side to move.
#[derive(Default)]
pub(super) struct Node {
    /// The network's value. A forced node has none.
    guess: Option<f32>,
    pub(super) value: f32,
    /// Exact, but for the moves that the node has dropped.
    pub(super) is_proven: bool,
    visits: u32,
    pub(super) edges: Vec<Edge>,
}

pub(super) struct Edge {
    pub(super) point: Point,
    /// The logarithm of the prior.
    logit: f32,
    pub(super) child: Option<Box<Node>>,
}

impl Edge {
    fn new(point: Point) -> Self {
        Self { point, logit: 0.0, child: None }
    }

    /// For the side that makes the move.
    pub(super) fn value(&self) -> Option<f32> {
        self.child.as_ref().map(|child| -child.value)
    }

    fn visits(&self) -> u32 {
        self.child.as_ref().map_or(0, |child| child.visits)
    }

    fn is_proven(&self) -> bool {
        self.child.as_ref().is_some_and(|child| child.is_proven)
    }

    /// The arc sine keeps moves apart when the game is nearly decided.
    fn score(&self, trust: f32, unknown: f32) -> f32 {
        let value = self.value().unwrap_or(unknown).clamp(-1.0, 1.0);
        let bonus = if self.is_proven() { CERTAINTY * value } else { 0.0 };
        self.logit + trust * (value.asin() + bonus)
    }
}

impl Node {
    /// The node, and the board that the network must be asked about, if any.
    pub(super) fn new(position: &mut Position) -> (Self, Option<Vec<u8>>) {
        match examine(position) {
            Finding::Decided(value) => (Self { value, is_proven: true, ..Self::default() }, None),
            Finding::Forced(blocks) => (Self::with_moves(blocks), None),
            Finding::Open(moves) => (Self::with_moves(moves.iter()), Some(board(position, &moves))),
        }
    }

    pub(super) fn with_moves(moves: impl IntoIterator<Item = Point>) -> Self {
        Self { edges: moves.into_iter().map(Edge::new).collect(), ..Self::default() }
    }

    /// Goes down from the edge `first` to a new node, and gives its question if it has one.
    /// [`Self::back_up`] must follow, with the `path` that this fills.
    pub(super) fn descend(
        &mut self,
        position: &mut Position,
        first: usize,
        path: &mut Vec<usize>,
    ) -> Option<Vec<u8>> {
        path.push(first);
        let edge = &mut self.edges[first];
        position.make(Portable, edge.point);
        let mut question = None;
        let child = edge.child.get_or_insert_with(|| {
            let child;
            (child, question) = Self::new(position);
            Box::new(child)
        });
        if question.is_none() && !child.is_proven {
            question = child.descend(position, child.most_neglected(), path);
        }
        position.unmake(Portable);
        question
    }

    /// `answer` holds a logit for each point, and then that of the win rate.
    pub(super) fn back_up(&mut self, path: &[usize], answer: Option<(Size, &[f32])>) {
        self.visits += 1;
        if let Some((&first, rest)) = path.split_first() {
            self.edges[first].child.as_mut().expect("the path was walked").back_up(rest, answer);
            self.revalue();
        } else if let Some((size, answer)) = answer {
            self.take_priors(size, answer);
            self.value = (answer[size.area()] / 2.0).tanh();
            self.guess = Some(self.value);
        }
    }

    fn take_priors(&mut self, size: Size, logits: &[f32]) {
        for edge in &mut self.edges {
            edge.logit = logits[place(size, edge.point)] / TEMPERATURE;
        }
        if self.edges.len() > MOST_MOVES {
            self.edges.select_nth_unstable_by(MOST_MOVES, |a, b| b.logit.total_cmp(&a.logit));
            self.edges.truncate(MOST_MOVES);
            self.edges.shrink_to_fit();
        }
        let shares = softmax(self.edges.iter().map(|edge| edge.logit).collect());
        for (edge, share) in self.edges.iter_mut().zip(shares) {
            edge.logit = share.max(1e-9).ln();
        }
    }

    fn revalue(&mut self) {
        let proofs = self.edges.iter().filter(|edge| edge.is_proven());
        let best_proof = proofs.filter_map(Edge::value).fold(-1.0, f32::max);
        if best_proof >= 1.0 || self.edges.iter().all(Edge::is_proven) {
            (self.value, self.is_proven) = (best_proof, true);
            return;
        }
        let tried = || self.edges.iter().filter(|edge| edge.child.is_some());
        let shares = softmax(tried().map(|edge| edge.score(VALUE_TRUST, 0.0)).collect());
        self.value = tried().filter_map(Edge::value).zip(shares).map(|(a, b)| a * b).sum();
        if let Some(guess) = self.guess {
            // The guess stands for the moves that have not been tried.
            let weight = 2.5 - 2.0 * tried().map(|edge| edge.logit.exp()).sum::<f32>();
            self.value += (guess - self.value) * weight / (weight + (self.visits - 1) as f32);
        }
    }

    /// The logits of the improved policy.
    pub(super) fn scores(&self) -> PerMove {
        let unknown = self.value.min(self.guess.unwrap_or(1.0));
        self.edges.iter().map(|edge| edge.score(TRUST, unknown)).collect()
    }

    /// The open move whose visits lag furthest behind its share of the improved policy.
    fn most_neglected(&self) -> usize {
        let (shares, visits) = (softmax(self.scores()), self.visits.max(1) as f32);
        let lag = |&index: &usize| shares[index] - self.edges[index].visits() as f32 / visits;
        self.open_moves().max_by(|a, b| lag(a).total_cmp(&lag(b))).expect("the node is open")
    }

    /// The least visited of the `width` best open moves, with `noise` added to their scores.
    pub(super) fn contender(&self, noise: &[f32], width: usize) -> usize {
        let scores = self.scores();
        let mut moves: SmallVec<[usize; MOST_MOVES]> = self.open_moves().collect();
        moves.sort_by(|&a, &b| (scores[b] + noise[b]).total_cmp(&(scores[a] + noise[a])));
        let least = moves.into_iter().take(width).min_by_key(|&index| self.edges[index].visits());
        least.expect("the node is open")
    }

    /// The best move that has been tried, with `noise` added to the scores.
    pub(super) fn choice(&self, noise: &[f32]) -> usize {
        let scores = self.scores();
        let tried = (0..self.edges.len()).filter(|&index| self.edges[index].child.is_some());
        let best = tried.max_by(|&a, &b| (scores[a] + noise[a]).total_cmp(&(scores[b] + noise[b])));
        best.expect("a move has been tried")
    }

    fn open_moves(&self) -> impl Iterator<Item = usize> {
        (0..self.edges.len()).filter(|&index| !self.edges[index].is_proven())
    }
}

pub(super) fn softmax(mut logits: PerMove) -> PerMove {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - top).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|share| *share /= total);
    logits
}
