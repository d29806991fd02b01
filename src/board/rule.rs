use std::fmt;
use std::str::FromStr;

use super::Colour;

/// What wins a game, exactly as the Gomocup judge decides it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row. Code 0.
    #[default]
    Freestyle,
    /// Exactly five. Code 1.
    Standard,
    /// Black needs exactly five and loses by a [`Foul`](crate::Foul); White needs five or more.
    /// Code 4.
    Renju,
    /// Five, unless enemy stones cap both ends, or any longer row. Code 8.
    CaroOverline,
    /// Exactly five, unless enemy stones cap both ends. The edge is no cap. Code 9.
    Caro,
}

/// A name or code that stands for no rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown rule '{0}': use freestyle (0), standard (1), renju (4), caro-overline (8) or caro (9)"
)]
pub struct RuleError(String);

impl Rule {
    pub(crate) const ALL: [Self; 5] =
        [Self::Freestyle, Self::Standard, Self::Renju, Self::CaroOverline, Self::Caro];

    /// The rule that `INFO rule` selects with this code.
    #[must_use]
    pub fn from_code(code: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.code() == code)
    }

    /// The number that stands for this rule in the Gomocup protocol.
    #[must_use]
    pub const fn code(self) -> u32 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::CaroOverline => 8,
            Self::Caro => 9,
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::CaroOverline => "caro-overline",
            Self::Caro => "caro",
        }
    }

    /// Whether six in a row fails to win for `colour`.
    #[inline(always)]
    pub(crate) const fn needs_exact_five(self, colour: Colour) -> bool {
        matches!(self, Self::Standard | Self::Caro) || self.has_fouls(colour)
    }

    /// Whether a five between two enemy stones fails to win.
    #[inline(always)]
    pub(crate) const fn has_caps(self) -> bool {
        matches!(self, Self::CaroOverline | Self::Caro)
    }

    #[inline(always)]
    pub(crate) const fn has_fouls(self, colour: Colour) -> bool {
        matches!((self, colour), (Self::Renju, Colour::Black))
    }
}

/// Reads a name, in either case, or a code.
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let named = Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(text));
        named
            .or_else(|| Self::from_code(text.parse().ok()?))
            .ok_or_else(|| RuleError(text.to_owned()))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
