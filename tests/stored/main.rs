//! Files that a release wrote must open in every later one. Never write those here anew: a new
//! version of a format gets a folder of its own.
#![cfg(feature = "tools")]

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::{Value, json};

fn version(number: u8) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/stored/version{number}"))
}

fn shisan(folder: &Path, arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shisan"));
    let run = command.current_dir(folder).args(arguments.split(' ')).assert().success();
    String::from_utf8_lossy(&run.get_output().stdout).into_owned()
}

fn last_line(arguments: &str) -> Value {
    serde_json::from_str(shisan(&version(1), arguments).lines().last().unwrap()).unwrap()
}

#[test]
fn a_match_folder_gives_its_report() {
    let report = last_line("report --json match");
    assert_eq!(report["pentanomial"], json!([0, 0, 0, 0, 1]));
    assert_eq!(report["sprt"]["elo1"], 10.0);
    assert_eq!(report["engines"][0]["name"], "strong");
    assert_eq!(report["engines"][0]["announced_wins"], 11);
    assert_eq!(report["engines"][1]["usage"]["depth"], 1.0);
}

#[test]
fn saved_games_keep_their_moves() {
    for (file, moves) in [("renju.sgf", 9), ("--game mnk tic-tac-toe.txt", 5)] {
        let verdict = last_line(&format!("judge --json {file}"));
        assert_eq!([&verdict["result"], &verdict["moves"]], [&json!("black"), &json!(moves)]);
    }
}

#[test]
fn a_proof_verifies() {
    assert_eq!(last_line("verify --json proof.sgf")["valid"], true);
}

#[test]
fn self_play_resumes_and_its_weights_still_predict_it() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for file in ["selfplay.games", "freestyle.weights"] {
        fs::copy(version(1).join(file), folder.join(file)).unwrap();
    }
    let settings = "--size 9 --nodes 300 --weights freestyle.weights";
    let resumed = shisan(folder, &format!("selfplay {settings} --games 40 --out selfplay.games"));
    assert!(resumed.contains("40 games kept, 0 new"), "{resumed}");

    // Random weights have losses of about 0.03 and 3.
    let fit = shisan(folder, "train selfplay.games --from freestyle.weights --epochs 1 --out new");
    assert!(fit.contains("epoch 0: validation value 0.010") && fit.contains("policy 1.8"), "{fit}");
}

#[test]
fn self_play_with_branches_resumes_and_trains() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for (number, file) in [(2, "selfplay.games"), (1, "freestyle.weights")] {
        fs::copy(version(number).join(file), folder.join(file)).unwrap();
    }
    let settings = "--size 9 --nodes 600 --weights freestyle.weights --branches";
    let resumed = shisan(folder, &format!("selfplay {settings} --games 8 --out selfplay.games"));
    assert!(resumed.contains("8 games kept, 0 new"), "{resumed}");

    let fit = shisan(folder, "train selfplay.games --from freestyle.weights --epochs 1 --out new");
    assert!(fit.contains("392 positions to learn from"), "{fit}");
}

#[test]
fn weights_with_spreads_still_predict_their_games() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for (number, file) in [(1, "selfplay.games"), (2, "freestyle.weights")] {
        fs::copy(version(number).join(file), folder.join(file)).unwrap();
    }
    let fit = shisan(folder, "train selfplay.games --from freestyle.weights --epochs 1 --out new");
    assert!(
        fit.contains("epoch 0: validation value 0.007") && fit.contains("policy 1.85"),
        "{fit}"
    );
}
