use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::board::{Rule, Size};
use crate::opening::{Generator, Opening};
use crate::{arena, console, disk};

/// Generate balanced openings for matches
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan openings --rule renju --count 500 --seed 7 --out renju.txt"
)]
pub(super) struct Arguments {
    /// freestyle, standard, renju, caro or caro-overline, or the rule's code
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The board: 15 or 20x15
    #[arg(long, default_value_t)]
    size: Size,
    /// The number of openings
    #[arg(long, value_name = "N", default_value = "100")]
    count: NonZeroUsize,
    /// The same seed gives the same openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The size of the search that must find an opening level [default: 30000]
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// How to write the moves
    #[arg(long, value_enum, default_value_t = Notation::Pos)]
    format: Notation,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Notation {
    /// h8i7j8, with a1 at the top left
    Pos,
    /// 0,0, 1,-1, 2,0, counted from the centre
    Offset,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let Self { rule, size, seed, count, .. } = self;
        let mut generator = Generator::for_matches(rule, size);
        generator.nodes = self.nodes.map_or(generator.nodes, NonZeroU64::get);
        self.out.iter().try_for_each(|path| disk::check_output(path, []))?;
        let openings = arena::openings::generate(generator, seed, count.get())?;
        ensure!(!openings.is_empty(), "no balanced openings turned up for {rule} on {size}");
        let line = match self.format {
            Notation::Pos => Opening::to_pos,
            Notation::Offset => Opening::to_offsets,
        };
        let text: String = openings.iter().map(|opening| line(opening, size) + "\n").collect();
        console::outlast_reader();
        match &self.out {
            Some(path) => disk::replace(path, text.as_bytes())?,
            None => console::print(text)?,
        }
        let found = openings.len();
        ensure!(
            found == count.get(),
            "only {found} balanced openings turned up for {rule} on {size}"
        );
        Ok(())
    }
}
