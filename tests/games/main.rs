//! `shisan play`, and `judge` and `solve` for the other games, as a user runs them.
#![cfg(feature = "tools")]

mod judge;
mod play;
mod solve;

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::Value;

fn run(folder: &Path, arguments: &str, input: &str) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shisan"));
    command.current_dir(folder).args(arguments.split(' ')).write_stdin(input).assert()
}

fn output(folder: &Path, arguments: &str, input: &str) -> String {
    String::from_utf8(run(folder, arguments, input).success().get_output().stdout.clone()).unwrap()
}

fn json(arguments: &str, input: &str) -> Value {
    serde_json::from_str(&output(Path::new("."), &format!("{arguments} --json"), input)).unwrap()
}

#[track_caller]
fn assert_refused(arguments: &str, input: &str, cause: &str) {
    let failure = run(Path::new("."), arguments, input).failure();
    assert_says(&String::from_utf8_lossy(&failure.get_output().stderr), &[cause]);
}

/// Checks that `text` has the phrases, in their order.
#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    let mut rest = text;
    for phrase in phrases {
        let Some((_, after)) = rest.split_once(phrase) else { panic!("no '{phrase}' in:\n{text}") };
        rest = after;
    }
}

fn corpus() -> PathBuf {
    std::env::var_os("SHISAN_CORPUS").expect("SHISAN_CORPUS names the folder of test data").into()
}

/// The rows of a table in the corpus, without its heading.
fn table(path: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(corpus().join(path)).unwrap();
    text.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()).collect()
}
