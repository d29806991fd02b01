//! The transposition table. Threads share it without locks: a slot stores its data, and its
//! data XOR its key, so a torn write reads as a miss.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Depth;
use super::pages::{self, Pages};
use super::score::{WON, delayed};
use crate::board::Point;
use crate::eval::{Estimate, Spread};

/// Which side of the true score a stored one lies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// Only the static value is known.
    None,
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) best: Option<Point>,
    pub(super) score: i32,
    pub(super) estimate: Estimate,
    pub(super) depth: Depth,
    pub(super) bound: Bound,
}

const NO_MOVE: usize = Point::COUNT - 1;
const MAX_STORED_DEPTH: Depth = (1 << 13) - 1;
const AGE_SHIFT: u32 = 60;
const AGES: u64 = 1 << (u64::BITS - AGE_SHIFT);

impl Entry {
    #[inline(always)]
    pub(super) fn evaluated(estimate: Estimate) -> Self {
        Self { best: None, score: 0, estimate, depth: 0, bound: Bound::None }
    }

    #[inline(always)]
    pub(super) fn win(best: Point, score: i32) -> Self {
        Self {
            best: Some(best),
            score,
            estimate: Estimate::default(),
            depth: 0,
            bound: Bound::Lower,
        }
    }

    #[inline(always)]
    pub(super) fn is_at_least(&self, score: i32) -> bool {
        matches!(self.bound, Bound::Lower | Bound::Exact) && self.score >= score
    }

    #[inline(always)]
    pub(super) fn is_at_most(&self, score: i32) -> bool {
        matches!(self.bound, Bound::Upper | Bound::Exact) && self.score <= score
    }

    /// A proof holds at any depth.
    #[inline(always)]
    pub(super) fn is_proof(&self) -> bool {
        self.is_at_least(WON) || self.is_at_most(-WON)
    }

    #[inline(always)]
    fn pack(self, age: u64) -> u64 {
        let Estimate { value, upside, downside } = self.estimate;
        u64::from(self.score as u16)
            | u64::from(upside.steps()) << 16
            | u64::from((value as u16) << Spread::BITS) << 16
            | (self.best.map_or(NO_MOVE, Point::index) as u64) << 32
            | (self.depth.clamp(0, MAX_STORED_DEPTH) as u64) << 42
            | (self.bound as u64) << 55
            | u64::from(downside.steps()) << 57
            | age << AGE_SHIFT
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        let best = (data >> 32) as usize % Point::COUNT;
        Self {
            score: i32::from(data as i16),
            estimate: Estimate {
                value: i32::from((data >> 16) as i16 >> Spread::BITS),
                upside: Spread::from_bits(data >> 16),
                downside: Spread::from_bits(data >> 57),
            },
            best: (best != NO_MOVE).then(|| Point::from_index(best)),
            depth: (data >> 42) as Depth & MAX_STORED_DEPTH,
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact]
                [(data >> 55) as usize % 4],
        }
    }
}

type Slot = [AtomicU64; 2];
/// One cache line.
type Bucket = [Slot; 4];

/// The table's memory.
#[derive(Default)]
pub(super) struct Storage {
    pages: Option<Pages>,
    /// Serves when the system has no pages to give.
    spare: [Bucket; 4],
    age: u64,
}

impl Storage {
    #[cfg(test)]
    pub(super) fn bytes(&self) -> usize {
        self.pages.as_ref().map_or(0, |pages| pages.len())
    }

    /// Empties the table and gives it `bytes`, or as large a part of them as can be had.
    pub(super) fn resize(&mut self, bytes: usize) {
        *self = Self::default();
        let sizes = std::iter::successors(Some(bytes), |bytes| Some(bytes / 2));
        self.pages = sizes.take_while(|&it| it >= 4096).find_map(pages::zeroed);
    }

    /// The table, for a new search.
    #[allow(unsafe_code)]
    pub(super) fn table(&mut self) -> Table<'_> {
        self.age = (self.age + 1) % AGES;
        let buckets = match &mut self.pages {
            // SAFETY: any bytes are valid atomic integers, and the borrow of them is exclusive.
            Some(pages) => unsafe { pages.align_to_mut::<Bucket>().1 },
            None => &mut self.spare[..],
        };
        Table { buckets, age: self.age }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    buckets: &'a [Bucket],
    age: u64,
}

impl Table<'_> {
    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        crate::simd::prefetch(self.bucket(key));
    }

    /// The entry for a position that is `ply` moves from the root.
    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        self.bucket(key).iter().find_map(|[check, data]| {
            let data = data.load(Relaxed);
            (check.load(Relaxed) ^ data == key).then(|| {
                let entry = Entry::unpack(data);
                Entry { score: delayed(entry.score, ply as i32), ..entry }
            })
        })
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        entry.score = delayed(entry.score, -(ply as i32));
        let bucket = self.bucket(key);
        let (mut victim, mut least_worth) = (&bucket[0], Depth::MAX);
        for slot in bucket {
            let data = slot[1].load(Relaxed);
            let old = Entry::unpack(data);
            if slot[0].load(Relaxed) ^ data == key {
                entry = merge(old, entry);
                victim = slot;
                break;
            }
            let searches_ago = (self.age.wrapping_sub(data >> AGE_SHIFT) % AGES) as Depth;
            let worth =
                if data == 0 { Depth::MIN } else { old.depth - 4 * super::PLY * searches_ago };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let data = entry.pack(self.age);
        victim[0].store(key ^ data, Relaxed);
        victim[1].store(data, Relaxed);
    }
}

/// What to keep of two entries for one position. A proof gives way only to a shorter one.
#[inline(always)]
fn merge(old: Entry, new: Entry) -> Entry {
    let keeps_old = if old.is_proof() {
        !new.is_proof() || new.score.abs() < old.score.abs()
    } else {
        !new.is_proof() && new.bound != Bound::Exact && new.depth + 3 * super::PLY < old.depth
    };
    if keeps_old { old } else { Entry { best: new.best.or(old.best), ..new } }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::MAX_VALUE;

    #[test]
    fn each_field_of_an_entry_comes_back_from_its_extremes() {
        let (narrow, wide) = (Spread::from_bits(0), Spread::from_bits(u64::MAX));
        for (value, upside, downside) in [(MAX_VALUE, narrow, wide), (-MAX_VALUE, wide, narrow)] {
            let entry = Entry {
                best: Some(Point::wrapping(25, 25)),
                score: -WON,
                estimate: Estimate { value, upside, downside },
                depth: MAX_STORED_DEPTH,
                bound: Bound::Exact,
            };
            assert_eq!([0, AGES - 1].map(|age| Entry::unpack(entry.pack(age))), [entry; 2]);
        }
    }
}
