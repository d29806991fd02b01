//! A game of any kind, with its moves as numbers.

use pyo3::PyResult;
use shisan::games::{Game, GameOutcome, Move, Player, outcome_of_setup};
use shisan::record::Record;
use shisan::{Colour, Point, Position, Rule, Size};

use crate::errors::{illegal, invalid};
use crate::planes::{EMPTY, mark_empty_cells};

/// A cell, counted row by row from the top left. The number after the last cell is a pass.
pub(crate) type Action = usize;

#[derive(Clone)]
pub(crate) enum Rules {
    /// The first `setup` stones are no moves.
    Gomoku {
        position: Box<Position>,
        setup: usize,
    },
    Other {
        game: Box<Game>,
        has_pass: bool,
    },
}

#[derive(Clone)]
pub(crate) struct State {
    rules: Rules,
    size: [usize; 2],
    /// A byte for each cell, from which planes and masks are made many cells at a time.
    cells: Vec<u8>,
    outcome: Option<GameOutcome>,
}

impl State {
    pub(crate) fn gomoku(rule: Rule, size: Size) -> Self {
        let position = Box::new(Position::new(rule, size));
        Self::new(Rules::Gomoku { position, setup: 0 }, [size.width(), size.height()])
    }

    pub(crate) fn other(game: Game, has_pass: bool) -> Self {
        let size = game.size();
        Self::new(Rules::Other { game: Box::new(game), has_pass }, size)
    }

    /// A record after some moves, or at the end of its game if that comes first.
    pub(crate) fn of_record(record: &Record, moves: usize) -> PyResult<Self> {
        let size = record.size();
        let mut state = Self::gomoku(record.rule.unwrap_or_default(), size);
        for &(point, colour) in record.setup() {
            state.place(action_of(size, point), colour)?;
        }
        for played in record.moves().iter().take(moves) {
            state.set_mover(played.colour)?;
            if state.play(action_of(size, played.point)).is_err() {
                return Ok(state);
            }
        }
        state.set_mover(record.position_after(moves).side_to_move())?;
        Ok(state)
    }

    fn new(rules: Rules, size: [usize; 2]) -> Self {
        let mut state = Self { rules, size, cells: vec![EMPTY; size[0] * size[1]], outcome: None };
        state.follow_rules();
        state
    }

    pub(crate) const fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn position(&self) -> PyResult<&Position> {
        match &self.rules {
            Rules::Gomoku { position, .. } => Ok(position),
            Rules::Other { .. } => Err(only_gomoku()),
        }
    }

    /// The width and the height.
    pub(crate) const fn size(&self) -> [usize; 2] {
        self.size
    }

    pub(crate) fn area(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn action_count(&self) -> usize {
        self.area() + usize::from(matches!(self.rules, Rules::Other { has_pass: true, .. }))
    }

    pub(crate) const fn outcome(&self) -> Option<GameOutcome> {
        self.outcome
    }

    pub(crate) fn stone(&self, action: Action) -> Option<Player> {
        self.cells.get(action).filter(|&&cell| cell != EMPTY).map(|&cell| cell.into())
    }

    pub(crate) fn mover(&self) -> Player {
        match &self.rules {
            Rules::Gomoku { position, .. } => position.side_to_move() as Player,
            Rules::Other { game, .. } => game.mover(),
        }
    }

    pub(crate) fn history(&self) -> Vec<Action> {
        match &self.rules {
            Rules::Gomoku { position, .. } => {
                position.stones().iter().map(|stone| action_of(position.size(), stone.0)).collect()
            }
            Rules::Other { game, .. } => game.moves().iter().map(|&it| self.action(it)).collect(),
        }
    }

    pub(crate) fn action(&self, next: Move) -> Action {
        if let Move::Place(cell) = next { cell } else { self.area() }
    }

    pub(crate) fn game_move(&self, action: Action) -> Move {
        if action == self.area() { Move::Pass } else { Move::Place(action) }
    }

    /// Plays one of the [`Self::action_count`] actions, or changes nothing.
    pub(crate) fn play(&mut self, action: Action) -> PyResult<()> {
        let (next, mover) = (self.game_move(action), self.mover());
        match &mut self.rules {
            Rules::Gomoku { position, .. } => {
                let (size, point) = (position.size(), point_of(position.size(), action));
                if self.outcome.is_some() {
                    let name = size.name(point);
                    return Err(illegal(format!("{name} comes after the end of the game")));
                }
                position.play(point).map_err(|_| occupied(size, point))?;
                self.cells[action] = mover as u8;
            }
            Rules::Other { game, .. } => game.play(next).map_err(illegal)?,
        }
        self.follow_rules();
        Ok(())
    }

    /// Adds a stone, which makes a set-up of all the stones so far.
    pub(crate) fn place(&mut self, action: Action, colour: Colour) -> PyResult<()> {
        let Rules::Gomoku { position, setup } = &mut self.rules else { return Err(only_gomoku()) };
        let (size, point) = (position.size(), point_of(position.size(), action));
        position.place(point, colour).map_err(|_| occupied(size, point))?;
        (*setup, self.cells[action]) = (position.stones().len(), colour as u8);
        self.follow_rules();
        Ok(())
    }

    pub(crate) fn set_mover(&mut self, colour: Colour) -> PyResult<()> {
        let Rules::Gomoku { position, .. } = &mut self.rules else { return Err(only_gomoku()) };
        position.set_side_to_move(colour);
        Ok(())
    }

    pub(crate) fn undo(&mut self) -> Option<Action> {
        let action = match &mut self.rules {
            Rules::Gomoku { position, setup } => {
                let action = action_of(position.size(), position.undo()?);
                (*setup, self.cells[action]) = (position.stones().len().min(*setup), EMPTY);
                action
            }
            Rules::Other { game, .. } => game.undo().map(|last| self.action(last))?,
        };
        self.follow_rules();
        Some(action)
    }

    /// Takes note of the outcome, and of the stones that a move has captured or turned.
    fn follow_rules(&mut self) {
        self.outcome = match &self.rules {
            Rules::Gomoku { position, setup } if position.stones().len() == *setup => {
                outcome_of_setup(position)
            }
            Rules::Gomoku { position, .. } => position.outcome().map(|outcome| {
                outcome.winner().map_or(GameOutcome::Draw, |it| GameOutcome::Win(it as Player))
            }),
            Rules::Other { game, .. } => {
                for (cell, content) in self.cells.iter_mut().enumerate() {
                    *content = game.stone(cell).map_or(EMPTY, |player| player as u8);
                }
                game.outcome()
            }
        };
    }

    pub(crate) fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// Writes one for each legal action, and zero for the others.
    pub(crate) fn write_mask(&self, mask: &mut [i8]) {
        match &self.rules {
            _ if self.outcome.is_some() => mask.fill(0),
            Rules::Gomoku { position, .. } => {
                mark_empty_cells(&self.cells, mask);
                if position.rule() == Rule::Renju && position.side_to_move() == Colour::Black {
                    for (action, is_legal) in mask.iter_mut().enumerate().filter(|it| *it.1 != 0) {
                        *is_legal =
                            position.foul(point_of(position.size(), action)).is_none().into();
                    }
                    // Black may not pass, so with only fouls left it has to play one.
                    if !mask.contains(&1) {
                        mark_empty_cells(&self.cells, mask);
                    }
                }
            }
            Rules::Other { game, .. } => {
                mask.fill(0);
                game.legal_moves().into_iter().for_each(|next| mask[self.action(next)] = 1);
            }
        }
    }

    pub(crate) fn mask(&self) -> Vec<i8> {
        let mut mask = vec![0; self.action_count()];
        self.write_mask(&mut mask);
        mask
    }
}

pub(crate) const fn action_of(size: Size, point: Point) -> Action {
    point.y() * size.width() + point.x()
}

pub(crate) fn point_of(size: Size, action: Action) -> Point {
    Point::new(action % size.width(), action / size.width()).expect("the action is on the board")
}

fn occupied(size: Size, point: Point) -> pyo3::PyErr {
    illegal(format!("{} is occupied", size.name(point)))
}

fn only_gomoku() -> pyo3::PyErr {
    invalid("this takes a Position, a board of five in a row")
}
