//! `PlayOK`: tags, then `1. h8 i9 2. g7 white 3. -- f6`. The two columns are seats, not colours.

use std::iter::from_fn;

use super::error::quote;
use super::lines::{DataLine, fields, stated};
use super::{ReadError, ReadOptions, Record, RecordedResult};
use crate::board::Rule;

/// The name and the value of `[Black "Ann"]`.
pub(super) fn tag(line: DataLine<'_>) -> Option<(&str, &str)> {
    let (name, value) = line.text.strip_prefix('[')?.strip_suffix(']')?.split_once('"')?;
    let (name, value) = (name.trim(), value.trim_end().strip_suffix('"')?);
    (!name.is_empty() && name.bytes().all(|it| it.is_ascii_alphabetic())).then_some((name, value))
}

pub(super) fn read<'a>(
    lines: impl Iterator<Item = DataLine<'a>>,
    options: &ReadOptions,
) -> impl Iterator<Item = Result<Record, ReadError>> {
    let mut lines = lines.peekable();
    from_fn(move || {
        lines.peek()?;
        let tags: Vec<_> = from_fn(|| lines.next_if(|&it| tag(it).is_some())).collect();
        let moves: Vec<_> = from_fn(|| lines.next_if(|&it| tag(it).is_none())).collect();
        Some(read_tags(&tags, options).and_then(|record| read_moves(record, &moves)))
    })
}

fn read_tags(lines: &[DataLine], options: &ReadOptions) -> Result<Record, ReadError> {
    let mut record = Record::new(options.size.unwrap_or_default());
    for (line, (name, value)) in lines.iter().filter_map(|&it| Some((it.number, tag(it)?))) {
        match &*name.to_ascii_lowercase() {
            "black" => record.black = stated(value),
            "white" => record.white = stated(value),
            "event" => record.event = stated(value),
            "date" => record.date = stated(value),
            "result" => record.result = RecordedResult::from_score(value),
            "gametype" => {
                let size = fields(value).nth(1).map_or(Ok(record.size), str::parse);
                record.size = size.map_err(|error| ReadError::at(line, error))?;
            }
            _ => {}
        }
    }
    Ok(record)
}

/// `record` has the first seat as Black, until a choice of colour says otherwise.
fn read_moves(mut record: Record, lines: &[DataLine]) -> Result<Record, ReadError> {
    let mut stones = Vec::new();
    let (mut slots, mut is_swapped, mut opens_alone) = (0, false, false);
    for (line, word) in lines.iter().flat_map(|it| fields(it.text).map(|word| (it.number, word))) {
        if let Some(result) = RecordedResult::from_score(word) {
            record.result = Some(result);
            continue;
        }
        let is_number = |digits: &str| digits.bytes().all(|it| it.is_ascii_digit());
        let word = word.split_once('.').filter(|it| is_number(it.0)).map_or(word, |it| it.1);
        match RecordedResult::from_winner(word) {
            Some(RecordedResult::Win(chosen)) => is_swapped = chosen.index() != slots % 2,
            _ if matches!(word, "" | "*") => continue,
            _ if word == "--" => opens_alone |= slots == 1,
            _ => stones.push((line, word)),
        }
        slots += 1;
    }
    // In renju one seat plays the opening, and two fifth moves are offered before one is played.
    let is_offered = |played: &(_, &str)| stones[4..6].iter().any(|it| it.1 == played.1);
    if opens_alone && stones.get(6).is_none_or(is_offered) {
        record.rule = Some(Rule::Renju);
        stones.drain(stones.len().min(4)..stones.len().min(6));
    }
    for (line, name) in stones {
        if !super::pos::is_all_moves(name) {
            let cause = format!("expected a move such as h8, found {}", quote(name));
            return Err(ReadError::at(line, cause));
        }
        record.push_checked(record.size.point_named(name), name, line)?;
    }
    if is_swapped {
        record.swap_players();
    }
    Ok(record)
}
