//! Pos text: `h8i9j10`, `h8 i9 j10`, `h8_i9_j10` or `1. h8 2. i9`.

use std::iter::{from_fn, once};

use super::error::quote;
use super::lines::DataLine;
use super::title::is_title;
use super::{Origin, ReadError, ReadOptions, Record, RecordedResult, WriteError};

enum Token<'a> {
    Point(&'a str),
    Pass,
    /// `12.`
    Number(&'a str),
    /// `12`, which can also be a part of a mistyped move.
    BareNumber(&'a str),
    Result(RecordedResult),
}

/// Reads the stones of an opening, which alternate.
pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Record, ReadError> {
    let record = read_lines([DataLine { number: 0, text }], options)?;
    record.alternating().map_err(|_| ReadError::new("an opening has no passes"))?;
    Ok(record)
}

/// Each line is a game, unless the lines are the rows of one list.
pub(super) fn read_games<'a>(
    lines: impl Iterator<Item = DataLine<'a>> + Clone + 'a,
    options: &'a ReadOptions,
) -> impl Iterator<Item = Result<Record, ReadError>> {
    let is_heading = |line: DataLine| is_title(line) && !is_all_moves(line.text) && moves(line) < 2;
    let has_titles = lines.clone().next().is_some_and(is_heading);
    let is_heading = move |line: &DataLine| has_titles && is_heading(*line);
    let rows = lines.clone().filter(move |line| !is_heading(line));
    // Under a title, two moves a line are the columns of Black and White.
    let is_column = rows.clone().all(|line| moves(line) <= 1 + usize::from(has_titles));
    let is_numbered = rows.clone().take(1).any(|line| number(line).is_some());
    let counts_on = rows.clone().any(|line| number(line).is_some_and(|it| it != "1"));
    let goes_on = move |line: &DataLine| match number(*line) {
        Some("1") if is_numbered => false,
        _ => counts_on || is_column,
    };
    let mut lines = lines.peekable();
    from_fn(move || {
        let titles: Vec<_> = from_fn(|| lines.next_if(is_heading)).collect();
        let first = lines.next()?;
        let rest = from_fn(|| lines.next_if(|line| !is_heading(line) && goes_on(line)));
        let game = read_lines(once(first).chain(rest.collect::<Vec<_>>()), options);
        Some(game.map(|game| Record { title: titles.first().map(|it| it.text.into()), ..game }))
    })
}

pub(super) fn read_lines<'a>(
    lines: impl IntoIterator<Item = DataLine<'a>>,
    options: &ReadOptions,
) -> Result<Record, ReadError> {
    let mut record = Record::new(options.size.unwrap_or_default());
    let mut turns = 0;
    for DataLine { number, text } in lines {
        let no_move = |rest| {
            ReadError::at(number, format!("expected a move such as h8, found {}", quote(rest)))
        };
        for token in tokens(text) {
            match token.map_err(no_move)? {
                Token::Point(name) => {
                    let point = options.origin.point_named(record.size, name);
                    record.push_checked(point, name, number)?;
                    turns += 1;
                }
                Token::Pass => {
                    record.pass();
                    turns += 1;
                }
                Token::BareNumber(digits) => {
                    let counts = |it: usize| it == turns + 1 || 2 * it == turns + 2;
                    digits
                        .parse()
                        .ok()
                        .filter(|&it| it < 1000 && counts(it))
                        .ok_or_else(|| no_move(digits))?;
                }
                Token::Number(_) => {}
                Token::Result(result) => record.result = Some(result),
            }
        }
    }
    Ok(record)
}

/// Reads moves of a format that has `a1` at the bottom left, whatever the user's own text has.
pub(super) fn read_standard(line: DataLine, options: &ReadOptions) -> Result<Record, ReadError> {
    read_lines([line], &ReadOptions { size: options.size, ..ReadOptions::default() })
}

pub(super) fn is_all_moves(text: &str) -> bool {
    tokens(text).all(|token| token.is_ok())
}

pub(super) fn begins_with_move(text: &str) -> bool {
    moves(DataLine { number: 0, text }) > 0
}

/// How many moves the line begins with, counted up to three.
pub(super) fn moves(line: DataLine) -> usize {
    let is_move = |token: &_| matches!(token, Ok(Token::Point(_) | Token::Pass));
    tokens(line.text).filter(is_move).take(3).count()
}

/// The number of the move with which the line begins.
pub(super) fn number(line: DataLine<'_>) -> Option<&str> {
    match tokens(line.text).next()? {
        Ok(Token::Number(digits) | Token::BareNumber(digits)) => Some(digits),
        _ => None,
    }
}

/// The tokens up to any other text, which comes as an error.
fn tokens(mut text: &str) -> impl Iterator<Item = Result<Token<'_>, &str>> {
    from_fn(move || {
        text = Some(text.trim_start_matches(is_separator)).filter(|it| !it.is_empty())?;
        let Some((token, rest)) = first_token(text) else {
            return Some(Err(std::mem::take(&mut text)));
        };
        text = rest;
        Some(Ok(token))
    })
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"' | '_' | '，' | '、')
}

fn first_token(text: &str) -> Option<(Token<'_>, &str)> {
    let letters = usize::from(text.starts_with(|it: char| it.is_ascii_alphabetic()));
    let digits = text.bytes().skip(letters).take_while(u8::is_ascii_digit).count();
    let (start, rest) = text.split_at(letters + digits);
    if digits == 0 {
        let word = text.split(is_separator).next()?;
        let is_pass = word == "--" || word.eq_ignore_ascii_case("pass");
        return is_pass.then(|| (Token::Pass, &text[word.len()..]));
    }
    if letters == 1 {
        return Some((Token::Point(start), rest));
    }
    if let Some(result) = RecordedResult::from_score(text.trim_end()) {
        return Some((Token::Result(result), ""));
    }
    if let Some(rest) = rest.strip_prefix(['.', ')', ':']) {
        return Some((Token::Number(start), rest));
    }
    let next = rest.strip_prefix(is_separator)?.trim_start_matches(is_separator);
    let precedes_move =
        next.starts_with("--") || next.starts_with(|it: char| it.is_ascii_alphabetic());
    precedes_move.then_some((Token::BareNumber(start), next))
}

/// Writes `h8i9j10`, with no line end.
pub(crate) fn write(record: &Record, origin: Origin) -> Result<String, WriteError> {
    Ok(record.alternating()?.iter().map(|&(point, _)| origin.name(record.size, point)).collect())
}
