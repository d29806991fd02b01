//! The layers that turn pooled features into an estimate, and into a reader of move priors.

use bytemuck::{Pod, Zeroable, cast_ref, cast_slice};

use super::features::{BLOCKS, Features, Vectors, add, own_half_first};
use super::shape::{
    ACTIVATION_ONE, FEATURE_ONE, FEATURES, HIDDEN, POOLED, REGION_KINDS, REGIONS, SUMMARY,
    WEIGHT_BITS, WEIGHT_ONE,
};
use super::{Estimate, MAX_VALUE, PRIOR_SCALE, Spread, VALUE_SCALE};
use crate::board::{Colour, Point};
use crate::simd::{BLOCK, PAIRS, Signed, Simd};

/// Where the prior for a move at `point` lies, in the table for an earlier stone.
#[inline(always)]
pub(crate) fn offset(point: Point, stone: Point) -> usize {
    point.index().wrapping_sub(stone.index()) % Point::COUNT
}

/// For each pair of inputs and each output, two weights.
type Matrix<const INPUT_PAIRS: usize, const OUTPUTS: usize> = [[[i16; 2]; OUTPUTS]; INPUT_PAIRS];

/// The rows of a matrix that one turn of a loop takes, to spread the loop's own cost.
const RUN: usize = 4;
const _: () = assert!(SUMMARY.is_multiple_of(PAIRS) && HIDDEN.is_multiple_of(BLOCK));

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
    /// For the upside and the downside. A head of format version 1 ends before this.
    pub(crate) spreads: [[i16; HIDDEN]; 2],
}

/// The first hidden layer, from which both the value and the priors follow.
pub(super) type Hidden = [i16; HIDDEN];

/// The inputs of the first layer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Pooled {
    board: [[i16; BLOCK]; BLOCKS],
    kinds: [[[i16; PAIRS]; SUMMARY / PAIRS]; 3],
}

impl Head {
    #[inline(always)]
    pub(super) fn hidden<S: Simd>(
        &self,
        simd: S,
        regions: &[Features; REGIONS],
        side: Colour,
    ) -> Hidden {
        let (mut pooled, mut board) = (Pooled::zeroed(), Features::nothing(simd));
        for region in regions {
            board = add::<S>(board, region.load(simd));
        }
        for (index, vector) in board.into_iter().enumerate() {
            pooled.board[own_half_first(index, BLOCKS, side)] = simd.block_lanes(vector);
        }
        for (band, kinds) in regions.as_chunks().0.iter().zip(REGION_KINDS.as_chunks::<3>().0) {
            for (sums, &kind) in self.summarise(simd, band, side).into_iter().zip(kinds) {
                for (total, sums) in pooled.kinds[kind].iter_mut().zip(sums) {
                    *total = simd.word_lanes(simd.words(total) + activate(simd, sums));
                }
            }
        }
        let inputs: &[i16; POOLED] = cast_ref(&pooled);
        hidden_layer(simd, &self.first, &self.first_bias, inputs)
    }

    /// Three regions at a time share each load of weights, and their sums still fit the registers.
    #[inline(always)]
    fn summarise<S: Simd>(
        &self,
        simd: S,
        band: &[Features; 3],
        side: Colour,
    ) -> [[S::Products; SUMMARY / PAIRS]; 3] {
        const RUNS: usize = FEATURES / 2 / RUN;
        let band: &[[[[i16; 2]; RUN]; RUNS]; 3] = cast_ref(band);
        let mut chains = [start_chains(simd, &self.summary_bias); 3];
        for (index, rows) in self.summary.as_chunks::<RUN>().0.iter().enumerate() {
            let run = own_half_first(index, RUNS, side);
            for (pair, row) in rows.iter().enumerate() {
                for (chains, region) in chains.iter_mut().zip(band) {
                    add_row(simd, &mut chains[pair % S::CHAINS], row, region[run][pair]);
                }
            }
        }
        [join_chains(simd, chains[0]), join_chains(simd, chains[1]), join_chains(simd, chains[2])]
    }

    #[inline(always)]
    pub(super) fn estimate<S: Simd>(&self, simd: S, hidden: &Hidden) -> Estimate {
        let second = hidden_layer(simd, &self.second, &self.second_bias, hidden);
        Estimate {
            value: output(simd, &second, &self.value).clamp(-MAX_VALUE, MAX_VALUE),
            upside: Spread::new(output(simd, &second, &self.spreads[0])),
            downside: Spread::new(output(simd, &second, &self.spreads[1])),
        }
    }

    /// The weights that turn a point's features into its prior, Black's half first.
    #[inline(always)]
    pub(super) fn prior_weights<S: Simd>(
        &self,
        simd: S,
        hidden: &Hidden,
        side: Colour,
    ) -> Vectors<S> {
        let sums: [_; FEATURES / PAIRS] = layer(simd, &self.policy, &self.policy_bias, hidden);
        let mut vectors = Features::nothing(simd);
        for (vector, &sums) in vectors.iter_mut().zip(sums.as_chunks().0) {
            *vector = simd.narrow_block::<WEIGHT_BITS>(sums);
        }
        // Unlike `seen_by`, a swap stays in the registers.
        if side == Colour::White {
            let (black, white) = vectors.split_at_mut(BLOCKS / 2);
            for (black, white) in black.iter_mut().zip(white) {
                (*black, *white) = (*white, *black);
            }
        }
        vectors
    }
}

/// The priors that eight points' features give, before the [`Head::offsets`].
#[inline(always)]
pub(super) fn priors<S: Simd>(simd: S, weights: &Vectors<S>, points: [&Features; 8]) -> [i32; 8] {
    let mut sums = [simd.products(&[0; PAIRS]); 8];
    for (sum, features) in sums.iter_mut().zip(points) {
        for (lanes, &weights) in features.0.iter().zip(weights) {
            *sum = simd.add_products(*sum, simd.block(lanes).relu(), weights);
        }
    }
    let mut priors = simd.totals(sums);
    for prior in &mut priors {
        *prior >>= (FEATURE_ONE * ACTIVATION_ONE / PRIOR_SCALE).ilog2();
    }
    priors
}

/// At [`VALUE_SCALE`].
#[inline(always)]
fn output<S: Simd>(simd: S, inputs: &Hidden, weights: &[i16; HIDDEN]) -> i32 {
    let mut products = simd.products(&[0; PAIRS]);
    for (inputs, weights) in inputs.as_chunks().0.iter().zip(weights.as_chunks().0) {
        products = simd.add_products(products, simd.block(inputs), simd.block(weights));
    }
    simd.total(simd.fold(products)) / WEIGHT_ONE * VALUE_SCALE / ACTIVATION_ONE
}

#[inline(always)]
fn hidden_layer<S: Simd>(
    simd: S,
    weights: &[[[i16; 2]; HIDDEN]],
    bias: &[i32; HIDDEN],
    inputs: &[i16],
) -> Hidden {
    let sums: [_; HIDDEN / PAIRS] = layer(simd, weights, bias, inputs);
    let mut outputs = [0; HIDDEN];
    for (lanes, &sums) in outputs.as_chunks_mut().0.iter_mut().zip(sums.as_chunks().0) {
        *lanes = simd.block_lanes(simd.narrow_block::<WEIGHT_BITS>(sums).relu());
    }
    outputs
}

#[inline(always)]
fn activate<S: Simd>(simd: S, sums: S::Products) -> S::Words {
    simd.narrow::<WEIGHT_BITS>(sums).relu()
}

/// The sums of a layer's outputs, in parts. Only the first [`Simd::CHAINS`] are used.
type Chains<S, const N: usize> = [[<S as Simd>::Products; N]; RUN];

#[inline(always)]
fn start_chains<S: Simd, const N: usize>(simd: S, bias: &[i32]) -> Chains<S, N> {
    let mut chains = [[simd.products(&[0; PAIRS]); N]; RUN];
    for (sum, lanes) in chains[0].iter_mut().zip(bias.as_chunks().0) {
        *sum = simd.products(lanes);
    }
    chains
}

#[inline(always)]
fn join_chains<S: Simd, const N: usize>(simd: S, chains: Chains<S, N>) -> [S::Products; N] {
    let mut sums = chains[0];
    for chain in &chains[1..S::CHAINS] {
        for (sum, &part) in sums.iter_mut().zip(chain) {
            *sum = simd.merge(*sum, part);
        }
    }
    sums
}

#[inline(always)]
fn layer<S: Simd, const N: usize, const OUTPUTS: usize>(
    simd: S,
    weights: &[[[i16; 2]; OUTPUTS]],
    bias: &[i32; OUTPUTS],
    inputs: &[i16],
) -> [S::Products; N] {
    let mut chains = start_chains(simd, bias);
    let runs = inputs.as_chunks().0.as_chunks::<RUN>().0;
    for (rows, pairs) in weights.as_chunks::<RUN>().0.iter().zip(runs) {
        for (place, (row, &pair)) in rows.iter().zip(pairs).enumerate() {
            add_row(simd, &mut chains[place % S::CHAINS], row, pair);
        }
    }
    join_chains(simd, chains)
}

#[inline(always)]
fn add_row<S: Simd>(simd: S, sums: &mut [S::Products], weights: &[[i16; 2]], inputs: [i16; 2]) {
    let pair = simd.repeat_pair(inputs);
    for (sum, lanes) in sums.iter_mut().zip(cast_slice(weights)) {
        *sum = simd.add_products(*sum, pair, simd.block(lanes));
    }
}
