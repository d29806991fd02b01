//! Gives a file to the reader of its format.

use std::iter::once;
use std::rc::Rc;

use super::detection::{self, body};
use super::diagram::{self, BlackSymbol};
use super::lines::lines;
use super::notation::Notation;
use super::sgf::{self, Tree};
use super::{
    ReadError, ReadOptions, Record, bdt, botzone, contest, decode, link, list, offsets, playok,
    pos, psq, renlib, winner_first, xml, yixin,
};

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
        let content = match options.format.map(|it| it.0).or_else(|| detection::binary(bytes)) {
            Some(Notation::RenLib) => Content::RenLib(bytes),
            Some(Notation::YixinPos) => Content::YixinPos(bytes),
            _ => Content::Text(decode(bytes, options.encoding)),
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
                Ok(Parsed::Tree(tree)) if options.variations => {
                    Box::new(sgf::records(tree, options).map(|line| Ok((line?, None))))
                }
                Ok(Parsed::Tree(tree)) => {
                    let line = sgf::read(&tree, &tree.main_line().collect::<Vec<_>>(), options);
                    Box::new(once(line.map(|record| (record, Some(Rc::new(tree))))))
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
            Content::Text(Ok(text)) => {
                let chosen = self.options.format.map(|it| it.0);
                match chosen.map_or_else(|| detection::text(text), Ok) {
                    Ok(notation) => {
                        at_least_one(text_games(notation, text, &self.options), notation)
                    }
                    Err(error) => one(Err(error)),
                }
            }
            Content::Text(Err(error)) => one(Err(error.clone())),
        }
    }
}

fn one<'a>(record: Result<Record, ReadError>) -> Results<'a, Parsed> {
    many(once(record))
}

fn many<'a>(records: impl Iterator<Item = Result<Record, ReadError>> + 'a) -> Results<'a, Parsed> {
    Box::new(records.map(|record| Ok(Parsed::Record(Box::new(record?)))))
}

fn at_least_one(games: Results<'_, Parsed>, notation: Notation) -> Results<'_, Parsed> {
    let mut games = games.peekable();
    if games.peek().is_some() {
        return Box::new(games);
    }
    one(Err(ReadError::new(format!("as {notation}, it holds no game"))))
}

fn text_games<'a>(
    notation: Notation,
    text: &'a str,
    options: &'a ReadOptions,
) -> Results<'a, Parsed> {
    let size = options.size.unwrap_or_default();
    match notation {
        Notation::Psq => many(psq::read(lines(text).peekable())),
        Notation::List if body(text).take(2).any(list::is_row) => {
            many(body(text).map(|line| list::read_row(line, options)))
        }
        Notation::List => many(body(text).take(1).map(|_| psq::read_bare(body(text), options))),
        Notation::Rec => one(list::read_rec(lines(text), options)),
        Notation::Offsets => {
            many(body(text).map(move |it| offsets::read(it.text, it.number, size)))
        }
        Notation::Pos => many(pos::read_games(lines(text), options)),
        Notation::Sgf => Box::new(sgf::parse(text).map(|tree| tree.map(Parsed::Tree))),
        Notation::Sav => one(yixin::read_sav(body(text))),
        Notation::Xml => many(xml::read(text, options)),
        Notation::Bdt => many(body(text).map(bdt::read)),
        Notation::WinnerFirst => many(body(text).map(|line| winner_first::read(line, options))),
        Notation::PlayOk => many(playok::read(body(text), options)),
        Notation::Botzone => many(botzone::read(text, options)),
        Notation::Contest => many(contest::read(text, options)),
        Notation::Link => many(body(text).flat_map(|line| link::read(line, options))),
        Notation::Diagram => {
            let black =
                if options.format.is_some() { BlackSymbol::X } else { BlackSymbol::Unknown };
            many(diagram::read(lines(text), black, options))
        }
        Notation::Quintet => many(diagram::read(lines(text), BlackSymbol::O, options)),
        Notation::RenLib | Notation::YixinPos => unreachable!("{notation} is not text"),
    }
}
