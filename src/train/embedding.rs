//! Most patterns are rare, so a row is learnt as the sum of *traits* that many patterns share.

use smallvec::SmallVec;

use crate::board::{Colour, Line, Rule, set_bits, windows_over};
use crate::eval::pattern::{Sight, cells_of, row_of};

pub(super) const SHAPES: usize = Sight::Four.rows() / 2;
/// The most stones in a window, the number of such windows, and that of the next best ones.
const CLASSES: usize = 5 * 4 * 3;
/// A stone at each distance, or a blocker.
const NEIGHBOURS: usize = 2 * 5;
pub(super) const TRAITS: usize = SHAPES + 3 * CLASSES + 2 * NEIGHBOURS;

pub(super) struct Pattern {
    /// Empty if the pattern has no stone. Its row is then the bias alone.
    pub(super) traits: SmallVec<[u16; 16]>,
    pub(super) halves: [usize; 2],
    pub(super) is_diagonal: bool,
}

impl Pattern {
    /// The patterns of one colour, in the order of their rows.
    pub(super) fn all(rule: Rule, colour: Colour) -> Vec<Self> {
        let halves = 0..Sight::of(rule, colour).halves();
        let pairs = halves.flat_map(|high| (0..=high).map(move |low| [low, high]));
        pairs.flat_map(|pair| [false, true].map(|it| Self::new(rule, colour, pair, it))).collect()
    }

    fn new(rule: Rule, colour: Colour, halves: [usize; 2], is_diagonal: bool) -> Self {
        let mut pattern = Self { traits: SmallVec::new(), halves, is_diagonal };
        let sides = halves.map(cells_of);
        if sides.iter().all(|(own, _)| own % 16 == 0) {
            return pattern;
        }
        let (class, kind) = (class(window_counts(rule, colour, halves)), usize::from(is_diagonal));
        let shape = pattern.row_for(Sight::Four) / 2;
        let mut traits = vec![shape, SHAPES + class, SHAPES + (1 + kind) * CLASSES + class];
        let neighbours = SHAPES + 3 * CLASSES + kind * NEIGHBOURS;
        for (own, free) in sides {
            traits.extend(set_bits(own).map(|distance| neighbours + distance as usize));
            traits.extend((free < 31).then(|| neighbours + 5 + free.trailing_ones() as usize));
        }
        pattern.traits = traits.into_iter().map(|index| index as u16).collect();
        pattern
    }

    /// The row that a network with another sight has for this pattern.
    pub(super) fn row_for(&self, sight: Sight) -> usize {
        let seen = |half| if half < sight.halves() { half } else { 15 + (half - 15) % 16 };
        row_of(self.halves.map(|half| seen(half) as u32), self.is_diagonal.into()) as usize
    }
}

/// The windows that can still win, and in which a stone on the point would be one of one to five.
pub(super) fn window_counts(rule: Rule, colour: Colour, halves: [usize; 2]) -> [usize; 5] {
    const CENTRE: u32 = 1 << 5;
    let [left, right] = halves.map(cells_of);
    let join = |left: u32, right: u32| left.reverse_bits() >> 27 | CENTRE | right << 6;
    let (own, free) = (join(left.0, right.0), join(left.1, right.1));
    let mut line = Line { stones: [!free; 2], empty: free & !own };
    line.stones[colour.index()] = own;
    let windows = line.view(rule, colour).windows();
    [windows.one, windows.two, windows.three, windows.four, windows.five]
        .map(|windows| (windows & windows_over(CENTRE)).count_ones() as usize)
}

fn class(counts: [usize; 5]) -> usize {
    let best = counts.iter().rposition(|&count| count > 0).unwrap_or(0);
    let next_best = best.checked_sub(1).map_or(0, |fewer| counts[fewer]);
    (best * 4 + counts[best].min(3)) * 3 + next_best.min(2)
}
