//! The base of the Python classes of boards. Its documentation is their docstrings.

#![allow(clippy::doc_markdown)]

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use shisan::games::{Game, GameOutcome, Player, diagram};

use crate::arguments::{self, Any, COLOURS, integer, one_of, sides};
use crate::errors::{illegal, invalid};
use crate::moves;
use crate::planes::{PLANES, write_planes};
use crate::state::{Action, Rules, State, point_of};

type Name<'py> = Bound<'py, PyString>;

#[pyclass(subclass, module = "shisan._native")]
pub(crate) struct Board(pub(crate) State);

#[pymethods]
impl Board {
    #[new]
    fn new(original: &Self) -> Self {
        Self(original.0.clone())
    }

    /// The width and the height.
    #[getter]
    fn size(&self) -> (usize, usize) {
        self.0.size().into()
    }

    /// The number of actions: one for each point, and in Reversi and Go a last one to pass.
    #[getter]
    fn num_actions(&self) -> usize {
        self.0.action_count()
    }

    /// Whose turn it is: "black", who begins, or "white".
    #[getter]
    fn to_move(&self) -> &'static str {
        colour_name(self.0.mover())
    }

    /// The names of the moves so far, a set-up included.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> Vec<Name<'py>> {
        self.0.history().into_iter().map(|action| moves::name(py, &self.0, action)).collect()
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// "black" or "white", or None for a draw and while the game goes on.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        let GameOutcome::Win(winner) = self.0.outcome()? else { return None };
        Some(colour_name(winner))
    }

    /// The names of the moves that may be played, row by row from the top left.
    ///
    /// There are none only when the game is over. Black's fouls in renju are left out, unless
    /// nothing else is left.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        moves::legal_names(py, &self.0)
    }

    /// Play a move: a name such as "h8", a pair (x, y) from zero at the top left, or an action.
    ///
    /// A foul in renju can be played, and loses. Any other move that is not legal raises
    /// IllegalMoveError, and leaves the board as it was.
    #[pyo3(signature = (given, /), text_signature = "($self, move, /)")]
    fn play(&mut self, given: &Any) -> PyResult<()> {
        self.0.play(moves::read(&self.0, given)?)
    }

    /// Take the last move back, and return its name.
    fn undo<'py>(&mut self, py: Python<'py>) -> PyResult<Name<'py>> {
        let action = self.0.undo().ok_or_else(|| illegal("there is no move to take back"))?;
        Ok(moves::name(py, &self.0, action))
    }

    /// The colour of the stone on a point, or None.
    #[pyo3(signature = (point, /))]
    fn stone(&self, point: &Any) -> PyResult<Option<&'static str>> {
        Ok(self.0.stone(moves::read(&self.0, point)?).map(colour_name))
    }

    /// The name of a move, such as "h8" or "pass".
    #[pyo3(signature = (given, /), text_signature = "($self, move, /)")]
    fn name<'py>(&self, given: &Any<'py>) -> PyResult<Name<'py>> {
        Ok(moves::name(given.py(), &self.0, moves::read(&self.0, given)?))
    }

    /// The number of a move: y * width + x, or width * height for a pass.
    #[pyo3(signature = (given, /), text_signature = "($self, move, /)")]
    fn action(&self, given: &Any) -> PyResult<Action> {
        moves::read(&self.0, given)
    }

    /// The board as a player sees it, by default the one to move.
    ///
    /// It is an int8 array of shape (height, width, 3). The planes hold the player's stones, the
    /// opponent's, and ones if the player is Black.
    #[pyo3(signature = (colour=None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        colour: Option<Any>,
    ) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let colour = colour.map(|colour| one_of("colour", &colour, &COLOURS)).transpose()?;
        let [width, height] = self.0.size();
        let planes = PyArray3::zeros(py, [height, width, PLANES], false);
        let player = colour.map_or(self.0.mover(), |colour| colour as Player);
        write_planes(self.0.cells(), player, planes.readwrite().as_slice_mut()?);
        Ok(planes)
    }

    /// An int8 array with one for each action that is among the legal moves.
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        PyArray1::from_slice(py, &self.0.mask())
    }

    fn __str__(&self) -> String {
        match self.0.rules() {
            Rules::Other { game, .. } => game.to_string(),
            Rules::Gomoku { position, .. } => {
                let title = |player: Player| ["Black", "White"][player];
                let status = match self.0.outcome() {
                    Some(GameOutcome::Win(winner)) => format!("{} wins.", title(winner)),
                    Some(GameOutcome::Draw) => "A draw.".to_owned(),
                    None => format!("{} to move.", title(self.0.mover())),
                };
                diagram(position) + &status
            }
        }
    }

    #[staticmethod]
    #[pyo3(name = "_gomoku")]
    fn gomoku(rule: &Any, size: &Any) -> PyResult<Self> {
        Ok(Self(State::gomoku(arguments::rule(rule)?, arguments::size(size)?)))
    }

    #[staticmethod]
    #[pyo3(name = "_mnk")]
    fn mnk(size: &Any, win: &Any) -> PyResult<Self> {
        let ([width, height], win) = (sides(size)?, integer("win", win, 1..=100)? as usize);
        Ok(Self(State::other(Game::mnk(width, height, win, 2).map_err(invalid)?, false)))
    }

    #[staticmethod]
    #[pyo3(name = "_reversi")]
    fn reversi() -> Self {
        Self(State::other(Game::reversi(), true))
    }

    #[staticmethod]
    #[pyo3(name = "_go")]
    fn go(size: &Any, komi: f64) -> PyResult<Self> {
        let [width, height] = sides(size)?;
        Ok(Self(State::other(Game::go(width, height, komi).map_err(invalid)?, true)))
    }

    #[pyo3(name = "_rule")]
    fn rule(&self) -> PyResult<String> {
        Ok(self.0.position()?.rule().to_string())
    }

    #[pyo3(name = "_setup_length")]
    pub(crate) fn setup_length(&self) -> usize {
        if let Rules::Gomoku { setup, .. } = self.0.rules() { *setup } else { 0 }
    }

    #[pyo3(name = "_place")]
    fn place(&mut self, point: &Any, colour: &Any) -> PyResult<()> {
        self.0.place(moves::read(&self.0, point)?, one_of("colour", colour, &COLOURS)?)
    }

    #[pyo3(name = "_set_mover")]
    fn set_mover(&mut self, colour: &Any) -> PyResult<()> {
        self.0.set_mover(one_of("to_move", colour, &COLOURS)?)
    }

    #[pyo3(name = "_fouls")]
    fn fouls(&self) -> PyResult<Vec<(String, String)>> {
        let position = self.0.position()?;
        let points = (0..self.0.area()).map(|action| point_of(position.size(), action));
        let foul =
            |point| position.foul(point).map(|it| (position.size().name(point), it.to_string()));
        Ok(points.filter_map(foul).collect())
    }
}

impl Board {
    /// A copy to search, so that the board itself stays free for other threads.
    pub(crate) fn going_on(&self) -> PyResult<State> {
        if self.is_over() { Err(invalid("the game is over")) } else { Ok(self.0.clone()) }
    }
}

pub(crate) const fn colour_name(player: Player) -> &'static str {
    COLOURS[player].0
}
