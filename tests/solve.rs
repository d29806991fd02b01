//! `shisan solve` and `shisan verify`, as a user runs them.
#![cfg(feature = "tools")]

use std::fs;
use std::path::Path;
use std::process::Output;

use serde_json::{Value, json};

const DOUBLE_THREE: &str = "h8a1i8a3j9a6j10o1";
const OPEN_THREE: &str = "(;GM[4]RU[1]AB[hh][ih][jh]PL[B])";
const NOTHING: &str = "(;GM[4]AB[hh]PL[B])";

fn shisan(folder: &Path, arguments: &str, input: &str) -> Output {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_shisan"));
    command.current_dir(folder).args(arguments.split(' ')).write_stdin(input).output().unwrap()
}

fn lines(output: &Output) -> Vec<Value> {
    let text = String::from_utf8_lossy(&output.stdout);
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_fails_with(output: &Output, message: &str) {
    let text = [&output.stdout[..], &output.stderr].concat();
    let text = String::from_utf8_lossy(&text);
    assert!(!output.status.success() && text.contains(message), "{text}");
}

#[test]
fn the_kind_and_the_limit_decide_the_result() {
    for (options, result) in [
        ("--kind vct", "win"),
        ("--kind vcf", "no-win"),
        ("--nodes 1", "unknown"),
        ("--time 0s", "unknown"),
    ] {
        let output = shisan(".".as_ref(), &format!("solve --json {options} {DOUBLE_THREE}"), "");
        assert!(output.status.success());
        assert_eq!(lines(&output)[0]["result"], result, "{options}");
    }
}

#[test]
fn a_composer_learns_the_shortest_win_and_whether_its_first_move_is_unique() {
    let run = |arguments: &str| shisan(".".as_ref(), &format!("solve {arguments}"), "");
    // Only k8 makes a four-three.
    let game = "h8g8i8a1j8a15k9o1k10o15k8l8k7";
    let study = format!("--kind vcf --shortest --all --after 10 {game}");
    let json = lines(&run(&format!("--json {study}"))).remove(0);
    assert_eq!((json["line"].as_array().unwrap().len(), &json["shortest"]), (5, &json!(true)));
    assert_eq!((&json["winning_moves"], &json["unique"]), (&json!([[10, 7]]), &json!(true)));
    assert_eq!(json["undecided_moves"], json!([]));
    let text = String::from_utf8(run(&study).stdout).unwrap();
    let expected = "shortest VCF, against the longest defence.\nWinning first moves: k8. The solution is unique.";
    assert!(text.contains(expected), "{text}");

    // A four-three is found at once, but these nodes do not settle the other moves.
    let hurried = format!("--shortest --all --nodes 8 --after 10 {game}");
    let json = lines(&run(&format!("--json {hurried}"))).remove(0);
    assert_eq!((&json["result"], &json["unique"]), (&json!("win"), &Value::Null));
    let text = String::from_utf8(run(&hurried).stdout).unwrap();
    assert!(text.contains("may be unique.\nUnproven: the limit left"), "{text}");

    let json = lines(&run(&format!("--json --all --shortest --kind vcf {DOUBLE_THREE}"))).remove(0);
    assert_eq!((&json["winning_moves"], &json["shortest"]), (&json!([]), &json!(false)));
    assert_fails_with(&run("--after 2 h8"), "--after 2 is past its 1 move");
}

#[test]
fn a_batch_answers_in_order_and_survives_a_finished_game() {
    let input = [OPEN_THREE, NOTHING, "(;AB[aa:ea])"].concat().repeat(10);
    let output = shisan(".".as_ref(), "solve --json --threads 3", &input);
    assert_fails_with(&output, "<stdin>, game 3: the game is over");
    let answers = lines(&output);
    assert_eq!(answers.len(), 20);
    for (index, pair) in answers.chunks(2).enumerate() {
        assert_eq!(pair[0]["game"], 3 * index + 1);
        assert_eq!(pair[0]["line"], json!([[6, 7], [5, 7], [10, 7]]));
        assert_eq!(pair[1]["result"], "no-win");
    }
}

#[test]
fn a_proof_verifies_until_it_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str, input: &str| shisan(folder.path(), arguments, input);
    let solved = run(&format!("solve --proof proof.sgf {DOUBLE_THREE}"), "");
    assert!(String::from_utf8_lossy(&solved.stdout).contains("A VCT for black: j8 "));
    let verified = run("verify --json proof.sgf", "");
    assert!(verified.status.success());
    assert_eq!(
        lines(&verified),
        [json!({"file": "proof.sgf", "game": 1, "valid": true, "gap": null})]
    );

    let proof = fs::read_to_string(folder.path().join("proof.sgf")).unwrap();
    let branch = proof.lines().find(|line| line.starts_with("(;W[")).unwrap();
    for (from, to, message) in [
        (branch, "", "after j8, the defence"),
        ("RU[0]", "RU[4]", "at the start, j8 is a foul"),
        ("RU[0]", "", "names no known rule"),
        ("XP[1]", "XP[2]", "version 2"),
        ("XP[1]", "", "no proof"),
        (";B[jh]", ";W[jh]", "line 2: expected a node with one black move"),
        (";B[jh]", ";B[jh]AB[bb]", "no set-up"),
        (";B[jh]", ";B[zz]", "not a point of the 15x15 board"),
        (&proof, "", "no SGF tree"),
    ] {
        assert_fails_with(&run("verify -", &proof.replace(from, to)), message);
    }
    assert_fails_with(&run("verify missing.sgf", ""), "missing.sgf: no such file");
}

#[test]
fn a_version_1_proof_still_verifies() {
    let proof = "(;FF[4]GM[4]SZ[15]RU[1]AB[hh][ih][jh]PL[B]XP[1];B[gh];W[fh];B[kh])";
    assert!(shisan(".".as_ref(), "verify -", proof).status.success());
}

#[test]
fn no_file_is_lost_to_a_proof() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str, input: &str| shisan(folder.path(), arguments, input);
    fs::write(folder.path().join("a.sgf"), OPEN_THREE).unwrap();
    assert_fails_with(&run("solve --proof ./a.sgf a.sgf", ""), "is an input");
    assert!(run("solve --proof a.sgf", NOTHING).status.success());
    assert_eq!(fs::read_to_string(folder.path().join("a.sgf")).unwrap(), OPEN_THREE);
    assert_fails_with(&run("solve --proof no/proof.sgf a.sgf", ""), "cannot write no/proof.sgf");
}
