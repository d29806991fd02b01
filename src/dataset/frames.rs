//! A frame is a 16-bit length, its complement, that many bytes, and their CRC-32.

use super::Branch;
use crate::board::Size;

/// No game on the largest board needs more bytes.
const LONGEST: usize = 16 + (14 + 2 * Branch::MAX_MOVES) * Size::MAX_AREA;
const _: () = assert!(LONGEST <= u16::MAX as usize);
const OVERHEAD: usize = 8;

pub(super) fn frame(bytes: &[u8]) -> Vec<u8> {
    let length = bytes.len() as u16;
    [&length.to_le_bytes(), &(!length).to_le_bytes(), bytes, &crc32fast::hash(bytes).to_le_bytes()]
        .concat()
}

/// Takes the frame at the start of `file`, if it is whole.
pub(super) fn next_frame<'a>(file: &mut &'a [u8]) -> Option<&'a [u8]> {
    let mut rest = *file;
    let (length, check) = (take_word(&mut rest)?, take_word(&mut rest)?);
    (length == !check && usize::from(length) <= LONGEST).then_some(())?;
    let (bytes, checksum) = (rest.split_off(..length.into())?, take(&mut rest)?);
    (crc32fast::hash(bytes) == u32::from_le_bytes(checksum)).then_some(())?;
    *file = rest;
    Some(bytes)
}

/// Whether what follows the whole frames was never fully written, rather than changed later.
pub(super) fn is_torn_tail(rest: &[u8]) -> bool {
    let mut start = rest;
    let lengths = [take_word(&mut start), take_word(&mut start).map(|check| !check)];
    let is_one_frame = lengths.iter().flatten().any(|&it| usize::from(it) + OVERHEAD == rest.len());
    let was_written = is_one_frame && !rest.ends_with(&[0]);
    !was_written && (1..rest.len()).all(|start| next_frame(&mut &rest[start..]).is_none())
}

pub(super) fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

pub(super) fn take_word(bytes: &mut &[u8]) -> Option<u16> {
    take(bytes).map(u16::from_le_bytes)
}
