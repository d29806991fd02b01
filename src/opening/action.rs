//! What a player does in a step of an opening rule, and the word for it.

use super::Detour;
use crate::board::{Colour, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Places, offers or keeps a stone.
    At(Point),
    Take(Colour),
    Detour(Detour),
    /// The number of fifth moves.
    Declare(usize),
}

impl Action {
    /// Reads `black`, `white`, `two`, `ten`, a number, or whatever `point` takes for a point.
    pub(crate) fn parse<E>(
        word: &str,
        point: impl FnOnce(&str) -> Result<Point, E>,
    ) -> Result<Self, E> {
        Ok(match word.to_ascii_lowercase().as_str() {
            "black" => Self::Take(Colour::Black),
            "white" => Self::Take(Colour::White),
            "two" => Self::Detour(Detour::AddTwo),
            "ten" => Self::Detour(Detour::OfferTen),
            _ => word.parse().map(Self::Declare).or_else(|_| point(word).map(Self::At))?,
        })
    }

    /// The words that [`Self::parse`] reads, with spaces between them.
    pub(crate) fn words(actions: &[Self], name: impl Fn(Point) -> String) -> String {
        let word = |action: &Self| match *action {
            Self::At(point) => name(point),
            Self::Take(colour) => colour.to_string(),
            Self::Detour(Detour::AddTwo) => "two".to_owned(),
            Self::Detour(Detour::OfferTen) => "ten".to_owned(),
            Self::Declare(count) => count.to_string(),
        };
        actions.iter().map(word).collect::<Vec<_>>().join(" ")
    }

    pub(crate) const fn point(self) -> Option<Point> {
        if let Self::At(point) = self { Some(point) } else { None }
    }
}
