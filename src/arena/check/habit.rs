//! The ways of writing that some managers cannot read. Every case watches for them.

use super::finding::Force::{Advice, Requirement};
use super::finding::{CLI, Demand, JUDGE, PISKVORK, QPISKVORK};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Habit {
    StrayLine,
    StandardError,
    BareCr,
    Padding,
    Suggest,
    Overdraft,
}

impl Habit {
    pub(super) const ALL: [Self; 6] = [
        Self::StrayLine,
        Self::StandardError,
        Self::BareCr,
        Self::Padding,
        Self::Suggest,
        Self::Overdraft,
    ];

    pub(super) fn demand(self) -> Demand {
        match self {
            Self::StrayLine => Requirement.demand(
                "output-lines",
                "writes nothing but answers, MESSAGE and DEBUG",
                &[PISKVORK, QPISKVORK],
            ),
            Self::StandardError => {
                Requirement.demand("output-stderr", "keeps standard error silent", &[PISKVORK])
            }
            Self::BareCr => {
                Advice.demand("output-endings", "ends its lines with LF or CR LF", &[JUDGE, CLI])
            }
            Self::Padding => Advice.demand("output-moves", "writes a move as a bare x,y", &[CLI]),
            Self::Suggest => {
                Advice.demand("output-suggest", "moves without SUGGEST", &[JUDGE, CLI, QPISKVORK])
            }
            Self::Overdraft => {
                Advice.demand("clock-grace", "needs no tolerance on the match clock", &[CLI])
            }
        }
    }
}
