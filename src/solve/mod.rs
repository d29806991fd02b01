//! Proves wins by continuous fours (VCF) and by continuous threats (VCT), and checks the proofs.
//!
//! In a VCF each move of the attacker makes a four. In a VCT each makes a four, or leaves a VCF
//! if the defender passes.
//!
//! ```
//! use shisan::solve::{SolveLimits, Verdict, Victory, check, prove};
//! use shisan::{Position, Rule, Size};
//!
//! let mut position = Position::new(Rule::Freestyle, Size::default());
//! for name in ["h8", "a1", "i8", "a3", "j9", "a6", "j10", "o1"] {
//!     position.play(position.size().point_named(name).unwrap())?;
//! }
//! let solution = prove(&position, Victory::Vct, &SolveLimits::default());
//! assert_eq!(solution.verdict, Verdict::Win);
//! check(&position, &solution.proof.unwrap())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod allowance;
mod attacks;
mod check;
mod defences;
mod dfpn;
#[cfg(feature = "records")]
mod file;
mod first_moves;
#[cfg(feature = "app")]
mod follow;
mod numbers;
mod proof;
#[cfg(all(test, feature = "records"))]
mod puzzles;
mod search;
mod shortest;
#[cfg(test)]
mod study_tests;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod vcf;
mod writer;

use std::time::Duration;

pub use check::{Gap, check};
pub use first_moves::FirstMoves;
pub use proof::Proof;

use self::search::Search;
use self::shortest::Shortener;
use self::vcf::Effort;
use crate::board::{Point, Position, Threat};
use crate::search::Control;
use crate::simd::{CodePath, dispatch};

/// The moves that the attacker may use.
///
/// ```
/// # use shisan::solve::{SolveLimits, Verdict, Victory, check, prove, solve};
/// # let mut position = shisan::Position::new(Default::default(), Default::default());
/// # for name in ["h8", "a1", "i8", "a3", "j9", "a6", "j10", "o1"] {
/// #     position.play(position.size().point_named(name).unwrap()).unwrap();
/// # }
/// // Black can make a double three, but no four.
/// let verdict = |victory| solve(&position, victory, &SolveLimits::default()).verdict;
/// assert_eq!([Victory::Vcf, Victory::Vct].map(verdict), [Verdict::NoWin, Verdict::Win]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Victory {
    /// Continuous fours.
    Vcf,
    /// Continuous threats: fours, threes and any other threat of a VCF.
    Vct,
}

/// When the solver gives up, and how much it may remember. By default it never does, in 256 MiB.
///
/// ```
/// # use shisan::{Position, Rule, Size};
/// # let mut position = Position::new(Rule::Freestyle, Size::default());
/// # for name in ["h8", "a1", "i8", "a3", "j8", "a5"] {
/// #     position.play(position.size().point_named(name).unwrap()).unwrap();
/// # }
/// use shisan::solve::{SolveLimits, Verdict, Victory, solve};
///
/// let mut limits = SolveLimits::default();
/// limits.nodes = Some(10_000);
/// assert_eq!(solve(&position, Victory::Vcf, &limits).verdict, Verdict::Win);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SolveLimits {
    /// Writing out a win comes on top of it.
    pub time: Option<Duration>,
    /// Unlike a time, this gives the same answer on every run.
    pub nodes: Option<u64>,
    /// In bytes.
    pub memory: usize,
}

impl Default for SolveLimits {
    fn default() -> Self {
        Self { time: None, nodes: None, memory: 256 << 20 }
    }
}

/// Whether the side to move wins by force.
///
/// ```
/// # use shisan::solve::{SolveLimits, Verdict, Victory, check, prove, solve};
/// # let mut position = shisan::Position::new(Default::default(), Default::default());
/// # for name in ["h8", "a1", "i8", "a3", "j9", "a6", "j10", "o1"] {
/// #     position.play(position.size().point_named(name).unwrap()).unwrap();
/// # }
/// let mut limits = SolveLimits::default();
/// limits.nodes = Some(1);
/// assert_eq!(solve(&position, Victory::Vct, &limits).verdict, Verdict::Unknown);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It does.
    Win,
    /// There is no win of the kind sought.
    NoWin,
    /// A limit was reached first.
    Unknown,
}

/// The answer of [`solve`], [`prove`] and [`shortest`].
///
/// ```
/// # use shisan::solve::{SolveLimits, Verdict, Victory, check, prove, solve};
/// # let mut position = shisan::Position::new(Default::default(), Default::default());
/// # for name in ["h8", "a1", "i8", "a3", "j8", "a5"] {
/// #     position.play(position.size().point_named(name).unwrap()).unwrap();
/// # }
/// for point in solve(&position, Victory::Vcf, &SolveLimits::default()).line {
///     position.play(point).unwrap();
/// }
/// assert_eq!(position.outcome(), Some(shisan::Outcome::Five(shisan::Colour::Black)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether there is a win.
    pub verdict: Verdict,
    /// Both sides' moves up to the five, against the defence that took the most work.
    pub line: Vec<Point>,
    /// Whether [`shortest`] has proved that no win is shorter than the line.
    pub is_shortest: bool,
    /// For a win that [`prove`] found.
    pub proof: Option<Proof>,
    /// The moves made in the search.
    pub nodes: u64,
}

impl Solution {
    const fn without_win(verdict: Verdict, nodes: u64) -> Self {
        Self { verdict, line: Vec::new(), is_shortest: false, proof: None, nodes }
    }
}

/// Seeks a win for the side to move. There is none on a board that already holds a five.
///
/// ```
/// # use shisan::{Position, Rule, Size};
/// # let mut position = Position::new(Rule::Freestyle, Size::default());
/// # for name in ["h8", "a1", "i8", "a3", "j8", "a5"] {
/// #     position.play(position.size().point_named(name).unwrap()).unwrap();
/// # }
/// use shisan::solve::{SolveLimits, Verdict, Victory, solve};
///
/// // Black has an open three.
/// let solution = solve(&position, Victory::Vcf, &SolveLimits::default());
/// assert_eq!((solution.verdict, solution.line.len()), (Verdict::Win, 3));
/// ```
#[must_use]
pub fn solve(position: &Position, victory: Victory, limits: &SolveLimits) -> Solution {
    solve_with(position, victory, limits, &Control::default())
}

/// Like [`solve`], but gives up when `control` is stopped. A win that it has found is written out.
///
/// ```
/// # let mut position = shisan::Position::new(Default::default(), Default::default());
/// # for name in ["h8", "a1", "i8", "a3", "j9", "a6", "j10", "o1"] {
/// #     position.play(position.size().point_named(name).unwrap()).unwrap();
/// # }
/// use shisan::solve::{SolveLimits, Verdict, Victory, solve_with};
///
/// let control = shisan::Control::default();
/// control.stop();
/// let solution = solve_with(&position, Victory::Vct, &SolveLimits::default(), &control);
/// assert_eq!(solution.verdict, Verdict::Unknown);
/// ```
#[must_use]
pub fn solve_with(
    position: &Position,
    victory: Victory,
    limits: &SolveLimits,
    control: &Control,
) -> Solution {
    run(position, victory, limits, control, false)
}

/// Like [`solve`], and a win comes with its [`Proof`], which takes longer.
///
/// ```
/// # use shisan::{Position, Rule, Size};
/// # let mut position = Position::new(Rule::Freestyle, Size::default());
/// # for name in ["h8", "a1", "i8", "a3", "j8", "a5"] {
/// #     position.play(position.size().point_named(name).unwrap()).unwrap();
/// # }
/// use shisan::solve::{SolveLimits, Victory, prove};
///
/// assert!(prove(&position, Victory::Vcf, &SolveLimits::default()).proof.is_some());
/// ```
#[must_use]
pub fn prove(position: &Position, victory: Victory, limits: &SolveLimits) -> Solution {
    prove_with(position, victory, limits, &Control::default())
}

/// Like [`prove`], but gives up when `control` is stopped. A win that it has found is written out.
///
/// ```
/// # let mut position = shisan::Position::new(Default::default(), Default::default());
/// # for name in ["h8", "a1", "i8", "a3", "j9", "a6", "j10", "o1"] {
/// #     position.play(position.size().point_named(name).unwrap()).unwrap();
/// # }
/// use shisan::solve::{SolveLimits, Verdict, Victory, prove_with};
///
/// let control = shisan::Control::default();
/// control.stop();
/// let solution = prove_with(&position, Victory::Vct, &SolveLimits::default(), &control);
/// assert_eq!(solution.verdict, Verdict::Unknown);
/// ```
#[must_use]
pub fn prove_with(
    position: &Position,
    victory: Victory,
    limits: &SolveLimits,
    control: &Control,
) -> Solution {
    run(position, victory, limits, control, true)
}

/// Like [`solve`], and the line is the shortest win against the longest defence, if
/// [`Solution::is_shortest`]. The limits apply once to finding a win, and once to shortening it.
///
/// ```
/// # use shisan::{Position, Rule, Size};
/// # let mut position = Position::new(Rule::Freestyle, Size::default());
/// # for name in ["h8", "a1", "i8", "a3", "j9", "a6", "j10", "o1"] {
/// #     position.play(position.size().point_named(name).unwrap()).unwrap();
/// # }
/// use shisan::solve::{SolveLimits, Victory, shortest};
///
/// // Black can make a double three.
/// let solution = shortest(&position, Victory::Vct, &SolveLimits::default());
/// assert_eq!((solution.line.len(), solution.is_shortest), (5, true));
/// ```
#[must_use]
pub fn shortest(position: &Position, victory: Victory, limits: &SolveLimits) -> Solution {
    let mut solution = solve(position, victory, limits);
    shorten(position, victory, limits, &mut solution);
    solution
}

/// Every move that begins a win for the side to move.
///
/// ```
/// # use shisan::{Position, Rule, Size};
/// # let mut position = Position::new(Rule::Freestyle, Size::default());
/// # for name in ["h8", "a1", "i8", "a3", "j8", "a6"] {
/// #     position.play(position.size().point_named(name).unwrap()).unwrap();
/// # }
/// use shisan::solve::{SolveLimits, Victory, first_moves};
///
/// // Black's open three becomes an open four at either end.
/// let moves = first_moves(&position, Victory::Vcf, &SolveLimits::default());
/// assert_eq!((moves.winning.len(), moves.is_unique()), (2, Some(false)));
/// ```
#[must_use]
pub fn first_moves(position: &Position, victory: Victory, limits: &SolveLimits) -> FirstMoves {
    first_moves_beside(position, victory, limits, None)
}

/// Does for the answer of [`solve`] or [`prove`] what [`shortest`] does.
pub(crate) fn shorten(
    position: &Position,
    victory: Victory,
    limits: &SolveLimits,
    solution: &mut Solution,
) {
    if solution.verdict == Verdict::Win {
        let control = Control::default();
        dispatch!(CodePath::detect(), simd => {
            let search = Search::new(simd, position, limits, &control);
            Shortener::new(search, victory, limits.memory).run(solution);
        });
    }
}

/// [`first_moves`], of which one may be `known`.
pub(crate) fn first_moves_beside(
    position: &Position,
    victory: Victory,
    limits: &SolveLimits,
    known: Option<Point>,
) -> FirstMoves {
    if position.five_on_board().is_some() {
        return FirstMoves::default();
    }
    let control = Control::default();
    dispatch!(CodePath::detect(), simd => {
        Search::new(simd, position, limits, &control).first_moves(victory, known)
    })
}

/// A VCT of the side to move: the most plies that it takes, and its line.
pub(crate) fn bounded_win(
    position: &Position,
    limits: &SolveLimits,
    control: &Control,
) -> Option<(usize, Vec<Point>)> {
    let Solution { line, proof, .. } = prove_with(position, Victory::Vct, limits, control);
    Some((proof?.plies(position), line))
}

/// The most plies to the five, if the last move was a part of a VCT.
pub(crate) fn bounded_loss(
    position: &Position,
    limits: &SolveLimits,
    control: &Control,
) -> Option<usize> {
    if position.five_on_board().is_some() {
        return None;
    }
    dispatch!(CodePath::detect(), simd => {
        Search::new(simd, position, limits, control).plies_to_loss()
    })
}

fn run(
    position: &Position,
    victory: Victory,
    limits: &SolveLimits,
    control: &Control,
    wants_proof: bool,
) -> Solution {
    if position.five_on_board().is_some() {
        return Solution::without_win(Verdict::NoWin, 0);
    }
    dispatch!(CodePath::detect(), simd => {
        Search::new(simd, position, limits, control).run(victory, wants_proof)
    })
}

/// Whether a quick look finds a win by fours for the side to move, which has no five point.
pub(crate) fn has_quick_vcf(position: &Position) -> bool {
    let (limits, control) = (SolveLimits::default(), Control::default());
    position.has_threat(position.side_to_move(), Threat::Four)
        && dispatch!(CodePath::detect(), simd => {
            Search::new(simd, position, &limits, &control).has_vcf(Effort::QUICK)
        })
}
