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
mod numbers;
mod proof;
#[cfg(all(test, feature = "records"))]
mod puzzles;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod vcf;
mod writer;

use std::time::Duration;

pub use check::{Gap, check};
pub use proof::Proof;

use crate::board::referee::Referee;
use crate::board::{Point, Position};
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

/// The answer of [`solve`] and [`prove`].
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
    /// For a win that [`prove`] found.
    pub proof: Option<Proof>,
    /// The moves made in the search.
    pub nodes: u64,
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

fn run(
    position: &Position,
    victory: Victory,
    limits: &SolveLimits,
    control: &Control,
    wants_proof: bool,
) -> Solution {
    let referee = Referee::new(position);
    if position.stones().iter().any(|&(point, colour)| referee.wins(point, colour)) {
        return Solution { verdict: Verdict::NoWin, line: Vec::new(), proof: None, nodes: 0 };
    }
    dispatch!(CodePath::detect(), simd => {
        search::Search::new(simd, position, limits, control).run(victory, wants_proof)
    })
}
