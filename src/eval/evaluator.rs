//! Runs the network on the positions of a search. It catches up with the moves only when asked
//! for a value or a prior, so lines of forcing moves cost it nothing.

use bytemuck::Zeroable;

use super::Weights;
use super::cells::{Cells, Pools, Tables};
use super::head::{self, Head, Hidden};
use crate::board::{Colour, Point, Position};
use crate::simd::Simd;

/// The state after one more stone than the frame before.
#[derive(Clone)]
struct Frame {
    pools: Pools,
    hidden: Option<Hidden>,
    version_before: usize,
}

pub(crate) struct Evaluator {
    cells: Cells,
    /// The root's frame, then one for each of `stones`.
    frames: Box<[Frame]>,
    stones: Vec<(Point, Colour)>,
    root_stones: usize,
}

/// The priors of the moves in one position.
pub(crate) struct Priors<'a, S: Simd> {
    simd: S,
    weights: [S::Words; 4],
    cells: &'a Cells,
    head: &'a Head,
    recent: [Point; 2],
}

impl Evaluator {
    /// An evaluator for positions up to `max_plies` moves beyond the root.
    pub(crate) fn new(max_plies: usize) -> Self {
        let frame = Frame { pools: Pools::zeroed(), hidden: None, version_before: 0 };
        Self {
            cells: Cells::new(max_plies),
            frames: vec![frame; max_plies + 1].into(),
            stones: Vec::with_capacity(max_plies),
            root_stones: 0,
        }
    }

    /// Starts from `root`. Later positions must follow from it, and come with the same weights.
    #[inline(always)]
    pub(crate) fn reset<S: Simd>(&mut self, simd: S, weights: &Weights, root: &Position) {
        self.frames[0].pools = self.cells.reset(simd, &Tables::new(weights, root), root);
        self.frames[0].hidden = None;
        self.stones.clear();
        self.root_stones = root.stones().len();
    }

    /// The value for the side to move.
    #[inline(always)]
    pub(crate) fn value<S: Simd>(
        &mut self,
        simd: S,
        weights: &Weights,
        position: &Position,
    ) -> i32 {
        let hidden = self.hidden(simd, weights, position);
        weights.head(position.side_to_move()).value(simd, &hidden)
    }

    #[inline(always)]
    pub(crate) fn priors<'a, S: Simd>(
        &'a mut self,
        simd: S,
        weights: &'a Weights,
        position: &Position,
    ) -> Priors<'a, S> {
        let hidden = self.hidden(simd, weights, position);
        let side = position.side_to_move();
        let head = weights.head(side);
        let weights = head.prior_weights(simd, &hidden, side);
        Priors { simd, weights, cells: &self.cells, head, recent: recent_stones(position) }
    }

    #[inline(always)]
    fn hidden<S: Simd>(&mut self, simd: S, weights: &Weights, position: &Position) -> Hidden {
        simd.enter(
            #[inline(always)]
            || {
                self.catch_up(simd, weights, position);
                let frame = &mut self.frames[self.stones.len()];
                if let Some(hidden) = frame.hidden {
                    return hidden;
                }
                let side = position.side_to_move();
                *frame.hidden.insert(weights.head(side).hidden(simd, &frame.pools, side))
            },
        )
    }

    #[inline(always)]
    fn catch_up<S: Simd>(&mut self, simd: S, weights: &Weights, position: &Position) {
        let wanted = &position.stones()[self.root_stones..];
        let shared = self.stones.iter().zip(wanted).take_while(|(a, b)| a == b).count();
        for index in (shared..self.stones.len()).rev() {
            self.cells.remove_stone(self.stones[index], self.frames[index + 1].version_before);
        }
        self.stones.truncate(shared);
        let tables = Tables::new(weights, position);
        for &stone in &wanted[shared..] {
            self.stones.push(stone);
            let (earlier, later) = self.frames.split_at_mut(self.stones.len());
            let frame = &mut later[0];
            for (pool, earlier) in frame.pools.iter_mut().zip(&earlier[earlier.len() - 1].pools) {
                pool.store(simd, earlier.seen_by(simd, Colour::Black));
            }
            frame.hidden = None;
            frame.version_before = self.cells.version();
            self.cells.add_stone(simd, &tables, stone, &mut frame.pools);
        }
    }
}

impl<S: Simd> Priors<'_, S> {
    /// The logit of a move on an empty point, at [`super::PRIOR_SCALE`].
    #[cfg(test)]
    pub(crate) fn of(&self, point: Point) -> i32 {
        self.for_place(point) + self.for_features([point; 8])[0]
    }

    /// The part of a move's logit that follows from where the last two stones are.
    #[inline(always)]
    pub(crate) fn for_place(&self, point: Point) -> i32 {
        i32::from(self.head.offsets[0][head::offset(point, self.recent[0])])
            + i32::from(self.head.offsets[1][head::offset(point, self.recent[1])])
    }

    /// The other part, for eight points. It means nothing for a point that is not empty.
    #[inline(always)]
    pub(crate) fn for_features(&self, points: [Point; 8]) -> [i32; 8] {
        let mut features = [self.cells.features(points[0]); 8];
        for (features, point) in features.iter_mut().zip(points) {
            *features = self.cells.features(point);
        }
        head::priors(self.simd, &self.weights, features)
    }
}

/// The last stone and the one before it. The centre stands in for a missing one.
#[inline(always)]
pub(crate) fn recent_stones(position: &Position) -> [Point; 2] {
    let mut stones = position.stones().iter().rev().map(|&(point, _)| point);
    [(); 2].map(|()| stones.next().unwrap_or_else(|| position.size().centre()))
}
