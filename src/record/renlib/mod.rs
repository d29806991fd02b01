//! `RenLib`'s `.lib`: a header, then a tree of two-byte nodes, depth first.
//!
//! In SGF a node's label and mark are the `LB` and `MA` of its parent, where `RenLib` shows them,
//! and the position at which a library opens is `HO`.

mod nodes;
mod reader;
mod writer;

pub(super) use reader::{is_library, read};
pub(crate) use writer::Library;

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
/// The code of h8.
const CENTRE: u8 = 0x78;
/// The code of the root, and of a pass.
const NO_POINT: u8 = 0;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const IS_START: u8 = 0x04;
const HOLDS_NO_MOVE: u8 = 0x02;
const HAS_MORE_FLAGS: u8 = 0x01;
/// In the last byte of the further flags.
const HAS_LABEL: u8 = 0x01;

/// Ends the title of a comment.
const TITLE_END: char = '\x08';
/// The format is for renju. Any other rule follows this, as the title of the root's comment.
const RULE_TITLE: &str = "Rule: ";
