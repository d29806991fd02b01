use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Context;
use clap::ValueEnum;

use super::destination::Destination;
use super::input::Input;
use crate::console::{complain, note};
use crate::record::{Format, sgf};

/// Write games as psq, SGF or pos text
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan convert --to pos game.psq\n  shisan convert library.lib -o library.sgf"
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
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    /// Piskvork's, with names and times
    Psq,
    /// With set-ups, comments and variations
    Sgf,
    /// One line a game, as h8i9j10
    Pos,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let format = self.format().context("choose a format with --to psq, sgf or pos")?;
        let mut output = Destination::new(self.output.as_deref(), &self.input)?;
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
                warn("the last move, on an occupied point, is left out");
            }
            match record.write_from(self.input.origin(), format) {
                Ok(text) => output.write(&text)?,
                Err(error) => complain(&place.label(), error),
            }
            Ok(())
        })?;
        output.finish()
    }

    fn format(&self) -> Option<Format> {
        let by_extension =
            || FormatName::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok();
        Some(match self.to.or_else(by_extension)? {
            FormatName::Psq => Format::Psq,
            FormatName::Sgf => Format::Sgf,
            FormatName::Pos => Format::Pos,
        })
    }
}
