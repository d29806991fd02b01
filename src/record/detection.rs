//! Tells a file's format by its content.

use super::error::quote;
use super::lines::{DataLine, fields, integer, lines};
use super::notation::Notation;
use super::title::is_title;
use super::{
    ReadError, bdt, botzone, contest, diagram, link, list, playok, pos, psq, renlib, sgf,
    winner_first, xml, yixin,
};

/// Whether a word on a command line is meant as moves, and not as the name of a file.
pub(crate) fn looks_like_moves(text: &str) -> bool {
    pos::is_all_moves(text)
        || text.contains(',') && fields(text).all(|field| integer(field).is_some())
        || text.trim().contains('\n')
        || lines(text).next().and_then(signature).is_some()
        || link::is_address(text)
}

pub(super) fn binary(bytes: &[u8]) -> Option<Notation> {
    if yixin::is_pos(bytes) {
        return Some(Notation::YixinPos);
    }
    renlib::is_library(bytes).then_some(Notation::RenLib)
}

/// The lines below any title.
pub(super) fn body(text: &str) -> impl Iterator<Item = DataLine<'_>> + Clone {
    lines(text).skip_while(|&line| is_title(line) && signature(line).is_none())
}

/// The format of which this can only be the first line.
fn signature(line: DataLine) -> Option<Notation> {
    type Test = fn(DataLine) -> bool;
    let signatures: [(Notation, Test); 9] = [
        (Notation::Psq, psq::is_header),
        (Notation::Sgf, |line| sgf::begins_tree(line.text)),
        (Notation::Xml, xml::is_markup),
        (Notation::PlayOk, |line| playok::tag(line).is_some()),
        (Notation::Contest, contest::begins_game),
        (Notation::Botzone, botzone::begins_match),
        (Notation::Bdt, bdt::is_game),
        (Notation::WinnerFirst, winner_first::is_game),
        (Notation::Link, link::has_link),
    ];
    signatures.into_iter().find(|(_, fits)| fits(line)).map(|(notation, _)| notation)
}

pub(super) fn text(text: &str) -> Result<Notation, ReadError> {
    let top = lines(text).next().ok_or_else(|| ReadError::new("it holds no game"))?;
    let first = body(text).next();
    let signed = first.and_then(signature).filter(|&it| it != Notation::Xml || xml::has_game(text));
    // Mail and web pages put anything around an SGF game, and people around a diagram.
    let has_tree = || sgf::find_tree(text).is_some() && lines(text).any(|it| it.text.contains('('));
    match (signed, first) {
        (None | Some(Notation::Link), _) if has_tree() => Ok(Notation::Sgf),
        (None, _) if diagram::is_in(lines(text)) => Ok(Notation::Diagram),
        (Some(Notation::WinnerFirst), Some(first)) if winner_first::names_movers(body(text)) => {
            Err(ambiguity(
                first,
                "a game after its winner, or a move after its colour",
                "winner-first",
            ))
        }
        (Some(notation), _) => Ok(notation),
        (None, first) => bare_moves(text, first).unwrap_or_else(|| Err(unknown(text, top))),
    }
}

/// The formats that are nothing but numbers or the names of points.
fn bare_moves(text: &str, first: Option<DataLine>) -> Option<Result<Notation, ReadError>> {
    if let Some(notation) = below_two_names(text) {
        return Some(notation);
    }
    let first = first?;
    // A fourth lone number is no move of a `.sav`, but a list that has lost a column.
    let notation = if body(text).take(3).all(|line| line.lone_integer().is_some())
        && body(text).nth(3).is_none_or(|line| line.lone_integer().is_none())
    {
        Notation::Sav
    } else if pos::begins_with_move(first.text) {
        Notation::Pos
    } else if first.pair().is_some() || first.is_spoilt_move() {
        let mut titles = lines(text).take_while(|line| line.number < first.number);
        if let Some(heading) = titles.find(|&line| names_other_columns(line)) {
            let cause =
                format!("the columns are {}, but a list begins with x,y", quote(heading.text));
            return Some(Err(ReadError::at(heading.number, cause)));
        }
        list_or_offsets(body(text))
    } else {
        return None;
    };
    Some(Ok(notation))
}

/// A `.rec`, unless it lacks times: a list can have a title of two lines too.
fn below_two_names(text: &str) -> Option<Result<Notation, ReadError>> {
    let is_name = |line: DataLine| {
        line.pair().is_none() && line.lone_integer().is_none() && !names_any_column(line)
    };
    let first_move = lines(text).nth(2).filter(|line| line.pair().is_some())?;
    let is_rec = lines(text).take(2).all(is_name) && !list::is_row(first_move);
    is_rec.then(|| match list::time(first_move) {
        Some(_) => Ok(Notation::Rec),
        None => Err(ambiguity(first_move, "a .rec, or a list with a title", "rec or --from list")),
    })
}

fn list_or_offsets<'a>(mut lines: impl Iterator<Item = DataLine<'a>> + Clone) -> Notation {
    let is_negative = |line: DataLine| fields(line.text).filter_map(integer).any(i64::is_negative);
    // Offsets put a comma between the points too: `1,2, 2,1` against the list `1,2 2,1`.
    let is_list = |line: DataLine| {
        2 * line.text.matches(',').count() == fields(line.text).count() && !is_negative(line)
    };
    let is_column =
        !lines.clone().take(2).any(list::is_row) && !lines.clone().take(1).any(is_negative);
    if is_column || lines.all(is_list) { Notation::List } else { Notation::Offsets }
}

/// Whether this is the heading that a spreadsheet puts above a list.
fn names_any_column(line: DataLine) -> bool {
    let is_column = |it: &&str| ["x", "y", "row", "col", "column"].contains(&&*it.to_lowercase());
    fields(line.text).filter(is_column).count() > 1
}

fn names_other_columns(line: DataLine) -> bool {
    names_any_column(line) && !fields(line.text).take(2).map(str::to_lowercase).eq(["x", "y"])
}

fn ambiguity(line: DataLine, readings: &str, choices: &str) -> ReadError {
    ReadError::at(line.number, format!("this fits two formats, {readings}: add --from {choices}"))
}

fn unknown(text: &str, top: DataLine) -> ReadError {
    if text.chars().any(|it| it.is_control() && !it.is_whitespace()) {
        return ReadError::new("binary, but neither a RenLib .lib nor a whole Yixin .pos");
    }
    if link::is_address(top.text) {
        return link::unknown(top);
    }
    let line = body(text).next().unwrap_or(top);
    let cause = format!("{} begins no known format; --from names one", quote(line.text));
    ReadError::at(line.number, cause)
}
