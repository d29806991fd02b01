use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::book;
use crate::analysis::openings::Recipe;
use crate::board::{Point, Rule, Size};
use crate::disk;

/// Generate balanced openings for matches
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan openings --rule renju --count 500 --seed 7 --out renju.txt"
)]
pub(in crate::cli) struct Openings {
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
    #[arg(long, value_enum, default_value_t = Format::Pos)]
    format: Format,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// h8i7j8, with a1 at the top left
    Pos,
    /// 0,0, 1,-1, 2,0, counted from the centre
    Offset,
}

impl Openings {
    pub(super) fn run(self) -> Result<ExitCode> {
        let Self { rule, size, seed, count, .. } = self;
        let nodes = self.nodes.map_or(Recipe::DEFAULT_NODES, NonZeroU64::get);
        self.out.iter().try_for_each(|path| disk::check_output(path, []))?;
        let openings = book::generate(Recipe { rule, size, seed, nodes }, count.get())?;
        ensure!(!openings.is_empty(), "no balanced openings turned up for {rule} on {size}");
        let text: String = openings.iter().map(|it| self.line(&it.0) + "\n").collect();
        match &self.out {
            Some(path) => std::fs::write(path, text)
                .with_context(|| format!("cannot write {}", path.display()))?,
            None => io::stdout().write_all(text.as_bytes())?,
        }
        let found = openings.len();
        ensure!(
            found == count.get(),
            "only {found} balanced openings turned up for {rule} on {size}"
        );
        Ok(ExitCode::SUCCESS)
    }

    fn line(&self, moves: &[Point]) -> String {
        let centre = self.size.centre();
        let offset = |point: &Point| {
            let [x, y] = [point.x().wrapping_sub(centre.x()), point.y().wrapping_sub(centre.y())];
            format!("{},{}", x as isize, y as isize)
        };
        match self.format {
            Format::Pos => moves.iter().map(|&point| book::ORIGIN.name(self.size, point)).collect(),
            Format::Offset => moves.iter().map(offset).collect::<Vec<_>>().join(", "),
        }
    }
}
