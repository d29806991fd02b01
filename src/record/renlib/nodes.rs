//! The nodes of a library, in the order of the file.

use super::{
    HAS_COMMENT, HAS_LABEL, HAS_MORE_FLAGS, HAS_OLD_COMMENT, HEADER_BYTES, MAGIC, NO_POINT,
};
use crate::board::{Point, Size};
use crate::record::ReadError;

pub(super) struct Node<'a> {
    pub(super) point: Option<Point>,
    flags: u8,
    pub(super) comment: &'a [u8],
    pub(super) label: &'a [u8],
}

impl Node<'_> {
    pub(super) const fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

pub(super) fn cut_short(bytes: &[u8]) -> ReadError {
    ReadError::new(format!("the RenLib library is cut short after {} bytes", bytes.len()))
}

pub(super) fn nodes(bytes: &[u8]) -> impl Iterator<Item = Result<Node<'_>, ReadError>> {
    let header = if bytes.starts_with(MAGIC) { HEADER_BYTES } else { 0 };
    let mut rest = bytes.get(header..).unwrap_or_default();
    std::iter::from_fn(move || {
        let offset = bytes.len() - rest.len();
        let &code = rest.first()?;
        Some(match take_node(&mut rest) {
            Some(node) if code == NO_POINT || node.point.is_some() => Ok(node),
            Some(_) => Err(ReadError::new(format!(
                "byte {offset}, {code:#04x}, is no point of a RenLib board"
            ))),
            None => Err(cut_short(bytes)),
        })
    })
}

fn take_node<'a>(rest: &mut &'a [u8]) -> Option<Node<'a>> {
    let [code, flags] = take_pair(rest)?;
    let [_, more_flags] = if flags & HAS_MORE_FLAGS == 0 { [0; 2] } else { take_pair(rest)? };
    let comment = if flags & HAS_OLD_COMMENT != 0 {
        take_old_text(rest)?
    } else if flags & HAS_COMMENT != 0 {
        take_text(rest)?
    } else {
        &[]
    };
    let label = if more_flags & HAS_LABEL == 0 { &[] } else { take_text(rest)? };
    let column = usize::from(code & 15).checked_sub(1);
    let point = column.and_then(|x| Size::default().point(x, usize::from(code >> 4)));
    Some(Node { point, flags, comment, label })
}

fn take_pair(rest: &mut &[u8]) -> Option<[u8; 2]> {
    let pair;
    (pair, *rest) = rest.split_first_chunk().map(|(&pair, rest)| (pair, rest))?;
    Some(pair)
}

/// A text ends with a zero.
fn take_text<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = rest.iter().position(|&byte| byte == 0)?;
    Some(&take_padded(rest, length + 1)?[..length])
}

/// The last character of an old text has its high bit set.
fn take_old_text<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    take_padded(rest, rest.iter().position(|byte| !byte.is_ascii())? + 1)
}

fn take_padded<'a>(rest: &mut &'a [u8], length: usize) -> Option<&'a [u8]> {
    Some(&rest.split_off(..length.next_multiple_of(2))?[..length])
}
