//! Moves as Python gives them and gets them.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyTuple};
use shisan::Size;

use crate::arguments::{Any, unsigned};
use crate::errors::{illegal, shown};
use crate::state::{Action, Rules, State, action_of, point_of};

const MAX_SIDE: usize = 26;

/// Reads a name, a pair `(x, y)` or an action of this board, whether or not it is legal.
pub(crate) fn read(state: &State, given: &Any) -> PyResult<Action> {
    let [width, height] = state.size();
    let below = |number: Option<u64>, end: usize| number.filter(|&it| it < end as u64);
    let refusal = |kind: String| {
        illegal(format!("{} is not {kind} on the {width}x{height} board", shown(given)))
    };
    if let Ok(name) = given.cast::<PyString>() {
        let action = action_named(state, name.to_string_lossy().trim());
        return action.ok_or_else(|| refusal("the name of a move".to_owned()));
    }
    if given.is_instance_of::<PyTuple>() || given.is_instance_of::<PyList>() {
        let [x, y]: [Any; 2] = given.extract().map_err(|_| no_move(given))?;
        let xy = below(unsigned("x", &x)?, width).zip(below(unsigned("y", &y)?, height));
        let action = xy.map(|(x, y)| y as usize * width + x as usize);
        return action.ok_or_else(|| refusal("a point (x, y)".to_owned()));
    }
    let (number, count) = (unsigned("", given).map_err(|_| no_move(given))?, state.action_count());
    let action = below(number, count).map(|action| action as Action);
    action.ok_or_else(|| refusal(format!("an action, from 0 to {},", count - 1)))
}

fn action_named(state: &State, name: &str) -> Option<Action> {
    let action = match state.rules() {
        Rules::Gomoku { position, .. } => {
            action_of(position.size(), position.size().point_named(name)?)
        }
        Rules::Other { game, .. } => state.action(game.move_named(name).ok()?),
    };
    (action < state.action_count()).then_some(action)
}

fn no_move(given: &Any) -> PyErr {
    let forms = "a name such as 'h8', a pair (x, y) or an action's number";
    PyTypeError::new_err(format!("a move is {forms}, not {}", shown(given)))
}

pub(crate) fn name<'py>(py: Python<'py>, state: &State, action: Action) -> Bound<'py, PyString> {
    match state.rules() {
        Rules::Gomoku { .. } => {
            let [width, height] = state.size();
            let (x, y) = (action % width, action / width);
            gomoku_names(py)[(MAX_SIDE - height + y) * MAX_SIDE + x].bind(py).clone()
        }
        Rules::Other { game, .. } => {
            PyString::new(py, &game.name(state.game_move(action)).unwrap_or_default())
        }
    }
}

pub(crate) fn legal_names<'py>(py: Python<'py>, state: &State) -> PyResult<Bound<'py, PyList>> {
    let (mask, [width, height]) = (state.mask(), state.size());
    if let Rules::Other { .. } = state.rules() {
        let legal = (0..mask.len()).filter(|&action| mask[action] != 0);
        return PyList::new(py, legal.map(|action| name(py, state, action)).collect::<Vec<_>>());
    }
    let names = &gomoku_names(py)[(MAX_SIDE - height) * MAX_SIDE..];
    let (mut legal, mut count) = (vec![&names[0]; mask.len()], 0);
    for (names, flags) in names.chunks(MAX_SIDE).zip(mask.chunks(width)) {
        // A branch here would be mispredicted at every stone.
        for (name, &flag) in names.iter().zip(flags) {
            legal[count] = name;
            count += flag as usize;
        }
    }
    PyList::new(py, legal[..count].iter().copied())
}

/// The names on the largest board, whose bottom left corner is any other. Making a string for
/// each legal move would cost many times what finding the moves does.
fn gomoku_names(py: Python<'_>) -> &'static [Py<PyString>] {
    static NAMES: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    NAMES.get_or_init(py, || {
        let size = Size::new(MAX_SIDE, MAX_SIDE).expect("the library plays on this board");
        let name = |action| PyString::intern(py, &size.name(point_of(size, action))).unbind();
        (0..MAX_SIDE * MAX_SIDE).map(name).collect()
    })
}

pub(crate) fn names_of_points(size: Size, points: &[shisan::Point]) -> Vec<String> {
    points.iter().map(|&point| size.name(point)).collect()
}
