//! Python's arguments as the library's types, or an exception that names the argument.

use std::ops::RangeInclusive;
use std::time::Duration;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use shisan::{Colour, Limits, Rule, Size};

use crate::errors::{invalid, shown};

pub(crate) type Any<'py> = Bound<'py, PyAny>;

/// In the order of play.
pub(crate) const COLOURS: [(&str, Colour); 2] =
    [("black", Colour::Black), ("white", Colour::White)];

/// An integer, or `None` if it is negative or too large for 64 bits.
pub(crate) fn unsigned(name: &str, value: &Any) -> PyResult<Option<u64>> {
    match value.extract() {
        Err(error) if PyErr::is_instance_of::<PyTypeError>(&error, value.py()) => {
            Err(PyTypeError::new_err(format!("{name} must be an integer, not {}", shown(value))))
        }
        number => Ok(number.ok()),
    }
}

pub(crate) fn integer(name: &str, value: &Any, range: RangeInclusive<u64>) -> PyResult<u64> {
    unsigned(name, value)?.filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        invalid(format!("{name} must be from {least} to {most}, not {}", shown(value)))
    })
}

/// The value that goes with a word.
pub(crate) fn one_of<T: Copy>(name: &str, value: &Any, choices: &[(&str, T)]) -> PyResult<T> {
    let word = value.extract::<&str>().unwrap_or_default();
    let choice = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(word));
    choice.map(|choice| choice.1).ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|choice| format!("'{}'", choice.0)).collect();
        invalid(format!("{name} must be {}, not {}", words.join(" or "), shown(value)))
    })
}

/// A name, or a code of the Gomocup protocol.
pub(crate) fn rule(value: &Any) -> PyResult<Rule> {
    shown(value.str()?.as_any()).trim_matches('\'').parse().map_err(invalid)
}

/// The width and the height, from one number or a pair. Each game has its own limits.
pub(crate) fn sides(value: &Any) -> PyResult<[usize; 2]> {
    let pair = value.extract::<[Any; 2]>().ok().filter(|_| !value.is_instance_of::<PyString>());
    let [width, height] = pair.unwrap_or_else(|| [value.clone(), value.clone()]).map(|side| {
        let side = unsigned("a side of size", &side)?.and_then(|side| side.try_into().ok());
        side.ok_or_else(|| invalid(format!("no board has the size {}", shown(value))))
    });
    Ok([width?, height?])
}

pub(crate) fn size(size: &Any) -> PyResult<Size> {
    let [width, height] = sides(size)?;
    Size::new(width, height).map_err(invalid)
}

/// `None` and infinity are no limit.
fn time(value: &Any) -> PyResult<Option<Duration>> {
    let cause = || format!("time must be 0 or more seconds, not {}", shown(value));
    match value.extract::<Option<f64>>().map_err(|_| PyTypeError::new_err(cause()))? {
        Some(seconds) if seconds.is_nan() || seconds < 0.0 => Err(invalid(cause())),
        seconds => Ok(seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())),
    }
}

/// The time, the nodes and the depth of a search.
pub(crate) type LimitArguments<'py> = (Any<'py>, Option<Any<'py>>, Option<Any<'py>>);

pub(crate) fn limits((seconds, nodes, depth): LimitArguments) -> PyResult<Limits> {
    let mut limits = Limits::default();
    limits.move_time = time(&seconds)?;
    limits.nodes = nodes.map(|it| integer("nodes", &it, 1..=u64::MAX)).transpose()?;
    limits.depth = depth.map(|it| integer("depth", &it, 1..=100)).transpose()?.map(|it| it as u32);
    Ok(limits)
}
