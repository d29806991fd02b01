//! The `shisan` program. Each folder holds a family of subcommands, one to a file.

mod games;
mod matches;
mod records;
mod training;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Tools for Gomoku and Renju: play, analyse, solve, run engine matches and train
#[derive(Parser)]
#[command(name = "shisan", version)]
enum Command {
    #[command(flatten)]
    Games(games::Command),
    #[command(flatten)]
    Records(records::Command),
    #[command(flatten)]
    Matches(matches::Command),
    #[command(flatten)]
    Training(training::Command),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  shisan completions bash > ~/.local/share/bash-completion/completions/shisan"
    )]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Games(command) => command.run(),
            Self::Records(command) => command.run(),
            Self::Matches(command) => command.run(),
            Self::Training(command) => command.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "shisan", &mut script);
                io::Write::write_all(&mut io::stdout(), &script)?;
                Ok(ExitCode::SUCCESS)
            }
        }
    }
}

/// Runs the subcommand on the command line.
#[must_use]
pub fn main() -> ExitCode {
    Command::parse().run().unwrap_or_else(|error| {
        // A reader such as `head` has seen all that it wants.
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_subcommand_has_an_example() {
        Command::command().debug_assert();
        for mut subcommand in Command::command().get_subcommands().cloned() {
            let call = format!("shisan {}", subcommand.get_name());
            let help = subcommand.render_long_help().to_string();
            assert!(
                help.split_once("Example").is_some_and(|(_, example)| example.contains(&call)),
                "{call}"
            );
        }
    }
}
