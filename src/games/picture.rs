//! Lays a board out as characters, for the screen and for plain text.

use std::fmt;
use std::ops::Range;

use super::{AnyBoard, Cell, Game, Geometry, Labels, Move, Player, gomoku};
use crate::board::{Point, Position};
use crate::record::{Origin, Ruling};

/// The columns that the numbers of the rows take.
pub(crate) const MARGIN: usize = 3;

/// What a character stands for, from which the screen takes its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Label,
    Board,
    Stone(Player),
    Mark,
    Cursor,
}

type Row = Vec<(char, Ink)>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spot {
    Empty,
    Stone(Player),
    Foul,
    /// One of the few legal moves of Reversi.
    Open,
}

pub(crate) struct Picture {
    geometry: Geometry,
    spots: Vec<Spot>,
    /// A stone of each player.
    pub(crate) symbols: Vec<char>,
    pub(crate) empty: char,
    /// Cells with the characters that flank them. A later mark hides an earlier one.
    marks: Vec<(Cell, [char; 2], Ink)>,
    /// Three columns to a cell and not two, so that neighbours can have brackets, and the letters
    /// below the board.
    is_wide: bool,
}

/// Draws five in a row as text: `X` is black, `O` white, and `!` forbidden to Black. The last
/// stone is in brackets.
///
/// ```
/// use shisan::{Point, Position, Rule, Size};
///
/// let mut position = Position::new(Rule::Renju, Size::new(5, 5)?);
/// position.play(Point::new(2, 0).unwrap())?;
/// assert!(shisan::games::diagram(&position).starts_with("  5  .  . [X] .  .\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub fn diagram(position: &Position) -> String {
    let last = position.stones().last().map(|&(point, _)| point);
    Picture::of_position(position, Origin::BottomLeft, last.as_slice()).to_string()
}

impl Picture {
    /// Marks the last move, a hint, the offered fifth moves and the winning row.
    pub(crate) fn of_game(game: &Game, hint: Option<Move>) -> Self {
        let symbols = game.people.iter().map(|person| person.symbol).collect();
        let mut picture = Self::new(&game.board, symbols);
        for cell in game.board.winning_row() {
            picture.mark(cell, ['='; 2], Ink::Mark);
        }
        for cell in game.offered_cells() {
            picture.mark(cell, ['{', '}'], Ink::Mark);
        }
        for (next, flanks) in [(game.moves.last().copied(), ['(', ')']), (hint, ['>', '<'])] {
            if let Some(Move::Place(cell)) = next {
                picture.mark(cell, flanks, Ink::Mark);
            }
        }
        picture
    }

    /// `X` is black, `O` white, and `!` forbidden to Black.
    pub(crate) fn of_position(position: &Position, origin: Origin, bracketed: &[Point]) -> Self {
        let board = AnyBoard::Gomoku(Box::new(position.clone()));
        let mut picture = Self { is_wide: true, ..Self::new(&board, vec!['X', 'O']) };
        if origin == Origin::TopLeft {
            picture.geometry.labels = Labels::TopLeft;
        }
        for &point in bracketed {
            picture.mark(gomoku::cell(position.size(), point), ['[', ']'], Ink::Mark);
        }
        picture
    }

    /// The end of a game, where fouls no longer matter.
    pub(crate) fn of_ruling(ruling: &Ruling, origin: Origin) -> Self {
        let mut picture = Self::of_position(&ruling.position, origin, &ruling.decisive_points());
        picture.spots.iter_mut().filter(|it| **it == Spot::Foul).for_each(|it| *it = Spot::Empty);
        picture
    }

    fn new(board: &AnyBoard, symbols: Vec<char>) -> Self {
        let spot = |cell| match (board.stone(cell), board) {
            (Some(player), _) => Spot::Stone(player),
            _ if board.foul(cell).is_some() => Spot::Foul,
            (_, AnyBoard::Reversi(_)) if board.check(Move::Place(cell)).is_ok() => Spot::Open,
            _ => Spot::Empty,
        };
        let geometry = board.geometry();
        let spots = geometry.cells().map(spot).collect();
        Self { geometry, spots, symbols, empty: '.', marks: Vec::new(), is_wide: false }
    }

    pub(crate) fn mark(&mut self, cell: Cell, flanks: [char; 2], ink: Ink) {
        self.marks.push((cell, flanks, ink));
    }

    /// The rows that the letters of the columns take.
    pub(crate) fn header_height(&self) -> usize {
        self.geometry.column(self.geometry.width - 1).len()
    }

    /// A part of the board, with the letters of its columns.
    pub(crate) fn rows(&self, columns: &Range<usize>, rows: Range<usize>) -> Vec<Row> {
        let letters = (0..self.header_height()).rev().map(|from_end| {
            let letter = |x| self.geometry.column(x).chars().nth_back(from_end).unwrap_or(' ');
            self.lay_out("", columns.clone().map(|x| (letter(x), Ink::Label)), Ink::Label)
        });
        let rows = rows.map(|y| self.row(columns, y));
        if self.is_wide { rows.chain(letters).collect() } else { letters.chain(rows).collect() }
    }

    fn row(&self, columns: &Range<usize>, y: usize) -> Row {
        let first = y * self.geometry.width;
        let cells = first + columns.start..first + columns.end;
        let glyphs = cells.clone().map(|cell| self.glyph(cell));
        let mut row = self.lay_out(self.geometry.row(y), glyphs, Ink::Board);
        row.push((' ', Ink::Board));
        for &(cell, [left, right], ink) in self.marks.iter().filter(|mark| cells.contains(&mark.0))
        {
            let at = MARGIN + (self.gap() + 1) * (cell - cells.start) + self.gap();
            (row[at - 1], row[at + 1]) = ((left, ink), (right, ink));
        }
        row
    }

    fn lay_out(
        &self,
        label: impl fmt::Display,
        glyphs: impl Iterator<Item = (char, Ink)>,
        between: Ink,
    ) -> Row {
        let gap = std::iter::repeat_n((' ', between), self.gap());
        let glyphs = glyphs.flat_map(|glyph| gap.clone().chain([glyph]));
        format!("{label:>MARGIN$}").chars().map(|it| (it, Ink::Label)).chain(glyphs).collect()
    }

    /// The spaces before each cell.
    const fn gap(&self) -> usize {
        if self.is_wide { 2 } else { 1 }
    }

    fn glyph(&self, cell: Cell) -> (char, Ink) {
        match self.spots[cell] {
            Spot::Stone(player) => (self.symbols[player], Ink::Stone(player)),
            Spot::Foul => ('!', Ink::Mark),
            Spot::Open => ('+', Ink::Cursor),
            Spot::Empty => (self.empty, Ink::Board),
        }
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows(&(0..self.geometry.width), 0..self.geometry.height).into_iter().try_for_each(
            |row| writeln!(f, "{}", row.into_iter().map(|it| it.0).collect::<String>().trim_end()),
        )
    }
}
