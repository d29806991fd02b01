//! Files of openings: one a line, as offsets from the centre or as pos text.

use super::Opening;
use crate::board::{Point, Rule, Size};
use crate::record::{Origin, ReadError, ReadOptions, offsets, pos};

/// As c-gomoku-cli and the Gomocup judge read opening files.
const ORIGIN: Origin = Origin::TopLeft;

/// Reads at least one opening. `#` starts a comment.
pub(crate) fn read(text: &str, rule: Rule, size: Size) -> Result<Vec<Opening>, ReadError> {
    let options = ReadOptions { size: Some(size), origin: ORIGIN, ..ReadOptions::default() };
    let opening = |line: &str| {
        let record = if line.contains(char::is_alphabetic) {
            pos::read(line, &options)?
        } else {
            offsets::read(line, 0, size)?
        };
        let opening = Opening(record.moves.iter().map(|it| it.point).collect());
        opening.position(rule, size).map(|_| opening).map_err(ReadError::new)
    };
    let mut openings = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split('#').next().unwrap_or(line);
        if line.contains(char::is_alphanumeric) {
            openings.push(opening(line).map_err(|error| ReadError::at(number, error))?);
        }
    }
    if openings.is_empty() { Err(ReadError::new("it holds no opening")) } else { Ok(openings) }
}

/// Made by `shisan openings`, as `docs/matches.md` says.
pub(crate) fn shipped(rule: Rule, size: Size) -> Option<&'static str> {
    match (rule, size.width(), size.height()) {
        (Rule::Freestyle, 15, 15) => Some(include_str!("../../assets/openings/freestyle15.txt")),
        (Rule::Freestyle, 20, 20) => Some(include_str!("../../assets/openings/freestyle20.txt")),
        _ => None,
    }
}

impl Opening {
    /// `h8i7j8`.
    pub(crate) fn to_pos(&self, size: Size) -> String {
        self.0.iter().map(|&point| ORIGIN.name(size, point)).collect()
    }

    /// `0,0, 1,-1, 2,0`.
    pub(crate) fn to_offsets(&self, size: Size) -> String {
        let centre = size.centre();
        let offset = |point: &Point| {
            let [x, y] = [point.x().wrapping_sub(centre.x()), point.y().wrapping_sub(centre.y())];
            format!("{},{}", x as isize, y as isize)
        };
        self.0.iter().map(offset).collect::<Vec<_>>().join(", ")
    }
}
