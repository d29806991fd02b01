//! Rectangular boards, and the names of their cells.

use std::fmt;
use std::ops::Range;

use super::Move;

/// A cell's number, counted row by row from the top left.
pub type Cell = usize;

/// How the players of a game name its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Labels {
    /// `a1` is the bottom left, and `aa` follows `z`.
    BottomLeft,
    /// `a1` is the top left.
    TopLeft,
    /// `a1` is the bottom left, and `j` follows `h`.
    Go,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) labels: Labels,
}

impl Geometry {
    pub(crate) const fn area(self) -> usize {
        self.width * self.height
    }

    pub(crate) const fn cells(self) -> Range<Cell> {
        0..self.area()
    }

    pub(crate) fn cell(self, x: usize, y: usize) -> Option<Cell> {
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    pub(crate) const fn xy(self, cell: Cell) -> [usize; 2] {
        [cell % self.width, cell / self.width]
    }

    pub(crate) fn step(self, cell: Cell, (dx, dy): (isize, isize)) -> Option<Cell> {
        let [x, y] = self.xy(cell);
        self.cell(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy))
    }

    pub(crate) fn column(self, x: usize) -> String {
        let x = x + usize::from(self.labels == Labels::Go && x >= 8);
        let letters = (x / 26).checked_sub(1).into_iter().chain([x % 26]);
        letters.map(|letter| char::from(b'a' + letter as u8)).collect()
    }

    pub(crate) fn row(self, y: usize) -> usize {
        if self.labels == Labels::TopLeft { y + 1 } else { self.height - y }
    }

    pub(crate) fn name(self, next: Move) -> String {
        let Move::Place(cell) = next else { return "pass".to_owned() };
        let [x, y] = self.xy(cell);
        format!("{}{}", self.column(x), self.row(y))
    }

    /// Reads `pass`, a name such as `h8`, or `x,y` counted from zero at the top left.
    pub(crate) fn move_named(self, text: &str) -> Result<Move, String> {
        let text = text.to_ascii_lowercase();
        if text == "pass" {
            return Ok(Move::Pass);
        }
        let number = |digits: &str| digits.trim().parse::<isize>().ok().map(|it| it as usize);
        let cell = if let Some((x, y)) = text.split_once(',') {
            number(x).zip(number(y)).map(|(x, y)| self.cell(x, y))
        } else {
            let row = text.trim_start_matches(|it: char| it.is_ascii_lowercase());
            let column = &text[..text.len() - row.len()];
            number(row).filter(|_| matches!(column.len(), 1 | 2)).map(|row| {
                let x = (0..self.width).find(|&x| self.column(x) == column)?;
                self.cell(x, (0..self.height).find(|&y| self.row(y) == row)?)
            })
        };
        let shown: String = text.chars().take(24).flat_map(char::escape_debug).collect();
        match cell {
            Some(Some(cell)) => Ok(Move::Place(cell)),
            Some(None) => Err(format!("{shown} is off the board: {}", self.extent(&text))),
            None => Err(format!("'{shown}' is not a point such as b2")),
        }
    }

    /// The limits of the board, in the notation of `attempt`.
    fn extent(self, attempt: &str) -> String {
        if attempt.contains(',') {
            return format!("x,y runs from 0,0 to {},{}", self.width - 1, self.height - 1);
        }
        let gap = if self.labels == Labels::Go && self.width > 8 { " without i" } else { "" };
        let last = self.column(self.width - 1);
        format!("columns run from a to {last}{gap}, and rows from 1 to {}", self.height)
    }
}

impl fmt::Display for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_has_its_own_names() {
        for (labels, side, top_right) in [
            (Labels::BottomLeft, 100, "cv100"),
            (Labels::TopLeft, 8, "h1"),
            (Labels::Go, 19, "t19"),
        ] {
            let geometry = Geometry { width: side, height: side, labels };
            assert_eq!(geometry.name(Move::Place(side - 1)), top_right);
            for next in geometry.cells().step_by(7).map(Move::Place) {
                assert_eq!(geometry.move_named(&geometry.name(next).to_uppercase()), Ok(next));
            }
        }
    }

    #[test]
    fn bad_names_are_explained() {
        let geometry = Geometry { width: 9, height: 9, labels: Labels::Go };
        assert_eq!(geometry.move_named("2, 1"), Ok(Move::Place(11)));
        for off in ["i5", "a0", "a10", "k1", "9,0", "-1,0"] {
            assert!(geometry.move_named(off).unwrap_err().contains("off the board"), "{off}");
        }
        for nonsense in ["", "5", "a", "é1", "1,", "hello1"] {
            assert!(
                geometry.move_named(nonsense).unwrap_err().contains("not a point"),
                "{nonsense}"
            );
        }
    }
}
