//! The text of the Gomocup protocol, as a manager writes and reads it.

use crate::board::{Colour, MoveError, Point, Position, Size};
use crate::text::pack_commas;

/// Two integers that an engine offers as a move. They may lie anywhere.
pub(super) type Coordinates = (i64, i64);

/// Reads a line that holds nothing but one or more `x,y`, however they are padded.
pub(super) fn coordinates(line: &str) -> Option<Vec<Coordinates>> {
    let packed = pack_commas(line);
    let pair = |word: &str| {
        let (x, y) = word.split_once(',')?;
        x.parse().ok().zip(y.parse().ok())
    };
    packed.split_whitespace().map(pair).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())
}

/// The rest of a line whose first word is `word`, in any case.
pub(super) fn after_word<'a>(word: &str, line: &'a str) -> Option<&'a str> {
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    first.eq_ignore_ascii_case(word).then_some(rest)
}

/// Whether a line is an `ERROR` or an `UNKNOWN`.
pub(super) fn is_refusal(line: &str) -> bool {
    ["ERROR", "UNKNOWN"].iter().any(|word| after_word(word, line).is_some())
}

/// The `PLAY` that a line asks for, if it is a `SUGGEST`.
pub(super) fn play_suggested(line: &str) -> Option<String> {
    let [(x, y)] = coordinates(after_word("SUGGEST", line)?)?[..] else { return None };
    Some(format!("PLAY {x},{y}"))
}

pub(super) fn start_command(size: Size) -> String {
    match (size.width(), size.height()) {
        (width, height) if width == height => format!("START {width}"),
        (width, height) => format!("RECTSTART {width},{height}"),
    }
}

/// The lines that ask for the move of the side to move.
pub(super) fn board_command(position: &Position) -> Vec<String> {
    let field = |colour| if colour == position.side_to_move() { 1 } else { 2 };
    listing("BOARD", position, |point, colour| format!("{point},{}", field(colour)))
}

pub(super) fn swap2_command(position: &Position) -> Vec<String> {
    listing("SWAP2BOARD", position, |point, _| point.to_string())
}

fn listing(
    command: &str,
    position: &Position,
    line: impl Fn(Point, Colour) -> String,
) -> Vec<String> {
    let stones = position.stones().iter().map(|&(point, colour)| line(point, colour));
    [command.to_owned()].into_iter().chain(stones).chain(["DONE".to_owned()]).collect()
}

/// The stones of an answer. `SWAP` has none.
pub(super) fn stones(line: &str) -> Option<Vec<Coordinates>> {
    coordinates(line).or_else(|| line.eq_ignore_ascii_case("SWAP").then(Vec::new))
}

/// Plays what an engine has answered, or says what it did wrong.
pub(super) fn play(position: &mut Position, (x, y): Coordinates) -> Result<Point, String> {
    point((x, y))
        .ok_or(MoveError::OffBoard)
        .and_then(|point| position.play(point).map(|()| point))
        .map_err(|error| format!("played {x},{y}, but {error}"))
}

pub(super) fn point((x, y): Coordinates) -> Option<Point> {
    Point::new(x.try_into().ok()?, y.try_into().ok()?)
}

pub(super) fn lone_point(text: &str) -> Option<Point> {
    if let [only] = coordinates(text)?[..] { point(only) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn padding_is_allowed_and_other_text_is_no_move() {
        assert_eq!(coordinates(" 7 ,\t08 "), Some(vec![(7, 8)]));
        assert_eq!(coordinates("1,2  3, -4"), Some(vec![(1, 2), (3, -4)]));
        for other in ["", "OK", "7", "7,8,9", "MESSAGE 7,8", "1,024 nodes"] {
            assert_eq!(coordinates(other), None, "{other}");
        }
    }
}
