//! The review of a game.

use pyo3::prelude::*;
use shisan::Engine;
use shisan::analysis::{ReviewedMove, review_with};

use crate::arguments::{self, LimitArguments};
use crate::board::Board;
use crate::engine::{LineFields, line_fields};
use crate::waiting::interruptible;

/// The colour, the move as a line, the best other line and the fault.
type ReviewFields = (String, LineFields, Option<LineFields>, Option<String>);

#[pyfunction]
pub(crate) fn review(board: &Bound<Board>, limits: LimitArguments) -> PyResult<Vec<ReviewFields>> {
    let (end, limits) = (board.try_borrow()?.0.position()?.clone(), arguments::limits(limits)?);
    let size = end.size();
    let fields = |reviewed: ReviewedMove| {
        (
            reviewed.colour.to_string(),
            line_fields(size, &[reviewed.point], reviewed.score),
            reviewed.alternative.map(|line| line_fields(size, &line.moves, line.score)),
            reviewed.fault.map(|fault| fault.to_string()),
        )
    };
    let moves = interruptible(board.py(), move |control| {
        review_with(&mut Engine::new(), &end, &limits, control)
    })?;
    Ok(moves.into_iter().map(fields).collect())
}
