//! Gives the types that wrap a register their operators. Each back end names its instructions,
//! and has a macro `run!` that calls one.

macro_rules! operator {
    ($vector:ty, $operator:ident, $method:ident, $instruction:ident) => {
        impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(run!($instruction(self.0, other.0)))
            }
        }
    };
}

/// Implements [`super::Bits`]. The shifts are expressions in the register and in `N`.
macro_rules! bits {
    ($vector:ty, [$and:ident, $or:ident, $xor:ident], |$bits:ident| [$up:expr, $down:expr]) => {
        operator!($vector, BitAnd, bitand, $and);
        operator!($vector, BitOr, bitor, $or);
        operator!($vector, BitXor, bitxor, $xor);

        impl std::ops::Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self(bytemuck::cast([u8::MAX; size_of::<Self>()]))
            }
        }

        impl super::Bits for $vector {
            #[inline(always)]
            fn up<const N: i32>(self) -> Self {
                let $bits = self.0;
                Self(run!($up))
            }

            #[inline(always)]
            fn down<const N: i32>(self) -> Self {
                let $bits = self.0;
                Self(run!($down))
            }
        }
    };
}

/// Implements [`super::Signed`] for 16-bit lanes.
macro_rules! signed {
    ($vector:ty, [$add:ident, $sub:ident, $mul:ident], [$all:ident, $min:ident, $max:ident]) => {
        operator!($vector, Add, add, $add);
        operator!($vector, Sub, sub, $sub);
        operator!($vector, Mul, mul, $mul);

        impl super::Numbers for $vector {
            #[inline(always)]
            fn all(self, number: u8) -> Self {
                Self(run!($all(number.into())))
            }

            #[inline(always)]
            fn lesser(self, other: Self) -> Self {
                Self(run!($min(self.0, other.0)))
            }

            #[inline(always)]
            fn greater(self, other: Self) -> Self {
                Self(run!($max(self.0, other.0)))
            }
        }

        impl super::Signed for $vector {}
    };
}

pub(super) use {bits, operator, signed};
