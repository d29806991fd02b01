//! A number for each feature: a row of weights, a point's cell, or a region's pool.

use bytemuck::{Pod, Zeroable};

use super::shape::FEATURES;
use crate::board::Colour;
use crate::simd::{BLOCK, Simd};

pub(super) const BLOCKS: usize = FEATURES / BLOCK;
const _: () = assert!(FEATURES.is_multiple_of(2 * BLOCK), "each colour has whole blocks");

/// [`Features`] in registers.
pub(super) type Vectors<S> = [<S as Simd>::Block; BLOCKS];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Features(pub(crate) [[i16; BLOCK]; BLOCKS]);

impl Features {
    #[inline(always)]
    pub(super) fn nothing<S: Simd>(simd: S) -> Vectors<S> {
        [simd.block(&[0; BLOCK]); BLOCKS]
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> Vectors<S> {
        self.seen_by(simd, Colour::Black)
    }

    /// The vectors, with the half of `colour` first. Doing so twice changes nothing.
    #[inline(always)]
    pub(super) fn seen_by<S: Simd>(&self, simd: S, colour: Colour) -> Vectors<S> {
        let mut vectors = Self::nothing(simd);
        for (index, vector) in vectors.iter_mut().enumerate() {
            *vector = simd.block(&self.0[own_half_first(index, BLOCKS, colour)]);
        }
        vectors
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, simd: S, vectors: Vectors<S>) {
        for (lanes, vector) in self.0.iter_mut().zip(vectors) {
            *lanes = simd.block_lanes(vector);
        }
    }
}

#[inline(always)]
pub(super) fn add<S: Simd>(mut sums: Vectors<S>, terms: Vectors<S>) -> Vectors<S> {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum = *sum + term;
    }
    sums
}

/// Where the part at `index` of the features goes, if they are cut into `parts` and the half of
/// `colour` comes first.
#[inline(always)]
pub(super) const fn own_half_first(index: usize, parts: usize, colour: Colour) -> usize {
    index ^ (parts / 2 * colour.index())
}
