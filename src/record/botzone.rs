//! Botzone's matches: an object of JSON each, whose log alternates the judge and a player.

use serde_json::{Deserializer, Value};

use super::lines::{DataLine, LineCounter, stated};
use super::{ReadError, ReadOptions, Record, RecordedResult};
use crate::board::{Colour, Rule};

pub(super) fn begins_match(line: DataLine) -> bool {
    let rest = line.text.strip_prefix('{').map(str::trim_start);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('"'))
}

pub(super) fn read(
    text: &str,
    options: &ReadOptions,
) -> impl Iterator<Item = Result<Record, ReadError>> {
    let (mut rest, mut counter) = (text, LineCounter::new(text));
    std::iter::from_fn(move || {
        rest = &rest[rest.find('{')?..];
        let line = counter.at(text.len() - rest.len());
        let mut values = Deserializer::from_str(rest).into_iter();
        Some(match values.next()? {
            Ok(value) => {
                rest = &rest[values.byte_offset()..];
                read_match(&value, line, options)
            }
            Err(error) => {
                rest = &rest[rest.find("\n{").unwrap_or(rest.len())..];
                Err(ReadError::at(line, format!("the match is broken JSON: {error} of it")))
            }
        })
    })
}

fn read_match(game: &Value, line: usize, options: &ReadOptions) -> Result<Record, ReadError> {
    let no_log = || ReadError::at(line, "this JSON has no log, as a match of Botzone has");
    let log = game["log"].as_array().ok_or_else(no_log)?;
    let name = |seat: usize| {
        let player = &game["players"][seat];
        ["name", "bot", "user"].iter().find_map(|key| player[key].as_str()).and_then(stated)
    };
    let scores = game["scores"][0].as_f64().zip(game["scores"][1].as_f64());
    let mut record = Record {
        rule: Some(Rule::Freestyle),
        black: name(0),
        white: name(1),
        result: scores.map(|(black, white)| match black.total_cmp(&white) {
            std::cmp::Ordering::Greater => RecordedResult::Win(Colour::Black),
            std::cmp::Ordering::Less => RecordedResult::Win(Colour::White),
            std::cmp::Ordering::Equal => RecordedResult::Draw,
        }),
        ..Record::new(options.size.unwrap_or_default())
    };
    let seats = [("0", Colour::Black), ("1", Colour::White)];
    let turn = |entry| seats.iter().find_map(|(seat, it)| Some((*it, Value::get(entry, seat)?)));
    let mut turns = log.iter().filter_map(turn).peekable();
    while let Some((colour, answer)) = turns.next() {
        let response = &answer["response"];
        let index = |axis| usize::try_from(response[axis].as_u64()?).ok();
        let point = index("x").zip(index("y")).and_then(|(x, y)| record.size.point(x, y));
        record.to_move = Some(colour);
        // The last answer can be what lost the game: a crash, nonsense or an occupied point.
        if turns.peek().is_none() && (point.is_none() || record.push_illegal(point, None)) {
            record.termination = Some(format!("{colour} made no legal move"));
            break;
        }
        record.push_checked(point, &response.to_string(), line)?;
    }
    Ok(record)
}
