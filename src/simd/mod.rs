//! Vectors, on each instruction set and as plain arrays.
//!
//! Kernels are written once against [`Simd`], so all paths give identical results. The board's
//! geometry fixes some vectors at 256 bits, and the network works in blocks of 512. A back end
//! holds each in as many registers as it needs.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod pack;
mod path;
mod portable;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod register;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
mod short;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod shuffle;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Sub};

#[cfg(target_arch = "aarch64")]
pub(crate) use neon::prefetch;
pub(crate) use path::{CodePath, dispatch};
pub(crate) use portable::Portable;
#[cfg(not(target_arch = "x86_64"))]
pub(crate) use portable::addressed;
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub(crate) use portable::prefetch;
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::{addressed, prefetch};

/// The `i16` in a [`Simd::Block`].
pub(crate) const BLOCK: usize = 32;
/// The `i32` in a [`Simd::Products`], one for each pair of a block.
pub(crate) const PAIRS: usize = BLOCK / 2;

/// Bit masks: one `u32`, or a vector.
pub(crate) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// Moves every bit `N` places up.
    fn up<const N: i32>(self) -> Self;
    /// Moves every bit `N` places down.
    fn down<const N: i32>(self) -> Self;
}

impl Bits for u32 {
    #[inline(always)]
    fn up<const N: i32>(self) -> Self {
        self << N
    }

    #[inline(always)]
    fn down<const N: i32>(self) -> Self {
        self >> N
    }
}

/// Small numbers that are also bit masks: one `u32`, or sixteen `i16` side by side.
pub(crate) trait Numbers: Bits + Add<Output = Self> + Mul<Output = Self> {
    /// `number` in as many lanes as `self` has.
    fn all(self, number: u8) -> Self;
    fn lesser(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
}

impl Numbers for u32 {
    #[inline(always)]
    fn all(self, number: u8) -> Self {
        number.into()
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        self.min(other)
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        self.max(other)
    }
}

/// `i16` side by side.
pub(crate) trait Signed: Numbers + Sub<Output = Self> {
    #[inline(always)]
    fn relu(self) -> Self {
        self.greater(self.all(0))
    }
}

/// An instruction set. Holding a value proves that the processor has it. Arithmetic wraps.
pub(crate) trait Simd: Copy + Send + Sync {
    /// Eight `u32`.
    type Masks: Bits;
    /// Sixteen `i16`.
    type Words: Signed;
    /// Eight `i32`.
    type Sums: Copy + Add<Output = Self::Sums>;
    /// [`BLOCK`] `i16`.
    type Block: Signed;
    /// [`PAIRS`] running sums of products.
    type Products: Copy;
    /// The running sums that a layer should share its rows among, since adding products to one
    /// sum waits for the last addition.
    const CHAINS: usize = 1;

    /// Runs `work` in a function compiled for this instruction set.
    ///
    /// Only code inlined into `work` benefits, so mark the closure `#[inline(always)]`, and
    /// enter again at the top of each recursive function. Entering again in code that has many
    /// callers also saves compiling it anew for each.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    fn masks(self, lanes: [u32; 8]) -> Self::Masks;
    fn mask_lanes(self, masks: Self::Masks) -> [u32; 8];
    /// All ones in the lanes that are zero, and zero in the others.
    fn zero_lanes(self, masks: Self::Masks) -> Self::Masks;
    /// Transposes the lower halves and the upper halves, each as a 4×4 matrix.
    fn transpose_halves(self, rows: [Self::Masks; 4]) -> [Self::Masks; 4];

    fn words(self, lanes: &[i16; 16]) -> Self::Words;
    fn word_lanes(self, words: Self::Words) -> [i16; 16];
    fn swap_halves(self, words: Self::Words) -> Self::Words;
    /// Swaps each even lane with the next.
    fn swap_neighbours(self, words: Self::Words) -> Self::Words;
    /// A bit for each lane that is not zero.
    fn nonzero_words(self, words: Self::Words) -> u16;
    /// Writes the lanes whose bits are set to the start of `front`. Its rest may become anything.
    fn compress(self, words: Self::Words, chosen: u16, front: &mut [i16; 16]);

    fn sums(self, lanes: &[i32; 8]) -> Self::Sums;
    fn greater_sums(self, left: Self::Sums, right: Self::Sums) -> Self::Sums;
    fn greatest(self, sums: Self::Sums) -> i32;
    fn total(self, sums: Self::Sums) -> i32;

    fn block(self, lanes: &[i16; BLOCK]) -> Self::Block;
    fn block_lanes(self, block: Self::Block) -> [i16; BLOCK];
    fn repeat_pair(self, pair: [i16; 2]) -> Self::Block;

    fn products(self, lanes: &[i32; PAIRS]) -> Self::Products;
    /// Multiplies lane by lane, and adds each two neighbouring products to their sum.
    fn add_products(
        self,
        sums: Self::Products,
        left: Self::Block,
        right: Self::Block,
    ) -> Self::Products;
    /// Adds lane by lane.
    fn merge(self, left: Self::Products, right: Self::Products) -> Self::Products;
    /// The sum of the lanes of each vector.
    fn totals(self, products: [Self::Products; 8]) -> [i32; 8];
    /// Adds the upper half to the lower.
    fn fold(self, products: Self::Products) -> Self::Sums;
    /// Shifts down by `SHIFT` bits and saturates to `i16`.
    fn narrow<const SHIFT: i32>(self, sums: Self::Products) -> Self::Words;
    /// [`Self::narrow`] for a whole block.
    #[inline(always)]
    fn narrow_block<const SHIFT: i32>(self, [low, high]: [Self::Products; 2]) -> Self::Block {
        let (low, high) = (self.narrow::<SHIFT>(low), self.narrow::<SHIFT>(high));
        self.block(&bytemuck::cast([self.word_lanes(low), self.word_lanes(high)]))
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn every_operation<S: Simd>(simd: S, seed: u64) -> impl PartialEq + std::fmt::Debug + use<S> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let [a, b] =
            [(); 2].map(|()| simd.masks(rng.random::<[u32; 8]>().map(|x| x >> (x % 64).min(31))));
        let masks = [(a & !b).up::<3>(), (a | b).down::<5>(), a ^ b, simd.zero_lanes(a)];
        let [c, d] = [(); 2].map(|()| simd.words(&rng.random()));
        let [left, right] = [(); 2].map(|()| simd.block(&rng.random()));
        let products = simd.add_products(simd.products(&rng.random()), left, right);
        let blocks = [
            (left - right).relu() + left,
            simd.repeat_pair(rng.random()),
            simd.narrow_block::<14>([products, simd.products(&rng.random())]),
        ];
        let sums = [simd.fold(products), simd.sums(&rng.random()) + simd.fold(products)];
        let words = [
            c + d * c.all(7),
            (c - d).relu(),
            (c & !d).up::<3>() ^ (c | d).down::<5>(),
            simd.swap_halves(c.lesser(d)),
            simd.swap_neighbours(c),
            simd.narrow::<14>(products),
        ];
        let (chosen, mut front) = (rng.random(), [0; 16]);
        simd.compress(c, chosen, &mut front);
        (
            front[..chosen.count_ones() as usize].to_vec(),
            simd.transpose_halves(masks).map(|masks| simd.mask_lanes(masks)),
            words.map(|words| simd.word_lanes(words)),
            blocks.map(|block| simd.block_lanes(block)),
            simd.nonzero_words(d.relu()),
            simd.totals([(); 8].map(|()| simd.merge(products, simd.products(&rng.random())))),
            simd.greatest(simd.greater_sums(sums[0], sums[1])),
            simd.total(sums[1]),
        )
    }

    #[test]
    fn every_operation_equals_its_portable_twin() {
        for (seed, path) in
            (0..600).zip(CodePath::supported().collect::<Vec<_>>().into_iter().cycle())
        {
            let tuned = dispatch!(path, simd => format!("{:?}", every_operation(simd, seed)));
            assert_eq!(tuned, format!("{:?}", every_operation(Portable, seed)));
        }
    }
}
