//! The names of renju's 26 openings.

use std::fmt;

use crate::board::{Colour, Point, Position, Symmetry};

/// A name, and the third move as steps to the right of the centre and up from it.
type Names = [(&'static str, [i32; 2]); 13];

/// After h8 h9.
const DIRECT: Names = [
    ("Kansei", [0, 2]),
    ("Keigetsu", [1, 2]),
    ("Sosei", [2, 2]),
    ("Kagetsu", [1, 1]),
    ("Zangetsu", [2, 1]),
    ("Ugetsu", [1, 0]),
    ("Kinsei", [2, 0]),
    ("Shogetsu", [0, -1]),
    ("Kyugetsu", [1, -1]),
    ("Shingetsu", [2, -1]),
    ("Zuisei", [0, -2]),
    ("Sangetsu", [1, -2]),
    ("Yusei", [2, -2]),
];

/// After h8 i9.
const INDIRECT: Names = [
    ("Chosei", [2, 2]),
    ("Kyogetsu", [2, 1]),
    ("Kosei", [2, 0]),
    ("Suigetsu", [2, -1]),
    ("Ryusei", [2, -2]),
    ("Ungetsu", [1, 0]),
    ("Hogetsu", [1, -1]),
    ("Rangetsu", [1, -2]),
    ("Gingetsu", [0, -1]),
    ("Myojo", [0, -2]),
    ("Shagetsu", [-1, -1]),
    ("Meigetsu", [-1, -2]),
    ("Suisei", [-2, -2]),
];

/// `Display` writes `D4 Kagetsu`, for the fourth direct opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OpeningName {
    family: char,
    number: usize,
    name: &'static str,
}

impl OpeningName {
    /// That of the first three stones, in any orientation.
    pub(crate) fn of(position: &Position) -> Option<Self> {
        let &[(first, Colour::Black), (second, Colour::White), (third, Colour::Black), ..] =
            position.stones()
        else {
            return None;
        };
        let offset = |point: Point| {
            [point.x() as i32 - first.x() as i32, first.y() as i32 - point.y() as i32]
        };
        let named = |symmetry: Symmetry| {
            let (family, names) = match symmetry.turn(offset(second)) {
                [0, 1] => ('D', &DIRECT),
                [1, 1] => ('I', &INDIRECT),
                _ => return None,
            };
            let index = names.iter().position(|it| it.1 == symmetry.turn(offset(third)))?;
            Some(Self { family, number: index + 1, name: names[index].0 })
        };
        Symmetry::ALL.into_iter().find_map(named).filter(|_| first == position.size().centre())
    }

    pub(crate) fn sentence(self) -> String {
        format!("The opening is {self}.")
    }
}

impl fmt::Display for OpeningName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{} {}", self.family, self.number, self.name)
    }
}

#[cfg(feature = "tools")]
impl serde::Serialize for OpeningName {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::board::{Rule, Size};
    use crate::opening::Opening;

    fn name(moves: &str) -> Option<String> {
        let size = Size::default();
        let points = moves.split(' ').map(|name| size.point_named(name).unwrap()).collect();
        OpeningName::of(&Opening(points).position(Rule::Renju, size).unwrap())
            .map(|name| name.to_string())
    }

    #[test]
    fn an_opening_has_its_name_in_any_orientation() {
        for moves in ["h8 h9 i9", "h8 g8 g7 a1", "h8 h7 g7"] {
            assert_eq!(name(moves).unwrap(), "D4 Kagetsu");
        }
        assert_eq!(name("h8 g7 i7").unwrap(), "I7 Hogetsu");
        assert_eq!(name("h8 i9 f6").unwrap(), "I13 Suisei");
        for other in ["h8 h9", "g8 g9 h9", "h8 h10 i9", "h8 h9 k8"] {
            assert_eq!(name(other), None, "{other}");
        }
    }

    #[test]
    fn the_26_names_cover_all_184_ways_to_open() {
        let (size, mut keys, mut ways) = (Size::default(), BTreeMap::new(), 0);
        let near = |reach| size.points().filter(move |it| it.distance(size.centre()) <= reach);
        for (second, third) in near(1).flat_map(|one| near(2).map(move |other| (one, other))) {
            let opening = Opening(vec![size.centre(), second, third]);
            let Ok(position) = opening.position(Rule::Renju, size) else { continue };
            let (name, key) = (OpeningName::of(&position).unwrap(), position.canonical_key());
            assert_eq!(*keys.entry(name.name).or_insert(key), key);
            ways += 1;
        }
        assert_eq!((keys.len(), ways), (26, 184));
    }
}
