//! Many boards that move in one call.

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::arguments::{Any, integer};
use crate::board::Board;
use crate::errors::{illegal, invalid};
use crate::planes::PLANES;
use crate::slot::Slot;
use crate::state::{Action, State};

/// These keep a batch near a gigabyte. Rust cannot survive a lack of memory.
const MAX_BOARDS: usize = 1 << 16;
const MAX_CELLS: usize = 1 << 25;

/// Flat, board after board.
type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pyclass(module = "shisan._native")]
pub(crate) struct Batch {
    start: State,
    boards: Vec<Slot>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(start: &Board, count: &Any) -> PyResult<Self> {
        let start = start.going_on()?;
        let most = MAX_BOARDS.min(MAX_CELLS / start.area()) as u64;
        let boards = vec![Slot::new(&start); integer("num_envs", count, 1..=most)? as usize];
        Ok(Self { start, boards })
    }

    fn reset(&mut self) {
        self.boards.fill(Slot::new(&self.start));
    }

    /// Gives the movers' rewards, which games ended, and the last planes of those. An illegal
    /// move loses, and a game that ends starts again.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<(Array<'py, f32>, Array<'py, bool>, Array<'py, i8>)> {
        let actions = self.checked(actions.as_array().iter().copied())?;
        let (mut rewards, mut ended) = (vec![0.0; actions.len()], vec![false; actions.len()]);
        let mut last_planes = Vec::new();
        py.detach(|| {
            for (index, (board, action)) in self.boards.iter_mut().zip(actions).enumerate() {
                let Some(reward) = board.play(&self.start, action) else { continue };
                (rewards[index], ended[index]) = (reward, true);
                board.write_planes(new_row(&mut last_planes, self.start.area() * PLANES));
                *board = Slot::new(&self.start);
            }
        });
        Ok((rewards.into_pyarray(py), ended.into_pyarray(py), last_planes.into_pyarray(py)))
    }

    /// The planes and the masks, for the side to move on each board.
    fn observe<'py>(&self, py: Python<'py>) -> (Array<'py, i8>, Array<'py, i8>) {
        let planes = self.rows(py, self.start.area() * PLANES, Slot::write_planes);
        (planes, self.rows(py, self.start.action_count(), Slot::write_mask))
    }

    /// A legal action for each board, chosen by a number from 0 to below 1.
    fn pick<'py>(&self, py: Python<'py>, draws: PyReadonlyArray1<f64>) -> Array<'py, i64> {
        let mut mask = vec![0; self.start.action_count()];
        let pick = |(board, draw): (&Slot, &f64)| {
            board.write_mask(&mut mask);
            nth_legal(&mask, (draw * count_legal(&mask) as f64) as usize) as i64
        };
        PyArray1::from_iter(py, self.boards.iter().zip(draws.as_array()).map(pick))
    }

    fn histories(&self) -> Vec<Vec<Action>> {
        self.boards.iter().map(Slot::history).collect()
    }

    /// Plays [`Self::histories`] on boards that are at the start.
    fn replay(&mut self, histories: Vec<Vec<Action>>) -> PyResult<()> {
        for (board, history) in self.boards.iter_mut().zip(histories) {
            for action in history {
                if action >= self.start.action_count() || board.play(&self.start, action).is_some()
                {
                    return Err(illegal(format!("a game does not go on with action {action}")));
                }
            }
        }
        Ok(())
    }
}

impl Batch {
    fn checked(&self, actions: impl ExactSizeIterator<Item = i64>) -> PyResult<Vec<Action>> {
        let (given, boards, count) = (actions.len(), self.boards.len(), self.start.action_count());
        if given != boards {
            return Err(invalid(format!("there are {given} actions for {boards} boards")));
        }
        let check = |(index, action): (usize, i64)| {
            Action::try_from(action).ok().filter(|&action| action < count).ok_or_else(|| {
                illegal(format!("board {index} has actions 0 to {}, not {action}", count - 1))
            })
        };
        actions.enumerate().map(check).collect()
    }

    fn rows<'py>(
        &self,
        py: Python<'py>,
        length: usize,
        write: impl Fn(&Slot, &mut [i8]) + Sync,
    ) -> Array<'py, i8> {
        let mut rows = Vec::with_capacity(self.boards.len() * length);
        py.detach(|| self.boards.iter().for_each(|board| write(board, new_row(&mut rows, length))));
        rows.into_pyarray(py)
    }
}

/// Zeroing row by row passes over the memory once, where zeroing it all first would take two.
fn new_row(rows: &mut Vec<i8>, length: usize) -> &mut [i8] {
    let start = rows.len();
    rows.resize(start + length, 0);
    &mut rows[start..]
}

fn count_legal(mask: &[i8]) -> usize {
    mask.iter().map(|&flag| flag as u16).sum::<u16>().into()
}

/// Counts from zero, and skips whole blocks of the mask.
fn nth_legal(mask: &[i8], mut skipped: usize) -> Action {
    const BLOCK: usize = 16;
    let mut start = 0;
    for block in mask.as_chunks::<BLOCK>().0 {
        let Some(left) = skipped.checked_sub(count_legal(block)) else { break };
        (start, skipped) = (start + BLOCK, left);
    }
    (start..mask.len()).filter(|&action| mask[action] != 0).nth(skipped).unwrap_or(0)
}
