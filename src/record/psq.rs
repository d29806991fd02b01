//! Piskvork's `.psq`: a header, one-based `x,y,ms` lines and a footer.

use std::iter::{Peekable, from_fn};

use super::error::quote;
use super::lines::{DataLine, fields, integer, lines};
use super::list::{self, Base};
use super::{ReadError, ReadOptions, Record, RecordedResult, WriteError};
use crate::board::{Rule, Size};

const SIGNATURE: &str = "Piskvorky";

pub(super) fn is_header(line: DataLine) -> bool {
    // A player can have the program's name too, but no size after it.
    line.text.split_at_checked(SIGNATURE.len()).is_some_and(|(start, rest)| {
        start.eq_ignore_ascii_case(SIGNATURE) && rest.contains([' ', '\t', ':'])
    })
}

/// Reads a game from each header on.
pub(super) fn read<'a>(
    mut lines: Peekable<impl Iterator<Item = DataLine<'a>>>,
) -> impl Iterator<Item = Result<Record, ReadError>> {
    from_fn(move || {
        let header = lines.find(|&line| is_header(line))?;
        Some(read_game(header, from_fn(|| lines.next_if(|&line| !is_header(line)))))
    })
}

/// Reads an `x,y` list, which is a `.psq` without its header and often without its footer.
pub(super) fn read_bare<'a>(
    lines: impl Iterator<Item = DataLine<'a>>,
    options: &ReadOptions,
) -> Result<Record, ReadError> {
    let mut record = Record::new(options.size.unwrap_or_default());
    let mut lines = lines.peekable();
    while let Some(line) = lines.next_if(|line| line.pair().is_some()) {
        list::push_line(&mut record, line, Base::of_bare_list(options))?;
    }
    if let Some(&first) = lines.peek().filter(|_| record.moves.is_empty()) {
        return Err(list::not_a_move(first));
    }
    read_footer(&mut record, lines)?;
    Ok(record)
}

fn read_game<'a>(
    header: DataLine,
    lines: impl Iterator<Item = DataLine<'a>>,
) -> Result<Record, ReadError> {
    let mut words = header.text[SIGNATURE.len()..]
        .split([',', ';'])
        .map(|it| it.trim_matches([' ', '\t', '"']));
    let size = words.find(|word| !word.is_empty()).unwrap_or_default();
    let parsed = size.parse::<Size>().or_else(|_| fields(size).next().unwrap_or_default().parse());
    let mut record = Record::new(parsed.map_err(|_| {
        let cause = format!("the board is {}, but width and height run from 5 to 26", quote(size));
        ReadError::at(header.number, cause)
    })?);
    let mut lines = lines.peekable();
    while let Some(line) = lines.next_if(|line| line.pair().is_some()) {
        let is_last = lines.peek().is_none_or(|next| next.pair().is_none());
        let point = line.pair().and_then(|pair| Base::One.point(record.size, pair));
        if !(is_last && record.push_illegal(point, list::time(line))) {
            list::push_line(&mut record, line, Base::One)?;
        }
    }
    read_footer(&mut record, lines)?;
    let second_player_began = words.nth(1) == Some("1");
    if second_player_began {
        std::mem::swap(&mut record.black, &mut record.white);
    }
    Ok(record)
}

/// Reads two names, a status and `result,league`, each of which can be missing. Anything else
/// means that a damaged move has ended the list early.
fn read_footer<'a>(
    record: &mut Record,
    mut lines: Peekable<impl Iterator<Item = DataLine<'a>>>,
) -> Result<(), ReadError> {
    let Some(&first) = lines.peek() else { return Ok(()) };
    let mut name = || lines.next_if(is_name).map(|line| line.text.to_owned());
    let names = [name(), name()];
    let status = lines.next_if(|line| line.lone_integer().is_some());
    // Only the judge writes a result, and its status is -1.
    let result = lines.next_if(|_| status.and_then(DataLine::lone_integer) == Some(-1));
    // A lone positive number is what remains of a move in a file that was cut short.
    let is_cut = result.is_none()
        && first.lone_integer().is_some_and(i64::is_positive)
        && record.moves.iter().all(|it| it.time.is_none());
    let is_stray = names[0].is_some() && names[1].is_none() && status.is_none();
    if lines.peek().is_some() || is_stray || is_cut || result.is_some_and(|it| !is_result(it)) {
        return Err(list::not_a_move(first));
    }
    [record.black, record.white] = names.map(|name| name.filter(|name| name != "?"));
    if let Some(line) = result {
        let mut words = fields(line.text);
        record.result = match words.next().and_then(integer) {
            Some(0) => Some(RecordedResult::Draw),
            Some(winner @ 1..) => {
                Some(RecordedResult::AfterOpening { first_mover_won: winner == 1 })
            }
            _ => None,
        };
        let league = words.next().map(|it| it.trim_end_matches(|it: char| it.is_ascii_digit()));
        record.rule = league.and_then(|league| league.parse().ok());
    }
    Ok(())
}

fn is_name(line: &DataLine) -> bool {
    let is_spoilt_move =
        line.text.contains(',') && fields(line.text).take(2).any(|it| integer(it).is_some());
    line.lone_integer().is_none() && line.pair().is_none() && !is_spoilt_move
}

fn is_result(line: DataLine) -> bool {
    let mut words = fields(line.text).map(integer);
    matches!(words.next(), Some(Some(-1..=2))) && words.nth(1).flatten().is_none()
}

/// Writes a game as the Gomocup judge does. The leading moves without a time are its opening.
pub(crate) fn write(record: &Record) -> Result<String, WriteError> {
    let stones = record.alternating()?;
    let mut lines = vec![format!("{SIGNATURE} {}, 11:11, 0", record.size)];
    lines.extend(stones.iter().map(|(point, time)| {
        format!("{},{},{}", point.x() + 1, point.y() + 1, time.unwrap_or_default().as_millis())
    }));
    let opening = stones.iter().position(|(_, time)| time.is_some()).unwrap_or(0);
    let result = match record.result {
        Some(RecordedResult::Draw) => 0,
        Some(RecordedResult::Win(colour)) => 1 + i8::from(colour.index() != opening % 2),
        Some(RecordedResult::AfterOpening { first_mover_won }) => 2 - i8::from(first_mover_won),
        Some(RecordedResult::Other(_)) | None => -1,
    };
    let has_last_line = result >= 0 || record.rule.is_some();
    // Piskvork takes any two lines after the moves for names.
    if has_last_line || record.black.is_some() || record.white.is_some() {
        lines.extend([&record.black, &record.white].map(|name| name_line(name.as_deref())));
    }
    lines.push("-1".to_owned());
    if has_last_line {
        lines.push(format!("{result},{}", league(record.rule)));
    }
    Ok(lines.join("\n") + "\n")
}

/// A name that would read as anything else gets a prefix.
fn name_line(name: Option<&str>) -> String {
    let name = name.unwrap_or("?").replace(|it: char| it.is_control() || it == ',', " ");
    let is_plain = lines(&name).next().is_some_and(|line| is_name(&line) && !is_header(line));
    if is_plain { name } else { format!("player {name}") }
}

fn league(rule: Option<Rule>) -> String {
    let mut name = rule.map_or("unknown".to_owned(), |rule| rule.to_string());
    name[..1].make_ascii_uppercase();
    name
}
