use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::ValueEnum;

use super::input::{Game, Input, complain};
use super::output::Output;
use crate::record::{Entry, WriteError, pos, psq, sgf};

/// Write games as psq, SGF or pos text
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan convert --to pos game.psq\n  shisan convert library.lib -o library.sgf"
)]
pub(in crate::cli) struct Convert {
    #[command(flatten)]
    input: Input,
    /// The format to write [default: that of the output's extension]
    #[arg(long, value_name = "FORMAT", ignore_case = true, required_unless_present = "output")]
    to: Option<Format>,
    /// The file to write, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Piskvork's, with names and times
    Psq,
    /// With set-ups, comments and variations
    Sgf,
    /// One line a game, as h8i9j10
    Pos,
}

impl Convert {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let by_extension =
            || Format::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok();
        let format =
            self.to.or_else(by_extension).context("choose a format with --to psq, sgf or pos")?;
        let mut output = Output::new(self.output.as_deref(), &self.input)?;
        let mut failure = None;
        let code = self.input.for_each_in_entry(|game, entry| {
            match self.text(&game, entry, format) {
                Ok(text) => output.write(&text)?,
                Err(error) => failure = Some(complain(&game.label(), &error)),
            }
            Ok(())
        })?;
        Ok(failure.unwrap_or(code))
    }

    fn text(&self, game: &Game, entry: &Entry, format: Format) -> Result<String, WriteError> {
        let mut record = game.record.clone();
        let warn = |loss: &str| eprintln!("warning: {}: {loss}", game.label());
        if let (Entry::Tree(tree), Format::Sgf, false) = (entry, format, self.input.variations) {
            return Ok(sgf::rewrite(tree.clone(), record.size, self.input.rule));
        }
        if game.hides_variations {
            warn("only the main line is written; --variations writes every line");
        }
        let keeps_illegal_move =
            format == Format::Psq || format == Format::Sgf && record.verdict.is_some();
        if record.ends_illegally() && !keeps_illegal_move {
            record.moves.pop();
            warn("the last move, on an occupied point, is left out");
        }
        match format {
            Format::Psq => psq::write(&record),
            Format::Sgf => Ok(sgf::write(&record)),
            Format::Pos => Ok(pos::write(&record, self.input.origin())? + "\n"),
        }
    }
}
