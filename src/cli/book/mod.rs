mod export;
mod fill;
mod grow;
mod show;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::input::{Input, Place};
use crate::book::Book;
use crate::book_file::BookFile;
use crate::console::{self, note};
use crate::record::Record;

/// Look up, fill and grow a book of positions, in the .db format of Yixin and Rapfi
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shisan book import my.db library.lib\n  \
    shisan book grow my.db --rule renju --time 1h h8 i9 j6\n  shisan book show my.db h8 i9 j6")]
pub(super) struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Show(show::Arguments),
    Import(fill::Import),
    Export(export::Arguments),
    Merge(fill::Merge),
    Count(fill::Count),
    Grow(grow::Arguments),
}

impl Arguments {
    pub(super) fn run(self) -> Result<std::process::ExitCode> {
        match self.action {
            Action::Show(arguments) => arguments.run()?,
            Action::Import(arguments) => arguments.run()?,
            Action::Export(arguments) => arguments.run()?,
            Action::Merge(arguments) => arguments.run()?,
            Action::Count(arguments) => arguments.run()?,
            Action::Grow(arguments) => return arguments.run(),
        }
        Ok(std::process::ExitCode::SUCCESS)
    }
}

/// A book, and games or positions to go with it.
#[derive(clap::Args)]
struct Subject {
    /// The .db file
    book: PathBuf,
    #[command(flatten)]
    input: Input,
}

impl Subject {
    /// Each position that is named, or else the empty board.
    fn positions(&mut self, book: &Book) -> Result<Vec<(Place, Record)>> {
        let mut positions = Vec::new();
        self.input.default_to_empty_board();
        self.input.for_each(|place, record, _| {
            positions.push((place, with_rule_of(book, record)));
            Ok(())
        })?;
        Ok(positions)
    }

    fn only_position(&mut self, book: &Book) -> Result<crate::board::Position> {
        match &self.positions(book)?[..] {
            [(_, record)] if !console::has_failed() => Ok(record.position()),
            _ => bail!("name one position to start from"),
        }
    }
}

/// A game that names no rule has that of the book.
fn with_rule_of(book: &Book, record: Record) -> Record {
    Record { rule: record.rule.or_else(|| book.only_rule()), ..record }
}

fn open_to_write(path: &std::path::Path) -> Result<BookFile> {
    let file = BookFile::open(path)?;
    file.check_writable()?;
    console::outlast_reader();
    Ok(file)
}

/// Says whether another program had changed the file.
fn save(file: &mut BookFile) -> Result<bool> {
    let Some(merged) = file.save().context("the book is not saved")? else { return Ok(false) };
    note(format_args!(
        "Another program had changed {}, and its work is merged in.",
        file.path().display()
    ));
    merged.sentences().for_each(warn);
    Ok(true)
}

/// Saves any changes, and says how the book has grown from `before` positions.
fn finish(file: &mut BookFile, before: usize) -> Result<()> {
    let added = file.book.len().saturating_sub(before);
    if file.needs_saving() {
        save(file)?;
    }
    let positions = crate::text::count(file.book.len(), "position", "positions");
    Ok(console::print(format_args!(
        "{} has {positions}, {added} of them new.",
        file.path().display()
    ))?)
}

fn warn(sentence: impl std::fmt::Display) {
    note(format_args!("warning: {sentence}"));
}
