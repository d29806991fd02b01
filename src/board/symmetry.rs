//! The reflections and rotations of a board.

use super::{Colour, Point, Position, zobrist};

/// A way to lay a board onto itself: mirror its columns, its rows, then exchange the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    pub(crate) const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The eight of a square or the four of an oblong, the identity first.
    pub(crate) fn all([width, height]: [usize; 2]) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().take(if width == height { 8 } else { 4 })
    }

    /// Where a column and row come to lie.
    pub(crate) const fn apply(self, [width, height]: [usize; 2], [x, y]: [usize; 2]) -> [usize; 2] {
        let x = if self.0 & 1 == 0 { x } else { width - 1 - x };
        let y = if self.0 & 2 == 0 { y } else { height - 1 - y };
        if self.0 & 4 == 0 { [x, y] } else { [y, x] }
    }

    /// What becomes of a step across and a step down.
    pub(crate) const fn turn(self, [x, y]: [i32; 2]) -> [i32; 2] {
        let x = if self.0 & 1 == 0 { x } else { -x };
        let y = if self.0 & 2 == 0 { y } else { -y };
        if self.0 & 4 == 0 { [x, y] } else { [y, x] }
    }
}

impl Position {
    /// The same for positions whose stones differ only by order, reflection or rotation.
    pub(crate) fn canonical_key(&self) -> u64 {
        let sides = [self.size().width(), self.size().height()];
        let key = |symmetry: Symmetry| {
            let stone = |&(point, colour): &(Point, Colour)| {
                let [x, y] = symmetry.apply(sides, [point.x(), point.y()]);
                zobrist::stone(point, colour) ^ zobrist::stone(Point::wrapping(x, y), colour)
            };
            self.stones().iter().map(stone).fold(self.key(), |key, change| key ^ change)
        };
        Symmetry::all(sides).map(key).fold(u64::MAX, u64::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Rule, Size};

    #[test]
    fn symmetry_and_move_order_make_no_new_position() {
        let key = |names: &str| {
            let mut position = Position::new(Rule::Freestyle, Size::default());
            for name in names.split(' ') {
                position.play(position.size().point_named(name).unwrap()).unwrap();
            }
            position.canonical_key()
        };
        for same in ["c1 b3 a2", "o2 n3 m1", "b1 c2 a3", "n15 m14 o13"] {
            assert_eq!(key(same), key("a2 b3 c1"), "{same}");
        }
        for other in ["b3 a2 c1", "b2 c3 d1"] {
            assert_ne!(key(other), key("a2 b3 c1"), "{other}");
        }
    }
}
