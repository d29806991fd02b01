//! The exceptions, and how their messages quote a value.

use pyo3::create_exception;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// The most characters of a value that a message repeats.
const EXCERPT: usize = 40;

create_exception!(shisan, IllegalMoveError, PyValueError, "A move that cannot be played.");
create_exception!(shisan, FormatError, PyValueError, "Data that cannot be read or written.");

pub(crate) fn invalid(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub(crate) fn illegal(cause: impl ToString) -> PyErr {
    IllegalMoveError::new_err(cause.to_string())
}

pub(crate) fn malformed(cause: impl ToString) -> PyErr {
    FormatError::new_err(cause.to_string())
}

/// The start of the value's `repr`, which an integer of many digits does not have.
pub(crate) fn shown(value: &Bound<PyAny>) -> String {
    let Ok(text) = value.repr() else { return "this value".to_owned() };
    text.to_string_lossy().chars().take(EXCERPT).collect()
}
