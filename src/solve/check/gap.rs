use std::fmt;

use crate::board::{Point, Size};

/// The first fault in a proof, as [`check`](super::check) finds it.
///
/// ```
/// # use shisan::solve::{SolveLimits, Verdict, Victory, check, prove, solve};
/// # let mut position = shisan::Position::new(Default::default(), Default::default());
/// # for name in ["h8", "a1", "i8", "a3", "j8", "a5"] {
/// #     position.play(position.size().point_named(name).unwrap()).unwrap();
/// # }
/// let proof = prove(&position, Victory::Vcf, &SolveLimits::default()).proof.unwrap();
/// position.set_side_to_move(shisan::Colour::White);
/// assert!(check(&position, &proof).unwrap_err().to_string().contains("has no answer"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap {
    pub(super) size: Size,
    /// The moves and passes that lead to the fault.
    pub(super) line: Vec<Option<Point>>,
    pub(super) cause: GapCause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GapCause {
    GameOver,
    Unfinished,
    BeyondFive,
    NotOneAttack,
    NotEmpty(Point),
    Foul(Point),
    DefenderWins(Point),
    Unanswered(Point),
    RepeatedDefence,
    ThreatWithoutFour,
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |point| self.size.name(point);
        let moves: Vec<_> = self.line.iter().map(|it| it.map_or("pass".into(), name)).collect();
        if moves.is_empty() {
            f.write_str("at the start, ")?;
        } else {
            write!(f, "after {}, ", moves.join(" "))?;
        }
        match self.cause {
            GapCause::GameOver => f.write_str("the board already holds a five"),
            GapCause::Unfinished => f.write_str("the line stops before the five"),
            GapCause::BeyondFive => f.write_str("the line goes on beyond the five"),
            GapCause::NotOneAttack => f.write_str("the attacker must have one move, and no pass"),
            GapCause::NotEmpty(point) => write!(f, "{} is not an empty point", name(point)),
            GapCause::Foul(point) => write!(f, "{} is a foul", name(point)),
            GapCause::DefenderWins(point) => {
                write!(f, "the defender makes five at {}", name(point))
            }
            GapCause::Unanswered(point) => write!(f, "the defence {} has no answer", name(point)),
            GapCause::RepeatedDefence => f.write_str("one defence has two branches"),
            GapCause::ThreatWithoutFour => f.write_str("the threat has a move that makes no four"),
        }
    }
}

impl std::error::Error for Gap {}
