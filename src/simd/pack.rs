//! A vector that takes several registers.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Sub};

use super::{Bits, Numbers, Signed};

#[derive(Clone, Copy)]
pub(crate) struct Pack<V, const N: usize>(pub(super) [V; N]);

impl<V: Copy, const N: usize> Pack<V, N> {
    // Unlike `array::map`, these loops are sure to be inlined.
    #[inline(always)]
    fn each(mut self, change: impl Fn(V) -> V) -> Self {
        for part in &mut self.0 {
            *part = change(*part);
        }
        self
    }

    #[inline(always)]
    fn with(mut self, other: Self, join: impl Fn(V, V) -> V) -> Self {
        for (part, other) in self.0.iter_mut().zip(other.0) {
            *part = join(*part, other);
        }
        self
    }
}

/// `V::$method` as a closure that is inlined, and so compiled for the caller's instructions.
macro_rules! inlined {
    ($($argument:ident),* => $result:expr) => {
        #[inline(always)]
        |$($argument),*| $result
    };
}

macro_rules! operators {
    ($($operator:ident::$method:ident),*) => {$(
        impl<V: Copy + $operator<Output = V>, const N: usize> $operator for Pack<V, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.with(other, inlined!(left, right => V::$method(left, right)))
            }
        }
    )*};
}

operators!(Add::add, Sub::sub, Mul::mul, BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<V: Bits, const N: usize> Not for Pack<V, N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.each(inlined!(part => !part))
    }
}

impl<V: Bits, const N: usize> Bits for Pack<V, N> {
    #[inline(always)]
    fn up<const BITS: i32>(self) -> Self {
        self.each(inlined!(part => V::up::<BITS>(part)))
    }

    #[inline(always)]
    fn down<const BITS: i32>(self) -> Self {
        self.each(inlined!(part => V::down::<BITS>(part)))
    }
}

impl<V: Numbers, const N: usize> Numbers for Pack<V, N> {
    #[inline(always)]
    fn all(self, number: u8) -> Self {
        Self([self.0[0].all(number); N])
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        self.with(other, inlined!(left, right => V::lesser(left, right)))
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        self.with(other, inlined!(left, right => V::greater(left, right)))
    }
}

impl<V: Signed, const N: usize> Signed for Pack<V, N> {}
