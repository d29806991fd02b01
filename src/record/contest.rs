//! The Chinese computer-games contest: `{[C5][first][second][先手胜][date place][event];B(H,8)}`.

use std::iter::from_fn;

use super::error::quote;
use super::lines::{DataLine, LineCounter, stated};
use super::{ReadError, ReadOptions, Record, RecordedResult, sgf};
use crate::board::{Colour, Rule};

/// Follows the brace.
pub(super) const SIGNATURE: &str = "[C5]";

pub(super) fn begins_game(line: DataLine) -> bool {
    let start = line.text.trim_start_matches(['{', ' ']).get(..SIGNATURE.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(SIGNATURE))
}

pub(super) fn read(
    text: &str,
    options: &ReadOptions,
) -> impl Iterator<Item = Result<Record, ReadError>> {
    let mut counter = LineCounter::new(text);
    let is_start = |at: &usize| begins_game(DataLine { number: 0, text: &text[*at..] });
    let mut starts = text.match_indices('[').map(|(at, _)| at).filter(is_start).peekable();
    from_fn(move || {
        let start = starts.next()?;
        let game = &text[start..starts.peek().copied().unwrap_or(text.len())];
        Some(read_game(game, counter.at(start), options))
    })
}

fn read_game(mut text: &str, line: usize, options: &ReadOptions) -> Result<Record, ReadError> {
    let header: Vec<_> = from_fn(|| take(&mut text, "[", ']')).collect();
    let field = |index: usize| header.get(index).copied().unwrap_or_default().trim();
    let name = |index| stated(field(index).trim_end_matches(" B").trim_end_matches(" W"));
    let mut record = Record {
        rule: Some(Rule::Renju),
        black: name(1),
        white: name(2),
        result: match field(3) {
            "先手胜" => Some(RecordedResult::Win(Colour::Black)),
            "后手胜" => Some(RecordedResult::Win(Colour::White)),
            "平局" | "和棋" => Some(RecordedResult::Draw),
            other => stated(other).map(RecordedResult::Other),
        },
        date: stated(field(4)),
        event: stated(field(5)),
        ..Record::new(options.size.unwrap_or_default())
    };
    if field(1).ends_with(" W") && field(2).ends_with(" B") {
        record.swap_players();
    }
    loop {
        text = text.trim_start_matches(|it: char| it.is_whitespace() || it == ';');
        if text.starts_with('}') {
            return Ok(record);
        }
        read_move(&mut record, &mut text, line)?;
    }
}

/// `B(J,10)`, and perhaps `MARK[1]`.
fn read_move(record: &mut Record, text: &mut &str, line: usize) -> Result<(), ReadError> {
    let colour = text.get(..1).and_then(sgf::colour_named);
    let Some((colour, point)) =
        colour.and_then(|it| Some((it, take(text, &[sgf::letter(it), "("].concat(), ')')?)))
    else {
        let found = if text.is_empty() { "no more".to_owned() } else { quote(text) };
        return Err(ReadError::at(
            line,
            format!("expected a move such as B(H,8) or a '}}', found {found}"),
        ));
    };
    record.to_move = Some(colour);
    let name = point.replace([',', ' '], "");
    record.push_checked(record.size.point_named(&name), point, line)?;
    if let (Some(remark), Some(played)) = (take(text, "MARK[", ']'), record.moves.last_mut()) {
        played.comment = stated(remark);
    }
    Ok(())
}

/// Takes what stands between `open` and `close`, if the text begins with that.
fn take<'a>(text: &mut &'a str, open: &str, close: char) -> Option<&'a str> {
    let (start, rest) = text.trim_start().split_at_checked(open.len())?;
    let inside;
    (inside, *text) = start.eq_ignore_ascii_case(open).then(|| rest.split_once(close))??;
    Some(inside)
}
