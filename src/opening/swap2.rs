//! The steps of Swap2, for the engine that takes them and the manager that asks for them.

use crate::board::Colour;

/// A step is answered with stones. None takes Black, and one takes White and plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Swap2 {
    /// The opener places three stones.
    Offer,
    /// The other player takes a colour, or adds two stones.
    FirstChoice,
    /// The opener takes a colour.
    SecondChoice,
}

impl Swap2 {
    /// The step that is due with this many stones on the board, while no colour is taken.
    pub(crate) const fn at(stones: usize) -> Option<Self> {
        match stones {
            0 => Some(Self::Offer),
            3 => Some(Self::FirstChoice),
            5 => Some(Self::SecondChoice),
            _ => None,
        }
    }

    pub(crate) const fn is_the_openers(self) -> bool {
        !matches!(self, Self::FirstChoice)
    }

    /// The numbers of stones that can answer it.
    pub(crate) const fn answers(self) -> &'static [usize] {
        match self {
            Self::Offer => &[3],
            Self::FirstChoice => &[0, 1, 2],
            Self::SecondChoice => &[0, 1],
        }
    }

    /// The colour that an answer of this many stones takes.
    pub(crate) const fn colour_taken(stones: usize) -> Option<Colour> {
        match stones {
            0 => Some(Colour::Black),
            1 => Some(Colour::White),
            _ => None,
        }
    }
}
