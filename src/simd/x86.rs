//! What the x86 paths have in common: the vectors of 256 bits.

#![allow(unsafe_code)]

use std::arch::asm;
#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;
use std::ops::Add;

use bytemuck::cast;

use super::register::{bits, operator, signed};
use super::{BLOCK, Bits, PAIRS, Signed, Simd};

/// A set of extensions that includes AVX2, and how it holds the network's blocks. Its methods are
/// those of [`Simd`]. Holding a value proves that the processor has the extensions.
pub(crate) trait Extensions: Copy + Send + Sync {
    type Block: Signed;
    type Products: Copy + Add<Output = Self::Products>;
    const CHAINS: usize;

    fn enter<R>(self, work: impl FnOnce() -> R) -> R;
    fn compress(self, words: Words, chosen: u16, front: &mut [i16; 16]);
    fn block(self, lanes: &[i16; BLOCK]) -> Self::Block;
    fn block_lanes(self, block: Self::Block) -> [i16; BLOCK];
    fn repeat_pair(self, pair: [i16; 2]) -> Self::Block;
    fn products(self, lanes: &[i32; PAIRS]) -> Self::Products;
    fn add_products(
        self,
        sums: Self::Products,
        left: Self::Block,
        right: Self::Block,
    ) -> Self::Products;
    fn fold(self, products: Self::Products) -> Sums;
    fn totals(self, products: [Self::Products; 8]) -> [i32; 8];
    fn narrow<const SHIFT: i32>(self, sums: Self::Products) -> Words;
    fn narrow_block<const SHIFT: i32>(self, sums: [Self::Products; 2]) -> Self::Block;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct X86<E>(pub(super) E);

macro_rules! run {
    ($instructions:expr) => {
        // SAFETY: used only in methods of `Extensions` and of the vectors that only they can make,
        // so the processor has the instructions. None of them touches memory.
        unsafe { $instructions }
    };
}
pub(super) use run;

#[derive(Clone, Copy)]
pub(crate) struct Masks(__m256i);

#[derive(Clone, Copy)]
pub(crate) struct Words(pub(super) __m256i);

#[derive(Clone, Copy)]
pub(crate) struct Sums(pub(super) __m256i);

bits!(Masks, [_mm256_and_si256, _mm256_or_si256, _mm256_xor_si256], |it| [
    _mm256_slli_epi32::<N>(it),
    _mm256_srli_epi32::<N>(it)
]);
bits!(Words, [_mm256_and_si256, _mm256_or_si256, _mm256_xor_si256], |it| [
    _mm256_slli_epi16::<N>(it),
    _mm256_srli_epi16::<N>(it)
]);
signed!(
    Words,
    [_mm256_add_epi16, _mm256_sub_epi16, _mm256_mullo_epi16],
    [_mm256_set1_epi16, _mm256_min_epi16, _mm256_max_epi16]
);
operator!(Sums, Add, add, _mm256_add_epi32);

/// Combines eight 32-bit lanes into one.
macro_rules! reduce {
    ($lanes:expr, $combine:ident) => {
        run!({
            let four =
                $combine(_mm256_castsi256_si128($lanes), _mm256_extracti128_si256::<1>($lanes));
            let two = $combine(four, _mm_unpackhi_epi64(four, four));
            _mm_cvtsi128_si32($combine(two, _mm_shuffle_epi32::<1>(two)))
        })
    };
}

impl<E: Extensions> Simd for X86<E> {
    type Masks = Masks;
    type Words = Words;
    type Sums = Sums;
    type Block = E::Block;
    type Products = E::Products;
    const CHAINS: usize = E::CHAINS;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.enter(work)
    }

    #[inline(always)]
    fn masks(self, lanes: [u32; 8]) -> Masks {
        Masks(cast(lanes))
    }

    #[inline(always)]
    fn mask_lanes(self, masks: Masks) -> [u32; 8] {
        cast(masks.0)
    }

    #[inline(always)]
    fn zero_lanes(self, masks: Masks) -> Masks {
        Masks(run!(_mm256_cmpeq_epi32(masks.0, _mm256_setzero_si256())))
    }

    #[inline(always)]
    fn transpose_halves(self, [first, second, third, fourth]: [Masks; 4]) -> [Masks; 4] {
        run!({
            let low = [
                _mm256_unpacklo_epi32(first.0, second.0),
                _mm256_unpacklo_epi32(third.0, fourth.0),
            ];
            let high = [
                _mm256_unpackhi_epi32(first.0, second.0),
                _mm256_unpackhi_epi32(third.0, fourth.0),
            ];
            [
                Masks(_mm256_unpacklo_epi64(low[0], low[1])),
                Masks(_mm256_unpackhi_epi64(low[0], low[1])),
                Masks(_mm256_unpacklo_epi64(high[0], high[1])),
                Masks(_mm256_unpackhi_epi64(high[0], high[1])),
            ]
        })
    }

    #[inline(always)]
    fn words(self, lanes: &[i16; 16]) -> Words {
        Words(cast(*lanes))
    }

    #[inline(always)]
    fn word_lanes(self, words: Words) -> [i16; 16] {
        cast(words.0)
    }

    #[inline(always)]
    fn swap_halves(self, words: Words) -> Words {
        Words(run!(_mm256_permute4x64_epi64::<0b01_00_11_10>(words.0)))
    }

    #[inline(always)]
    fn swap_neighbours(self, words: Words) -> Words {
        let pairs = Masks(words.0);
        Words((pairs.up::<16>() | pairs.down::<16>()).0)
    }

    #[inline(always)]
    fn nonzero_words(self, words: Words) -> u16 {
        run!({
            let zero = _mm256_cmpeq_epi16(words.0, _mm256_setzero_si256());
            let (low, high) = (_mm256_castsi256_si128(zero), _mm256_extracti128_si256::<1>(zero));
            !_mm_movemask_epi8(_mm_packs_epi16(low, high)) as u16
        })
    }

    #[inline(always)]
    fn compress(self, words: Words, chosen: u16, front: &mut [i16; 16]) {
        self.0.compress(words, chosen, front);
    }

    #[inline(always)]
    fn sums(self, lanes: &[i32; 8]) -> Sums {
        Sums(cast(*lanes))
    }

    #[inline(always)]
    fn greater_sums(self, left: Sums, right: Sums) -> Sums {
        Sums(run!(_mm256_max_epi32(left.0, right.0)))
    }

    #[inline(always)]
    fn greatest(self, sums: Sums) -> i32 {
        reduce!(sums.0, _mm_max_epi32)
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        reduce!(sums.0, _mm_add_epi32)
    }

    #[inline(always)]
    fn totals(self, products: [E::Products; 8]) -> [i32; 8] {
        self.0.totals(products)
    }

    #[inline(always)]
    fn block(self, lanes: &[i16; BLOCK]) -> E::Block {
        self.0.block(lanes)
    }

    #[inline(always)]
    fn block_lanes(self, block: E::Block) -> [i16; BLOCK] {
        self.0.block_lanes(block)
    }

    #[inline(always)]
    fn repeat_pair(self, pair: [i16; 2]) -> E::Block {
        self.0.repeat_pair(pair)
    }

    #[inline(always)]
    fn products(self, lanes: &[i32; PAIRS]) -> E::Products {
        self.0.products(lanes)
    }

    #[inline(always)]
    fn add_products(self, sums: E::Products, left: E::Block, right: E::Block) -> E::Products {
        self.0.add_products(sums, left, right)
    }

    #[inline(always)]
    fn merge(self, left: E::Products, right: E::Products) -> E::Products {
        left + right
    }

    #[inline(always)]
    fn fold(self, products: E::Products) -> Sums {
        self.0.fold(products)
    }

    #[inline(always)]
    fn narrow<const SHIFT: i32>(self, sums: E::Products) -> Words {
        self.0.narrow::<SHIFT>(sums)
    }

    #[inline(always)]
    fn narrow_block<const SHIFT: i32>(self, sums: [E::Products; 2]) -> E::Block {
        self.0.narrow_block::<SHIFT>(sums)
    }
}

/// Asks for the cache line of `value`, without waiting for it.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    // SAFETY: every x86-64 processor has the instruction, and it cannot fault.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
}

/// `value`, with its address in a register of its own. The compiler would otherwise add an index
/// in each instruction that reads it, and Intel's processors split those in two.
#[inline(always)]
#[allow(clippy::pointers_in_nomem_asm_block, reason = "nothing is read through the pointer")]
pub(crate) fn addressed<T>(value: &T) -> &T {
    let mut address = std::ptr::from_ref(value);
    // SAFETY: there is no instruction, so the address stays that of `value`.
    unsafe {
        asm!("/* {0} */", inout(reg) address, options(pure, nomem, nostack, preserves_flags));
        &*address
    }
}
