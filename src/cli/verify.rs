use std::path::PathBuf;

use super::input::{Place, Source, group};
use crate::board::Position;
use crate::console::{self, complain};
use crate::games::Picture;
use crate::record::{Origin, decode};
use crate::solve::{Proof, check};
use crate::text::{count, printable};

/// Check proofs against every legal defence, and name any gap
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shisan solve --rule renju --proof proof.sgf puzzle.sgf\n  shisan verify proof.sgf"
)]
pub(super) struct Arguments {
    /// Files that `shisan solve --proof` wrote, or `-` for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each proof
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    place: &'a Place,
    valid: bool,
    gap: Option<String>,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<()> {
        console::outlast_reader();
        for source in group(&self.files, |_| false) {
            let file = source.name();
            let read = || anyhow::Ok(decode(&source.bytes()?, None)?);
            match read() {
                Ok(text) => self.check_file(&file, &text)?,
                Err(_) if matches!(&source, Source::File(path) if !path.exists()) => {
                    complain(&file, "no such file");
                }
                Err(error) => complain(&file, error),
            }
        }
        Ok(())
    }

    fn check_file(&self, file: &str, text: &str) -> anyhow::Result<()> {
        let mut proofs = Proof::from_sgf(text).peekable();
        if proofs.peek().is_none() {
            complain(file, "the file holds no SGF tree");
        }
        for (game, read) in (1..).zip(proofs) {
            let place = Place { file: file.to_owned(), game };
            match read {
                Ok((position, proof)) => self.report(&place, &position, &proof)?,
                Err(error) => complain(file, error),
            }
        }
        Ok(())
    }

    fn report(&self, place: &Place, position: &Position, proof: &Proof) -> std::io::Result<()> {
        let gap = check(position, proof).err().map(|gap| gap.to_string());
        if gap.is_some() {
            console::fail();
        }
        if self.json {
            return console::print_json(&Json { place, valid: gap.is_none(), gap });
        }
        let (winner, moves) = (position.side_to_move(), count(proof.moves(), "move", "moves"));
        let verdict = match gap {
            None => format!("The proof holds: {winner} moves and wins. It has {moves}."),
            Some(gap) => format!("The proof has a gap: {gap}."),
        };
        let board = Picture::of_position(position, Origin::BottomLeft, &[]);
        let (file, rule, size) = (printable(&place.file), position.rule(), position.size());
        console::print(format!("{file}, proof {}: {rule} {size}\n{board}{verdict}", place.game))
    }
}
