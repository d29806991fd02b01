//! The fixed order of a match's games. In each round, every pairing plays one opening twice.

use std::fmt;
use std::str::FromStr;

use super::MatchSettings;

/// A game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    /// From 1.
    pub number: usize,
    /// From 0. The two games of a pair have the same engines and opening.
    pub pair: usize,
    pub round: usize,
    /// Black and White; under an opening rule, the engine that opens and the one that answers.
    pub engines: [usize; 2],
}

pub(super) struct Schedule {
    pairings: Vec<[usize; 2]>,
    games: usize,
}

impl Schedule {
    pub(super) fn new(settings: &MatchSettings) -> Self {
        let count = settings.engines.len();
        let hosts = if settings.gauntlet { 1 } else { count };
        let pairings = (0..hosts).flat_map(|a| (a + 1..count).map(move |b| [a, b])).collect();
        Self { pairings, games: settings.games }
    }

    pub(super) fn len(&self) -> usize {
        self.games * self.pairings.len()
    }

    pub(super) fn fixture(&self, number: usize) -> Fixture {
        let (index, pairings) = (number - 1, self.pairings.len());
        // An odd number of games ends with a round of single games.
        let paired = self.games / 2 * 2 * pairings;
        let (pair, leg) =
            if index < paired { (index / 2, index % 2) } else { (index - paired / 2, 0) };
        let mut engines = self.pairings[pair % pairings];
        engines.rotate_left(leg);
        Fixture { number, pair, round: pair / pairings, engines }
    }

    pub(super) fn fixtures(&self, shard: Shard) -> impl Iterator<Item = Fixture> {
        let all = (1..=self.len()).map(|number| self.fixture(number));
        all.filter(move |fixture| shard.holds(fixture.pair))
    }
}

/// One of several slices of a schedule. It never splits a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// Whether the item with this number, from zero, lies in the slice.
    pub(crate) fn holds(self, number: usize) -> bool {
        number % self.count == self.index
    }
}

/// The whole schedule.
impl Default for Shard {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((k, count)) if (1..=count).contains(&k) => Ok(Self { index: k - 1, count }),
            _ => Err("a shard is K/N, with K from 1 to N"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_alternate_and_an_odd_game_comes_last() {
        let schedule = Schedule { pairings: vec![[0, 1], [0, 2]], games: 3 };
        let games: Vec<_> =
            schedule.fixtures(Shard::default()).map(|it| (it.round, it.engines)).collect();
        let paired = [(0, [0, 1]), (0, [1, 0]), (0, [0, 2]), (0, [2, 0])];
        assert_eq!(games, [&paired[..], &[(1, [0, 1]), (1, [0, 2])]].concat());
    }

    #[test]
    fn shards_share_out_whole_pairs() {
        let schedule = Schedule { pairings: vec![[0, 1]], games: 9 };
        let numbers = ["1/3", "2/3", "3/3"].map(|shard| {
            schedule.fixtures(shard.parse().unwrap()).map(|it| it.number).collect::<Vec<_>>()
        });
        assert_eq!(numbers, [vec![1, 2, 7, 8], vec![3, 4, 9], vec![5, 6]]);
        for bad in ["0/3", "4/3", "1/0", "1", "a/b"] {
            assert!(bad.parse::<Shard>().is_err(), "{bad}");
        }
    }
}
