//! Every vector built from 128-bit registers, for the instruction sets that have no longer ones.

use std::ops::Add;

use bytemuck::{Pod, cast, cast_ref};

use super::pack::Pack;
use super::{BLOCK, Bits, PAIRS, Signed, Simd, shuffle};

/// An instruction set with 128-bit registers that the whole program is compiled for. Its methods
/// are those of [`Simd`], for one register.
pub(crate) trait Short: Copy + Send + Sync {
    type Masks: Bits + Pod;
    type Words: Signed + Pod;
    type Sums: Pod + Add<Output = Self::Sums>;
    /// Four running sums, in the form that is cheapest to add products to.
    type Products: Copy;

    fn zero_lanes(masks: Self::Masks) -> Self::Masks;
    fn transpose(rows: [Self::Masks; 4]) -> [Self::Masks; 4];
    fn nonzero_words(words: [Self::Words; 2]) -> u16;
    /// The bytes of `words` that those of `sources` name.
    fn shuffle_bytes(words: Self::Words, sources: Self::Words) -> Self::Words;
    fn greater_sums(left: Self::Sums, right: Self::Sums) -> Self::Sums;
    fn greatest(sums: Self::Sums) -> i32;
    /// The sums of neighbouring lanes: those of `left`, then those of `right`.
    fn pair_sums(left: Self::Sums, right: Self::Sums) -> Self::Sums;
    fn products(sums: Self::Sums) -> Self::Products;
    fn add_products(sums: Self::Products, left: Self::Words, right: Self::Words) -> Self::Products;
    fn sums(products: Self::Products) -> Self::Sums;
    fn narrow<const SHIFT: i32>(low: Self::Sums, high: Self::Sums) -> Self::Words;
}

impl<S: Short> Simd for S {
    type Masks = Pack<S::Masks, 2>;
    type Words = Pack<S::Words, 2>;
    type Sums = Pack<S::Sums, 2>;
    type Block = Pack<S::Words, 4>;
    type Products = [S::Products; 4];

    #[inline]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn masks(self, lanes: [u32; 8]) -> Self::Masks {
        Pack(cast(lanes))
    }

    #[inline(always)]
    fn mask_lanes(self, masks: Self::Masks) -> [u32; 8] {
        cast(masks.0)
    }

    #[inline(always)]
    fn zero_lanes(self, masks: Self::Masks) -> Self::Masks {
        Pack(masks.0.map(<S as Short>::zero_lanes))
    }

    #[inline(always)]
    fn transpose_halves(self, rows: [Self::Masks; 4]) -> [Self::Masks; 4] {
        let [low, high] = [0, 1].map(|half| S::transpose(rows.map(|row| row.0[half])));
        [0, 1, 2, 3].map(|row| Pack([low[row], high[row]]))
    }

    #[inline(always)]
    fn words(self, lanes: &[i16; 16]) -> Self::Words {
        Pack(cast(*lanes))
    }

    #[inline(always)]
    fn word_lanes(self, words: Self::Words) -> [i16; 16] {
        cast(words.0)
    }

    #[inline(always)]
    fn swap_halves(self, Pack([low, high]): Self::Words) -> Self::Words {
        Pack([high, low])
    }

    #[inline(always)]
    fn swap_neighbours(self, words: Self::Words) -> Self::Words {
        let pairs: Self::Masks = Pack(cast(words.0));
        Pack(cast((pairs.up::<16>() | pairs.down::<16>()).0))
    }

    #[inline(always)]
    fn nonzero_words(self, words: Self::Words) -> u16 {
        <S as Short>::nonzero_words(words.0)
    }

    #[inline(always)]
    fn compress(self, words: Self::Words, chosen: u16, front: &mut [i16; 16]) {
        shuffle::compress(words.0, chosen, front, S::shuffle_bytes);
    }

    #[inline(always)]
    fn sums(self, lanes: &[i32; 8]) -> Self::Sums {
        Pack(cast(*lanes))
    }

    #[inline(always)]
    fn greater_sums(self, left: Self::Sums, right: Self::Sums) -> Self::Sums {
        Pack([0, 1].map(|half| <S as Short>::greater_sums(left.0[half], right.0[half])))
    }

    #[inline(always)]
    fn greatest(self, Pack([low, high]): Self::Sums) -> i32 {
        <S as Short>::greatest(<S as Short>::greater_sums(low, high))
    }

    #[inline(always)]
    fn total(self, Pack([low, high]): Self::Sums) -> i32 {
        cast::<_, [i32; 4]>(low + high).into_iter().fold(0, i32::wrapping_add)
    }

    #[inline(always)]
    fn merge(self, left: Self::Products, right: Self::Products) -> Self::Products {
        let [left, right] = [left, right].map(|it| Pack(it.map(<S as Short>::sums)));
        (left + right).0.map(<S as Short>::products)
    }

    #[inline(always)]
    fn totals(self, products: [Self::Products; 8]) -> [i32; 8] {
        let fours = products.map(|it| self.fold(it)).map(|Pack([low, high])| low + high);
        let twos = [0, 2, 4, 6].map(|first| S::pair_sums(fours[first], fours[first + 1]));
        cast([S::pair_sums(twos[0], twos[1]), S::pair_sums(twos[2], twos[3])])
    }

    #[inline(always)]
    fn block(self, lanes: &[i16; BLOCK]) -> Self::Block {
        // Register by register: a cast of the whole would be a copy through the stack.
        let parts: &[[i16; 8]; 4] = cast_ref(lanes);
        Pack([cast(parts[0]), cast(parts[1]), cast(parts[2]), cast(parts[3])])
    }

    #[inline(always)]
    fn block_lanes(self, block: Self::Block) -> [i16; BLOCK] {
        cast(block.0.map(cast::<_, [i16; 8]>))
    }

    #[inline(always)]
    fn repeat_pair(self, pair: [i16; 2]) -> Self::Block {
        Pack([cast([cast::<_, u32>(pair); 4]); 4])
    }

    #[inline(always)]
    fn products(self, lanes: &[i32; PAIRS]) -> Self::Products {
        cast::<_, [S::Sums; 4]>(*lanes).map(<S as Short>::products)
    }

    #[inline(always)]
    fn add_products(
        self,
        mut sums: Self::Products,
        left: Self::Block,
        right: Self::Block,
    ) -> Self::Products {
        for (part, sums) in sums.iter_mut().enumerate() {
            *sums = <S as Short>::add_products(*sums, left.0[part], right.0[part]);
        }
        sums
    }

    #[inline(always)]
    fn fold(self, products: Self::Products) -> Self::Sums {
        let sums = products.map(<S as Short>::sums);
        Pack([sums[0] + sums[2], sums[1] + sums[3]])
    }

    #[inline(always)]
    fn narrow<const SHIFT: i32>(self, products: Self::Products) -> Self::Words {
        let sums = products.map(<S as Short>::sums);
        Pack([0, 2].map(|first| <S as Short>::narrow::<SHIFT>(sums[first], sums[first + 1])))
    }
}
