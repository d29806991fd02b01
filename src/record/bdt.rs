//! `ShowRenju`'s `.bdt`: one game a line, as `Event,Year=[Black,White,+,8899,5A,SWAP,comment]`.

use super::error::quote;
use super::lines::{DataLine, hex_pairs, stated};
use super::{ReadError, Record, RecordedResult};
use crate::board::{Colour, Rule};

/// The event, and what follows the bracket.
fn split(line: DataLine<'_>) -> Option<(&str, &str)> {
    let (event, game) = line.text.split_once('[')?;
    Some((event.trim_end().strip_suffix('=')?, game))
}

pub(super) fn is_game(line: DataLine) -> bool {
    split(line).is_some()
}

pub(super) fn read(line: DataLine) -> Result<Record, ReadError> {
    let error = |expected: &str, found| {
        ReadError::at(line.number, format!("expected {expected}, found {}", quote(found)))
    };
    let no_game = || error("Event,Year=[Black,White,result,moves]", line.text);
    let (event, game) = split(line).ok_or_else(no_game)?;
    let game = game.strip_suffix(']').ok_or_else(no_game)?;
    let fields: Vec<_> = game.splitn(7, ',').map(str::trim).collect();
    let [black, white, result, moves, ..] = fields[..] else { return Err(no_game()) };
    let (event, year) = event.rsplit_once(',').unwrap_or((event, ""));
    let mut record = Record {
        rule: Some(Rule::Renju),
        black: stated(black),
        white: stated(white),
        event: stated(event),
        date: stated(year),
        comment: fields.get(6).copied().and_then(stated),
        result: match result {
            "+" => Some(RecordedResult::Win(Colour::Black)),
            "-" => Some(RecordedResult::Win(Colour::White)),
            "=" => Some(RecordedResult::Draw),
            "" | "?" | "*" => None,
            other => return Err(error("a result of +, - or =", other)),
        },
        ..Record::default()
    };
    for pair in hex_pairs(moves) {
        match pair.map_err(|rest| error("two hex digits for a move", rest))? {
            (_, [0, 0]) => record.pass(),
            (name, [column, row]) => {
                let y = record.size.height() - row;
                let point = column.checked_sub(1).and_then(|x| record.size.point(x, y));
                record.push_checked(point, name, line.number)?;
            }
        }
    }
    Ok(record)
}
