use std::fmt;

use crate::board::{Point, Size};

/// The first fault in a proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Gap {
    pub(super) size: Size,
    /// The moves and passes that lead to the fault.
    pub(super) line: Vec<Option<Point>>,
    pub(super) fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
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
        match self.fault {
            Fault::GameOver => f.write_str("the board already holds a five"),
            Fault::Unfinished => f.write_str("the line stops before the five"),
            Fault::BeyondFive => f.write_str("the line goes on beyond the five"),
            Fault::NotOneAttack => f.write_str("the attacker must have one move, and no pass"),
            Fault::NotEmpty(point) => write!(f, "{} is not an empty point", name(point)),
            Fault::Foul(point) => write!(f, "{} is a foul", name(point)),
            Fault::DefenderWins(point) => write!(f, "the defender makes five at {}", name(point)),
            Fault::Unanswered(point) => write!(f, "the defence {} has no answer", name(point)),
            Fault::RepeatedDefence => f.write_str("one defence has two branches"),
            Fault::ThreatWithoutFour => f.write_str("the threat has a move that makes no four"),
        }
    }
}

impl std::error::Error for Gap {}
