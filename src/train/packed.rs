//! Positions to learn from, in a few dozen bytes each. Those of one game share its stones.

use smallvec::SmallVec;

use crate::board::{Colour, Grid, Point, PointSet, Position, Size};
use crate::simd::Portable;

/// Moves, with shares that add up to one.
pub(super) type Policy = SmallVec<[(Point, f32); 8]>;

/// A position and its targets, unpacked.
pub(super) struct Sample {
    pub(super) size: Size,
    pub(super) stones: Vec<(Point, Colour)>,
    pub(super) grid: Grid,
    pub(super) side: Colour,
    /// The last stone, and the one before.
    pub(super) recent: [Point; 2],
    pub(super) win_rate: f32,
    /// Some of the candidates. Empty where no move is known to be good.
    pub(super) policy: Policy,
    /// The moves that the search ranks here.
    pub(super) candidates: PointSet,
}

#[derive(Clone, Copy)]
struct PackedSample {
    win_rate: f32,
    /// Where its words begin: the stones of its branch, its defences, and its policy as pairs of
    /// a point and a weight.
    start: u32,
    /// The stones that it shares with the game.
    trunk: u16,
    /// Zero if nothing is threatened.
    defences: u16,
    branch: u8,
    moves: u8,
}

/// The samples of one game.
pub(super) struct PackedGame {
    size: Size,
    stones: Box<[Point]>,
    samples: Vec<PackedSample>,
    words: Vec<u16>,
}

impl PackedGame {
    /// `end` is the game's last position. The colours take turns, and Black began.
    pub(super) fn new(end: &Position) -> Self {
        let stones = end.stones().iter().map(|&(point, _)| point).collect();
        Self { size: end.size(), stones, samples: Vec::new(), words: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.samples.len()
    }

    /// Adds a position of the game, or one that branches off it. The weights of `moves` may have
    /// any scale up to one. Moves that the search would not rank are dropped.
    pub(super) fn push(&mut self, position: &mut Position, win_rate: f64, moves: &[(Point, f32)]) {
        let defences = position.defence(Portable).map(|defence| defence.moves);
        let candidates = defences.unwrap_or_else(|| PointSet::near_stones(position.grid()));
        let stones = position.stones().iter().map(|&(point, _)| point);
        let trunk = stones.clone().zip(&self.stones).take_while(|(a, b)| a == *b).count();

        let start = self.words.len() as u32;
        let word = |point: Point| point.index() as u16;
        let branch = self.append(stones.skip(trunk).map(word));
        let defences = self.append(defences.unwrap_or_default().iter().map(word));
        let moves = moves
            .iter()
            .filter(|&&(point, _)| candidates.contains(point))
            .map(|&(point, weight)| [word(point), (weight * f32::from(u16::MAX)) as u16])
            .filter(|&[_, weight]| weight > 0);
        let moves = self.append(moves.flatten()) / 2;
        self.samples.push(PackedSample {
            win_rate: win_rate as f32,
            start,
            trunk: trunk as u16,
            defences: defences as u16,
            branch: branch as u8,
            moves: moves as u8,
        });
    }

    /// Returns the number of words added.
    fn append(&mut self, words: impl Iterator<Item = u16>) -> usize {
        let before = self.words.len();
        self.words.extend(words);
        self.words.len() - before
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.samples.shrink_to_fit();
        self.words.shrink_to_fit();
    }

    #[inline(always)]
    pub(super) fn unpack(&self, index: usize) -> Sample {
        let packed = self.samples[index];
        let (branch, words) = self.words[packed.start as usize..].split_at(packed.branch.into());
        let (defences, words) = words.split_at(packed.defences.into());
        let moves = &words.as_chunks::<2>().0[..packed.moves.into()];
        let point = |&word: &u16| Point::from_index(word.into());

        let trunk = self.stones[..packed.trunk.into()].iter().copied();
        let points = trunk.chain(branch.iter().map(point)).enumerate();
        let stones: Vec<_> = points.map(|(ply, point)| (point, Colour::BOTH[ply % 2])).collect();
        let mut grid = Grid::new(self.size);
        for &(point, colour) in &stones {
            grid.toggle(point, colour);
        }
        let mut newest = stones.iter().rev().map(|&(point, _)| point);
        let total: f32 = moves.iter().map(|&[_, weight]| f32::from(weight)).sum();
        Sample {
            size: self.size,
            side: Colour::BOTH[stones.len() % 2],
            recent: [(); 2].map(|()| newest.next().unwrap_or_else(|| self.size.centre())),
            win_rate: packed.win_rate,
            policy: moves
                .iter()
                .map(|[at, weight]| (point(at), f32::from(*weight) / total))
                .collect(),
            candidates: match defences {
                [] => PointSet::near_stones(&grid),
                _ => defences.iter().map(point).collect(),
            },
            stones,
            grid,
        }
    }
}

/// Where a sample lies in a [`SampleSet`].
#[derive(Clone, Copy)]
pub(super) struct Address {
    game: u32,
    sample: u32,
}

#[derive(Default)]
pub(super) struct SampleSet(Vec<PackedGame>);

impl SampleSet {
    pub(super) fn push(&mut self, game: PackedGame) {
        self.0.push(game);
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(PackedGame::len).sum()
    }

    pub(super) fn addresses(&self) -> Vec<Address> {
        let mut addresses = Vec::with_capacity(self.len());
        for (game, samples) in (0..).zip(&self.0) {
            addresses.extend((0..samples.len() as u32).map(|sample| Address { game, sample }));
        }
        addresses
    }

    #[inline(always)]
    pub(super) fn get(&self, address: Address) -> Sample {
        self.0[address.game as usize].unpack(address.sample as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rule;
    use crate::eval::evaluator::recent_stones;
    use crate::train::testing::position;

    #[test]
    fn a_sample_comes_back_as_it_went_in() {
        let point = |name| Size::default().point_named(name).unwrap();
        let moves = [(point("g8"), 0.6), (point("o1"), 1.0), (point("k8"), 0.2)];
        let mut game = PackedGame::new(&position(Rule::Freestyle, "h8 h9 i8 i9 j8 k8"));
        // On the game's line with and without a threat, and off it.
        for (index, line) in ["h8 h9", "h8 h9 i8 i9 j8", "h8 h9 j9 i10"].into_iter().enumerate() {
            let mut position = position(Rule::Freestyle, line);
            game.push(&mut position, 0.25, &moves);
            let sample = game.unpack(index);
            assert_eq!((&sample.stones[..], &sample.grid), (position.stones(), position.grid()));
            assert_eq!(sample.side, position.side_to_move());
            assert_eq!(sample.recent, recent_stones(&position));
            let near = PointSet::near_stones(position.grid());
            assert_eq!(sample.candidates, position.defence(Portable).map_or(near, |it| it.moves));
            assert_eq!(sample.candidates == near, index != 1);
            let shares =
                sample.policy.iter().map(|&(at, share)| (at, (share * 1e3).round() as u32));
            assert_eq!(shares.collect::<Vec<_>>(), [(point("g8"), 750), (point("k8"), 250)]);
            assert_eq!(sample.win_rate.to_bits(), 0.25f32.to_bits());
        }
    }
}
