//! 256-bit vectors, as AVX2 instructions and as plain arrays.
//!
//! Kernels are written once against [`Simd`], so both paths give identical results.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Sub};

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::{Avx2, addressed, prefetch};
pub(crate) use portable::Portable;
#[cfg(not(target_arch = "x86_64"))]
pub(crate) use portable::{addressed, prefetch};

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

/// An instruction set. Holding a value proves that the processor has it. Arithmetic wraps.
pub(crate) trait Simd: Copy + Send + Sync {
    /// Eight `u32`.
    type Masks: Bits;
    /// Sixteen `i16`.
    type Words: Numbers + Sub<Output = Self::Words>;
    /// Eight `i32`.
    type Sums: Copy + Add<Output = Self::Sums>;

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
    fn repeat_pair(self, pair: [i16; 2]) -> Self::Words;
    fn swap_halves(self, words: Self::Words) -> Self::Words;
    /// Swaps each even lane with the next.
    fn swap_neighbours(self, words: Self::Words) -> Self::Words;
    /// A bit for each lane that is not zero.
    fn nonzero_words(self, words: Self::Words) -> u16;
    #[inline(always)]
    fn relu(self, words: Self::Words) -> Self::Words {
        words.greater(words.all(0))
    }
    /// Multiplies lane by lane, and adds each two neighbouring products.
    fn dot_pairs(self, left: Self::Words, right: Self::Words) -> Self::Sums;

    fn sums(self, lanes: &[i32; 8]) -> Self::Sums;
    fn greater_sums(self, left: Self::Sums, right: Self::Sums) -> Self::Sums;
    fn greatest(self, sums: Self::Sums) -> i32;
    fn total(self, sums: Self::Sums) -> i32;
    /// The [`Self::total`] of each vector.
    fn totals(self, sums: [Self::Sums; 8]) -> [i32; 8];
    /// Shifts down by `SHIFT` bits and saturates to `i16`.
    fn narrow<const SHIFT: i32>(self, sums: [Self::Sums; 2]) -> Self::Words;
}

/// The instruction set that a computation runs on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CodePath {
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    Portable,
}

impl CodePath {
    /// The fastest path that this processor supports.
    pub(crate) fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    #[cfg(feature = "tools")]
    pub(crate) fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            Self::Portable => "portable",
        }
    }
}

/// Evaluates `$body` with `$simd` bound to the instruction set of a [`CodePath`].
macro_rules! dispatch {
    ($path:expr, $simd:ident => $body:expr) => {
        match $path {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::CodePath::Avx2($simd) => $crate::simd::Simd::enter(
                $simd,
                #[inline(always)]
                || $body,
            ),
            $crate::simd::CodePath::Portable => {
                let $simd = $crate::simd::Portable;
                $body
            }
        }
    };
}
pub(crate) use dispatch;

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
        let sums = [simd.dot_pairs(c, d), simd.sums(&rng.random()) + simd.dot_pairs(c, c)];
        let words = [
            c + d * c.all(7),
            simd.relu(c - d),
            (c & !d).up::<3>() ^ (c | d).down::<5>(),
            simd.swap_halves(c.lesser(d)),
            simd.swap_neighbours(c),
            simd.repeat_pair(rng.random()),
            simd.narrow::<14>(sums),
        ];
        (
            simd.transpose_halves(masks).map(|masks| simd.mask_lanes(masks)),
            words.map(|words| simd.word_lanes(words)),
            simd.nonzero_words(simd.relu(d)),
            simd.totals([(); 8].map(|()| simd.sums(&rng.random()))),
            simd.greatest(simd.greater_sums(sums[0], sums[1])),
            simd.total(sums[1]),
        )
    }

    #[test]
    fn every_operation_equals_its_portable_twin() {
        for seed in 0..200 {
            let tuned =
                dispatch!(CodePath::detect(), simd => format!("{:?}", every_operation(simd, seed)));
            assert_eq!(tuned, format!("{:?}", every_operation(Portable, seed)));
        }
    }
}
