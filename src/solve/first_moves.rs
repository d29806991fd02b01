//! Every move that begins a win.

use super::search::Search;
use super::{Verdict, Victory};
use crate::board::{Point, PointSet, Threat};
use crate::simd::Simd;

/// The nodes of each move's first search, and the factor by which each further one has more.
const FIRST_SHARE: u64 = 1000;
const GROWTH: u64 = 4;

/// The answer of [`first_moves`](super::first_moves). Points come row by row, from the top.
///
/// ```
/// # use shisan::solve::{SolveLimits, Victory, first_moves};
/// # let mut position = shisan::Position::new(Default::default(), Default::default());
/// # for name in ["h8", "g8", "i8", "a1", "j8", "a3", "k8", "a5"] {
/// #     position.play(position.size().point_named(name).unwrap()).unwrap();
/// # }
/// let mut limits = SolveLimits::default();
/// limits.nodes = Some(1);
/// assert_eq!(first_moves(&position, Victory::Vct, &limits).is_unique(), None);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FirstMoves {
    /// The moves that begin a win of the kind sought, however long.
    pub winning: Vec<Point>,
    /// Those that a limit left open. No other move wins.
    pub undecided: Vec<Point>,
    /// The moves made in the search.
    pub nodes: u64,
}

impl FirstMoves {
    /// Whether exactly one move wins, unless a limit left that open.
    #[must_use]
    pub fn is_unique(&self) -> Option<bool> {
        (self.winning.len() > 1 || self.undecided.is_empty()).then_some(self.winning.len() == 1)
    }
}

impl<S: Simd> Search<'_, S> {
    /// The moves take turns, so that a hard one does not keep the others waiting.
    pub(super) fn first_moves(mut self, victory: Victory, known: Option<Point>) -> FirstMoves {
        let legal = self.legal_moves();
        let mut undecided: Vec<_> = legal.iter().filter(|&point| Some(point) != known).collect();
        let mut winning: PointSet = known.into_iter().collect();
        let mut share = FIRST_SHARE;
        while !undecided.is_empty() && !self.allowance.is_spent() {
            undecided.retain(|&point| {
                let verdict = self.verdict_within(share, point, victory);
                if verdict == Verdict::Win {
                    winning.insert(point);
                }
                verdict == Verdict::Unknown
            });
            share = share.saturating_mul(GROWTH);
        }
        FirstMoves { winning: winning.iter().collect(), undecided, nodes: self.allowance.nodes() }
    }

    fn verdict_within(&mut self, nodes: u64, point: Point, victory: Victory) -> Verdict {
        if self.allowance.is_spent() {
            return Verdict::Unknown;
        }
        let part = self.allowance.part(nodes);
        let whole = std::mem::replace(&mut self.allowance, part);
        let verdict = if self.wins_with(point, victory) { Verdict::Win } else { self.failure() };
        self.allowance = whole.after(&self.allowance);
        verdict
    }

    fn wins_with(&mut self, point: Point, victory: Victory) -> bool {
        self.is_exhaustive = false;
        self.table.clear();
        let makes = |threat| self.position.count_lines(point, self.attacker, threat) > 0;
        let (is_five, may_begin) =
            (makes(Threat::Five), victory == Victory::Vct || makes(Threat::Four));
        is_five
            || may_begin
                && self.after(point, |search| {
                    search.loses_to_fours(victory) || (victory == Victory::Vct && search.has_vct())
                })
    }

    fn loses_to_fours(&mut self, victory: Victory) -> bool {
        self.position.has_threat(self.attacker, Threat::Five)
            && !self.position.has_threat(!self.attacker, Threat::Five)
            && (self.position.blocks(self.simd).into_iter())
                .all(|block| self.after(block, |search| search.begins_with_vcf(victory)))
    }
}
