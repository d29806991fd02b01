//! The m,n,k game: two to six players, and `k` or more in a row win.

mod survey;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rand::Rng;
use rand::seq::IndexedRandom;
use smallvec::{SmallVec, smallvec};

use super::solver::Solvable;
use super::{Cell, GameOutcome, Geometry, Illegal, Labels, Move, Playable, Player, Random};
use crate::board::Symmetry;

const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];
/// The moves of a position that the tree search considers.
const BREADTH: usize = 12;

/// What all positions of one game share.
#[derive(Debug)]
struct Rules {
    geometry: Geometry,
    win: usize,
    players: usize,
    /// The first cell and the stride of every row of `win` cells.
    windows: Vec<(Cell, usize)>,
    /// Each reflection and rotation of the board, as a permutation of the cells.
    symmetries: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Mnk {
    rules: Arc<Rules>,
    /// The player plus one, or zero.
    cells: SmallVec<[u8; 32]>,
    stones: SmallVec<[u16; 32]>,
    winner: Option<Player>,
}

impl Mnk {
    const MAX_SIDE: usize = 100;
    /// The cells whose contents fit a key. On a larger board a key is a 128-bit hash.
    pub(super) const MAX_EXACT_AREA: usize = 80;

    pub(crate) fn new(
        width: usize,
        height: usize,
        win: usize,
        players: usize,
    ) -> Result<Self, String> {
        let geometry = Geometry { width, height, labels: Labels::BottomLeft };
        if width.min(height) == 0 || width.max(height) > Self::MAX_SIDE {
            return Err(format!("an mnk board cannot be {geometry}: its sides run from 1 to 100"));
        }
        if win == 0 {
            return Err("a winning row needs at least 1 stone".to_owned());
        }
        if !(2..=6).contains(&players) {
            return Err(format!("mnk is for 2 to 6 players, not {players}"));
        }
        let rules = Rules {
            geometry,
            win,
            players,
            windows: windows(geometry, win),
            symmetries: symmetries(geometry),
        };
        let cells = smallvec![0; geometry.area()];
        Ok(Self { rules: Arc::new(rules), cells, stones: SmallVec::new(), winner: None })
    }

    pub(crate) fn win(&self) -> usize {
        self.rules.win
    }

    /// The row that won the game, from end to end, or nothing.
    pub(crate) fn winning_row(&self) -> Vec<Cell> {
        let Some((player, cell)) = self.winner.zip(self.recent(0)) else { return Vec::new() };
        let Some((dx, dy)) = self.winning_direction(cell, player) else { return Vec::new() };
        let run = |way| self.run(cell, way, player);
        let mut row: Vec<_> = run((dx, dy)).chain(run((-dx, -dy))).chain([cell]).collect();
        row.sort_unstable();
        row
    }

    /// The keys of the position's different mirror images, least first.
    pub(super) fn images(&self) -> SmallVec<[u128; 8]> {
        let digit =
            |key: u128, &cell: &Cell| key.wrapping_mul(3).wrapping_add(self.cells[cell].into());
        let mut keys: SmallVec<_> =
            self.rules.symmetries.iter().map(|cells| cells.iter().fold(0, digit)).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    /// The stone that was placed `age` moves before the last.
    fn recent(&self, age: usize) -> Option<Cell> {
        self.stones.iter().nth_back(age).map(|&cell| cell.into())
    }

    /// The unbroken stones of `player` that follow `cell`.
    fn run(&self, cell: Cell, way: (isize, isize), player: Player) -> impl Iterator<Item = Cell> {
        let step = move |cell: &Cell| self.geometry().step(*cell, way);
        std::iter::successors(step(&cell), step)
            .take_while(move |&it| self.stone(it) == Some(player))
    }

    fn winning_direction(&self, cell: Cell, player: Player) -> Option<(isize, isize)> {
        let length = |way| self.run(cell, way, player).count();
        DIRECTIONS
            .into_iter()
            .find(|&(dx, dy)| 1 + length((dx, dy)) + length((-dx, -dy)) >= self.win())
    }

    /// An empty cell where the owner of `stone` wins by extending a row through it.
    fn win_beside(&self, stone: Cell) -> Option<Cell> {
        let player = self.stone(stone)?;
        let ways = DIRECTIONS.into_iter().flat_map(|(dx, dy)| [(dx, dy), (-dx, -dy)]);
        ways.filter_map(|way| {
            self.geometry().step(self.run(stone, way, player).last().unwrap_or(stone), way)
        })
        .find(|&end| self.cells[end] == 0 && self.winning_direction(end, player).is_some())
    }
}

impl Playable for Mnk {
    fn geometry(&self) -> Geometry {
        self.rules.geometry
    }

    fn stone(&self, cell: Cell) -> Option<Player> {
        usize::from(self.cells[cell]).checked_sub(1)
    }

    fn mover(&self) -> Player {
        self.stones.len() % self.rules.players
    }

    fn check(&self, next: Move) -> Result<(), Illegal> {
        match next {
            Move::Place(cell) if self.cells[cell] == 0 => Ok(()),
            Move::Place(_) => Err(Illegal::Occupied),
            Move::Pass => Err(Illegal::Pass),
        }
    }

    fn play(&mut self, next: Move) {
        let (Move::Place(cell), player) = (next, self.mover()) else { return };
        self.cells[cell] = player as u8 + 1;
        self.stones.push(cell as u16);
        self.winner = self.winning_direction(cell, player).map(|_| player);
    }

    fn outcome(&self) -> Option<GameOutcome> {
        let is_full = self.stones.len() == self.cells.len();
        self.winner.map(GameOutcome::Win).or(is_full.then_some(GameOutcome::Draw))
    }

    fn candidates(&self) -> Vec<Move> {
        let moves: Vec<_> = self.survey().moves.into_iter().take(BREADTH).collect();
        if moves.is_empty() { self.legal_moves() } else { moves }
    }

    /// Wins, blocks, or plays beside a stone: on a large board, scattered stones tell nothing.
    fn playout_move(&self, rng: &mut Random) -> Move {
        let urgent = [1, 0].into_iter().find_map(|age| self.win_beside(self.recent(age)?));
        let start = rng.random_range(self.geometry().cells());
        let beside = std::iter::repeat_with(|| {
            let way = (rng.random_range(-1..=1i8).into(), rng.random_range(-1..=1i8).into());
            self.geometry().step((*self.stones.choose(rng)?).into(), way)
        });
        let anywhere = (start..self.cells.len()).chain(0..start);
        let mut cells = urgent.into_iter().chain(beside.take(8).flatten()).chain(anywhere);
        cells.find(|&cell| self.cells[cell] == 0).map_or(Move::Pass, Move::Place)
    }
}

fn windows(geometry: Geometry, win: usize) -> Vec<(Cell, usize)> {
    let reach = win.min(Mnk::MAX_SIDE + 1) as isize - 1;
    let starting_at = |cell| {
        let fits = move |&(dx, dy): &(isize, isize)| {
            geometry.step(cell, (dx * reach, dy * reach)).is_some()
        };
        let stride = move |(dx, dy)| (dy * geometry.width as isize + dx) as usize;
        DIRECTIONS.into_iter().filter(fits).map(move |way| (cell, stride(way)))
    };
    geometry.cells().flat_map(starting_at).collect()
}

fn symmetries(geometry: Geometry) -> Vec<Vec<Cell>> {
    let sides = [geometry.width, geometry.height];
    let image = |symmetry: Symmetry, cell| {
        let [x, y] = symmetry.apply(sides, geometry.xy(cell));
        y * geometry.width + x
    };
    Symmetry::all(sides).map(|it| geometry.cells().map(|cell| image(it, cell)).collect()).collect()
}
