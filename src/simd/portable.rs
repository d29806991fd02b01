//! Vectors as arrays, for any processor.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Sub};

use bytemuck::cast;

use super::pack::Pack;
use super::{BLOCK, Bits, Numbers, PAIRS, Signed, Simd};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

#[derive(Clone, Copy)]
pub(crate) struct Lanes<T, const N: usize>([T; N]);

macro_rules! lanewise {
    ($vector:ty, $operator:ident, $method:ident, $scalar:ident) => {
        impl $operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for (lane, other) in self.0.iter_mut().zip(other.0) {
                    *lane = (*lane).$scalar(other);
                }
                self
            }
        }
    };
}

macro_rules! bits {
    ($lane:ty, $lanes:literal, $unsigned:ty) => {
        lanewise!(Lanes<$lane, $lanes>, BitAnd, bitand, bitand);
        lanewise!(Lanes<$lane, $lanes>, BitOr, bitor, bitor);
        lanewise!(Lanes<$lane, $lanes>, BitXor, bitxor, bitxor);

        impl Not for Lanes<$lane, $lanes> {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self([!0; $lanes])
            }
        }

        impl Bits for Lanes<$lane, $lanes> {
            #[inline(always)]
            fn up<const N: i32>(self) -> Self {
                Self(from_fn(|lane| self.0[lane] << N))
            }

            #[inline(always)]
            fn down<const N: i32>(self) -> Self {
                Self(from_fn(|lane| (self.0[lane] as $unsigned >> N) as $lane))
            }
        }
    };
}

bits!(u32, 8, u32);
bits!(i16, 16, u16);
lanewise!(Lanes<i16, 16>, Add, add, wrapping_add);
lanewise!(Lanes<i16, 16>, Sub, sub, wrapping_sub);
lanewise!(Lanes<i16, 16>, Mul, mul, wrapping_mul);
lanewise!(Lanes<i32, 8>, Add, add, wrapping_add);
lanewise!(Lanes<i32, PAIRS>, Add, add, wrapping_add);

impl Numbers for Lanes<i16, 16> {
    #[inline(always)]
    fn all(self, number: u8) -> Self {
        Self([number.into(); 16])
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane].min(other.0[lane])))
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane].max(other.0[lane])))
    }
}

impl Signed for Lanes<i16, 16> {}

impl Simd for Portable {
    type Masks = Lanes<u32, 8>;
    type Words = Lanes<i16, 16>;
    type Sums = Lanes<i32, 8>;
    type Block = Pack<Self::Words, 2>;
    type Products = Lanes<i32, PAIRS>;

    // A debug build would compile the work anew for each module that calls it.
    #[cfg_attr(not(debug_assertions), inline)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn masks(self, lanes: [u32; 8]) -> Self::Masks {
        Lanes(lanes)
    }

    #[inline(always)]
    fn mask_lanes(self, masks: Self::Masks) -> [u32; 8] {
        masks.0
    }

    #[inline(always)]
    fn zero_lanes(self, masks: Self::Masks) -> Self::Masks {
        Lanes(from_fn(|lane| if masks.0[lane] == 0 { u32::MAX } else { 0 }))
    }

    #[inline(always)]
    fn transpose_halves(self, rows: [Self::Masks; 4]) -> [Self::Masks; 4] {
        from_fn(|row| Lanes(from_fn(|lane| rows[lane % 4].0[lane / 4 * 4 + row])))
    }

    #[inline(always)]
    fn words(self, lanes: &[i16; 16]) -> Self::Words {
        Lanes(*lanes)
    }

    #[inline(always)]
    fn word_lanes(self, words: Self::Words) -> [i16; 16] {
        words.0
    }

    #[inline(always)]
    fn swap_halves(self, words: Self::Words) -> Self::Words {
        Lanes(from_fn(|lane| words.0[lane ^ 8]))
    }

    #[inline(always)]
    fn swap_neighbours(self, words: Self::Words) -> Self::Words {
        Lanes(from_fn(|lane| words.0[lane ^ 1]))
    }

    #[inline(always)]
    fn nonzero_words(self, words: Self::Words) -> u16 {
        words.0.iter().rev().fold(0, |bits, &lane| bits << 1 | u16::from(lane != 0))
    }

    #[inline(always)]
    fn compress(self, words: Self::Words, chosen: u16, front: &mut [i16; 16]) {
        let mut count = 0;
        for (lane, word) in words.0.into_iter().enumerate() {
            front[count] = word;
            count += usize::from(chosen >> lane & 1);
        }
    }

    #[inline(always)]
    fn sums(self, lanes: &[i32; 8]) -> Self::Sums {
        Lanes(*lanes)
    }

    #[inline(always)]
    fn greater_sums(self, left: Self::Sums, right: Self::Sums) -> Self::Sums {
        Lanes(from_fn(|lane| left.0[lane].max(right.0[lane])))
    }

    #[inline(always)]
    fn greatest(self, sums: Self::Sums) -> i32 {
        sums.0.into_iter().fold(i32::MIN, i32::max)
    }

    #[inline(always)]
    fn total(self, sums: Self::Sums) -> i32 {
        sums.0.into_iter().fold(0, i32::wrapping_add)
    }

    #[inline(always)]
    fn merge(self, left: Self::Products, right: Self::Products) -> Self::Products {
        left + right
    }

    #[inline(always)]
    fn totals(self, products: [Self::Products; 8]) -> [i32; 8] {
        products.map(|products| self.total(self.fold(products)))
    }

    #[inline(always)]
    fn block(self, lanes: &[i16; BLOCK]) -> Self::Block {
        let [low, high] = cast(*lanes);
        Pack([Lanes(low), Lanes(high)])
    }

    #[inline(always)]
    fn block_lanes(self, Pack([low, high]): Self::Block) -> [i16; BLOCK] {
        cast([low.0, high.0])
    }

    #[inline(always)]
    fn repeat_pair(self, pair: [i16; 2]) -> Self::Block {
        self.block(&cast([pair; PAIRS]))
    }

    #[inline(always)]
    fn products(self, lanes: &[i32; PAIRS]) -> Self::Products {
        Lanes(*lanes)
    }

    #[inline(always)]
    fn add_products(
        self,
        mut sums: Self::Products,
        left: Self::Block,
        right: Self::Block,
    ) -> Self::Products {
        let (left, right) = (self.block_lanes(left), self.block_lanes(right));
        let product = |lane: usize| i32::from(left[lane]) * i32::from(right[lane]);
        for (pair, sum) in sums.0.iter_mut().enumerate() {
            *sum = sum.wrapping_add(product(2 * pair).wrapping_add(product(2 * pair + 1)));
        }
        sums
    }

    #[inline(always)]
    fn fold(self, products: Self::Products) -> Self::Sums {
        let [low, high]: [[i32; 8]; 2] = cast(products.0);
        Lanes(low) + Lanes(high)
    }

    #[inline(always)]
    fn narrow<const SHIFT: i32>(self, sums: Self::Products) -> Self::Words {
        Lanes(from_fn(|lane| {
            (sums.0[lane] >> SHIFT).clamp(i16::MIN.into(), i16::MAX.into()) as i16
        }))
    }
}

/// Stable Rust has no portable prefetch, and it is only a hint.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub(crate) fn prefetch<T>(_: &T) {}

/// Only x86 gains by keeping an address in a register.
#[cfg(not(target_arch = "x86_64"))]
pub(crate) fn addressed<T>(value: &T) -> &T {
    value
}
