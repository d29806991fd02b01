use std::fmt;
use std::str::FromStr;

use super::Point;

/// The width and height of a board, each from 5 to 26.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

/// A board size that is malformed or out of range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("board size '{0}' is not supported: width and height run from 5 to 26")]
pub struct SizeError(String);

impl Size {
    pub(crate) const MIN_SIDE: usize = 5;
    pub(crate) const MAX_SIDE: usize = 26;
    pub(crate) const MAX_AREA: usize = Self::MAX_SIDE * Self::MAX_SIDE;

    /// A board `width` points wide and `height` points high.
    ///
    /// # Errors
    /// If a side is shorter than 5 or longer than 26.
    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        let sides = Self::MIN_SIDE..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self { width: width as u8, height: height as u8 })
        } else {
            Err(SizeError(format!("{width}x{height}")))
        }
    }

    /// The number of columns.
    #[must_use]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[must_use]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// A point of this board as players write it, such as `h8`, with `a1` at the bottom left.
    #[must_use]
    pub fn name(self, point: Point) -> String {
        let column = char::from(b'a' + point.x() as u8);
        format!("{column}{}", self.height().saturating_sub(point.y()))
    }

    pub(crate) fn names(self, points: &[Point]) -> String {
        points.iter().map(|&point| self.name(point)).collect::<Vec<_>>().join(" ")
    }

    /// The point that [`Self::name`] calls `name`, in either case, if it is on the board.
    #[must_use]
    pub fn point_named(self, name: &str) -> Option<Point> {
        let (column, row) = name.split_at_checked(1)?;
        let x = column.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
        let row = row.parse().ok().filter(|_| !row.starts_with('+'))?;
        self.point(x.into(), self.height().checked_sub(row)?)
    }

    pub(crate) const fn area(self) -> usize {
        self.width() * self.height()
    }

    pub(crate) const fn contains(self, point: Point) -> bool {
        point.x() < self.width() && point.y() < self.height()
    }

    pub(crate) fn point(self, x: usize, y: usize) -> Option<Point> {
        Point::new(x, y).filter(|&point| self.contains(point))
    }

    pub(crate) const fn centre(self) -> Point {
        Point::wrapping(self.width() / 2, self.height() / 2)
    }

    /// Every point, row by row.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height()).flat_map(move |y| (0..self.width()).map(move |x| Point::wrapping(x, y)))
    }
}

/// 15×15.
impl Default for Size {
    fn default() -> Self {
        Self { width: 15, height: 15 }
    }
}

/// Reads `15` or `20x15`.
impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
        sides
            .and_then(|(width, height)| Self::new(width, height).ok())
            .ok_or_else(|| SizeError(text.to_owned()))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_count_from_the_bottom_left() {
        let size: Size = "26x9".parse().unwrap();
        assert_eq!(size.name(Point::wrapping(0, 8)), "a1");
        assert_eq!(size.point_named("Z9"), Point::new(25, 0));
        assert!(size.points().all(|point| size.point_named(&size.name(point)) == Some(point)));
        for bad in ["", "a", "a0", "a10", "a+1", "11", "é1"] {
            assert_eq!(size.point_named(bad), None, "{bad}");
        }
    }

    #[test]
    fn sides_run_from_5_to_26() {
        assert_eq!("5".parse(), Size::new(5, 5));
        for bad in ["4", "27", "15x4", "x", "", "-15"] {
            assert_eq!(bad.parse::<Size>(), Err(SizeError(bad.to_owned())));
        }
    }
}
