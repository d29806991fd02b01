//! The network's blocks as pairs of AVX2 registers.

#![allow(unsafe_code)]

#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use bytemuck::cast;

use super::pack::Pack;
use super::x86::{Extensions, Sums, Words, X86, run};
use super::{BLOCK, PAIRS, shuffle};

/// AVX2 and the extensions that came with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<X86<Self>> {
        let supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        supported.then_some(X86(Self(())))
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Extensions for Avx2 {
    type Block = Pack<Words, 2>;
    type Products = Pack<Sums, 2>;
    const CHAINS: usize = 1;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        run!(with_avx2(work))
    }

    #[inline(always)]
    fn totals(self, products: [Self::Products; 8]) -> [i32; 8] {
        let mut sums = [products[0].0[0]; 8];
        for (sums, products) in sums.iter_mut().zip(products) {
            *sums = self.fold(products);
        }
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
    fn compress(self, words: Words, chosen: u16, front: &mut [i16; 16]) {
        shuffle::compress(
            cast(words.0),
            chosen,
            front,
            #[inline(always)]
            |half, sources| run!(_mm_shuffle_epi8(half, sources)),
        );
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

    #[inline(always)]
    fn narrow_block<const SHIFT: i32>(self, [low, high]: [Self::Products; 2]) -> Self::Block {
        Pack([self.narrow::<SHIFT>(low), self.narrow::<SHIFT>(high)])
    }
}
