//! Tells a file's format by its content.

use std::iter::once;

use super::error::quote;
use super::lines::{Line, fields, integer, lines};
use super::sgf::{self, Tree};
use super::{ReadError, ReadOptions, Record, decode, list, offsets, pos, psq, renlib, yixin};

/// One game of a file.
pub(crate) enum Entry {
    Line(Box<Record>),
    /// A game that can have variations.
    Tree(Tree),
}

impl From<Record> for Entry {
    fn from(record: Record) -> Self {
        Self::Line(Box::new(record))
    }
}

type Results<'a, T> = Box<dyn Iterator<Item = Result<T, ReadError>> + 'a>;

impl Entry {
    pub(crate) fn has_variations(&self) -> bool {
        matches!(self, Self::Tree(tree) if tree.main_line().any(|it| tree.children(it).len() > 1))
    }

    /// Each line of play, the main line first.
    pub(crate) fn lines<'a>(&'a self, options: &'a ReadOptions) -> Results<'a, Record> {
        match self {
            Self::Line(record) => Box::new(once(Ok(Record::clone(record)))),
            Self::Tree(tree) => Box::new(sgf::records(tree, options)),
        }
    }
}

/// The content of a file.
pub(crate) enum Document<'a> {
    RenLib(&'a [u8]),
    YixinPos(&'a [u8]),
    Text(String),
}

impl<'a> Document<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        if bytes.starts_with(renlib::MAGIC) {
            Self::RenLib(bytes)
        } else if yixin::is_pos(bytes) {
            Self::YixinPos(bytes)
        } else {
            Self::Text(decode(bytes))
        }
    }

    /// The games, in order: at least one, or an error. A broken game spares the others.
    pub(crate) fn entries<'b>(&'b self, options: &'b ReadOptions) -> Results<'b, Entry> {
        match self {
            Self::RenLib(bytes) => Box::new(once(renlib::read(bytes).map(Entry::Tree))),
            Self::YixinPos(bytes) => one(yixin::read_pos(bytes)),
            Self::Text(text) => text_entries(text, options),
        }
    }
}

/// Whether a word on a command line is meant as moves, and not as the name of a file.
pub(crate) fn looks_like_moves(text: &str) -> bool {
    pos::names(text).all(|name| name.is_ok())
        || text.contains(',') && fields(text).all(|field| integer(field).is_some())
        || sgf::find_tree(text) == Some(0)
}

fn one<'a>(record: Result<Record, ReadError>) -> Results<'a, Entry> {
    many(once(record))
}

fn many<'a>(records: impl Iterator<Item = Result<Record, ReadError>> + 'a) -> Results<'a, Entry> {
    Box::new(records.map(|record| record.map(Entry::from)))
}

fn text_entries<'a>(text: &'a str, options: &'a ReadOptions) -> Results<'a, Entry> {
    let mut lines = lines(text).peekable();
    let has_column_names = lines.next_if(|&line| names_columns(line)).is_some();
    let Some(&first) = lines.peek() else { return one(Err(ReadError::new("it holds no game"))) };
    let is_move = |index| lines.clone().nth(index).map(|line| line.pair().is_some());
    if psq::is_header(first) {
        many(psq::read(lines))
    } else if sgf::find_tree(text).is_some() && lines.clone().any(|it| it.text.contains('(')) {
        Box::new(sgf::parse(text).map(|tree| tree.map(Entry::Tree)))
    } else if first.lone_integer().is_some() {
        one(yixin::read_sav(lines))
    } else if first.pair().is_some() {
        number_entries(lines, options)
    } else if !has_column_names
        && (is_move(1), is_move(2)) == (Some(false), Some(true))
        && !lines.clone().take(2).any(|line| names_columns(line) || psq::is_header(line))
    {
        one(list::read_rec(lines, options))
    } else if pos::names(first.text).next().is_some_and(|name| name.is_ok()) {
        pos_entries(lines, options)
    } else {
        one(Err(unknown_format(text, first)))
    }
}

/// The heading that a spreadsheet puts above a list.
fn names_columns(line: Line) -> bool {
    fields(line.text).take(2).map(str::to_ascii_lowercase).eq(["x", "y"])
}

fn number_entries<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone + 'a,
    options: &'a ReadOptions,
) -> Results<'a, Entry> {
    let is_row = |line: Line| line.pair().is_some() && fields(line.text).nth(3).is_some();
    let is_negative = |line: Line| fields(line.text).filter_map(integer).any(i64::is_negative);
    // Offsets put a comma between the points too: `1,2, 2,1` against the list `1,2 2,1`.
    let is_list = |line: Line| {
        2 * line.text.matches(',').count() == fields(line.text).count() && !is_negative(line)
    };
    if !lines.clone().take(2).any(is_row) && !lines.clone().take(1).any(is_negative) {
        one(psq::read_bare(lines, options))
    } else if lines.clone().all(is_list) {
        many(lines.map(|line| list::read_row(line, options)))
    } else {
        many(
            lines.map(|line| {
                offsets::read(line.text, line.number, options.size.unwrap_or_default())
            }),
        )
    }
}

/// Each line is a game, unless each holds one move or the second goes on counting the moves.
fn pos_entries<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone + 'a,
    options: &'a ReadOptions,
) -> Results<'a, Entry> {
    let is_one_move = |line: Line| pos::names(line.text).nth(1).is_none_or(|name| name.is_err());
    let counts_on = |line: Line| pos::move_number(line.text).is_some_and(|it| it.0 != "1");
    if lines.clone().all(is_one_move) || lines.clone().nth(1).is_some_and(counts_on) {
        one(pos::read_lines(lines, options))
    } else {
        many(lines.map(|line| pos::read_lines(once(line), options)))
    }
}

fn unknown_format(text: &str, first: Line) -> ReadError {
    if text.chars().any(|it| it.is_control() && !it.is_whitespace()) {
        return ReadError::new("binary, but neither a RenLib .lib nor a whole Yixin .pos");
    }
    let found = quote(first.text);
    let cause = format!("{found} begins no known format: psq, rec, x,y, offsets, h8i9, SGF or sav");
    ReadError::at(first.number, cause)
}
