//! The book: what is known of many positions, in the `.db` format of Yixin and Rapfi.
//!
//! The records of the file stay in memory as they were read, and changes lie over them. So a large
//! book loads fast, and a save can tell our work from that of another program.

mod advice;
mod assessment;
mod entry;
mod format;
#[cfg(feature = "tools")]
mod growth;
mod key;
mod merge;
mod prune;
mod records;
mod tally;
#[cfg(test)]
mod tests;
mod trees;

use std::collections::{BTreeMap, HashSet};

pub(crate) use advice::Advice;
pub(crate) use assessment::{Assessment, Bound, Label};
pub(crate) use entry::{Entry, LongText};
#[cfg(feature = "tools")]
pub(crate) use growth::{Growth, Plan};
use key::Key;
pub(crate) use key::{Site, Unfit};
pub(crate) use merge::{Merged, Successor};
use records::Records;
pub(crate) use tally::Tally;
pub(crate) use trees::Omissions;

use crate::board::{Point, Rule};
use crate::record::Encoding;

#[derive(Default)]
pub(crate) struct Book {
    stored: Records,
    changes: BTreeMap<Key, Change>,
    /// What the changes add to the number of positions.
    gain: isize,
    is_unsaved: bool,
    /// Yixin reads only files that are not compressed.
    pub(crate) is_uncompressed: bool,
    /// That of an old file whose texts were not ASCII, and have been converted.
    pub(crate) old_encoding: Option<Encoding>,
}

/// The bytes of an entry, unless the position is absent.
type Value = Option<Box<[u8]>>;

struct Change {
    now: Value,
    at_last_save: Value,
}

/// A move to a position that the book has.
pub(crate) struct Child {
    pub(crate) point: Point,
    pub(crate) site: Site,
    pub(crate) entry: Entry,
}

impl Child {
    /// Sorts the best move first.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
        std::cmp::Reverse((self.entry.assessment.score(), self.entry.tally().games()))
    }
}

impl Book {
    /// The number of positions.
    pub(crate) fn len(&self) -> usize {
        self.stored.len().saturating_add_signed(self.gain)
    }

    pub(crate) const fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Whether it has changed since it was read, saved or not.
    pub(crate) fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    pub(crate) fn mark_saved(&mut self) {
        self.is_unsaved = false;
        for change in self.changes.values_mut().filter(|it| it.at_last_save != it.now) {
            change.at_last_save.clone_from(&change.now);
        }
    }

    /// The rule of its positions, if they all have the same.
    pub(crate) fn only_rule(&self) -> Option<Rule> {
        let stored = self.stored.first_and_last();
        let changed = [self.changes.keys().next(), self.changes.keys().next_back()];
        let mut rules = stored.chain(changed.into_iter().flatten().map(Key::bytes)).map(key::rule);
        rules.next()?.filter(|&first| rules.all(|other| other == Some(first)))
    }

    pub(crate) fn get(&self, site: &Site) -> Option<Entry> {
        self.value(site.key()).map(Entry::from_bytes)
    }

    /// Changes the entry of a position, and adds it if it is absent.
    pub(crate) fn edit(
        &mut self,
        site: &Site,
        change: impl FnOnce(&mut Entry),
    ) -> Result<(), LongText> {
        let old = self.get(site);
        let mut entry = old.clone().unwrap_or_default();
        change(&mut entry);
        if old.as_ref() != Some(&entry) {
            self.set(site.key(), Some(entry.to_bytes()?));
        }
        Ok(())
    }

    /// Changes what is known of a position's value, and adds it if it is absent.
    pub(crate) fn assess(&mut self, site: &Site, change: impl FnOnce(Assessment) -> Assessment) {
        let old = self.value(site.key());
        let new = change(old.map(Assessment::from_bytes).unwrap_or_default());
        let text = old.and_then(|old| old.get(Assessment::BYTES..)).unwrap_or_default();
        self.set(site.key(), Some([&new.to_bytes(), text].concat().into()));
    }

    /// Adds a position of which nothing is known, unless it is there.
    pub(crate) fn add(&mut self, site: &Site) {
        if self.value(site.key()).is_none() {
            self.assess(site, |nothing| nothing);
        }
    }

    /// Sets the text on the point of a move, and adds the move. No text takes the old one away.
    pub(crate) fn set_board_text(
        &mut self,
        site: &Site,
        point: Point,
        text: &str,
    ) -> Result<(), LongText> {
        self.edit(site, |entry| entry.set_board_text(site.spot(point), text))?;
        if !text.is_empty() {
            self.add(&site.after(point));
        }
        Ok(())
    }

    /// The stored moves, row by row, with each of those that are symmetric.
    pub(crate) fn children(&self, site: &Site) -> Vec<Child> {
        let child = |point| {
            let site = site.after(point);
            Some(Child { point, entry: self.get(&site)?, site })
        };
        site.empty_points().filter_map(child).collect()
    }

    /// One move to each of the stored positions, the best first.
    pub(crate) fn distinct_children(&self, site: &Site) -> Vec<Child> {
        let (mut children, mut known) = (self.children(site), HashSet::new());
        children.retain(|child| known.insert(child.site.key().clone()));
        children.sort_by_cached_key(Child::rank);
        children
    }

    fn value(&self, key: &Key) -> Option<&[u8]> {
        match self.changes.get(key) {
            Some(change) => change.now.as_deref(),
            None => self.stored.get(key.bytes()),
        }
    }

    fn set(&mut self, key: &Key, now: Value) {
        let old = self.value(key);
        if old == now.as_deref() {
            return;
        }
        let at_last_save = old.map(Box::from);
        self.gain += isize::from(now.is_some()) - isize::from(at_last_save.is_some());
        self.changes.entry(key.clone()).or_insert(Change { now: None, at_last_save }).now = now;
        self.is_unsaved = true;
    }

    /// Each key and its value, in the order of the file.
    fn records(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let mut stored = self.stored.iter().peekable();
        let mut changes = self.changes.iter().peekable();
        let next = move || {
            let Some((next_key, _)) = changes.peek() else { return stored.next().map(Some) };
            let order = |record: &(&[u8], _)| key::order(record.0, next_key.bytes());
            if let Some(record) = stored.next_if(|record| order(record).is_lt()) {
                return Some(Some(record));
            }
            stored.next_if(|record| order(record).is_eq());
            changes.next().map(|(key, change)| Some((key.bytes(), change.now.as_deref()?)))
        };
        std::iter::from_fn(next).flatten()
    }
}
