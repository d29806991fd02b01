//! The commands that measure and train the engine, as a user runs them.

#![cfg(feature = "tools")]

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

fn shisan(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shisan"));
    command.current_dir(folder).args(arguments.split(' ')).output().unwrap()
}

fn succeeds(folder: &Path, arguments: &str) -> String {
    let output = shisan(folder, arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn fails(folder: &Path, arguments: &str) -> String {
    let output = shisan(folder, arguments);
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_bench_signature_is_the_same_on_both_code_paths() {
    let [tuned, portable] = ["", " --portable"].map(|flag| {
        let line = succeeds(Path::new("."), &format!("bench --json --depth 5{flag}"));
        serde_json::from_str::<serde_json::Value>(&line).unwrap()
    });
    assert!(tuned["nodes"].as_u64().unwrap() > 0);
    assert_eq!(tuned["nodes"], portable["nodes"]);
    assert_eq!(portable["code_path"], "portable");
}

#[test]
fn shards_and_resumed_runs_hold_the_games_of_a_whole_run() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let play =
        |more: &str| succeeds(folder, &format!("selfplay --size 9 --nodes 50 --threads 1 {more}"));
    play("--games 6 --out whole");
    play("--games 2 --out resumed");
    assert!(play("--games 6 --out resumed").contains("2 games kept, 4 new"));
    assert_eq!(fs::read(folder.join("whole")).unwrap(), fs::read(folder.join("resumed")).unwrap());

    play("--games 6 --shard 1/2 --out first");
    play("--games 6 --shard 2/2 --out second");
    let count = |files| {
        let output = succeeds(folder, &format!("train {files} --epochs 1 --out weights"));
        output.lines().next().unwrap().to_owned()
    };
    assert_eq!(count("whole"), count("first second"));

    assert!(fails(folder, "train whole --out whole").contains("would be lost"));
    assert!(fails(folder, "selfplay --seed 1 --out whole").contains("other settings"));
    assert!(fails(folder, "selfplay --out weights").contains("not a file of self-play games"));
    assert!(
        fails(folder, "train whole --from whole --out x").contains("not a file of Shisan weights")
    );
    assert!(
        fails(folder, "selfplay --rule renju --weights weights --out x").contains("not for renju")
    );
}

#[test]
fn a_generation_ends_with_a_match_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let command = "generation --size 9 --games 4 --nodes 50 --epochs 1 --gate-games 2 --gate-time 2ms --out g";
    let first = succeeds(folder.path(), command);
    assert!(
        first.contains("epoch 1") && first.contains("candidate.weights is undecided"),
        "{first}"
    );
    let again = succeeds(folder.path(), command);
    assert!(again.contains("4 games kept, 0 new") && !again.contains("epoch"), "{again}");
}

#[test]
fn tuning_goes_on_from_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("values");
    fs::write(&path, r#"{"version": 1, "pairs_played": 2, "values": {"vcf_fours": 19}}"#).unwrap();
    let output = succeeds(folder.path(), "tune --size 9 --games 6 --nodes 50 --out values");
    assert!(output.contains("vcf_fours = 19"), "{output}");
    assert!(fs::read_to_string(path).unwrap().contains(r#""pairs_played": 3"#));
}
