//! Vectors as AVX2 registers.

#![allow(unsafe_code)]

use std::arch::asm;
#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use bytemuck::cast;

use super::pack::Pack;
use super::register::{bits, operator, signed};
use super::{BLOCK, Bits, PAIRS, Simd};

/// Proof that the processor has AVX2 and the extensions that came with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        supported.then_some(Self(()))
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

macro_rules! run {
    ($instructions:expr) => {
        // SAFETY: used only in methods of `Avx2` and of the vectors that only it can make, so
        // `Avx2::detect` has found the instructions. None of them touches memory.
        unsafe { $instructions }
    };
}

#[derive(Clone, Copy)]
pub(crate) struct Masks(__m256i);

#[derive(Clone, Copy)]
pub(crate) struct Words(__m256i);

#[derive(Clone, Copy)]
pub(crate) struct Sums(__m256i);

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

impl Simd for Avx2 {
    type Masks = Masks;
    type Words = Words;
    type Sums = Sums;
    type Block = Pack<Words, 2>;
    type Products = Pack<Sums, 2>;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        run!(with_avx2(work))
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
    fn totals(self, sums: [Sums; 8]) -> [i32; 8] {
        cast(run!({
            let low = _mm256_hadd_epi32(
                _mm256_hadd_epi32(sums[0].0, sums[1].0),
                _mm256_hadd_epi32(sums[2].0, sums[3].0),
            );
            let high = _mm256_hadd_epi32(
                _mm256_hadd_epi32(sums[4].0, sums[5].0),
                _mm256_hadd_epi32(sums[6].0, sums[7].0),
            );
            _mm256_add_epi32(
                _mm256_permute2x128_si256::<0x20>(low, high),
                _mm256_permute2x128_si256::<0x31>(low, high),
            )
        }))
    }

    #[inline(always)]
    fn block(self, lanes: &[i16; BLOCK]) -> Self::Block {
        let [low, high] = cast(*lanes);
        Pack([Words(low), Words(high)])
    }

    #[inline(always)]
    fn block_lanes(self, Pack([low, high]): Self::Block) -> [i16; BLOCK] {
        cast([low.0, high.0])
    }

    #[inline(always)]
    fn repeat_pair(self, pair: [i16; 2]) -> Self::Block {
        Pack([Words(run!(_mm256_set1_epi32(cast(pair)))); 2])
    }

    #[inline(always)]
    fn products(self, lanes: &[i32; PAIRS]) -> Self::Products {
        let [low, high] = cast(*lanes);
        Pack([Sums(low), Sums(high)])
    }

    #[inline(always)]
    fn add_products(
        self,
        sums: Self::Products,
        Pack(left): Self::Block,
        Pack(right): Self::Block,
    ) -> Self::Products {
        sums + Pack(run!([
            Sums(_mm256_madd_epi16(left[0].0, right[0].0)),
            Sums(_mm256_madd_epi16(left[1].0, right[1].0)),
        ]))
    }

    #[inline(always)]
    fn fold(self, Pack([low, high]): Self::Products) -> Sums {
        low + high
    }

    #[inline(always)]
    fn narrow<const SHIFT: i32>(self, Pack([low, high]): Self::Products) -> Words {
        Words(run!({
            let interleaved = _mm256_packs_epi32(
                _mm256_srai_epi32::<SHIFT>(low.0),
                _mm256_srai_epi32::<SHIFT>(high.0),
            );
            _mm256_permute4x64_epi64::<0b11_01_10_00>(interleaved)
        }))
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
