//! `shisan_teacher._games`, which hands `shisan::teacher` to Python. `_games.pyi` has the types.

// PyO3 hands over many arguments only by value.
#![allow(clippy::needless_pass_by_value)]

use numpy::{PyArray1, PyReadonlyArray2, PyReadwriteArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use shisan::Size;
use shisan::dataset::Dataset;
use shisan::teacher::{self, ClassSettings, Lessons, PatternTable};

type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// The boards, the policies and the win rates.
type Arrays<'py> = (Array<'py, u8>, Array<'py, u8>, Array<'py, f32>);

fn arrays(py: Python, Lessons { boards, policies, win_rates }: Lessons) -> Arrays {
    let [boards, policies] = [boards, policies].map(|bytes| PyArray1::from_vec(py, bytes));
    (boards, policies, PyArray1::from_vec(py, win_rates))
}

fn invalid(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn square(width: usize) -> PyResult<Size> {
    Size::new(width, width).map_err(invalid)
}

#[pyclass]
struct Class(teacher::Class);

#[pymethods]
impl Class {
    #[new]
    fn new(
        rules: Vec<String>,
        width: usize,
        simulations: std::num::NonZeroU32,
        rival_nodes: Option<u64>,
        seed: u64,
    ) -> PyResult<Self> {
        let rules = rules.iter().map(|it| it.parse().map_err(invalid)).collect::<PyResult<_>>()?;
        let (size, simulations) = (square(width)?, simulations.get());
        Ok(Self(teacher::Class::new(ClassSettings { rules, size, simulations, rival_nodes, seed })))
    }

    fn step(
        &mut self,
        py: Python,
        answers: PyReadonlyArray2<f32>,
        mut questions: PyReadwriteArray2<u8>,
    ) -> PyResult<()> {
        let (answers, questions) = (answers.as_slice()?, questions.as_slice_mut()?);
        py.detach(|| self.0.step(answers, questions));
        Ok(())
    }

    fn take_lessons<'py>(&mut self, py: Python<'py>) -> Arrays<'py> {
        arrays(py, py.detach(|| self.0.take_lessons()))
    }

    fn results(&self) -> Option<Vec<f32>> {
        self.0.results()
    }
}

#[pyfunction]
fn read_games<'py>(
    py: Python<'py>,
    file: &[u8],
    foresight: f64,
) -> PyResult<((usize, usize), [Arrays<'py>; 2])> {
    let games = Dataset::from_bytes(file).map_err(invalid)?;
    let lessons = py.detach(|| Lessons::of_games(&games, foresight));
    Ok(((games.size().width(), games.size().height()), lessons.map(|it| arrays(py, it))))
}

#[pyfunction]
fn scout<'py>(py: Python<'py>, roots: PyReadonlyArray2<u8>, seed: u64) -> PyResult<Array<'py, u8>> {
    let (size, roots) = (square(roots.as_array().ncols().isqrt())?, roots.as_slice()?);
    Ok(PyArray1::from_vec(py, py.detach(|| teacher::scout(size, roots, seed))))
}

#[pyfunction]
fn engine_answer(board: &[u8]) -> PyResult<Vec<f32>> {
    Ok(teacher::engine_answer(square(board.len().isqrt())?, board))
}

/// The halves, the traits and the windows.
type Patterns = (Vec<u32>, Vec<Vec<u16>>, Vec<[usize; 5]>);

#[pyfunction]
fn pattern_tables() -> Vec<Patterns> {
    PatternTable::all().into_iter().map(|it| (it.halves, it.traits, it.windows)).collect()
}

#[pymodule]
mod _games {
    #[pymodule_export]
    use super::{Class, engine_answer, pattern_tables, read_games, scout};
}
