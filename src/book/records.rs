//! The records of a file, in one block of memory, in order.

use std::io::{self, ErrorKind};

use super::key;

/// What an index of 32 bits can reach.
pub(super) const MAX_GIB: u64 = 4;

#[derive(Default)]
pub(super) struct Records {
    /// For each record, the lengths of its key and its value, and then those.
    bytes: Vec<u8>,
    starts: Vec<u32>,
}

impl Records {
    pub(super) const fn len(&self) -> usize {
        self.starts.len()
    }

    /// Adds a record at the end. [`Self::sort`] must follow.
    pub(super) fn push(&mut self, key: &[u8], value: &[u8]) -> io::Result<()> {
        let start = u32::try_from(self.bytes.len()).map_err(|_| too_large())?;
        let room = self.bytes.try_reserve(4 + key.len() + value.len());
        room.and(self.starts.try_reserve(1)).map_err(|_| ErrorKind::OutOfMemory)?;
        self.starts.push(start);
        let lengths = [key.len() as u16, value.len() as u16].map(u16::to_le_bytes);
        for part in [lengths.as_flattened(), key, value] {
            self.bytes.extend_from_slice(part);
        }
        Ok(())
    }

    /// Gives the records that repeat a key, and keeps the first of each.
    pub(super) fn sort(&mut self) -> Vec<(Vec<u8>, Vec<u8>)> {
        let (Self { bytes, starts }, mut repeats) = (self, Vec::new());
        let order = |one: u32, other: u32| key::order(record(bytes, one).0, record(bytes, other).0);
        if !starts.is_sorted_by(|&one, &next| order(one, next).is_lt()) {
            starts.sort_unstable_by(|&one, &other| order(one, other).then(one.cmp(&other)));
            starts.dedup_by(|&mut later, &mut first| {
                let (key, value) = record(bytes, later);
                let is_repeat = order(first, later).is_eq();
                repeats.extend(is_repeat.then(|| (key.to_vec(), value.to_vec())));
                is_repeat
            });
        }
        repeats
    }

    pub(super) fn get(&self, key: &[u8]) -> Option<&[u8]> {
        let index = self.starts.binary_search_by(|&it| key::order(record(&self.bytes, it).0, key));
        Some(record(&self.bytes, self.starts[index.ok()?]).1)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.starts.iter().map(|&start| record(&self.bytes, start))
    }

    /// Their keys.
    pub(super) fn first_and_last(&self) -> impl Iterator<Item = &[u8]> {
        let ends = [self.starts.first(), self.starts.last()].into_iter().flatten();
        ends.map(|&start| record(&self.bytes, start).0)
    }
}

pub(super) fn too_large() -> io::Error {
    io::Error::other(format!("the book is larger than the limit of {MAX_GIB} GiB"))
}

fn record(bytes: &[u8], start: u32) -> (&[u8], &[u8]) {
    let (lengths, rest) = bytes[start as usize..].split_at(4);
    let [key, value] = [0, 2].map(|at| u16::from_le_bytes([lengths[at], lengths[at + 1]]).into());
    let (key, rest) = rest.split_at(key);
    (key, &rest[..value])
}
