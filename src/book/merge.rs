//! Two versions of an entry or of a book, made into one that loses the work of neither.

use super::{Book, Entry, Key, LongText, Tally};
use crate::text::count;

/// What a merge has come across.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Merged {
    /// The positions whose results, labels or board texts disagreed. Ours stayed.
    pub(crate) clashes: usize,
    /// The positions that the other program has deleted.
    pub(crate) deleted: usize,
}

impl Merged {
    pub(crate) fn sentences(self) -> impl Iterator<Item = String> {
        let sentence = |number, rest| {
            (number > 0).then(|| format!("{} {rest}", count(number, "position", "positions")))
        };
        let clashes =
            sentence(self.clashes, "had another result, label or board text, and kept it");
        clashes.into_iter().chain(sentence(self.deleted, "had been deleted by that program"))
    }
}

/// The kind of program that wrote a file after us.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Successor {
    /// It took in what we had saved.
    Careful,
    /// It may have written over that.
    Blind,
}

/// How to join two tallies.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Games {
    /// Each side has added other games.
    Separate,
    /// They may be the same games, so the larger tally stays.
    Overlapping,
}

impl Book {
    /// Adds all that another book has. To do so twice changes nothing more.
    pub(crate) fn merge(&mut self, other: &Self) -> Result<Merged, LongText> {
        let mut merged = Merged::default();
        for (key, value) in other.records() {
            merged.clashes += usize::from(self.absorb(&Key::from_bytes(key), value)?);
        }
        Ok(merged)
    }

    /// Adds what a record has, and says whether it clashed.
    pub(super) fn absorb(&mut self, key: &Key, theirs: &[u8]) -> Result<bool, LongText> {
        let (value, has_clashed) = join(None, self.value(key), Some(theirs), Games::Overlapping)?;
        self.set(key, value);
        Ok(has_clashed)
    }

    /// Becomes `newer`, which another program has made of our file, with our changes on top.
    pub(crate) fn rebase(&mut self, mut newer: Self, by: Successor) -> Result<Merged, LongText> {
        let mut merged = Merged::default();
        for (key, change) in &self.changes {
            let (base, games) = match by {
                Successor::Careful => (change.at_last_save.as_deref(), Games::Separate),
                Successor::Blind => (self.stored.get(key.bytes()), Games::Overlapping),
            };
            let (value, has_clashed) = join(base, change.now.as_deref(), newer.value(key), games)?;
            newer.set(key, value);
            merged.clashes += usize::from(has_clashed);
        }
        let is_gone = |(key, _): &(&[u8], _)| newer.value(&Key::from_bytes(key)).is_none();
        merged.deleted = self.records().filter(is_gone).count();
        *self = Self { is_uncompressed: self.is_uncompressed, ..newer };
        Ok(merged)
    }
}

/// The value that follows from two changes to `base`, and whether they clashed. An edit outlives
/// a deletion.
fn join(
    base: Option<&[u8]>,
    ours: Option<&[u8]>,
    theirs: Option<&[u8]>,
    games: Games,
) -> Result<(super::Value, bool), LongText> {
    let value = match (ours, theirs) {
        _ if theirs == base => ours,
        _ if ours == base || (ours == theirs && games == Games::Overlapping) => theirs,
        (Some(ours), Some(theirs)) => {
            let base = base.map(Entry::from_bytes).unwrap_or_default();
            let mut entry = Entry::from_bytes(ours);
            let has_clashed = entry.join(&base, &Entry::from_bytes(theirs), games);
            return Ok((Some(entry.to_bytes()?), has_clashed));
        }
        _ => ours.or(theirs),
    };
    Ok((value.map(Box::from), false))
}

/// The version that has changed, unless both have, in different ways.
fn changed<T: PartialEq>(base: &T, ours: T, theirs: T) -> Option<T> {
    if theirs == *base || theirs == ours { Some(ours) } else { (ours == *base).then_some(theirs) }
}

impl Entry {
    /// Says whether anything clashed.
    fn join(&mut self, base: &Self, theirs: &Self, games: Games) -> bool {
        let (own, other) = (self.assessment, theirs.assessment);
        let assessment = changed(&base.assessment, own, other);
        let mut has_clashed = assessment.is_none() && own.contradicts(other);
        self.assessment = assessment.unwrap_or_else(|| own.or_better(other));

        let tally = match games {
            Games::Separate => self.tally().plus_gain(base.tally(), theirs.tally()),
            Games::Overlapping => changed(&base.tally(), self.tally(), theirs.tally())
                .unwrap_or_else(|| {
                    std::cmp::max_by_key(theirs.tally(), self.tally(), |it| Tally::games(*it))
                }),
        };
        let prose = changed(&base.prose(), self.prose(), theirs.prose()).map(str::to_owned);
        self.comment = tally.comment(&prose.unwrap_or_else(|| both(self.prose(), theirs.prose())));

        for spot in base.board_texts.keys().chain(theirs.board_texts.keys()) {
            let [old, own, other] =
                [base, self, theirs].map(|it| it.board_texts.get(spot).cloned());
            let text = changed(&old, own.clone(), other.clone());
            has_clashed |= text.is_none() && own.is_some() && other.is_some();
            self.set_board_text(*spot, &text.unwrap_or(own.or(other)).unwrap_or_default());
        }
        has_clashed
    }
}

/// One comment that says all that two do.
fn both(ours: &str, theirs: &str) -> String {
    let covers = |all: &str, part: &str| part.lines().all(|line| all.lines().any(|it| it == line));
    match (covers(ours, theirs), covers(theirs, ours)) {
        (true, _) => ours.to_owned(),
        (_, true) => theirs.to_owned(),
        _ => format!("{ours}\n{theirs}"),
    }
}
