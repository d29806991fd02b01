//! Tells a file's format by its content.

use std::iter::once;
use std::rc::Rc;

use super::error::quote;
use super::lines::{DataLine, fields, integer, lines};
use super::sgf::{self, Tree};
use super::{ReadError, ReadOptions, Record, decode, list, offsets, pos, psq, renlib, yixin};

/// The content of a game file, whose format is told by that content.
///
/// ```
/// use shisan::record::{Document, ReadOptions};
///
/// let document = Document::new(b"h8i9j10\nh8 z99\nh8", &ReadOptions::default());
/// let lengths: Vec<_> = document.records().map(|it| Some(it.ok()?.moves().len())).collect();
/// assert_eq!(lengths, [Some(3), None, Some(1)]);
/// ```
#[derive(Debug)]
pub struct Document<'a> {
    content: Content<'a>,
    options: ReadOptions,
}

#[derive(Debug)]
enum Content<'a> {
    RenLib(&'a [u8]),
    YixinPos(&'a [u8]),
    Text(Result<String, ReadError>),
}

/// One game of a file.
enum Parsed {
    Record(Box<Record>),
    Tree(Tree),
}

type Results<'a, T> = Box<dyn Iterator<Item = Result<T, ReadError>> + 'a>;

impl<'a> Document<'a> {
    /// Decodes the bytes of a file. Its games are read only as they are asked for.
    #[must_use]
    pub fn new(bytes: &'a [u8], options: &ReadOptions) -> Self {
        let content = if bytes.starts_with(renlib::MAGIC) {
            Content::RenLib(bytes)
        } else if yixin::is_pos(bytes) {
            Content::YixinPos(bytes)
        } else {
            Content::Text(decode(bytes, options.encoding))
        };
        Self { content, options: options.clone() }
    }

    /// The games, in order: at least one, or an error. A broken game spares the others.
    pub fn records(&self) -> impl Iterator<Item = Result<Record, ReadError>> {
        self.records_and_trees().map(|game| game.map(|(record, _)| record))
    }

    /// Each record, and the tree that it stands for if only main lines are read.
    pub(crate) fn records_and_trees(
        &self,
    ) -> impl Iterator<Item = Result<(Record, Option<Rc<Tree>>), ReadError>> {
        let options = &self.options;
        let lines = move |game| -> Results<_> {
            match game {
                Ok(Parsed::Record(record)) => Box::new(once(Ok((*record, None)))),
                Ok(Parsed::Tree(tree)) => {
                    let tree = Rc::new(tree);
                    let whole = (!options.variations).then(|| Rc::clone(&tree));
                    let wanted = if options.variations { usize::MAX } else { 1 };
                    let lines = sgf::records(tree, options).take(wanted);
                    Box::new(lines.map(move |line| Ok((line?, whole.clone()))))
                }
                Err(error) => Box::new(once(Err(error))),
            }
        };
        self.games().flat_map(lines).map(|line| {
            line.map(|(record, tree)| {
                (Record { rule: options.rule.or(record.rule), ..record }, tree)
            })
        })
    }

    fn games(&self) -> Results<'_, Parsed> {
        match &self.content {
            Content::RenLib(bytes) => {
                Box::new(once(renlib::read(bytes, self.options.encoding).map(Parsed::Tree)))
            }
            Content::YixinPos(bytes) => one(yixin::read_pos(bytes)),
            Content::Text(Ok(text)) => text_games(text, &self.options),
            Content::Text(Err(error)) => one(Err(error.clone())),
        }
    }
}

/// Whether a word on a command line is meant as moves, and not as the name of a file.
pub(crate) fn looks_like_moves(text: &str) -> bool {
    pos::names(text).all(|name| name.is_ok())
        || text.contains(',') && fields(text).all(|field| integer(field).is_some())
        || sgf::find_tree(text) == Some(0)
}

fn one<'a>(record: Result<Record, ReadError>) -> Results<'a, Parsed> {
    many(once(record))
}

fn many<'a>(records: impl Iterator<Item = Result<Record, ReadError>> + 'a) -> Results<'a, Parsed> {
    Box::new(records.map(|record| Ok(Parsed::Record(Box::new(record?)))))
}

fn text_games<'a>(text: &'a str, options: &'a ReadOptions) -> Results<'a, Parsed> {
    let mut lines = lines(text).peekable();
    let has_column_names = lines.next_if(|&line| names_columns(line)).is_some();
    let Some(&first) = lines.peek() else { return one(Err(ReadError::new("it holds no game"))) };
    let is_move = |index| lines.clone().nth(index).map(|line| line.pair().is_some());
    if psq::is_header(first) {
        many(psq::read(lines))
    } else if sgf::find_tree(text).is_some() && lines.clone().any(|it| it.text.contains('(')) {
        Box::new(sgf::parse(text).map(|tree| tree.map(Parsed::Tree)))
    } else if first.lone_integer().is_some() {
        one(yixin::read_sav(lines))
    } else if first.pair().is_some() {
        number_games(lines, options)
    } else if !has_column_names
        && (is_move(1), is_move(2)) == (Some(false), Some(true))
        && !lines.clone().take(2).any(|line| names_columns(line) || psq::is_header(line))
    {
        one(list::read_rec(lines, options))
    } else if pos::names(first.text).next().is_some_and(|name| name.is_ok()) {
        pos_games(lines, options)
    } else {
        one(Err(unknown_format(text, first)))
    }
}

/// The heading that a spreadsheet puts above a list.
fn names_columns(line: DataLine) -> bool {
    fields(line.text).take(2).map(str::to_ascii_lowercase).eq(["x", "y"])
}

fn number_games<'a>(
    lines: impl Iterator<Item = DataLine<'a>> + Clone + 'a,
    options: &'a ReadOptions,
) -> Results<'a, Parsed> {
    let is_row = |line: DataLine| line.pair().is_some() && fields(line.text).nth(3).is_some();
    let is_negative = |line: DataLine| fields(line.text).filter_map(integer).any(i64::is_negative);
    // Offsets put a comma between the points too: `1,2, 2,1` against the list `1,2 2,1`.
    let is_list = |line: DataLine| {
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
fn pos_games<'a>(
    lines: impl Iterator<Item = DataLine<'a>> + Clone + 'a,
    options: &'a ReadOptions,
) -> Results<'a, Parsed> {
    let is_one_move =
        |line: DataLine| pos::names(line.text).nth(1).is_none_or(|name| name.is_err());
    let counts_on = |line: DataLine| pos::move_number(line.text).is_some_and(|it| it.0 != "1");
    if lines.clone().all(is_one_move) || lines.clone().nth(1).is_some_and(counts_on) {
        one(pos::read_lines(lines, options))
    } else {
        many(lines.map(|line| pos::read_lines(once(line), options)))
    }
}

fn unknown_format(text: &str, first: DataLine) -> ReadError {
    if text.chars().any(|it| it.is_control() && !it.is_whitespace()) {
        return ReadError::new("binary, but neither a RenLib .lib nor a whole Yixin .pos");
    }
    let found = quote(first.text);
    let cause = format!("{found} begins no known format: psq, rec, x,y, offsets, h8i9, SGF or sav");
    ReadError::at(first.number, cause)
}
