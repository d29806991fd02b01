//! Vectors as WebAssembly's `simd128`. A module cannot ask for that as it runs, so the build
//! chooses, with `-C target-feature=+simd128`.

#[allow(clippy::wildcard_imports)]
use std::arch::wasm32::*;

use bytemuck::{Pod, Zeroable};

use super::register::{bits, operator, signed};
use super::short::Short;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd128;

macro_rules! run {
    ($instructions:expr) => {
        $instructions
    };
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Masks(v128);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Words(v128);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Sums(v128);

bits!(Masks, [v128_and, v128_or, v128_xor], |it| [
    u32x4_shl(it, N as u32),
    u32x4_shr(it, N as u32)
]);
bits!(Words, [v128_and, v128_or, v128_xor], |it| [
    u16x8_shl(it, N as u32),
    u16x8_shr(it, N as u32)
]);
signed!(Words, [i16x8_add, i16x8_sub, i16x8_mul], [i16x8_splat, i16x8_min, i16x8_max]);
operator!(Sums, Add, add, i32x4_add);

impl Short for Simd128 {
    type Masks = Masks;
    type Words = Words;
    type Sums = Sums;
    type Products = Sums;

    #[inline(always)]
    fn zero_lanes(masks: Masks) -> Masks {
        Masks(u32x4_eq(masks.0, u32x4_splat(0)))
    }

    #[inline(always)]
    fn transpose([first, second, third, fourth]: [Masks; 4]) -> [Masks; 4] {
        let zip = |a, b| (u32x4_shuffle::<0, 4, 1, 5>(a, b), u32x4_shuffle::<2, 6, 3, 7>(a, b));
        let (odd, even) = (zip(first.0, third.0), zip(second.0, fourth.0));
        let (low, high) = (zip(odd.0, even.0), zip(odd.1, even.1));
        [low.0, low.1, high.0, high.1].map(Masks)
    }

    #[inline(always)]
    fn nonzero_words([low, high]: [Words; 2]) -> u16 {
        !i8x16_bitmask(i8x16_eq(i8x16_narrow_i16x8(low.0, high.0), i8x16_splat(0)))
    }

    #[inline(always)]
    fn shuffle_bytes(words: Words, sources: Words) -> Words {
        Words(i8x16_swizzle(words.0, sources.0))
    }

    #[inline(always)]
    fn greater_sums(left: Sums, right: Sums) -> Sums {
        Sums(i32x4_max(left.0, right.0))
    }

    #[inline(always)]
    fn greatest(Sums(four): Sums) -> i32 {
        let two = i32x4_max(four, i32x4_shuffle::<2, 3, 0, 1>(four, four));
        i32x4_extract_lane::<0>(two).max(i32x4_extract_lane::<1>(two))
    }

    #[inline(always)]
    fn pair_sums(Sums(left): Sums, Sums(right): Sums) -> Sums {
        Sums(i32x4_shuffle::<0, 2, 4, 6>(left, right))
            + Sums(i32x4_shuffle::<1, 3, 5, 7>(left, right))
    }

    #[inline(always)]
    fn products(sums: Sums) -> Sums {
        sums
    }

    #[inline(always)]
    fn add_products(sums: Sums, left: Words, right: Words) -> Sums {
        sums + Sums(i32x4_dot_i16x8(left.0, right.0))
    }

    #[inline(always)]
    fn sums(products: Sums) -> Sums {
        products
    }

    #[inline(always)]
    fn narrow<const SHIFT: i32>(low: Sums, high: Sums) -> Words {
        Words(i16x8_narrow_i32x4(i32x4_shr(low.0, SHIFT as u32), i32x4_shr(high.0, SHIFT as u32)))
    }
}
