//! What a review says of a move.

use std::fmt;

use crate::board::{Colour, Point};
use crate::search::{Score, Variation};

/// The loss of win rate that makes a move a mistake.
const MISTAKE: f64 = 0.15;
/// The win rate below which a game is as good as lost, so that no move loses it. Nor has the
/// opponent missed a win while he keeps it there.
const HOPELESS: f64 = 0.05;
/// Below this win rate a longer search often finds the game lost, so it is only a mistake to give
/// up so little.
const CHANCES: f64 = 0.10;
/// The plies of an open four. A win so plain is missed whatever win rate is kept.
const PLAIN_WIN: usize = 3;

/// What is wrong with a move.
///
/// ```
/// assert_eq!(shisan::analysis::Fault::MissedWin.to_string(), "missed win");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Another move wins by force, and this one is not known to, nor nearly sure to.
    MissedWin,
    /// It loses by force, and another move is not known to.
    LosingMove,
    /// Another move has a much higher win rate, or a slim chance decides a forced result.
    Mistake,
}

impl Fault {
    /// From the scores of a move and of the best other one.
    pub(super) fn of(played: Score, other: Score) -> Option<Self> {
        // Between a forced result and an estimate, the loser's chances are at stake.
        let by_stake = |stake: Score, fault| match stake.win_rate() {
            CHANCES.. => Some(fault),
            HOPELESS.. => Some(Self::Mistake),
            _ => None,
        };
        if played.is_win() {
            None
        } else if other >= Score::win_in(PLAIN_WIN) {
            Some(Self::MissedWin)
        } else if other.is_win() {
            by_stake(-played, Self::MissedWin)
        } else if played.is_loss() {
            by_stake(other, Self::LosingMove)
        } else {
            (other.win_rate() - played.win_rate() >= MISTAKE).then_some(Self::Mistake)
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MissedWin => "missed win",
            Self::LosingMove => "losing move",
            Self::Mistake => "mistake",
        })
    }
}

/// What [`review`](super::review) says of one move.
///
/// ```
/// # let mut game = shisan::Position::new(Default::default(), Default::default());
/// # for name in ["h8", "a1", "i8", "a3", "j8", "a5", "k8", "g8", "l8"] {
/// #     game.play(game.size().point_named(name).unwrap()).unwrap();
/// # }
/// # let mut limits = shisan::Limits::default();
/// # limits.nodes = Some(100);
/// let five = shisan::analysis::review(&mut shisan::Engine::new(), &game, &limits).pop().unwrap();
/// assert_eq!((five.score.mate_plies(), five.fault), (Some(1), None));
/// assert!(five.is_proven());
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Where the stone went.
    pub point: Point,
    /// Who played it.
    pub colour: Colour,
    /// For the player, as are all scores here.
    pub score: Score,
    /// The best of the other moves. A move that wins by force needs none.
    pub alternative: Option<Variation>,
    /// `None` for a sound move.
    pub fault: Option<Fault>,
}

impl ReviewedMove {
    /// Whether no search can overturn the [`Self::fault`], or the lack of one: the move wins by
    /// force, or every other loses, or it loses where another wins.
    #[must_use]
    pub fn is_proven(&self) -> bool {
        let settles = |other: Score| other.is_loss() || (other.is_win() && self.score.is_loss());
        self.score.is_win() || self.alternative.as_ref().is_none_or(|line| settles(line.score))
    }

    pub(crate) fn certainty(&self) -> &'static str {
        if self.is_proven() { "proven" } else { "estimate" }
    }

    /// The score of the position before the move.
    pub(crate) fn best_score(&self) -> Score {
        self.alternative.as_ref().map_or(self.score, |line| line.score.max(self.score))
    }

    /// The fault, and the line that avoids it.
    pub(crate) fn correction(&self) -> Option<(Fault, &Variation)> {
        self.fault.zip(self.alternative.as_ref())
    }
}

/// How to read the words of a review.
pub(crate) const LEGEND: &str = "Each 'win in' and 'loss in' is proven. A percentage is an \
    estimate, and so is a fault that rests on one.";

/// `64%`, `win in 5` or `loss in 4`. Only a forced result is certain.
pub(crate) fn outlook(score: Score) -> String {
    match score.mate_plies() {
        Some(plies @ 0..) => format!("win in {plies}"),
        Some(plies) => format!("loss in {}", -plies),
        None => format!("{:.0}%", (100.0 * score.win_rate()).clamp(1.0, 99.0)),
    }
}

pub(super) fn is_hopeless(score: Score) -> bool {
    score.win_rate() < HOPELESS
}

#[cfg(test)]
mod tests {
    use super::*;

    const WON: Score = Score(29_995);
    const LOST: Score = Score(-29_996);

    #[test]
    fn only_a_move_that_gives_something_up_has_a_fault() {
        assert_eq!(Fault::of(Score(200), WON), Some(Fault::MissedWin));
        assert_eq!(Fault::of(Score(900), WON), None);
        assert_eq!(Fault::of(Score(900), Score::win_in(1)), Some(Fault::MissedWin));
        assert_eq!(Fault::of(Score::win_in(9), Score::win_in(1)), None);
        assert_eq!(Fault::of(LOST, Score(-300)), Some(Fault::LosingMove));
        assert_eq!(Fault::of(LOST, Score(-500)), Some(Fault::Mistake));
        assert_eq!(Fault::of(Score(500), WON), Some(Fault::Mistake));
        assert_eq!(Fault::of(LOST, Score(-900)), None);
        assert_eq!(Fault::of(Score(-29_998), LOST), None);
        assert_eq!(Fault::of(Score(-100), Score(100)), Some(Fault::Mistake));
        assert_eq!(Fault::of(Score(0), Score(100)), None);
    }

    #[test]
    fn a_verdict_that_rests_on_an_estimate_is_not_proven() {
        let (point, even) = (Point::wrapping(0, 0), Score(0));
        for (score, other, expected) in [
            (LOST, WON, true),
            (WON, even, true),
            (even, LOST, true),
            (even, WON, false),
            (LOST, even, false),
            (even, even, false),
        ] {
            let alternative = Some(Variation { score: other, moves: vec![point] });
            let (colour, fault) = (Colour::Black, Fault::of(score, other));
            let reviewed = ReviewedMove { point, colour, score, alternative, fault };
            assert_eq!(reviewed.is_proven(), expected, "{score} {other}");
        }
    }
}
