//! Files that a release wrote must open in every later one. Never write those here anew: a new
//! version of a format gets a sample of its own.
#![cfg(feature = "tools")]

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)
}

fn version(number: u8) -> PathBuf {
    stored(&format!("version{number}"))
}

/// A new folder with the games and the weights of these versions.
fn workshop(games: u8, weights: u8) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (number, file) in [(games, "selfplay.games"), (weights, "freestyle.weights")] {
        fs::copy(version(number).join(file), folder.path().join(file)).unwrap();
    }
    folder
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shisan"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn shisan(folder: &Path, arguments: &str) -> String {
    let run = command(folder, arguments).assert().success();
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
    let folder = workshop(1, 1);
    let folder = folder.path();
    let settings = "--size 9 --nodes 300 --weights freestyle.weights";
    let resumed = shisan(folder, &format!("selfplay {settings} --games 40 --out selfplay.games"));
    assert!(resumed.contains("40 games kept, 0 new"), "{resumed}");

    // Random weights have losses of about 0.03 and 3.
    let fit = shisan(folder, "train selfplay.games --from freestyle.weights --epochs 1 --out new");
    assert!(fit.contains("epoch 0: validation value 0.010") && fit.contains("policy 1.8"), "{fit}");
}

#[test]
fn self_play_with_branches_resumes_and_trains() {
    let folder = workshop(2, 1);
    let folder = folder.path();
    let settings = "--size 9 --nodes 600 --weights freestyle.weights --branches";
    let resumed = shisan(folder, &format!("selfplay {settings} --games 8 --out selfplay.games"));
    assert!(resumed.contains("8 games kept, 0 new"), "{resumed}");

    let fit = shisan(folder, "train selfplay.games --from freestyle.weights --epochs 1 --out new");
    assert!(fit.contains("392 positions to learn from"), "{fit}");
}

#[test]
fn weights_with_spreads_still_predict_their_games() {
    let folder = workshop(1, 2);
    let folder = folder.path();
    let fit = shisan(folder, "train selfplay.games --from freestyle.weights --epochs 1 --out new");
    assert!(
        fit.contains("epoch 0: validation value 0.007") && fit.contains("policy 1.85"),
        "{fit}"
    );
}

#[test]
fn a_checkpoint_goes_on_with_the_losses_that_its_release_printed() {
    let train = "train selfplay.games --epochs 3 --rate 0.1 --out new";
    for (number, losses) in [(1, "0.00649 policy 1.830"), (3, "0.00558 policy 1.854")] {
        let folder = workshop(1, 1);
        let packed = fs::read(stored(&format!("checkpoints/version{number}.xz"))).unwrap();
        let mut checkpoint = fs::File::create(folder.path().join("new.checkpoint")).unwrap();
        lzma_rs::xz_decompress(&mut &packed[..], &mut checkpoint).unwrap();

        let refused = command(folder.path(), train).assert().failure();
        assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains("with --from"));
        let fit = shisan(folder.path(), &format!("{train} --from freestyle.weights"));
        assert!(fit.contains(&format!("epoch 2: validation value {losses}")), "{fit}");
        assert!(fit.contains("epoch 3") && !fit.contains("epoch 1"), "{fit}");
    }
}

#[test]
fn a_tuning_goes_on_from_its_values() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(stored("tuning/version1.json"), folder.path().join("values")).unwrap();
    let values = shisan(folder.path(), "tune --size 9 --games 6 --nodes 50 --out values");
    assert!(values.contains("aspiration = 26"), "{values}");
}

#[test]
fn a_run_of_the_loop_goes_on_with_its_table_and_its_games() {
    let folder = workshop(1, 1);
    fs::create_dir_all(folder.path().join("games/freestyle")).unwrap();
    for file in ["state.json", "games/freestyle/000001-04267e8a.games"] {
        fs::copy(stored("learn/version1").join(file), folder.path().join(file)).unwrap();
    }
    let settings = "--rules freestyle --sizes 9 --games 2 --nodes 50 --epochs 1 --gate-games 2";
    let learn = format!("learn --out . --from freestyle.weights --generations 2 {settings}");
    let table = shisan(folder.path(), &learn);
    let rows = table.lines().skip(1).map(|row| row.split_whitespace().take(3).collect::<Vec<_>>());
    assert_eq!(rows.collect::<Vec<_>>(), [["freestyle", "1", "8"], ["freestyle", "2", "10"]]);
}
