//! `shisan judge`, `convert` and `analyze`, run as a user runs them.
#![cfg(feature = "tools")]

mod analyze;
mod browser;
#[path = "../common/chromium.rs"]
mod chromium;
mod convert;
mod corpus;
mod judge;
mod kinds;
#[cfg(target_os = "linux")]
mod streams;

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// Black wins with h8 to l8.
const FIVE: &str = "h8 h9 i8 i9 j8 j9 k8 k9 l8";
/// Black's ninth move passes over a five at l8.
const MISSED_FIVE: &str = "h8 g8 i8 a1 j8 a3 k8 a5 o15 l8";

struct Run {
    succeeded: bool,
    out: String,
    errors: String,
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn shisan() -> Command {
    Command::new(env!("CARGO_BIN_EXE_shisan"))
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Run { succeeded: output.status.success(), out, errors }
}

fn run_in(folder: impl AsRef<Path>, arguments: &str) -> Run {
    finish(shisan().current_dir(folder).args(arguments.split(' ')))
}

/// Runs a command that must succeed, with `input` on standard input.
fn piped(arguments: &str, input: &str) -> Run {
    let run = finish(shisan().args(arguments.split(' ')).write_stdin(input));
    assert!(run.succeeded, "{}", run.errors);
    run
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        fs::write(folder.path().join(name), content).unwrap();
    }
    folder
}
