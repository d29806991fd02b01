//! The `shisan` program. Each subcommand is a module that reads its arguments, calls the library
//! and prints.

mod analyze;
mod bench;
mod book;
mod check;
mod convert;
mod destination;
mod gui;
mod input;
mod judge;
mod matches;
mod openings;
mod play;
mod report;
mod solve;
mod training;
mod verify;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::{console, disk};

const EXIT_INTERRUPTED: u8 = 130;

/// Tools for Gomoku and Renju: play, analyse, solve, run engine matches and train
#[derive(Parser)]
#[command(name = "shisan", version)]
enum Subcommand {
    Gui(gui::Arguments),
    Play(play::Arguments),
    Analyze(analyze::Arguments),
    Judge(judge::Arguments),
    Convert(convert::Arguments),
    Solve(solve::Arguments),
    Verify(verify::Arguments),
    Match(Box<matches::Arguments>),
    Report(report::Arguments),
    Openings(openings::Arguments),
    Book(book::Arguments),
    Check(check::Arguments),
    Bench(Box<bench::Bench>),
    /// Be pbrain-shisan, for a match that does not find that program
    #[command(hide = true, after_help = "Example:\n  shisan engine")]
    Engine,
    #[command(flatten)]
    Training(training::Command),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  shisan completions bash > ~/.local/share/bash-completion/completions/shisan"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

impl Subcommand {
    fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Gui(arguments) => arguments.run()?,
            Self::Play(arguments) => arguments.run()?,
            Self::Analyze(arguments) => arguments.run()?,
            Self::Judge(arguments) => arguments.run()?,
            Self::Convert(arguments) => arguments.run()?,
            Self::Solve(arguments) => arguments.run()?,
            Self::Verify(arguments) => arguments.run()?,
            Self::Match(arguments) => return arguments.run(),
            Self::Report(arguments) => arguments.run()?,
            Self::Openings(arguments) => arguments.run()?,
            Self::Book(arguments) => return arguments.run(),
            Self::Check(arguments) => arguments.run()?,
            Self::Bench(arguments) => arguments.run()?,
            Self::Engine => return Ok(crate::protocol::main()),
            Self::Training(command) => return command.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "shisan", &mut script);
                console::print(String::from_utf8(script)?)?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Runs the subcommand on the command line.
#[must_use]
pub fn main() -> ExitCode {
    disk::survive_size_limit();
    let subcommand = match Subcommand::try_parse() {
        Ok(subcommand) => subcommand,
        // The message can repeat an argument.
        Err(misuse) if misuse.use_stderr() => {
            console::note(misuse.render());
            return ExitCode::from(misuse.exit_code() as u8);
        }
        Err(help) => help.exit(),
    };
    let code = subcommand.run().unwrap_or_else(|error| {
        // A reader such as `head` has seen all that it wants.
        let kind = error.downcast_ref().map(io::Error::kind);
        if kind != Some(io::ErrorKind::BrokenPipe) {
            console::report_error(error);
        }
        ExitCode::SUCCESS
    });
    if console::has_failed() { ExitCode::FAILURE } else { code }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_subcommand_has_an_example() {
        Subcommand::command().debug_assert();
        for mut subcommand in Subcommand::command().get_subcommands().cloned() {
            let call = format!("shisan {}", subcommand.get_name());
            let help = subcommand.render_long_help().to_string();
            assert!(
                help.split_once("Example").is_some_and(|(_, example)| example.contains(&call)),
                "{call}"
            );
        }
    }
}
