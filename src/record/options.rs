use super::{Encoding, InputFormat};
use crate::board::{Point, Rule, Size};

/// The corner that `a1` names.
///
/// ```
/// use shisan::record::{Document, Origin, ReadOptions};
///
/// let mut options = ReadOptions::default();
/// options.origin = Origin::TopLeft;
/// let record = Document::new(b"a1", &options).records().next().unwrap()?;
/// assert_eq!(record.moves()[0].point.y(), 0);
/// # Ok::<(), shisan::record::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// As players and Yixin-Board count.
    #[default]
    BottomLeft,
    /// As c-gomoku-cli and the Gomocup judge count.
    TopLeft,
}

impl Origin {
    /// The number of the row that holds the points with this `y`.
    pub(crate) fn row(self, size: Size, y: usize) -> usize {
        match self {
            Self::BottomLeft => size.height() - y,
            Self::TopLeft => y + 1,
        }
    }

    /// The point as text, such as `h8`.
    pub(crate) fn name(self, size: Size, point: Point) -> String {
        size.name(self.mirror(size, point))
    }

    /// Points as `h8 i9 j10`.
    pub(crate) fn names(self, size: Size, points: &[Point]) -> String {
        size.names(&points.iter().map(|&point| self.mirror(size, point)).collect::<Vec<_>>())
    }

    pub(super) fn point_named(self, size: Size, name: &str) -> Option<Point> {
        size.point_named(name).map(|point| self.mirror(size, point))
    }

    fn mirror(self, size: Size, point: Point) -> Point {
        Point::wrapping(point.x(), size.height() - self.row(size, point.y()))
    }
}

/// How to read a file.
///
/// ```
/// use shisan::record::{Document, ReadOptions};
///
/// let mut options = ReadOptions::default();
/// options.variations = true;
/// assert_eq!(Document::new(b"(;B[hh](;W[ig])(;W[hg]))", &options).records().count(), 2);
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The board, for a file that names none.
    pub size: Option<Size>,
    /// The rule, whatever the file names.
    pub rule: Option<Rule>,
    /// The encoding, whatever the file names or seems to have.
    pub encoding: Option<Encoding>,
    /// The format, whatever the content seems to be.
    pub format: Option<InputFormat>,
    /// For pos text.
    pub origin: Origin,
    /// Whether a bare `x,y` list counts from zero, and not from one.
    pub zero_based: bool,
    /// Whether each line of a tree is a game, and not only its main line.
    pub variations: bool,
    /// The rule of a file that names an unknown one.
    pub(crate) fallback_rule: Option<Rule>,
}
