//! Positions as the book tells them apart: by rule, board and stones, in any orientation.

use std::cmp::Ordering;

use smallvec::SmallVec;

use crate::board::{Colour, Point, PointSet, Position, Rule, Size, Symmetry};

/// By their codes in a key.
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
const MAX_SIDE: usize = 22;
/// The rule, the width and the height.
const HEADER: usize = 3;
const PASS: [u8; 2] = [0xff; 2];

/// A header, and then a column and a row for each black stone and for each white one.
type Bytes = SmallVec<[u8; 40]>;

/// The least way to write a position. Keys are in the order of the file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key(Bytes);

/// A position, with its key and the way from its own orientation to the key's.
#[derive(Clone, Debug)]
pub(crate) struct Site {
    bytes: Bytes,
    key: Key,
    symmetries: SmallVec<[Symmetry; 8]>,
}

/// Why a book cannot hold a position.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unfit {
    #[error("a book holds freestyle, standard and renju, not {0}")]
    Rule(Rule),
    #[error("a book holds boards up to {MAX_SIDE}x{MAX_SIDE}, not {0}")]
    Size(Size),
    #[error("a book holds only positions that come about by moves in turn, without a pass")]
    Stones,
}

impl Key {
    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        Self(Bytes::from_slice(bytes))
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }
}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        order(&self.0, &other.0)
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub(super) fn order(one: &[u8], other: &[u8]) -> Ordering {
    let kind = |key: &[u8]| (key[0], key[1], key[2], key.len());
    kind(one).cmp(&kind(other)).then_with(|| one.cmp(other))
}

pub(super) fn rule(key: &[u8]) -> Option<Rule> {
    RULES.get(usize::from(key[0])).copied()
}

fn pairs(key: &[u8]) -> &[[u8; 2]] {
    key[HEADER..].as_chunks().0
}

fn point([x, y]: [u8; 2]) -> Point {
    Point::wrapping(x.into(), y.into())
}

impl Site {
    pub(crate) fn of(position: &Position) -> Result<Self, Unfit> {
        let (rule, size, stones) = (position.rule(), position.size(), position.stones());
        let code = RULES.iter().position(|&it| it == rule).ok_or(Unfit::Rule(rule))?;
        if size.width().max(size.height()) > MAX_SIDE {
            return Err(Unfit::Size(size));
        }
        let of = |colour| stones.iter().filter(move |stone| stone.1 == colour);
        let is_in_turn = of(Colour::Black).count() == stones.len().div_ceil(2)
            && position.side_to_move().index() == stones.len() % 2
            && position.empty_count() + stones.len() == size.area();
        let numbers = Colour::BOTH.into_iter().flat_map(of).flat_map(|it| [it.0.x(), it.0.y()]);
        let bytes = [code, size.width(), size.height()].into_iter().chain(numbers);
        is_in_turn.then(|| Self::new(bytes.map(|it| it as u8).collect())).ok_or(Unfit::Stones)
    }

    /// Checks the key of a record. One with a pass is no site, and is only carried along.
    pub(super) fn read(key: &[u8]) -> Result<Option<Self>, &'static str> {
        if key.len() < HEADER || key.len().is_multiple_of(2) {
            return Err("a key of an impossible length");
        }
        rule(key).ok_or("an unknown rule")?;
        let size = Size::new(key[1].into(), key[2].into()).map_err(|_| "an impossible board")?;
        let (mut taken, mut has_pass) = (PointSet::default(), false);
        for &pair in pairs(key) {
            match size.point(pair[0].into(), pair[1].into()) {
                Some(point) if taken.contains(point) => return Err("two stones on one point"),
                Some(point) => taken.insert(point),
                None if pair == PASS => has_pass = true,
                None => return Err("a stone off the board"),
            }
        }
        Ok((!has_pass).then(|| Self::new(Bytes::from_slice(key))))
    }

    fn new(bytes: Bytes) -> Self {
        let (sides, pairs) = ([bytes[1], bytes[2]].map(usize::from), pairs(&bytes));
        let blacks = pairs.len().div_ceil(2);
        let code = |symmetry: Symmetry, pair: &[u8; 2]| {
            u16::from_be_bytes(symmetry.apply(sides, pair.map(usize::from)).map(|it| it as u8))
        };
        // The first black stone mostly settles it, which saves sorting the other images.
        let first = |symmetry| pairs[..blacks].iter().map(|pair| code(symmetry, pair)).min();
        let firsts: SmallVec<[_; 8]> = Symmetry::all(sides).map(|it| (first(it), it)).collect();
        let least_first = firsts.iter().filter_map(|it| it.0).min();
        let (mut least, mut symmetries) = (SmallVec::<[u16; 64]>::new(), SmallVec::new());
        for &(_, symmetry) in firsts.iter().filter(|it| it.0 == least_first) {
            let mut image: SmallVec<[u16; 64]> =
                pairs.iter().map(|it| code(symmetry, it)).collect();
            image[..blacks].sort_unstable();
            image[blacks..].sort_unstable();
            if symmetries.is_empty() || image < least {
                (least, symmetries) = (image, smallvec::smallvec![symmetry]);
            } else if image == least {
                symmetries.push(symmetry);
            }
        }
        let mut key = Bytes::from_slice(&bytes);
        for (pair, code) in key[HEADER..].as_chunks_mut().0.iter_mut().zip(least) {
            *pair = code.to_be_bytes();
        }
        Self { bytes, key: Key(key), symmetries }
    }

    pub(super) const fn key(&self) -> &Key {
        &self.key
    }

    pub(super) fn stone_count(&self) -> usize {
        pairs(&self.bytes).len()
    }

    pub(super) fn side_to_move(&self) -> Colour {
        Colour::BOTH[self.stone_count() % 2]
    }

    pub(super) fn size(&self) -> Size {
        Size::new(self.bytes[1].into(), self.bytes[2].into()).expect("a site has a real board")
    }

    pub(super) fn is_empty(&self, point: Point) -> bool {
        let pair = [point.x() as u8, point.y() as u8];
        self.size().contains(point) && !pairs(&self.bytes).contains(&pair)
    }

    pub(super) fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.size().points().filter(|&point| self.is_empty(point))
    }

    /// After a move on an empty point.
    pub(crate) fn after(&self, point: Point) -> Self {
        let mut bytes = self.bytes.clone();
        let index = if self.side_to_move() == Colour::Black { HEADER } else { bytes.len() };
        bytes.insert_from_slice(index, &[point.x() as u8, point.y() as u8]);
        Self::new(bytes)
    }

    /// Each position that one move leads here from, and that move.
    pub(super) fn parents(&self) -> impl Iterator<Item = (Self, Point)> {
        let (stones, blacks) = (self.stone_count(), self.stone_count().div_ceil(2));
        let last_movers = if stones % 2 == 1 { 0..blacks } else { blacks..stones };
        last_movers.map(|index| {
            let mut bytes = self.bytes.clone();
            bytes.drain(HEADER + 2 * index..HEADER + 2 * index + 2);
            (Self::new(bytes), point(pairs(&self.bytes)[index]))
        })
    }

    /// Where the entry keeps a point: in the key's orientation, and the first of any that are alike.
    pub(crate) fn spot(&self, point: Point) -> Point {
        let sides = [self.bytes[1], self.bytes[2]].map(usize::from);
        let image = |symmetry: &Symmetry| {
            let [x, y] = symmetry.apply(sides, [point.x(), point.y()]);
            Point::wrapping(x, y)
        };
        self.symmetries.iter().map(image).min().unwrap_or(point)
    }

    /// The stones are in turn, but need not be in the order of any game.
    pub(super) fn position(&self) -> Position {
        let mut position = Position::new(rule(&self.bytes).unwrap_or_default(), self.size());
        let (pairs, blacks) = (pairs(&self.bytes), self.stone_count().div_ceil(2));
        for turn in 0..pairs.len() {
            position.make(crate::simd::Portable, point(pairs[turn % 2 * blacks + turn / 2]));
        }
        position
    }
}
