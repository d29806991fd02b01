//! The actions that add to a book from other files.

use std::path::PathBuf;

use anyhow::Result;

use super::{Subject, finish, open_to_write, save, warn, with_rule_of};
use crate::book::Omissions;
use crate::book_file::BookFile;
use crate::console::{self, complain};
use crate::record::Encoding;
use crate::text::count;

/// Add the lines of RenLib libraries, SGF trees and other games, with comments and labels
#[allow(clippy::doc_markdown, reason = "this is help text")]
#[derive(clap::Args)]
pub(super) struct Import {
    #[command(flatten)]
    subject: Subject,
}

impl Import {
    pub(super) fn run(self) -> Result<()> {
        let mut file = open_to_write(&self.subject.book)?;
        let (before, mut omissions) = (file.book.len(), Omissions::default());
        self.subject.input.for_each(|place, record, tree| {
            match file.book.import(&with_rule_of(&file.book, record), tree.as_deref()) {
                Ok(more) => omissions += more,
                Err(error) => complain(&place.label(), error),
            }
            Ok(())
        })?;
        omissions.sentences().for_each(warn);
        finish(&mut file, before)
    }
}

/// Add other books. Of two values, a result or the deeper one stays
#[derive(clap::Args)]
pub(super) struct Merge {
    /// The .db file to add to
    book: PathBuf,
    /// The books to add
    #[arg(value_name = "OTHER", required_unless_present = "uncompressed")]
    others: Vec<PathBuf>,
    /// The encoding of old books that name none, such as gbk [default: a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Write the book without compression, as Yixin needs it
    #[arg(long)]
    uncompressed: bool,
}

impl Merge {
    pub(super) fn run(self) -> Result<()> {
        let mut file = open_to_write(&self.book)?;
        let before = file.book.len();
        for path in &self.others {
            match BookFile::read(path, self.encoding) {
                Ok(other) => file.book.merge(&other)?.sentences().for_each(warn),
                Err(error) => console::report_error(error),
            }
        }
        if self.uncompressed && !std::mem::replace(&mut file.book.is_uncompressed, true) {
            save(&mut file)?;
        }
        finish(&mut file, before)
    }
}

/// Count the results of games in each position that they reach
#[derive(clap::Args)]
pub(super) struct Count {
    #[command(flatten)]
    subject: Subject,
    /// The number of moves to follow each game for
    #[arg(long, value_name = "N", default_value_t = 20)]
    plies: usize,
}

impl Count {
    pub(super) fn run(self) -> Result<()> {
        let mut file = open_to_write(&self.subject.book)?;
        let (before, mut counted, mut undecided) = (file.book.len(), 0, 0);
        self.subject.input.for_each(|place, record, _| {
            match file.book.count(&with_rule_of(&file.book, record), self.plies) {
                Ok(true) => counted += 1,
                Ok(false) => undecided += 1,
                Err(error) => complain(&place.label(), error),
            }
            Ok(())
        })?;
        let counted = count(counted, "game", "games");
        console::print(format_args!(
            "Counted {counted}, and left out {undecided} with no result."
        ))?;
        finish(&mut file, before)
    }
}
