//! Vectors as NEON registers, which every 64-bit ARM system has.

#![allow(unsafe_code)]

#[allow(clippy::wildcard_imports)]
use std::arch::aarch64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::register::{bits, operator, signed};
use super::short::Short;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon;

macro_rules! run {
    ($instructions:expr) => {
        // SAFETY: this module is compiled only for 64-bit ARM, which has NEON. None of the instructions
        // touches memory.
        unsafe { $instructions }
    };
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Masks(uint32x4_t);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Words(int16x8_t);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Sums(int32x4_t);

bits!(Masks, [vandq_u32, vorrq_u32, veorq_u32], |it| [vshlq_n_u32::<N>(it), vshrq_n_u32::<N>(it)]);
bits!(Words, [vandq_s16, vorrq_s16, veorq_s16], |it| [
    vshlq_n_s16::<N>(it),
    cast(vshrq_n_u16::<N>(cast(it)))
]);
signed!(Words, [vaddq_s16, vsubq_s16, vmulq_s16], [vdupq_n_s16, vminq_s16, vmaxq_s16]);
operator!(Sums, Add, add, vaddq_s32);

impl Short for Neon {
    type Masks = Masks;
    type Words = Words;
    type Sums = Sums;
    /// A lane for each product. NEON adds to these as it multiplies, and pairs them up only once.
    type Products = [int32x4_t; 2];

    #[inline(always)]
    fn zero_lanes(masks: Masks) -> Masks {
        Masks(run!(vceqzq_u32(masks.0)))
    }

    #[inline(always)]
    fn transpose([first, second, third, fourth]: [Masks; 4]) -> [Masks; 4] {
        run!({
            let (odd, even) = (vzipq_u32(first.0, third.0), vzipq_u32(second.0, fourth.0));
            let (low, high) = (vzipq_u32(odd.0, even.0), vzipq_u32(odd.1, even.1));
            [Masks(low.0), Masks(low.1), Masks(high.0), Masks(high.1)]
        })
    }

    #[inline(always)]
    fn nonzero_words([low, high]: [Words; 2]) -> u16 {
        let bits: [uint16x8_t; 2] = cast(std::array::from_fn::<u16, 16, _>(|lane| 1 << lane));
        run!(vaddvq_u16(vorrq_u16(
            vandq_u16(vtstq_s16(low.0, low.0), bits[0]),
            vandq_u16(vtstq_s16(high.0, high.0), bits[1]),
        )))
    }

    #[inline(always)]
    fn shuffle_bytes(words: Words, sources: Words) -> Words {
        cast(run!(vqtbl1q_u8(cast(words), cast(sources))))
    }

    #[inline(always)]
    fn greater_sums(left: Sums, right: Sums) -> Sums {
        Sums(run!(vmaxq_s32(left.0, right.0)))
    }

    #[inline(always)]
    fn greatest(sums: Sums) -> i32 {
        run!(vmaxvq_s32(sums.0))
    }

    #[inline(always)]
    fn pair_sums(left: Sums, right: Sums) -> Sums {
        Sums(run!(vpaddq_s32(left.0, right.0)))
    }

    #[inline(always)]
    fn products(sums: Sums) -> Self::Products {
        run!([vzip1q_s32(sums.0, vdupq_n_s32(0)), vzip2q_s32(sums.0, vdupq_n_s32(0))])
    }

    #[inline(always)]
    fn add_products([low, mut high]: Self::Products, left: Words, right: Words) -> Self::Products {
        // Where one factor repeats a pair, `vmlal_high_s16` compiles to two instructions.
        run!(std::arch::asm!(
            "smlal2 {:v}.4s, {:v}.8h, {:v}.8h",
            inout(vreg) high,
            in(vreg) left.0,
            in(vreg) right.0,
            options(pure, nomem, nostack, preserves_flags),
        ));
        [run!(vmlal_s16(low, vget_low_s16(left.0), vget_low_s16(right.0))), high]
    }

    #[inline(always)]
    fn sums([low, high]: Self::Products) -> Sums {
        Sums(run!(vpaddq_s32(low, high)))
    }

    #[inline(always)]
    fn narrow<const SHIFT: i32>(low: Sums, high: Sums) -> Words {
        Words(run!(vqshrn_high_n_s32::<SHIFT>(vqshrn_n_s32::<SHIFT>(low.0), high.0)))
    }
}

/// Asks for the cache line of `value`, without waiting for it.
#[inline(always)]
#[allow(clippy::pointers_in_nomem_asm_block, reason = "nothing is read through the pointer")]
pub(crate) fn prefetch<T>(value: &T) {
    // SAFETY: the instruction is a hint, and cannot fault.
    unsafe {
        std::arch::asm!(
            "prfm pldl1keep, [{}]",
            in(reg) std::ptr::from_ref(value),
            options(nomem, nostack, preserves_flags),
        );
    }
}
