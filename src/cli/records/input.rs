//! The arguments that say which games to read, and how.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{OsStringValueParser, TypedValueParser};

use super::source::{self, Source};
use crate::board::{Position, Rule, Size, SizeError};
use crate::cli::games::Sides;
use crate::record::{Document, Entry, Origin, ReadError, ReadOptions, Record};

#[derive(clap::Args)]
pub(in crate::cli) struct Input {
    /// Game files of any format, `-` for standard input (the default), or moves such as h8 i9 j10
    // The usual parser of paths refuses "", the empty board.
    #[arg(value_name = "FILE|MOVES", value_parser = OsStringValueParser::new().map(PathBuf::from))]
    pub(in crate::cli) inputs: Vec<PathBuf>,
    /// freestyle, standard, renju, caro, caro-overline or a Gomocup code [default: the rule that
    /// the file names, or freestyle]
    #[arg(long)]
    pub(in crate::cli) rule: Option<Rule>,
    /// The board, as 15 or 20x15, for input that names none [default: 15, or 20 for .rec]
    #[arg(long = "size", value_name = "SIZE")]
    pub(in crate::cli) sides: Option<Sides>,
    /// Put a1 at the top left, as c-gomoku-cli and the Gomocup judge do
    #[arg(long)]
    top_left: bool,
    /// Count a bare x,y list from 0, not from 1
    #[arg(long)]
    pub(in crate::cli) zero_based: bool,
    /// Take every variation of an .sgf or .lib tree as a game, not only the main line
    #[arg(long)]
    pub(in crate::cli) variations: bool,
}

/// One game or position of the input.
pub(in crate::cli) struct Game {
    /// The path as given, `<stdin>` or `<moves>`.
    pub(in crate::cli) file: String,
    /// The game's place in its file, from one. Broken games count too.
    pub(in crate::cli) number: usize,
    pub(in crate::cli) record: Record,
    /// Whether this main line stands for a tree with other lines.
    pub(super) hides_variations: bool,
}

impl Game {
    pub(in crate::cli) fn rule(&self) -> Rule {
        self.record.rule.unwrap_or_default()
    }

    /// The position after the last move.
    pub(in crate::cli) fn position(&self) -> Position {
        self.record.position(self.rule())
    }

    /// The file, and the number of any game after its first.
    pub(in crate::cli) fn label(&self) -> String {
        match self.number {
            1 => self.file.clone(),
            number => format!("{}, game {number}", self.file),
        }
    }
}

impl Input {
    pub(in crate::cli) const fn origin(&self) -> Origin {
        if self.top_left { Origin::TopLeft } else { Origin::BottomLeft }
    }

    /// `--size` also serves the other games, so its range is checked only as reading begins.
    fn size(&self) -> Result<Option<Size>, SizeError> {
        self.sides.map(Size::try_from).transpose()
    }

    pub(super) fn options(&self) -> ReadOptions {
        let size = self.size().unwrap_or_default();
        ReadOptions { size, origin: self.origin(), zero_based: self.zero_based }
    }

    /// The files and typed moves, unread.
    pub(in crate::cli) fn sources(&self) -> Vec<Source> {
        source::of_records(&self.inputs)
    }

    /// Gives each game to `visit`, in order. Input that is broken gets a message on standard
    /// error and makes the exit code a failure; an error from `visit` ends the run.
    pub(in crate::cli) fn for_each(
        &self,
        mut visit: impl FnMut(Game) -> anyhow::Result<()>,
    ) -> anyhow::Result<ExitCode> {
        self.for_each_in_entry(|game, _| visit(game))
    }

    /// Like [`Self::for_each`], but also shows the entry that each game is a line of.
    pub(super) fn for_each_in_entry(
        &self,
        mut visit: impl FnMut(Game, &Entry) -> anyhow::Result<()>,
    ) -> anyhow::Result<ExitCode> {
        self.size()?;
        let mut code = ExitCode::SUCCESS;
        for source in self.sources() {
            let (file, mut number) = (source.name(), 0);
            self.read(&source, &mut |line| {
                number += 1;
                match line {
                    Ok((mut record, entry)) => {
                        record.rule = self.rule.or(record.rule);
                        let hides_variations = !self.variations && entry.has_variations();
                        visit(Game { file: file.clone(), number, record, hides_variations }, entry)
                    }
                    Err(error) => {
                        code = complain(&file, &error);
                        Ok(())
                    }
                }
            })?;
        }
        Ok(code)
    }

    fn read(
        &self,
        source: &Source,
        visit: &mut impl FnMut(Result<(Record, &Entry), ReadError>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let bytes = match source.bytes() {
            Ok(bytes) => bytes,
            Err(error) => return visit(Err(ReadError::new(error))),
        };
        if matches!(source, Source::Typed(_)) && bytes.trim_ascii().is_empty() {
            let empty_board = Record::new(self.size()?.unwrap_or_default());
            return visit(Ok((empty_board.clone(), &empty_board.into())));
        }
        let (document, options) = (Document::new(&bytes), self.options());
        let lines = if self.variations { usize::MAX } else { 1 };
        document.entries(&options).try_for_each(|entry| match entry {
            Ok(entry) => entry
                .lines(&options)
                .take(lines)
                .try_for_each(|line| visit(line.map(|it| (it, &entry)))),
            Err(error) => visit(Err(error)),
        })
    }
}

/// Reports a fault of one game, after which the others still run.
pub(in crate::cli) fn complain(label: &str, cause: &impl std::fmt::Display) -> ExitCode {
    writeln!(std::io::stderr(), "error: {label}: {cause}").ok();
    ExitCode::FAILURE
}
