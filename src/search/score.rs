use std::fmt;

use crate::eval::VALUE_SCALE;

const MATE: i32 = 30_000;
/// Above every score.
pub(super) const INFINITE: i32 = MATE + 1;
/// Every proven win scores at least this.
pub(super) const WON: i32 = MATE - 1000;

/// The score of a five that is made `plies` from the root.
#[inline(always)]
pub(super) const fn win_in(plies: usize) -> i32 {
    MATE - plies as i32
}

#[inline(always)]
pub(super) const fn is_proven(score: i32) -> bool {
    score.abs() >= WON
}

/// Counts a win or loss from `plies` earlier in the game.
#[inline(always)]
pub(super) const fn delayed(score: i32, plies: i32) -> i32 {
    if is_proven(score) { score - score.signum() * plies } else { score }
}

/// How good a position is for the side to move. Greater is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

impl Score {
    /// The score of a five that stands on the board.
    pub(crate) const FIVE: Self = Self(win_in(0));

    pub(crate) const fn win_in(plies: usize) -> Self {
        Self(win_in(plies))
    }

    pub(crate) const fn a_ply_earlier(self) -> Self {
        Self(delayed(self.0, 1))
    }

    pub(crate) const fn a_ply_later(self) -> Self {
        Self(delayed(self.0, -1))
    }

    pub(crate) const fn is_proven(self) -> bool {
        is_proven(self.0)
    }

    pub(crate) const fn is_win(self) -> bool {
        self.0 >= WON
    }

    pub(crate) const fn is_loss(self) -> bool {
        self.0 <= -WON
    }

    /// 200 times the logit of the win rate. A forced result is 30,000 less its plies.
    #[must_use]
    pub const fn value(self) -> i32 {
        self.0
    }

    /// The expected result, from 0 for a loss to 1 for a win. A draw counts as half.
    #[must_use]
    pub fn win_rate(self) -> f64 {
        if is_proven(self.0) {
            return f64::from(self.0 > 0);
        }
        1.0 / (1.0 + (-f64::from(self.0) / f64::from(VALUE_SCALE)).exp())
    }

    /// The most plies until the five of a forced win, or their negative for a forced loss.
    #[must_use]
    pub const fn mate_plies(self) -> Option<i32> {
        if is_proven(self.0) { Some(self.0.signum() * (MATE - self.0.abs())) } else { None }
    }
}

impl std::ops::Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// Writes `35`, `+M5` or `-M4`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.mate_plies() {
            Some(plies) => format!("{}M{}", if self.0 > 0 { '+' } else { '-' }, plies.abs()),
            None => self.0.to_string(),
        })
    }
}
