//! The opening rules, each as a list of steps.

use std::fmt;
use std::str::FromStr;

use crate::board::Colour::{self, Black, White};
use crate::board::{Point, Rule, Size};
use crate::text::excerpt;

/// A way to share out the first moves, so that neither colour is worth more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OpeningRule {
    Rif,
    Yamaguchi,
    Soosorv8,
    Taraguchi10,
    Swap,
    Swap2,
    /// A swap after the first move.
    Swap1,
    Pro,
    LongPro,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no opening rule '{0}': try {names}", names = OpeningRule::names(", "))]
pub(crate) struct UnknownRule(String);

/// Where a stone may go. A number is the side of a square around the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Area {
    Anywhere,
    Within(usize),
    Outside(usize),
}

/// What one action has to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// The next stone, whatever its colour.
    Place(Area),
    /// A colour, or else the detour.
    Choose(Option<Detour>),
    /// The number of fifth moves, up to this one or to all that the board is sure to hold.
    Declare(Option<usize>),
    /// One fifth move. It repeats until there are enough.
    Offer,
    /// The fifth move that stays.
    Keep,
}

/// What a player may do in place of taking a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detour {
    AddTwo,
    OfferTen,
}

/// Steps, each for whoever holds a colour at that time.
pub(super) type Script = &'static [(Colour, Step)];

const CHOOSE: Step = Step::Choose(None);
const ANYWHERE: Step = Step::Place(Area::Anywhere);
const CENTRE: Step = within(1);

const fn within(side: usize) -> Step {
    Step::Place(Area::Within(side))
}

impl OpeningRule {
    pub(crate) const ALL: [Self; 9] = [
        Self::Rif,
        Self::Yamaguchi,
        Self::Soosorv8,
        Self::Taraguchi10,
        Self::Swap,
        Self::Swap2,
        Self::Swap1,
        Self::Pro,
        Self::LongPro,
    ];

    #[rustfmt::skip]
    pub(super) const fn script(self) -> Script {
        use Step::{Choose, Declare, Keep, Offer, Place};
        match self {
            Self::Rif => const { &[
                (Black, CENTRE), (Black, within(3)), (Black, within(5)),
                (White, CHOOSE), (White, ANYWHERE),
                (Black, Offer), (White, Keep),
            ] },
            Self::Yamaguchi => const { &[
                (Black, CENTRE), (Black, within(3)), (Black, within(5)), (Black, Declare(None)),
                (White, CHOOSE), (White, ANYWHERE),
                (Black, Offer), (White, Keep),
            ] },
            Self::Soosorv8 => const { &[
                (Black, CENTRE), (Black, within(3)), (Black, within(5)),
                (White, CHOOSE), (White, ANYWHERE), (White, Declare(Some(8))),
                (Black, CHOOSE), (Black, Offer), (White, Keep),
            ] },
            Self::Taraguchi10 => const { &[
                (Black, CENTRE),
                (White, CHOOSE), (White, within(3)),
                (Black, CHOOSE), (Black, within(5)),
                (White, CHOOSE), (White, within(7)),
                (Black, Choose(Some(Detour::OfferTen))), (Black, within(9)),
                (White, CHOOSE),
            ] },
            Self::Swap => &[
                (Black, ANYWHERE), (Black, ANYWHERE), (Black, ANYWHERE), (White, CHOOSE),
            ],
            Self::Swap2 => &[
                (Black, ANYWHERE), (Black, ANYWHERE), (Black, ANYWHERE),
                (White, Choose(Some(Detour::AddTwo))),
            ],
            Self::Swap1 => &[(Black, ANYWHERE), (White, CHOOSE)],
            Self::Pro => &[(Black, CENTRE), (White, ANYWHERE), (Black, Place(Area::Outside(5)))],
            Self::LongPro => &[(Black, CENTRE), (White, ANYWHERE), (Black, Place(Area::Outside(7)))],
        }
    }

    /// The number of fifth moves, where nobody declares it.
    pub(super) const fn fixed_offers(self) -> Option<usize> {
        match self {
            Self::Rif => Some(2),
            _ => None,
        }
    }

    /// The shortest side of a board that holds its squares.
    pub(super) const fn least_side(self) -> usize {
        match self {
            Self::Swap | Self::Swap2 | Self::Swap1 => Size::MIN_SIDE,
            _ => 9,
        }
    }

    /// The rule of the games that it is made for.
    pub(crate) const fn usual_rule(self) -> Rule {
        match self {
            Self::Rif | Self::Yamaguchi | Self::Soosorv8 | Self::Taraguchi10 => Rule::Renju,
            _ => Rule::Freestyle,
        }
    }

    /// The rule that it needs, unless another is asked for. Freestyle is no such need.
    pub(crate) fn implied_rule(self) -> Option<Rule> {
        Some(self.usual_rule()).filter(|&rule| rule != Rule::default())
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Rif => "rif",
            Self::Yamaguchi => "yamaguchi",
            Self::Soosorv8 => "soosorv8",
            Self::Taraguchi10 => "taraguchi10",
            Self::Swap => "swap",
            Self::Swap2 => "swap2",
            Self::Swap1 => "swap1",
            Self::Pro => "pro",
            Self::LongPro => "long-pro",
        }
    }

    pub(crate) fn names(separator: &str) -> String {
        Self::ALL.map(Self::name).join(separator)
    }
}

impl Detour {
    /// The steps that replace the rest of the rule.
    pub(super) const fn script(self) -> Script {
        match self {
            Self::AddTwo => &[(White, ANYWHERE), (White, ANYWHERE), (Black, CHOOSE)],
            Self::OfferTen => &[(Black, Step::Offer), (White, Step::Keep)],
        }
    }

    pub(super) const fn fixed_offers(self) -> Option<usize> {
        match self {
            Self::AddTwo => None,
            Self::OfferTen => Some(10),
        }
    }
}

impl Area {
    pub(super) fn holds(self, point: Point, size: Size) -> bool {
        let distance = point.distance(size.centre());
        match self {
            Self::Anywhere => true,
            Self::Within(square) => distance <= square / 2,
            Self::Outside(square) => distance > square / 2,
        }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anywhere => f.write_str("anywhere"),
            Self::Within(1) => f.write_str("in the centre"),
            Self::Within(side) => write!(f, "within the central {side}x{side}"),
            Self::Outside(side) => write!(f, "outside the central {side}x{side}"),
        }
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Also reads the names as players write them, such as `Soosõrv-8` and `Long Pro`.
impl FromStr for OpeningRule {
    type Err = UnknownRule;

    fn from_str(text: &str) -> Result<Self, UnknownRule> {
        let bare = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
        let name = bare(text).replace('õ', "o").replace("soosyrv", "soosorv");
        let known = Self::ALL.into_iter().find(|rule| bare(rule.name()) == name);
        known.ok_or_else(|| UnknownRule(excerpt(text, 32)))
    }
}
