//! What the network expects a search to find, and how sure it is of that.

use super::VALUE_SCALE;

/// For the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Estimate {
    pub(crate) value: i32,
    /// One search in ten ends further than this above the value.
    pub(crate) upside: Spread,
    /// One in ten ends further than this below it.
    pub(crate) downside: Spread,
}

/// A distance from a value, in so few steps that the table has room for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spread(u8);

impl Spread {
    pub(crate) const BITS: u32 = 3;
    const MOST_STEPS: u8 = (1 << Self::BITS) - 1;
    /// In units of the value.
    pub(crate) const STEP: i32 = 64;
    /// The network gives a spread as its difference from this many steps.
    const USUAL_STEPS: i32 = 3;
    pub(crate) const USUAL_LOGITS: f32 =
        (Self::USUAL_STEPS * Self::STEP) as f32 / VALUE_SCALE as f32;

    /// The spread nearest to one that is wider than usual by `difference`.
    #[inline(always)]
    pub(super) fn new(difference: i32) -> Self {
        let steps = (Self::USUAL_STEPS * Self::STEP + difference + Self::STEP / 2) / Self::STEP;
        Self(steps.clamp(0, Self::MOST_STEPS.into()) as u8)
    }

    /// Reads the lowest [`Self::BITS`].
    #[inline(always)]
    pub(crate) fn from_bits(bits: u64) -> Self {
        Self(bits as u8 & Self::MOST_STEPS)
    }

    #[inline(always)]
    pub(crate) fn steps(self) -> u8 {
        self.0
    }

    /// The steps by which it is wider than usual.
    #[inline(always)]
    pub(crate) fn excess(self) -> i32 {
        i32::from(self.0) - Self::USUAL_STEPS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spread_is_rounded_to_a_step_that_fits_its_bits() {
        let spreads = [-9999, -33, -32, 0, 31, 32, 9999].map(Spread::new);
        assert_eq!(spreads.map(Spread::excess), [-3, -1, 0, 0, 0, 1, 4]);
        assert_eq!(spreads.map(|it| Spread::from_bits(u64::from(it.steps()) | !7)), spreads);
    }
}
