//! Positions to learn from, in a few dozen bytes each. Those of one game share its stones.

use crate::board::{Colour, Grid, Point, PointSet, Position, Size};
use crate::simd::Portable;

/// A position and its targets, unpacked.
pub(super) struct Sample {
    pub(super) size: Size,
    pub(super) stones: Vec<(Point, Colour)>,
    pub(super) grid: Grid,
    pub(super) side: Colour,
    /// The last stone, and the one before.
    pub(super) recent: [Point; 2],
    pub(super) win_rate: f32,
    /// One of the candidates, unless no move is known to be good.
    pub(super) best: Option<Point>,
    /// The moves that the search ranks here.
    pub(super) candidates: PointSet,
}

#[derive(Clone, Copy)]
struct PackedSample {
    win_rate: f32,
    /// Where its points begin: the stones of its branch, its defences, and its best move.
    start: u32,
    /// The stones that it shares with the game.
    trunk: u16,
    /// Zero if nothing is threatened.
    defences: u16,
    branch: u8,
    has_best: bool,
}

/// The samples of one game.
pub(super) struct PackedGame {
    size: Size,
    stones: Box<[Point]>,
    samples: Vec<PackedSample>,
    points: Vec<Point>,
}

impl PackedGame {
    /// `end` is the game's last position. The colours take turns, and Black began.
    pub(super) fn new(end: &Position) -> Self {
        let stones = end.stones().iter().map(|&(point, _)| point).collect();
        Self { size: end.size(), stones, samples: Vec::new(), points: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.samples.len()
    }

    /// Adds a position of the game, or one that branches off it. A best move that the search would
    /// not rank is dropped.
    pub(super) fn push(&mut self, position: &mut Position, win_rate: f64, best: Option<Point>) {
        let defences = position.defence(Portable).map(|defence| defence.moves);
        let candidates = defences.unwrap_or_else(|| PointSet::near_stones(position.grid()));
        let stones = position.stones().iter().map(|&(point, _)| point);
        let trunk = stones.clone().zip(&self.stones).take_while(|(a, b)| a == *b).count();

        let start = self.points.len() as u32;
        let branch = self.append(stones.skip(trunk));
        let defences = self.append(defences.unwrap_or_default().iter());
        let has_best = self.append(best.filter(|&best| candidates.contains(best))) > 0;
        self.samples.push(PackedSample {
            win_rate: win_rate as f32,
            start,
            trunk: trunk as u16,
            defences: defences as u16,
            branch: branch as u8,
            has_best,
        });
    }

    /// Returns the number of points added.
    fn append(&mut self, points: impl IntoIterator<Item = Point>) -> usize {
        let before = self.points.len();
        self.points.extend(points);
        self.points.len() - before
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.samples.shrink_to_fit();
        self.points.shrink_to_fit();
    }

    #[inline(always)]
    pub(super) fn unpack(&self, index: usize) -> Sample {
        let packed = self.samples[index];
        let (branch, rest) = self.points[packed.start as usize..].split_at(packed.branch.into());
        let (defences, rest) = rest.split_at(packed.defences.into());

        let points = self.stones[..packed.trunk.into()].iter().chain(branch).copied().enumerate();
        let stones: Vec<_> = points.map(|(ply, point)| (point, Colour::BOTH[ply % 2])).collect();
        let mut grid = Grid::new(self.size);
        for &(point, colour) in &stones {
            grid.toggle(point, colour);
        }
        let mut newest = stones.iter().rev().map(|&(point, _)| point);
        Sample {
            size: self.size,
            side: Colour::BOTH[stones.len() % 2],
            recent: [(); 2].map(|()| newest.next().unwrap_or_else(|| self.size.centre())),
            win_rate: packed.win_rate,
            best: packed.has_best.then(|| rest[0]),
            candidates: match defences {
                [] => PointSet::near_stones(&grid),
                _ => defences.iter().copied().collect(),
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
        let mut game = PackedGame::new(&position(Rule::Freestyle, "h8 h9 i8 i9 j8 k8"));
        // On the game's line with and without a threat, and off it.
        let lines = [("h8 h9", "g8"), ("h8 h9 i8 i9 j8", "k8"), ("h8 h9 j9 i10", "o1")];
        for (index, (line, best)) in lines.into_iter().enumerate() {
            let mut position = position(Rule::Freestyle, line);
            game.push(&mut position, 0.25, Some(point(best)));
            let sample = game.unpack(index);
            assert_eq!((&sample.stones[..], &sample.grid), (position.stones(), position.grid()));
            assert_eq!(sample.side, position.side_to_move());
            assert_eq!(sample.recent, recent_stones(&position));
            let near = PointSet::near_stones(position.grid());
            assert_eq!(sample.candidates, position.defence(Portable).map_or(near, |it| it.moves));
            assert_eq!(sample.candidates == near, index != 1);
            assert_eq!(sample.best, (best != "o1").then(|| point(best)));
            assert_eq!(sample.win_rate.to_bits(), 0.25f32.to_bits());
        }
    }
}
