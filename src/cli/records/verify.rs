use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::drawing::Drawing;
use super::input::complain;
use super::proof_file;
use super::source::Source;
use super::summary::count;
use crate::board::Position;
use crate::record::{Origin, decode, sgf};
use crate::solve::{Proof, check};

/// Check proofs against every legal defence, and name any gap
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan solve --rule renju --proof proof.sgf puzzle.sgf\n  shisan verify proof.sgf"
)]
pub(in crate::cli) struct Verify {
    /// Files that `shisan solve --proof` wrote, or `-` for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each proof
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    file: &'a str,
    game: usize,
    valid: bool,
    gap: Option<String>,
}

impl Verify {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let mut all_hold = true;
        for path in &self.files {
            let source = if path.as_os_str() == "-" {
                Source::Stdin { named: true }
            } else {
                Source::File(path.clone())
            };
            all_hold &= self.check_file(&source)?;
        }
        Ok(if all_hold { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    /// Whether the file holds proofs, all of them sound.
    fn check_file(&self, source: &Source) -> anyhow::Result<bool> {
        let file = source.name();
        let refuse = |cause: &dyn std::fmt::Display| {
            complain(&file, &cause);
            false
        };
        if matches!(source, Source::File(path) if !path.exists()) {
            return Ok(refuse(&"no such file"));
        }
        let text = match source.bytes() {
            Ok(bytes) => decode(&bytes),
            Err(error) => return Ok(refuse(&error)),
        };
        let mut all_hold = None;
        for (index, tree) in sgf::parse(&text).enumerate() {
            let holds = match tree.and_then(|tree| proof_file::read(&tree)) {
                Ok((position, proof)) => self.report(&file, index + 1, &position, &proof)?,
                Err(error) => refuse(&error),
            };
            *all_hold.get_or_insert(true) &= holds;
        }
        Ok(all_hold.unwrap_or_else(|| refuse(&"the file holds no SGF tree")))
    }

    fn report(
        &self,
        file: &str,
        game: usize,
        position: &Position,
        proof: &Proof,
    ) -> anyhow::Result<bool> {
        let gap = check(position, proof).err().map(|gap| gap.to_string());
        let valid = gap.is_none();
        let text = if self.json {
            serde_json::to_string(&Json { file, game, valid, gap })?
        } else {
            let (winner, moves) = (position.side_to_move(), count(proof.moves(), "move"));
            let verdict = match gap {
                None => format!("The proof holds: {winner} moves and wins. It has {moves}."),
                Some(gap) => format!("The proof has a gap: {gap}."),
            };
            let board = Drawing::new(position, Origin::BottomLeft).with_fouls();
            let (rule, size) = (position.rule(), position.size());
            format!("{file}, proof {game}: {rule} {size}\n{board}{verdict}")
        };
        writeln!(io::stdout(), "{text}")?;
        Ok(valid)
    }
}
