//! One board of a batch.

use shisan::games::{GameOutcome, Player};
use shisan::{Colour, Position, Rule};

use crate::planes::{EMPTY, mark_empty_cells, write_planes};
use crate::state::{Action, Rules, State, point_of};

const DIRECTIONS: [[isize; 2]; 4] = [[1, 0], [0, 1], [1, 1], [1, -1]];

#[derive(Clone)]
pub(crate) enum Slot {
    /// Five in a row without fouls. A position's threats would take most of a step, because those
    /// of thousands of boards fit no cache.
    Stones { cells: Vec<u8>, history: Vec<u16> },
    /// Here a mask is costly, so it is made once for each move.
    Whole { state: Box<State>, mask: Vec<i8> },
}

impl Slot {
    /// `start` has no moves, and is the same in all calls.
    pub(crate) fn new(start: &State) -> Self {
        match start.rules() {
            Rules::Gomoku { position, .. } if position.rule() != Rule::Renju => Self::Stones {
                cells: start.cells().to_vec(),
                history: Vec::with_capacity(start.area()),
            },
            _ => Self::Whole { state: Box::new(start.clone()), mask: start.mask() },
        }
    }

    /// Plays one of the board's actions, and gives the mover's reward if that ends the game.
    pub(crate) fn play(&mut self, start: &State, action: Action) -> Option<f32> {
        let mover = self.mover();
        match self {
            Self::Stones { cells, .. } if cells[action] != EMPTY => Some(-1.0),
            Self::Stones { cells, history } => {
                cells[action] = mover as u8;
                history.push(action as u16);
                let wins = start.position().is_ok_and(|empty| wins(empty, cells, action));
                if wins { Some(1.0) } else { (history.len() == cells.len()).then_some(0.0) }
            }
            Self::Whole { state, mask } => {
                if state.play(action).is_err() {
                    return Some(-1.0);
                }
                state.write_mask(mask);
                state.outcome().map(|outcome| match outcome {
                    GameOutcome::Win(winner) if winner == mover => 1.0,
                    GameOutcome::Win(_) => -1.0,
                    GameOutcome::Draw => 0.0,
                })
            }
        }
    }

    pub(crate) fn history(&self) -> Vec<Action> {
        match self {
            Self::Stones { history, .. } => history.iter().map(|&action| action.into()).collect(),
            Self::Whole { state, .. } => state.history(),
        }
    }

    /// For the side to move.
    pub(crate) fn write_planes(&self, planes: &mut [i8]) {
        let cells = match self {
            Self::Stones { cells, .. } => cells,
            Self::Whole { state, .. } => state.cells(),
        };
        write_planes(cells, self.mover(), planes);
    }

    pub(crate) fn write_mask(&self, target: &mut [i8]) {
        match self {
            Self::Stones { cells, .. } => mark_empty_cells(cells, target),
            Self::Whole { mask, .. } => target.copy_from_slice(mask),
        }
    }

    fn mover(&self) -> Player {
        match self {
            Self::Stones { history, .. } => history.len() % 2,
            Self::Whole { state, .. } => state.mover(),
        }
    }
}

/// Only a row of five or more can win. The library judges it, with the stones on its line.
fn wins(empty: &Position, cells: &[u8], last: Action) -> bool {
    let size = empty.size();
    let (width, height) = (size.width(), size.height());
    let (x, y) = (last % width, last / width);
    let ray = |[right, down]: [isize; 2]| {
        (1..).map_while(move |steps| {
            let (x, y) =
                (x.wrapping_add_signed(steps * right), y.wrapping_add_signed(steps * down));
            (x < width && y < height).then(|| y * width + x)
        })
    };
    let run = |way| ray(way).take_while(|&cell| cells[cell] == cells[last]).count();
    DIRECTIONS.into_iter().any(|way| {
        let back = way.map(|step| -step);
        if 1 + run(way) + run(back) < 5 {
            return false;
        }
        let mut line = empty.clone();
        for cell in ray(way).chain(ray(back)).chain([last]).filter(|&cell| cells[cell] != EMPTY) {
            let colour = if cells[cell] == 0 { Colour::Black } else { Colour::White };
            line.place(point_of(size, cell), colour).expect("a line has each point once");
        }
        line.outcome().is_some()
    })
}
