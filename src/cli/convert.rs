use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, ensure};
use clap::ValueEnum;

use super::destination::Destination;
use super::input::Input;
use crate::console::{complain, note};
use crate::record::{Encoding, Format, Library, sgf};

const ILLEGAL_MOVE_LOST: &str = "the last move, on an occupied point, is left out";

/// Write games as psq, SGF, pos text or a RenLib library
#[allow(clippy::doc_markdown, reason = "this is help text")]
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan convert --to pos game.psq\n  shisan convert library.lib -o library.sgf\n  shisan convert games.rif -o games.lib"
)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The format to write [default: that of the output's extension]
    #[arg(long, value_name = "FORMAT", ignore_case = true, required_unless_present = "output")]
    to: Option<FormatName>,
    /// The file to write, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The encoding of a library's comments, such as gbk or windows-1251 [default: utf-8]
    #[arg(long, value_name = "NAME")]
    code_page: Option<Encoding>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum FormatName {
    /// Piskvork's, with names and times
    Psq,
    /// With set-ups, comments and variations
    Sgf,
    /// One line a game, as h8i9j10
    Pos,
    /// One tree of all the games, with comments, labels and marks
    Lib,
}

/// A library's file, for the choice of `--code-page`.
pub(super) fn library_bytes(
    library: Library,
    code_page: Option<Encoding>,
) -> anyhow::Result<Vec<u8>> {
    if code_page.is_none() && !library.is_ascii() {
        note("warning: the comments are in UTF-8; RenLib itself needs a --code-page such as gbk");
    }
    Ok(library.into_bytes(code_page.unwrap_or(Encoding::UTF_8))?)
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let name = self.format().context("choose a format with --to psq, sgf, pos or lib")?;
        ensure!(name == FormatName::Lib || self.code_page.is_none(), "--code-page is for --to lib");
        let mut output = Destination::new(self.output.as_deref(), &self.input)?;
        match name {
            FormatName::Psq => self.write_games(Format::Psq, &mut output)?,
            FormatName::Sgf => self.write_games(Format::Sgf, &mut output)?,
            FormatName::Pos => self.write_games(Format::Pos, &mut output)?,
            FormatName::Lib => self.write_library(&mut output)?,
        }
        output.finish()
    }

    fn write_library(&self, output: &mut Destination) -> anyhow::Result<()> {
        let (mut library, mut has_game) = (Library::new(), false);
        self.input.for_each(|place, record, tree| {
            if record.ends_illegally() {
                note(format_args!("warning: {}: {ILLEGAL_MOVE_LOST}", place.label()));
            }
            match library.add(&record, tree.as_deref()) {
                Ok(()) => has_game = true,
                Err(error) => complain(&place.label(), error),
            }
            Ok(())
        })?;
        if !has_game {
            return Ok(());
        }
        output.write_binary(&library_bytes(library, self.code_page)?)
    }

    fn write_games(&self, format: Format, output: &mut Destination) -> anyhow::Result<()> {
        self.input.for_each(|place, record, tree| {
            let warn = |loss| note(format_args!("warning: {}: {loss}", place.label()));
            match tree {
                Some(tree) if format == Format::Sgf => {
                    let tree = Rc::unwrap_or_clone(tree);
                    return output.write(&sgf::rewrite(tree, record.size, self.input.rule));
                }
                Some(tree) if tree.has_variations() => {
                    warn("only the main line is written; --variations writes every line");
                }
                _ => {}
            }
            if record.loses_last_move(format) {
                warn(ILLEGAL_MOVE_LOST);
            }
            match record.write_from(self.input.origin(), format) {
                Ok(text) => output.write(&text)?,
                Err(error) => complain(&place.label(), error),
            }
            Ok(())
        })
    }

    fn format(&self) -> Option<FormatName> {
        self.to.or_else(|| {
            FormatName::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok()
        })
    }
}
