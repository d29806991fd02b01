//! What the book says a position is worth.

use std::cmp::Reverse;
use std::fmt;

use crate::search::Score;

const FIVE: i32 = Score::FIVE.value();
/// The value of a win of unknown length. Those beyond it count the plies.
const SOME_WIN: i32 = 29_500;
/// No estimate is taken for more than this, so that none passes for a forced result.
const GREATEST_ESTIMATE: i32 = 20_000;

/// A mark for the move that led to a position, as its byte in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Label(u8);

impl Label {
    const NULL: Self = Self(0);
    pub(crate) const UNDECIDED: Self = Self(0xff);
    pub(crate) const WIN: Self = Self(b'w');
    pub(crate) const LOSS: Self = Self(b'l');
    pub(crate) const DRAW: Self = Self(b'd');
    pub(crate) const NEVER: Self = Self(b'x');
    pub(crate) const ALWAYS: Self = Self(b'!');

    pub(crate) const fn from_code(code: i8) -> Self {
        Self((code as u8).to_ascii_lowercase())
    }

    pub(crate) const fn code(self) -> i8 {
        self.0 as i8
    }

    pub(crate) fn letter(self) -> Option<char> {
        self.0.is_ascii_graphic().then_some(self.0.into())
    }

    const fn is_result(self) -> bool {
        matches!(self, Self::WIN | Self::LOSS | Self::DRAW)
    }

    /// Whether it is a person's wish or note, which no search replaces.
    fn is_remark(self) -> bool {
        self.letter().is_some() && !self.is_result()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    None,
    Upper,
    Lower,
    Exact,
}

impl Bound {
    pub(crate) const fn name(self) -> &'static str {
        ["none", "upper", "lower", "exact"][self as usize]
    }
}

/// `Display` writes `w9`, `l*`, `x`, `59%` or nothing, for the side that has just moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Assessment {
    pub(crate) label: Label,
    /// For the side to move.
    pub(crate) value: i16,
    pub(crate) depth: i16,
    pub(crate) bound: Bound,
}

impl Default for Assessment {
    fn default() -> Self {
        Self { label: Label::UNDECIDED, value: 0, depth: 0, bound: Bound::None }
    }
}

impl Assessment {
    pub(super) const BYTES: usize = 5;
    pub(crate) const MAX_DEPTH: i16 = i16::MAX / 4;

    /// Of a position in which the side to move has `score`.
    pub(crate) fn of_position(score: Score, depth: u32) -> Self {
        let (label, value) = match score.mate_plies() {
            None => (Label::UNDECIDED, score.value()),
            Some(_) if score > Score(0) => (Label::LOSS, score.value().max(SOME_WIN)),
            Some(_) => (Label::WIN, score.value().min(-SOME_WIN)),
        };
        let depth = depth.min(Self::MAX_DEPTH as u32) as i16;
        Self { label, value: value as i16, depth, bound: Bound::Exact }
    }

    /// Of the position after a move that has `score` at `depth`.
    pub(crate) fn of_move(score: Score, depth: u32) -> Self {
        let a_ply_later = score.mate_plies().map_or(0, i32::signum);
        Self::of_position(Score(-score.value() - a_ply_later), depth.saturating_sub(1))
    }

    /// Fields that are missing are zero.
    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let byte = |index: usize| bytes.get(index).copied().unwrap_or(0);
        let [value, packed] = [1, 3].map(|at| i16::from_le_bytes([byte(at), byte(at + 1)]));
        let bound = [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][packed as usize & 3];
        Self { label: Label::from_code(byte(0) as i8), value, depth: packed >> 2, bound }
    }

    pub(super) const fn to_bytes(self) -> [u8; Self::BYTES] {
        let value = self.value.to_le_bytes();
        let packed = (self.depth << 2 | self.bound as i16).to_le_bytes();
        [self.label.0, value[0], value[1], packed[0], packed[1]]
    }

    /// For the move that led here. A forced result is only what the book claims.
    pub(crate) fn score(self) -> Option<Score> {
        let value = -i32::from(self.value).clamp(-FIVE, FIVE);
        let forced = match self.label {
            Label::WIN => value.max(SOME_WIN),
            Label::LOSS => value.min(-SOME_WIN),
            Label::DRAW => return Some(Score(0)),
            _ if self.bound != Bound::Exact => return None,
            _ if value.abs() >= SOME_WIN => value,
            _ => return Some(Score(value.clamp(-GREATEST_ESTIMATE, GREATEST_ESTIMATE))),
        };
        Some(Score(forced).a_ply_earlier())
    }

    /// For the side to move.
    pub(super) fn score_of_position(self) -> Option<Score> {
        self.score().map(|score| Score(-score.value() - score.mate_plies().map_or(0, i32::signum)))
    }

    /// The length of a forced result, with the move that led here, if the book has it.
    pub(crate) fn plies(self) -> Option<i32> {
        Some(self.score()?.mate_plies()?.abs()).filter(|&plies| plies <= FIVE - SOME_WIN)
    }

    /// 1 for a move that wins, -1 for one that loses and 0 for a draw.
    pub(super) fn result(self) -> Option<i32> {
        let draw = (self.label == Label::DRAW).then_some(0);
        draw.or_else(|| Some(self.score()?.mate_plies()?.signum()))
    }

    pub(super) fn contradicts(self, other: Self) -> bool {
        self.result().zip(other.result()).is_some_and(|(one, other)| one != other)
            || (self.label.is_remark() && other.label.is_remark() && self.label != other.label)
    }

    /// The one that knows more, and in doubt this one. A person's label stays.
    pub(crate) fn or_better(self, other: Self) -> Self {
        let knowledge = |it: Self| {
            let bound = (it.bound == Bound::Exact, it.bound != Bound::None);
            (
                it.result().is_some(),
                it.plies().map(Reverse),
                bound,
                it.depth,
                it.label != Label::NULL,
            )
        };
        let disagree = self.result().is_some_and(|own| other.result() != Some(own));
        let best = if !disagree && knowledge(other) > knowledge(self) { other } else { self };
        let remark = [self.label, other.label].into_iter().find(|label| label.is_remark());
        Self { label: remark.unwrap_or(best.label), ..best }
    }

    /// Takes the place of any estimate in `old`, however deep.
    pub(super) fn replacing(self, old: Self) -> Self {
        let bare = Self { label: old.label, ..Self::default() };
        self.or_better(if old.result().is_some() { old } else { bare })
    }

    /// Reads a win rate, or a win or loss, as `Display` writes it, in either case.
    pub(super) fn parse(text: &str) -> Option<Self> {
        if let Some(percent) = text.strip_suffix('%') {
            let rate = f64::from(percent.parse::<u8>().ok().filter(|&it| it <= 100)?) / 100.0;
            let odds = rate.max(0.001) / (1.0 - rate).max(0.001);
            let score = odds.ln() * f64::from(crate::eval::VALUE_SCALE);
            return Some(Self::of_move(Score(score.round() as i32), 0));
        }
        let (letter, length) = text.split_at_checked(1)?;
        let sign =
            [("w", 1), ("l", -1)].into_iter().find(|it| it.0.eq_ignore_ascii_case(letter))?.1;
        let unknown = FIVE - SOME_WIN + 1;
        let plies = if length == "*" { Some(unknown) } else { length.parse().ok() };
        let plies = plies.filter(|plies| (1..=unknown).contains(plies))?;
        Some(Self::of_move(Score(sign * (FIVE - plies)), 0))
    }
}

impl fmt::Display for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.label.letter(), self.plies(), self.score()) {
            (Some(letter @ ('w' | 'l')), Some(plies), _) => write!(f, "{letter}{plies}"),
            (Some(letter @ ('w' | 'l')), None, _) => write!(f, "{letter}*"),
            (Some(letter), ..) => write!(f, "{letter}"),
            (None, _, Some(score)) => write!(f, "{:.0}%", 100.0 * score.win_rate()),
            (None, _, None) => Ok(()),
        }
    }
}
