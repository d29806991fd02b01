//! What a manager can ask for.

use std::fmt;
use std::str::FromStr;

use super::database::Request;
use super::game::Owner;
use super::refusal::Refusal;
use super::settings::Setting;
use crate::board::Size;
use crate::opening::OpeningRule;

/// A point as it is written. The dialect says which number is the row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pair(pub(super) u16, pub(super) u16);

impl FromStr for Pair {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let number = |text: &str| text.trim().parse().ok();
        text.split_once(',')
            .and_then(|(first, second)| Some(Self(number(first)?, number(second)?)))
            .ok_or_else(|| Refusal::syntax("a point such as 7,7", text))
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

/// One line, or one block of lines up to `DONE`.
#[derive(Debug)]
pub(super) enum Command {
    About,
    Start(Size),
    Restart,
    Info(Setting),
    Begin,
    Turn(Pair),
    Board(Vec<(Pair, Owner)>),
    Play(Pair),
    Takeback(Pair),
    Swap2Board(Vec<Pair>),
    End,

    OpeningRules,
    /// A rule, and the words for the actions so far.
    Opening(OpeningRule, Vec<String>),

    ShowInfo,
    /// Goes before a board that came on one line.
    GomocalcSign,
    SetBoard(Vec<(Pair, Owner)>),
    Stop,
    ShowFouls,
    ClearTable,
    Exclude(Exclusion),
    BestLines(usize),
    Defences,
    BalanceOne(i32),
    BalanceTwo(i32),
    Swap2Step1,
    Swap2Step2,
    Swap2Step3,
    Soosorv(SoosorvStep, Vec<Pair>),
    Database(Request),

    /// Has no effect but a `MESSAGE` with this text.
    Remark(String),
    /// Has no effect but an `ERROR`.
    Malformed(Refusal),
    /// Has no effect but an `UNKNOWN` that names this word.
    Unknown(String),
}

impl Command {
    pub(super) const fn searches(&self) -> bool {
        matches!(
            self,
            Self::Begin
                | Self::Turn(_)
                | Self::Board(_)
                | Self::Swap2Board(_)
                | Self::BestLines(_)
                | Self::Defences
                | Self::BalanceOne(_)
                | Self::BalanceTwo(_)
                | Self::Swap2Step1
                | Self::Swap2Step2
                | Self::Swap2Step3
                | Self::Soosorv(..)
                | Self::Opening(..)
        )
    }
}

/// What Yixin-Board asks for under Soosõrv's rule. A number counts the fifth moves.
#[derive(Clone, Copy, Debug)]
pub(super) enum SoosorvStep {
    Open,
    FirstSwap,
    Fourth,
    SecondSwap(usize),
    Offer(usize),
    Keep,
}

/// A change to the moves that the engine must not play.
#[derive(Debug)]
pub(super) enum Exclusion {
    AddPoints(Vec<Pair>),
    RemovePoints(Vec<Pair>),
    ClearPoints,
    AddPath(Vec<Pair>),
    RemovePath(Vec<Pair>),
    ClearPaths,
}
