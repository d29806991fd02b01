//! Lays a board out as characters, two columns to a cell, for the screen and for plain text.

use std::fmt;
use std::ops::Range;

use super::board::Board;
use super::transcript::Transcript;
use crate::games::{Cell, Move, Player};

/// The columns that the numbers of the rows take.
pub(super) const MARGIN: usize = 3;

/// What a character stands for, from which the screen takes its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ink {
    Label,
    Board,
    Stone(Player),
    Mark,
    Cursor,
}

type Row = Vec<(char, Ink)>;

pub(super) struct Picture<'a> {
    board: &'a Board,
    /// A stone of each player.
    pub(super) symbols: Vec<char>,
    pub(super) empty: char,
    /// Cells with the characters that flank them. A later mark hides an earlier one.
    marks: Vec<(Cell, [char; 2], Ink)>,
}

impl<'a> Picture<'a> {
    pub(super) fn new(game: &'a Transcript, hint: Option<Move>) -> Self {
        let symbols = game.people.iter().map(|person| person.symbol).collect();
        let mut picture = Self { board: &game.board, symbols, empty: '.', marks: Vec::new() };
        for cell in game.board.winning_row() {
            picture.mark(cell, ['='; 2], Ink::Mark);
        }
        for (next, flanks) in [(game.moves.last().copied(), ['(', ')']), (hint, ['>', '<'])] {
            if let Some(Move::Place(cell)) = next {
                picture.mark(cell, flanks, Ink::Mark);
            }
        }
        picture
    }

    pub(super) fn mark(&mut self, cell: Cell, flanks: [char; 2], ink: Ink) {
        self.marks.push((cell, flanks, ink));
    }

    /// The rows that the letters of the columns take.
    pub(super) fn header_height(&self) -> usize {
        let grid = self.board.grid();
        grid.column(grid.width - 1).len()
    }

    /// A part of the board, under the letters of its columns.
    pub(super) fn rows(&self, columns: &Range<usize>, rows: Range<usize>) -> Vec<Row> {
        let header = (0..self.header_height()).rev().map(|from_end| {
            let letter = |x| self.board.grid().column(x).chars().nth_back(from_end).unwrap_or(' ');
            let letters = columns.clone().flat_map(|x| [' ', letter(x)]);
            [' '; MARGIN].into_iter().chain(letters).map(|it| (it, Ink::Label)).collect()
        });
        header.chain(rows.map(|y| self.row(columns, y))).collect()
    }

    fn row(&self, columns: &Range<usize>, y: usize) -> Row {
        let grid = self.board.grid();
        let cells = y * grid.width + columns.start..y * grid.width + columns.end;
        let mut row: Row =
            format!("{:>MARGIN$}", grid.row(y)).chars().map(|it| (it, Ink::Label)).collect();
        row.extend(cells.clone().flat_map(|cell| [(' ', Ink::Board), self.glyph(cell)]));
        row.push((' ', Ink::Board));
        for &(cell, [left, right], ink) in self.marks.iter().filter(|mark| cells.contains(&mark.0))
        {
            let at = MARGIN + 2 * (cell - cells.start);
            (row[at], row[at + 2]) = ((left, ink), (right, ink));
        }
        row
    }

    fn glyph(&self, cell: Cell) -> (char, Ink) {
        match (self.board.stone(cell), self.board) {
            (Some(player), _) => (self.symbols[player], Ink::Stone(player)),
            (None, board) if board.foul(cell).is_some() => ('!', Ink::Mark),
            (None, board @ Board::Reversi(_)) if board.check(Move::Place(cell)).is_ok() => {
                ('+', Ink::Cursor)
            }
            (None, _) => (self.empty, Ink::Board),
        }
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = self.board.grid();
        self.rows(&(0..grid.width), 0..grid.height).into_iter().try_for_each(|row| {
            writeln!(f, "{}", row.into_iter().map(|it| it.0).collect::<String>().trim_end())
        })
    }
}
