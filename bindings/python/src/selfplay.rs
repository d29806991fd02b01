//! Files of self-play games as arrays.

use numpy::{PyReadwriteArray1, PyReadwriteArray2, PyReadwriteArray4};
use pyo3::prelude::*;
use shisan::dataset::Dataset;
use shisan::games::Player;

use crate::errors::{invalid, malformed};
use crate::planes::{EMPTY, PLANES, write_planes};
use crate::state::action_of;

#[pyclass(frozen, module = "shisan._native")]
pub(crate) struct SelfPlayFile(Dataset);

#[pymethods]
impl SelfPlayFile {
    #[new]
    fn new(py: Python, file: &[u8]) -> PyResult<Self> {
        py.detach(|| Dataset::from_bytes(file)).map(Self).map_err(malformed)
    }

    /// The rule, the width and the height.
    fn board(&self) -> (String, usize, usize) {
        (self.0.rule().to_string(), self.0.size().width(), self.0.size().height())
    }

    /// The number of searched positions.
    fn __len__(&self) -> usize {
        self.0.games().iter().map(|game| game.turns.len()).sum()
    }

    /// Fills arrays of zeros. The caller makes them, so that a lack of memory is an exception.
    fn fill(
        &self,
        py: Python,
        mut planes: PyReadwriteArray4<i8>,
        mut policies: PyReadwriteArray2<f32>,
        mut values: PyReadwriteArray1<f32>,
        mut search_values: PyReadwriteArray1<f32>,
    ) -> PyResult<()> {
        let (planes, policies) = (planes.as_slice_mut()?, policies.as_slice_mut()?);
        let (values, search_values) = (values.as_slice_mut()?, search_values.as_slice_mut()?);
        let (size, count) = (self.0.size(), self.__len__());
        let area = size.width() * size.height();
        let lengths = [planes.len(), policies.len(), values.len(), search_values.len()];
        if lengths != [area * PLANES, area, 1, 1].map(|each| each * count) {
            return Err(invalid("the arrays do not fit the file"));
        }
        py.detach(|| {
            let mut row = 0;
            for game in self.0.games() {
                let mut cells = vec![EMPTY; area];
                for (ply, &point) in game.opening.iter().enumerate() {
                    cells[action_of(size, point)] = ply as u8 % 2;
                }
                for (ply, turn) in (game.opening.len()..).zip(&game.turns) {
                    let mover = ply % 2;
                    write_planes(&cells, mover, &mut planes[row * area * PLANES..]);
                    policies[row * area + action_of(size, turn.best)] = 1.0;
                    values[row] = game
                        .winner
                        .map_or(0.0, |it| if it as Player == mover { 1.0 } else { -1.0 });
                    search_values[row] = 2.0 * turn.score.win_rate() as f32 - 1.0;
                    cells[action_of(size, turn.played)] = mover as u8;
                    row += 1;
                }
            }
        });
        Ok(())
    }
}
