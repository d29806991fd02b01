//! Finds the games that `judge` and `solve` are asked about.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;

use super::files;
use super::setup::{Kind, Setup};
use super::transcript::Transcript;
use crate::cli::records::input::{Input, complain};
use crate::cli::records::source::{Source, group};
use crate::record::Origin;

/// Where a game comes from.
#[derive(serde::Serialize)]
pub(super) struct Place {
    pub(super) file: String,
    /// Counted from one within the file.
    game: usize,
}

impl Setup {
    /// Whether the command is about a game other than Gomoku.
    pub(super) fn is_other_game(&self) -> anyhow::Result<bool> {
        self.check()?;
        ensure!(
            self.kind != Kind::Gomoku || self.players.is_none(),
            "--players is for another --game"
        );
        Ok(self.kind != Kind::Gomoku)
    }

    /// Prints what `describe` says of each game. One that fails spares the others.
    /// Without any input `default` is read, and stands for the start of the game if it is empty.
    pub(super) fn describe_each(
        &self,
        input: &Input,
        default: Source,
        mut describe: impl FnMut(Place, &Transcript) -> anyhow::Result<String>,
    ) -> anyhow::Result<ExitCode> {
        let setup = Self { size: input.sides, rule: input.rule, ..self.clone() };
        ensure!(input.origin() == Origin::BottomLeft, "--top-left is for --game gomoku");
        ensure!(!input.variations, "--variations is for --game gomoku");
        setup.start()?;
        let mut code = ExitCode::SUCCESS;
        for source in if input.inputs.is_empty() { vec![default] } else { sources(&input.inputs) } {
            let games = match source.bytes() {
                Ok(bytes) if bytes.is_empty() && input.inputs.is_empty() => {
                    vec![Transcript::new(setup.clone())]
                }
                Ok(bytes) => files::read(&bytes, &setup, input.zero_based),
                Err(error) => vec![Err(error.into())],
            };
            for (number, game) in (1..).zip(games) {
                let place = Place { file: source.name(), game: number };
                match game.and_then(|game| describe(place, &game)) {
                    Ok(text) => writeln!(io::stdout(), "{text}")?,
                    Err(error) => code = complain(&source.name(), &format!("{error:#}")),
                }
            }
        }
        Ok(code)
    }
}

/// Arguments that could not be paths, and stand side by side, make one game.
fn sources(arguments: &[PathBuf]) -> Vec<Source> {
    group(arguments, |text| !Path::new(text).exists() && !text.contains(['.', '/', '\\']))
}
