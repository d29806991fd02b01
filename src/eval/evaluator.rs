//! Runs the network on the positions of a search. It catches up with the moves only when asked
//! for a value or a prior, so lines of forcing moves cost it nothing.

use super::cells::{Cells, MAX_STONES, Snapshot, Tables};
use super::features::Vectors;
use super::head::{self, Hidden};
use super::recent::RecentLayers;
use super::{Estimate, Weights};
use crate::board::{Colour, Point, Position};
use crate::simd::{Simd, addressed};

pub(crate) struct Evaluator {
    cells: Box<Cells>,
    /// The root's frame, then one for each of `stones`.
    frames: Box<[Snapshot]>,
    layers: Box<RecentLayers>,
    stones: Vec<(Point, Colour)>,
    root_stones: usize,
    /// Each head's [`head::Head::offsets`], written twice so that no run of them wraps around.
    offsets: Box<[Offsets; 2]>,
}

type Offsets = [[[i16; Point::COUNT]; 2]; 2];

/// The priors of the moves in one position.
pub(crate) struct Priors<'a, S: Simd> {
    simd: S,
    weights: Vectors<S>,
    cells: &'a Cells,
    snapshot: &'a Snapshot,
    offsets: &'a Offsets,
    recent: [Point; 2],
}

impl Evaluator {
    /// An evaluator for positions up to `max_plies` moves beyond the root.
    pub(crate) fn new(max_plies: usize) -> Self {
        assert!(max_plies <= MAX_STONES);
        Self {
            cells: bytemuck::zeroed_box(),
            frames: bytemuck::zeroed_slice_box(max_plies + 1),
            layers: bytemuck::zeroed_box(),
            stones: Vec::with_capacity(max_plies),
            root_stones: 0,
            offsets: bytemuck::zeroed_box(),
        }
    }

    /// Starts from `root`. Later positions must follow from it, and come with the same weights.
    #[inline(always)]
    pub(crate) fn reset<S: Simd>(&mut self, simd: S, weights: &Weights, root: &Position) {
        self.cells.reset(simd, Tables::new(weights), root, &mut self.frames[0]);
        self.layers.clear();
        self.stones.clear();
        for (offsets, side) in self.offsets.iter_mut().zip(Colour::BOTH) {
            *offsets = weights.head(side).offsets.map(|table| [table; 2]);
        }
        self.root_stones = root.stones().len();
    }

    #[inline(always)]
    pub(crate) fn estimate<S: Simd>(
        &mut self,
        simd: S,
        weights: &Weights,
        position: &Position,
    ) -> Estimate {
        self.catch_up(simd, weights, position);
        let hidden = self.hidden(simd, weights, position.side_to_move());
        self.layers.keep_evaluated(position.key(), hidden);
        weights.head(position.side_to_move()).estimate(simd, &hidden)
    }

    #[inline(always)]
    pub(crate) fn priors<'a, S: Simd>(
        &'a mut self,
        simd: S,
        weights: &'a Weights,
        position: &Position,
    ) -> Priors<'a, S> {
        let (key, side) = (position.key(), position.side_to_move());
        self.layers.prefetch(key);
        self.catch_up(simd, weights, position);
        let hidden = self.layers.get(key).unwrap_or_else(|| self.hidden(simd, weights, side));
        self.layers.keep_ranked(key, hidden);
        let offsets = &self.offsets[weights.head_index(side)];
        let weights = weights.head(side).prior_weights(simd, &hidden, side);
        let snapshot = &self.frames[self.stones.len()];
        Priors {
            simd,
            weights,
            cells: &self.cells,
            snapshot,
            offsets,
            recent: recent_stones(position),
        }
    }

    /// The hidden layer of the last frame.
    #[inline(always)]
    fn hidden<S: Simd>(&self, simd: S, weights: &Weights, side: Colour) -> Hidden {
        simd.enter(
            #[inline(always)]
            || weights.head(side).hidden(simd, &self.frames[self.stones.len()].pools, side),
        )
    }

    /// Makes `position` the last frame.
    #[inline(always)]
    fn catch_up<S: Simd>(&mut self, simd: S, weights: &Weights, position: &Position) {
        simd.enter(
            #[inline(always)]
            || self.follow_stones(simd, weights, position),
        );
    }

    #[inline(always)]
    fn follow_stones<S: Simd>(&mut self, simd: S, weights: &Weights, position: &Position) {
        let wanted = &position.stones()[self.root_stones..];
        // The colours alternate from the root, so the points tell all.
        let shared = self.stones.iter().zip(wanted).take_while(|(a, b)| a.0 == b.0).count();
        for &stone in &self.stones[shared..] {
            self.cells.remove_stone(stone);
        }
        self.stones.truncate(shared);
        let tables = Tables::new(weights);
        for &stone in &wanted[shared..] {
            self.stones.push(stone);
            let (earlier, later) = self.frames.split_at_mut(self.stones.len());
            let (earlier, later) = (&earlier[earlier.len() - 1], &mut later[0]);
            self.cells.add_stone(simd, tables, stone, earlier, later);
        }
    }
}

impl<S: Simd> Priors<'_, S> {
    /// The logit of a move on an empty point, at [`super::PRIOR_SCALE`].
    #[cfg(any(test, feature = "tools"))]
    pub(crate) fn of(&self, point: Point) -> i32 {
        let cell = self.simd.word_lanes(self.cells(point))[point.x() % 16];
        i32::from(self.simd.word_lanes(self.for_places(point.x(), point.y()))[0])
            + self.for_features(&[cell; 8])[0]
    }

    /// The part of a logit that follows from where the last two stones are, for sixteen points of
    /// a row.
    #[inline(always)]
    pub(crate) fn for_places(&self, left: usize, y: usize) -> S::Words {
        let mut sum = self.simd.words(&[0; 16]);
        for (table, stone) in self.offsets.iter().zip(self.recent) {
            let start = head::offset(Point::wrapping(left, 0), stone) + Point::STRIDE * y;
            let run = &table.as_flattened()[start..];
            sum = sum + self.simd.words(&run.as_chunks().0[0]);
        }
        sum
    }

    /// Where the features lie, for the run of sixteen points that holds `point`.
    #[inline(always)]
    pub(crate) fn cells(&self, point: Point) -> S::Words {
        self.simd.words(self.snapshot.versions(point))
    }

    /// The other part, for eight [cells](Self::cells). It means nothing unless a point is empty.
    #[inline(always)]
    pub(crate) fn for_features(&self, cells: &[i16; 8]) -> [i32; 8] {
        let mut features = [self.cells.version(cells[0] as u16); 8];
        for (features, cell) in features.iter_mut().zip(cells) {
            // One by one: a load of all eight would wait for the stores that it straddles.
            *features = self.cells.version(*addressed(cell) as u16);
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
