//! Reversi on bitboards. Bit 0 is a1 at the top left, and bit 7 is h1.

#[cfg(test)]
mod tests;

#[cfg(test)]
use std::fmt;
use std::str::FromStr;

use smallvec::{SmallVec, smallvec};

use super::solver::{Solvable, Survey};
use super::{Cell, GameOutcome, Geometry, Illegal, Labels, Move, Playable, Player};

const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;
const CORNERS: u64 = 0x8100_0000_0000_0081;
/// Each direction's shift, and the squares that can be flipped along it.
const DIRECTIONS: [(i32, u64); 8] = [
    (-9, INNER_COLUMNS),
    (-8, u64::MAX),
    (-7, INNER_COLUMNS),
    (-1, INNER_COLUMNS),
    (1, INNER_COLUMNS),
    (7, INNER_COLUMNS),
    (8, u64::MAX),
    (9, INNER_COLUMNS),
];
/// With fewer empty squares, a search costs less than ordering its moves or remembering it.
const DEEP: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reversi {
    ours: u64,
    theirs: u64,
    mover: Player,
}

impl Default for Reversi {
    fn default() -> Self {
        Self { ours: 1 << 28 | 1 << 35, theirs: 1 << 27 | 1 << 36, mover: 0 }
    }
}

impl Reversi {
    /// The lines of discs that a move on the empty `cell` flips.
    pub(crate) fn lines(&self, cell: Cell) -> Vec<Vec<Cell>> {
        let lines = self.flips(cell).into_iter().filter(|&line| line != 0);
        lines.map(|line| cells(line).collect()).collect()
    }

    /// Black's discs and White's.
    pub(crate) fn discs(&self) -> [u32; 2] {
        let [ours, theirs] = [self.ours, self.theirs].map(u64::count_ones);
        if self.mover == 0 { [ours, theirs] } else { [theirs, ours] }
    }

    /// The mover's lead if the game ends now. The empty squares go to the winner.
    fn final_score(&self) -> i32 {
        let lead = self.ours.count_ones() as i32 - self.theirs.count_ones() as i32;
        lead + lead.signum() * self.empty().count_ones() as i32
    }

    const fn empty(&self) -> u64 {
        !(self.ours | self.theirs)
    }

    fn moves(&self) -> u64 {
        let ends = DIRECTIONS.map(|(by, mask)| shift(run(self.ours, self.theirs & mask, by), by));
        ends.into_iter().fold(0, |all, end| all | end) & self.empty()
    }

    fn flips(&self, cell: Cell) -> [u64; 8] {
        DIRECTIONS.map(|(by, mask)| {
            let line = run(1 << cell, self.theirs & mask, by);
            if shift(line, by) & self.ours == 0 { 0 } else { line }
        })
    }
}

#[inline(always)]
const fn shift(bits: u64, by: i32) -> u64 {
    if by > 0 { bits << by } else { bits >> -by }
}

/// The unbroken lines of `discs` that follow the squares of `from`.
#[inline(always)]
const fn run(from: u64, discs: u64, by: i32) -> u64 {
    let pairs = discs & shift(discs, by);
    let mut line = discs & shift(from, by);
    line |= discs & shift(line, by);
    line |= pairs & shift(line, 2 * by);
    line | pairs & shift(line, 2 * by)
}

fn cells(mut bits: u64) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let cell = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(cell as Cell)
    })
}

impl Playable for Reversi {
    fn geometry(&self) -> Geometry {
        Geometry { width: 8, height: 8, labels: Labels::TopLeft }
    }

    fn stone(&self, cell: Cell) -> Option<Player> {
        (self.empty() >> cell & 1 == 0).then(|| self.mover ^ (self.theirs >> cell & 1) as usize)
    }

    fn mover(&self) -> Player {
        self.mover
    }

    fn check(&self, next: Move) -> Result<(), Illegal> {
        match next {
            Move::Place(cell) if self.stone(cell).is_some() => Err(Illegal::Occupied),
            Move::Place(cell) if self.moves() >> cell & 1 == 0 => Err(Illegal::NoFlips),
            Move::Pass if self.moves() != 0 => Err(Illegal::Pass),
            _ => Ok(()),
        }
    }

    fn play(&mut self, next: Move) {
        let gained = match next {
            Move::Place(cell) => self.flips(cell).into_iter().fold(1 << cell, |all, it| all | it),
            Move::Pass => 0,
        };
        *self =
            Self { ours: self.theirs & !gained, theirs: self.ours | gained, mover: 1 - self.mover };
    }

    fn outcome(&self) -> Option<GameOutcome> {
        let is_over = self.moves() == 0 && self.after(Move::Pass).moves() == 0;
        let [black, white] = self.discs().map(f64::from);
        is_over.then(|| GameOutcome::from_lead(black - white))
    }

    fn legal_moves(&self) -> Vec<Move> {
        let moves = self.moves();
        cells(moves).map(Move::Place).chain((moves == 0).then_some(Move::Pass)).collect()
    }
}

impl Solvable for Reversi {
    fn survey(&self) -> Survey {
        let (bounds, moves) = ((-64, 64), self.moves());
        if moves == 0 {
            return match self.outcome() {
                Some(_) => Survey::settled(self.final_score()),
                None => Survey { bounds, moves: smallvec![Move::Pass] },
            };
        }
        if self.empty().count_ones() < DEEP {
            return Survey { bounds, moves: cells(moves).map(Move::Place).collect() };
        }
        // The move that leaves the fewest replies has the smallest tree, and is often the best.
        let cost = |cell| {
            let replies = self.after(Move::Place(cell)).moves();
            2 * (replies.count_ones() + (replies & CORNERS).count_ones())
                + u32::from(CORNERS >> cell & 1 == 0)
        };
        let mut ranked: SmallVec<[_; 16]> = cells(moves).map(|cell| (cost(cell), cell)).collect();
        ranked.sort_unstable();
        Survey { bounds, moves: ranked.iter().map(|&(_, cell)| Move::Place(cell)).collect() }
    }

    fn key(&self) -> Option<u128> {
        let key = u128::from(self.ours) << 64 | u128::from(self.theirs);
        (self.empty().count_ones() > DEEP).then_some(key)
    }
}

/// Reads 64 squares, a1 to h8, and the side to move: `X` is black, `O` white, `-` or `.` empty.
impl FromStr for Reversi {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let symbols = text.trim().trim_end_matches(';').chars().filter(|it| !it.is_whitespace());
        let read = |symbol: char| match symbol.to_ascii_uppercase() {
            'X' | '*' => Ok(Some(0)),
            'O' => Ok(Some(1)),
            '-' | '.' => Ok(None),
            _ => Err(format!("a Reversi position holds X, O and -, not {symbol:?}")),
        };
        let squares = symbols.map(read).collect::<Result<Vec<_>, _>>()?;
        let Some(&[Some(mover)]) = squares.get(64..) else {
            return Err(format!(
                "a Reversi position is 64 squares and then X or O for the side to move; \
                 this has {} symbols in all",
                squares.len()
            ));
        };
        let discs =
            |player| (0..64).map(|cell| u64::from(squares[cell] == Some(player)) << cell).sum();
        Ok(Self { ours: discs(mover), theirs: discs(1 - mover), mover })
    }
}

#[cfg(test)]
impl fmt::Display for Reversi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |stone: Option<Player>| stone.map_or('-', |player| ['X', 'O'][player]);
        let squares: String = (0..64).map(|cell| symbol(self.stone(cell))).collect();
        write!(f, "{squares} {}", symbol(Some(self.mover)))
    }
}
