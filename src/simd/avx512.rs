//! The network's blocks as AVX-512 registers.

#![allow(unsafe_code)]

#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx2::Avx2;
use super::register::{bits, operator, signed};
use super::x86::{Extensions, Sums, Words, X86, run};
use super::{BLOCK, PAIRS};

/// AVX-512 as Ice Lake and Zen 4 have it. Earlier processors lack VBMI2, and lose as much by
/// lowering their clock for wide vectors as they gain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<X86<Self>> {
        let supported = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vnni");
        supported.then_some(X86(Self(())))
    }

    /// On Ice Lake it does not. BF16 tells Zen 4, Sapphire Rapids and later processors from that.
    pub(super) fn outruns_avx2() -> bool {
        is_x86_feature_detected!("avx512bf16")
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi2,avx512vnni")]
#[target_feature(enable = "bmi1,bmi2,lzcnt,popcnt")]
#[inline]
fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[derive(Clone, Copy)]
pub(crate) struct Block(__m512i);

#[derive(Clone, Copy)]
pub(crate) struct Products(__m512i);

bits!(Block, [_mm512_and_si512, _mm512_or_si512, _mm512_xor_si512], |it| [
    _mm512_sll_epi16(it, _mm_cvtsi32_si128(N)),
    _mm512_srl_epi16(it, _mm_cvtsi32_si128(N))
]);
signed!(
    Block,
    [_mm512_add_epi16, _mm512_sub_epi16, _mm512_mullo_epi16],
    [_mm512_set1_epi16, _mm512_min_epi16, _mm512_max_epi16]
);
operator!(Products, Add, add, _mm512_add_epi32);

/// Interleaves two vectors by their lower halves and by their upper ones, and adds the results.
macro_rules! halve {
    ($low:ident, $high:ident, $left:expr, $right:expr) => {{
        let (left, right) = ($left, $right);
        _mm512_add_epi32($low(left, right), $high(left, right))
    }};
}

impl Extensions for Avx512 {
    type Block = Block;
    type Products = Products;
    const CHAINS: usize = 4;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        run!(with_avx512(work))
    }

    #[inline(always)]
    fn compress(self, words: Words, chosen: u16, front: &mut [i16; 16]) {
        // Compressing straight into memory is many times slower on Zen 4.
        *front = cast(run!(_mm256_mask_compress_epi16(words.0, chosen, words.0)));
    }

    #[inline(always)]
    fn block(self, lanes: &[i16; BLOCK]) -> Block {
        Block(cast(*lanes))
    }

    #[inline(always)]
    fn block_lanes(self, block: Block) -> [i16; BLOCK] {
        cast(block.0)
    }

    #[inline(always)]
    fn repeat_pair(self, pair: [i16; 2]) -> Block {
        Block(run!(_mm512_set1_epi32(cast(pair))))
    }

    #[inline(always)]
    fn products(self, lanes: &[i32; PAIRS]) -> Products {
        Products(cast(*lanes))
    }

    #[inline(always)]
    fn add_products(self, sums: Products, left: Block, right: Block) -> Products {
        Products(run!(_mm512_dpwssd_epi32(sums.0, left.0, right.0)))
    }

    #[inline(always)]
    fn fold(self, products: Products) -> Sums {
        let [low, high] = cast(products.0);
        Sums(low) + Sums(high)
    }

    #[inline(always)]
    fn totals(self, products: [Products; 8]) -> [i32; 8] {
        macro_rules! two {
            ($first:expr) => {
                halve!(
                    _mm512_unpacklo_epi32,
                    _mm512_unpackhi_epi32,
                    products[$first].0,
                    products[$first + 1].0
                )
            };
        }
        let quarters = run!({
            let low = halve!(_mm512_unpacklo_epi64, _mm512_unpackhi_epi64, two!(0), two!(2));
            let high = halve!(_mm512_unpacklo_epi64, _mm512_unpackhi_epi64, two!(4), two!(6));
            _mm512_add_epi32(
                _mm512_mask_blend_epi32(0xf0f0, low, high),
                _mm512_permutex2var_epi64(low, cast([2u64, 3, 8, 9, 6, 7, 12, 13]), high),
            )
        });
        cast(self.fold(Products(quarters)).0)
    }

    #[inline(always)]
    fn narrow<const SHIFT: i32>(self, sums: Products) -> Words {
        Words(run!(_mm512_cvtsepi32_epi16(_mm512_sra_epi32(sums.0, _mm_cvtsi32_si128(SHIFT)))))
    }

    #[inline(always)]
    fn narrow_block<const SHIFT: i32>(self, [low, high]: [Products; 2]) -> Block {
        Block(run!({
            let shift = _mm_cvtsi32_si128(SHIFT);
            let interleaved =
                _mm512_packs_epi32(_mm512_sra_epi32(low.0, shift), _mm512_sra_epi32(high.0, shift));
            _mm512_permutexvar_epi64(cast([0u64, 2, 4, 6, 1, 3, 5, 7]), interleaved)
        }))
    }
}
