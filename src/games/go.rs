//! Go with positional superko, no suicide, and area scoring.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use fxhash::FxHashMap;
use rand::{Rng, SeedableRng};
use smallvec::{SmallVec, smallvec};

use super::{Cell, GameOutcome, Geometry, Illegal, Labels, Move, Playable, Player, Random};

const MAX_AREA: usize = 19 * 19;

static STONE_KEYS: LazyLock<[[u128; 2]; MAX_AREA]> =
    LazyLock::new(|| Random::seed_from_u64(0).random());

type Cells = SmallVec<[Cell; 16]>;

#[derive(Clone, Debug)]
pub(crate) struct Go {
    geometry: Geometry,
    pub(crate) komi: f64,
    stones: [Option<u8>; MAX_AREA],
    mover: Player,
    /// The stones that Black has captured, and White.
    pub(crate) captures: [usize; 2],
    passes_in_a_row: usize,
    turn: usize,
    key: u128,
    /// The last turn at which each earlier arrangement of stones stood.
    history: FxHashMap<u128, usize>,
}

impl Go {
    pub(crate) fn new(width: usize, height: usize, komi: f64) -> Result<Self, String> {
        let geometry = Geometry { width, height, labels: Labels::Go };
        if width.min(height) < 5 || width.max(height) > 19 {
            return Err(format!("a Go board cannot be {geometry}: its sides run from 5 to 19"));
        }
        if !komi.is_finite() {
            return Err(format!("the komi must be a number, not {komi}"));
        }
        Ok(Self {
            geometry,
            komi,
            stones: [None; MAX_AREA],
            mover: 0,
            captures: [0; 2],
            passes_in_a_row: 0,
            turn: 0,
            key: 0,
            history: FxHashMap::default(),
        })
    }

    /// Puts a stone on a cell, or clears it, outside the rules.
    pub(crate) fn set(&mut self, cell: Cell, stone: Option<Player>) {
        for player in self.stone(cell).into_iter().chain(stone) {
            self.key ^= STONE_KEYS[cell][player];
        }
        self.stones[cell] = stone.map(|player| player as u8);
    }

    pub(crate) fn set_mover(&mut self, player: Player) {
        self.mover = player;
    }

    /// The liberties of the group on `cell`.
    pub(crate) fn liberties(&self, cell: Cell) -> Vec<Cell> {
        let group = self.region(cell, |_| true).unwrap_or_default();
        let is_liberty = |&it: &Cell| {
            self.stones[it].is_none() && self.neighbours(it).any(|it| group.contains(&it))
        };
        self.geometry.cells().filter(is_liberty).collect()
    }

    /// Black's and White's stones, plus the empty regions that only they touch.
    pub(crate) fn areas(&self) -> [usize; 2] {
        let (mut areas, mut counted) = ([0; 2], [false; MAX_AREA]);
        for cell in self.geometry.cells() {
            if let Some(player) = self.stone(cell) {
                areas[player] += 1;
            } else if !counted[cell] {
                let mut touches = [false; 2];
                let note = |edge| self.stone(edge).inspect(|&it| touches[it] = true).is_some();
                let region = self.region(cell, note).unwrap_or_default();
                for &empty in &region {
                    counted[empty] = true;
                }
                if touches[0] != touches[1] {
                    areas[usize::from(touches[1])] += region.len();
                }
            }
        }
        areas
    }

    /// How far Black is ahead, after komi.
    pub(crate) fn lead(&self) -> f64 {
        let [black, white] = self.areas();
        black as f64 - white as f64 - self.komi
    }

    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let (geometry, [x, y]) = (self.geometry, self.geometry.xy(cell));
        let around = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
        around.into_iter().filter_map(move |(x, y)| geometry.cell(x, y))
    }

    /// The connected cells that hold what `start` holds, if `may_border` accepts all around them.
    fn region(&self, start: Cell, mut may_border: impl FnMut(Cell) -> bool) -> Option<Cells> {
        let (mut region, mut seen): (Cells, _) = (smallvec![start], [false; MAX_AREA]);
        seen[start] = true;
        let mut visited = 0;
        while let Some(&cell) = region.get(visited) {
            visited += 1;
            for next in self.neighbours(cell) {
                if self.stones[next] != self.stones[start] {
                    may_border(next).then_some(())?;
                } else if !std::mem::replace(&mut seen[next], true) {
                    region.push(next);
                }
            }
        }
        Some(region)
    }

    /// The group on `stone`, if it has no liberty but `last`.
    fn group_in_atari(&self, stone: Cell, last: Cell) -> Option<Cells> {
        self.region(stone, |edge| edge == last || self.stones[edge].is_some())
    }

    /// The stones that the mover captures by playing on `cell`.
    fn prisoners(&self, cell: Cell) -> Cells {
        let mut prisoners = Cells::new();
        for next in self.neighbours(cell) {
            if self.stone(next) == Some(1 - self.mover) && !prisoners.contains(&next) {
                prisoners.extend(self.group_in_atari(next, cell).unwrap_or_default());
            }
        }
        prisoners
    }

    /// Whether the mover can play on `cell` without filling an eye of its own.
    fn is_sensible(&self, cell: Cell) -> bool {
        let is_eye = || {
            let corners =
                [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|way| self.geometry.step(cell, way));
            let enemies =
                corners.iter().flatten().filter(|&&it| self.stone(it) == Some(1 - self.mover));
            enemies.count() + usize::from(corners.contains(&None)) < 2
        };
        self.stones[cell].is_none()
            && !(self.neighbours(cell).all(|it| self.stone(it) == Some(self.mover)) && is_eye())
            && self.check(Move::Place(cell)).is_ok()
    }
}

impl Playable for Go {
    fn geometry(&self) -> Geometry {
        self.geometry
    }

    fn stone(&self, cell: Cell) -> Option<Player> {
        self.stones[cell].map(Player::from)
    }

    fn mover(&self) -> Player {
        self.mover
    }

    fn check(&self, next: Move) -> Result<(), Illegal> {
        let Move::Place(cell) = next else { return Ok(()) };
        if self.stones[cell].is_some() {
            return Err(Illegal::Occupied);
        }
        let prisoners = self.prisoners(cell);
        let gives_liberty = |next| {
            self.stone(next)
                .is_none_or(|it| it == self.mover && self.group_in_atari(next, cell).is_none())
        };
        if prisoners.is_empty() && !self.neighbours(cell).any(gives_liberty) {
            return Err(Illegal::Suicide);
        }
        let placed = self.key ^ STONE_KEYS[cell][self.mover];
        let key = prisoners.iter().fold(placed, |key, &it| key ^ STONE_KEYS[it][1 - self.mover]);
        match self.history.get(&key) {
            Some(turn) if turn + 1 == self.turn => Err(Illegal::Ko),
            Some(_) => Err(Illegal::Superko),
            None => Ok(()),
        }
    }

    fn play(&mut self, next: Move) {
        self.history.insert(self.key, self.turn);
        self.passes_in_a_row += 1;
        if let Move::Place(cell) = next {
            for prisoner in self.prisoners(cell) {
                self.set(prisoner, None);
                self.captures[self.mover] += 1;
            }
            self.set(cell, Some(self.mover));
            self.passes_in_a_row = 0;
        }
        (self.mover, self.turn) = (1 - self.mover, self.turn + 1);
    }

    fn outcome(&self) -> Option<GameOutcome> {
        (self.passes_in_a_row >= 2).then(|| GameOutcome::from_lead(self.lead()))
    }

    /// A pass is considered only to end the game, or for want of anything else.
    fn candidates(&self) -> Vec<Move> {
        let sensible = self.geometry.cells().filter(|&cell| self.is_sensible(cell));
        let mut moves: Vec<_> = sensible.map(Move::Place).collect();
        if moves.is_empty() || self.passes_in_a_row > 0 {
            moves.push(Move::Pass);
        }
        moves
    }

    fn playout_move(&self, rng: &mut Random) -> Move {
        let start = rng.random_range(self.geometry.cells());
        let guesses = std::iter::repeat_with(|| rng.random_range(self.geometry.cells())).take(8);
        let mut cells = guesses.chain(start..self.geometry.area()).chain(0..start);
        cells.find(|&cell| self.is_sensible(cell)).map_or(Move::Pass, Move::Place)
    }
}
