//! Counts the positions and the games of an m,n,k game.

use fxhash::FxHashMap;

use super::{Mnk, Playable};

/// About half a gigabyte.
const MAX_CLASSES: usize = 7_000_000;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Census {
    /// Final positions are included, and mirror images count separately.
    pub(crate) positions: u64,
    /// The complete games, if their number fits.
    pub(crate) games: Option<u64>,
}

impl Census {
    /// `None` if the positions are too many to hold, or `must_stop` says so.
    pub(crate) fn take(start: &Mnk, must_stop: &dyn Fn() -> bool) -> Option<Self> {
        if start.geometry().area() > Mnk::MAX_EXACT_AREA {
            return None;
        }
        let mut walk = Walk { games: FxHashMap::default(), positions: 0, must_stop };
        let games = walk.games_from(start)?;
        Some(Self { positions: walk.positions, games: (games < u64::MAX).then_some(games) })
    }
}

/// Visits one position of each class of mirror images, and counts the whole class.
struct Walk<'a> {
    games: FxHashMap<u128, u64>,
    positions: u64,
    must_stop: &'a dyn Fn() -> bool,
}

impl Walk<'_> {
    fn games_from(&mut self, game: &Mnk) -> Option<u64> {
        let images = game.images();
        if let Some(&games) = self.games.get(&images[0]) {
            return Some(games);
        }
        if self.games.len() >= MAX_CLASSES || (self.must_stop)() {
            return None;
        }
        let mut games = u64::from(game.outcome().is_some());
        if games == 0 {
            for next in game.legal_moves() {
                games = games.saturating_add(self.games_from(&game.after(next))?);
            }
        }
        self.positions += images.len() as u64;
        self.games.insert(images[0], games);
        Some(games)
    }
}
