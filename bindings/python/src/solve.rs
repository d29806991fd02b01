//! The solver.

use pyo3::prelude::*;
use shisan::solve::{SolveLimits, Verdict, Victory, prove_with, solve_with};

use crate::arguments::{self, Any, LimitArguments, one_of};
use crate::board::Board;
use crate::moves::names_of_points;
use crate::waiting::interruptible;

/// The verdict, the line, the nodes and the proof as SGF.
#[pyfunction]
pub(crate) fn solve(
    board: &Bound<Board>,
    victory: &Any,
    limits: LimitArguments,
    wants_proof: bool,
) -> PyResult<(&'static str, Vec<String>, u64, Option<String>)> {
    let position = board.try_borrow()?.going_on()?.position()?.clone();
    let victory = one_of("victory", victory, &[("vcf", Victory::Vcf), ("vct", Victory::Vct)])?;
    let (given, mut limits) = (arguments::limits(limits)?, SolveLimits::default());
    (limits.time, limits.nodes) = (given.move_time, given.nodes);
    interruptible(board.py(), move |control| {
        let run = if wants_proof { prove_with } else { solve_with };
        let solution = run(&position, victory, &limits, control);
        let verdict = match solution.verdict {
            Verdict::Win => "win",
            Verdict::NoWin => "no win",
            Verdict::Unknown => "unknown",
        };
        let proof = solution.proof.map(|proof| proof.to_sgf(&position, None));
        (verdict, names_of_points(position.size(), &solution.line), solution.nodes, proof)
    })
}
