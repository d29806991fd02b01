//! [`Simd::compress`](super::Simd::compress) for instruction sets that can only shuffle bytes.

use bytemuck::{Pod, cast};

/// For each choice among eight words, where the bytes of the chosen ones lie.
static SOURCES: [[u8; 16]; 256] = {
    let (mut table, mut index) = ([[0; 16]; 256], 0);
    while index < 256 * 16 {
        let (choice, byte) = (index / 16, index % 16);
        let words_before = (choice % (1usize << (byte / 2))).count_ones() as usize;
        table[choice][2 * words_before + byte % 2] = byte as u8;
        index += 1;
    }
    table
};

/// `shuffle` gives the bytes of its first register that the second one names.
#[inline(always)]
pub(super) fn compress<R: Pod>(
    halves: [R; 2],
    chosen: u16,
    front: &mut [i16; 16],
    shuffle: impl Fn(R, R) -> R,
) {
    let mut count = 0;
    for (half, choice) in halves.into_iter().zip(chosen.to_le_bytes()) {
        let words: [i16; 8] = cast(shuffle(half, cast(SOURCES[usize::from(choice)])));
        front[count..][..8].copy_from_slice(&words);
        count += choice.count_ones() as usize;
    }
}
