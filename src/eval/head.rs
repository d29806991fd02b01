//! The layers that turn pooled features into a value, and into a reader of move priors.

use bytemuck::{Pod, Zeroable, cast, cast_mut, cast_ref, cast_slice};

use super::{MAX_VALUE, PRIOR_SCALE, VALUE_SCALE};
use crate::board::{Colour, Point, Size};
use crate::simd::Simd;

/// The features of a point: half as Black sees it, half as White does.
pub(crate) const FEATURES: usize = 64;
pub(crate) const REGIONS: usize = 9;
/// The width of a region's summary.
pub(crate) const SUMMARY: usize = 16;
/// The features of the whole board, then the summaries of its corners, edges and centre.
pub(crate) const POOLED: usize = FEATURES + 3 * SUMMARY;
pub(crate) const HIDDEN: usize = 32;

/// One in a point's features. A pool is a quarter of their sum, at [`ACTIVATION_ONE`].
pub(crate) const FEATURE_ONE: i32 = 64;
pub(crate) const ACTIVATION_ONE: i32 = 256;
pub(crate) const WEIGHT_ONE: i32 = 1 << WEIGHT_BITS;
const WEIGHT_BITS: i32 = 10;

/// Whether each region is a corner (0), an edge (1) or the centre (2).
pub(crate) const REGION_KINDS: [usize; REGIONS] = [0, 1, 0, 1, 2, 1, 0, 1, 0];

/// The ninth of the board that `point` lies in.
pub(crate) fn region(size: Size, point: Point) -> usize {
    let third = |place: usize, side: usize| (6 * place + 3) / (2 * side);
    3 * third(point.y(), size.height()) + third(point.x(), size.width())
}

/// Where the prior for a move at `point` lies, in the table for an earlier stone.
#[inline(always)]
pub(crate) fn offset(point: Point, stone: Point) -> usize {
    point.index().wrapping_sub(stone.index()) % Point::COUNT
}

/// A value for each feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Features(pub(crate) [[i16; 16]; 4]);

impl Features {
    /// The vectors, with the half of `colour` first. Doing so twice changes nothing.
    #[inline(always)]
    pub(super) fn seen_by<S: Simd>(&self, simd: S, colour: Colour) -> [S::Words; 4] {
        let part = |index| &self.0[own_half_first(index, 4, colour)];
        [simd.words(part(0)), simd.words(part(1)), simd.words(part(2)), simd.words(part(3))]
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, simd: S, vectors: [S::Words; 4]) {
        for (lanes, vector) in self.0.iter_mut().zip(vectors) {
            *lanes = simd.word_lanes(vector);
        }
    }
}

/// Where the part at `index` of the features goes, if they are cut into `parts` and the half of
/// `colour` comes first.
#[inline(always)]
const fn own_half_first(index: usize, parts: usize, colour: Colour) -> usize {
    index ^ (parts / 2 * colour.index())
}

/// For each pair of inputs and each output, two weights.
type Matrix<const PAIRS: usize, const OUTPUTS: usize> = [[[i16; 2]; OUTPUTS]; PAIRS];

/// The rows of a matrix that one turn of a loop takes, to spread the loop's own cost.
const RUN: usize = 4;
const _: () = assert!(POOLED.is_multiple_of(2 * RUN) && HIDDEN.is_multiple_of(2 * RUN));

/// The weights that serve one side to move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Head {
    pub(crate) summary: Matrix<{ FEATURES / 2 }, SUMMARY>,
    pub(crate) summary_bias: [i32; SUMMARY],
    pub(crate) first: Matrix<{ POOLED / 2 }, HIDDEN>,
    pub(crate) first_bias: [i32; HIDDEN],
    pub(crate) second: Matrix<{ HIDDEN / 2 }, HIDDEN>,
    pub(crate) second_bias: [i32; HIDDEN],
    pub(crate) value: [i16; HIDDEN],
    pub(crate) policy: Matrix<{ HIDDEN / 2 }, FEATURES>,
    pub(crate) policy_bias: [i32; FEATURES],
    /// Priors by [`offset`] from the last stone and from the one before it.
    pub(crate) offsets: [[i16; Point::COUNT]; 2],
}

/// The first hidden layer, from which both the value and the priors follow.
pub(super) type Hidden = [i16; HIDDEN];

impl Head {
    #[inline(always)]
    pub(super) fn hidden<S: Simd>(
        &self,
        simd: S,
        regions: &[Features; REGIONS],
        side: Colour,
    ) -> Hidden {
        let mut pooled = [simd.words(&[0; 16]); POOLED / 16];
        for region in regions {
            for (total, part) in pooled.iter_mut().zip(region.seen_by(simd, Colour::Black)) {
                *total = *total + part;
            }
        }
        for (band, kinds) in regions.as_chunks().0.iter().zip(REGION_KINDS.as_chunks::<3>().0) {
            for (sums, kind) in self.summarise(simd, band, side).into_iter().zip(kinds) {
                pooled[4 + kind] = pooled[4 + kind] + simd.relu(simd.narrow::<WEIGHT_BITS>(sums));
            }
        }
        let mut inputs = [[0; 16]; POOLED / 16];
        for (index, vector) in pooled.into_iter().enumerate() {
            let place = if index < 4 { own_half_first(index, 4, side) } else { index };
            inputs[place] = simd.word_lanes(vector);
        }
        let [low, high] = hidden_layer(simd, &self.first, &self.first_bias, inputs.as_flattened());
        cast([simd.word_lanes(low), simd.word_lanes(high)])
    }

    /// Three regions at a time share each load of weights, and their sums still fit the registers.
    #[inline(always)]
    fn summarise<S: Simd>(&self, simd: S, band: &[Features; 3], side: Colour) -> [[S::Sums; 2]; 3] {
        const RUNS: usize = FEATURES / 2 / RUN;
        let band: &[[[[i16; 2]; RUN]; RUNS]; 3] = cast_ref(band);
        let mut sums = [load_sums::<S, 2>(simd, &self.summary_bias); 3];
        for (index, rows) in self.summary.as_chunks::<RUN>().0.iter().enumerate() {
            let run = own_half_first(index, RUNS, side);
            for (pair, row) in rows.iter().enumerate() {
                for (sums, region) in sums.iter_mut().zip(band) {
                    add_products(simd, sums, row, region[run][pair]);
                }
            }
        }
        sums
    }

    #[inline(always)]
    pub(super) fn value<S: Simd>(&self, simd: S, hidden: &Hidden) -> i32 {
        let [low, high] = hidden_layer(simd, &self.second, &self.second_bias, hidden);
        let weights: &[[i16; 16]; 2] = cast_ref(&self.value);
        let products = simd.dot_pairs(low, simd.words(&weights[0]))
            + simd.dot_pairs(high, simd.words(&weights[1]));
        let value = simd.total(products) / WEIGHT_ONE * VALUE_SCALE / ACTIVATION_ONE;
        value.clamp(-MAX_VALUE, MAX_VALUE)
    }

    /// The weights that turn a point's features into its prior, Black's half first.
    #[inline(always)]
    pub(super) fn prior_weights<S: Simd>(
        &self,
        simd: S,
        hidden: &Hidden,
        side: Colour,
    ) -> [S::Words; 4] {
        let mut sums = load_sums::<S, 8>(simd, &self.policy_bias);
        accumulate(simd, &mut sums, &self.policy, hidden);
        let mut weights = Features::zeroed();
        let parts: &mut [[i16; 16]; 4] = cast_mut(&mut weights);
        for (lanes, pair) in parts.iter_mut().zip(sums.chunks_exact(2)) {
            *lanes = simd.word_lanes(simd.narrow::<WEIGHT_BITS>([pair[0], pair[1]]));
        }
        weights.seen_by(simd, side)
    }
}

/// The priors that eight points' features give, before the [`Head::offsets`].
#[inline(always)]
pub(super) fn priors<S: Simd>(
    simd: S,
    weights: &[S::Words; 4],
    points: [&Features; 8],
) -> [i32; 8] {
    let mut sums = [simd.sums(&[0; 8]); 8];
    for (sum, features) in sums.iter_mut().zip(points) {
        for (lanes, &weights) in features.0.iter().zip(weights) {
            *sum = *sum + simd.dot_pairs(simd.relu(simd.words(lanes)), weights);
        }
    }
    let mut priors = simd.totals(sums);
    for prior in &mut priors {
        *prior >>= (FEATURE_ONE * ACTIVATION_ONE / PRIOR_SCALE).ilog2();
    }
    priors
}

#[inline(always)]
fn hidden_layer<S: Simd>(
    simd: S,
    weights: &[[[i16; 2]; HIDDEN]],
    bias: &[i32; HIDDEN],
    inputs: &[i16],
) -> [S::Words; 2] {
    let mut sums = load_sums::<S, 4>(simd, bias);
    accumulate(simd, &mut sums, weights, inputs);
    [
        simd.relu(simd.narrow::<WEIGHT_BITS>([sums[0], sums[1]])),
        simd.relu(simd.narrow::<WEIGHT_BITS>([sums[2], sums[3]])),
    ]
}

#[inline(always)]
fn load_sums<S: Simd, const N: usize>(simd: S, values: &[i32]) -> [S::Sums; N] {
    let mut sums = [simd.sums(&[0; 8]); N];
    for (sum, lanes) in sums.iter_mut().zip(values.as_chunks().0) {
        *sum = simd.sums(lanes);
    }
    sums
}

#[inline(always)]
fn accumulate<S: Simd, const N: usize, const OUTPUTS: usize>(
    simd: S,
    sums: &mut [S::Sums; N],
    weights: &[[[i16; 2]; OUTPUTS]],
    inputs: &[i16],
) {
    let runs = inputs.as_chunks().0.as_chunks::<RUN>().0;
    for (rows, pairs) in weights.as_chunks::<RUN>().0.iter().zip(runs) {
        for (row, &pair) in rows.iter().zip(pairs) {
            add_products(simd, sums, row, pair);
        }
    }
}

#[inline(always)]
fn add_products<S: Simd>(simd: S, sums: &mut [S::Sums], weights: &[[i16; 2]], inputs: [i16; 2]) {
    let pair = simd.repeat_pair(inputs);
    for (sum, lanes) in sums.iter_mut().zip(cast_slice(weights)) {
        *sum = *sum + simd.dot_pairs(pair, simd.words(lanes));
    }
}
