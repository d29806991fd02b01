use std::fs;

use crate::{FIVE, folder_with, piped, run_in};

const TREE: &str = "(;GM[1]CA[gb2312];B[hh]LB[ig:a](;W[ig])(;W[hg]C[直止]))";

#[test]
fn a_game_passes_through_every_format() {
    let psq = piped("convert --to psq --rule renju", FIVE).out;
    assert!(psq.starts_with("Piskvorky 15x15, 11:11, 0\n8,8,0\n8,7,0\n"));
    let sgf = piped("convert --to sgf", &psq).out;
    assert!(sgf.starts_with("(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[4]\n;B[hh]"), "{sgf}");
    assert_eq!(piped("convert --to pos", &sgf).out, FIVE.replace(' ', "") + "\n");
}

#[test]
fn variations_are_kept_or_their_loss_is_told() {
    let expected = "(;FF[4]GM[4]CA[UTF-8]SZ[15]\n;B[hh]LB[ig:a]\n(;W[ig])\n(;W[hg]C[直止]))\n";
    assert_eq!(piped("convert --to sgf", TREE).out, expected);
    assert_eq!(piped("convert --to pos --variations", TREE).out, "h8i9\nh8h9\n");
    let main_line = piped("convert --to pos", TREE);
    assert_eq!(main_line.out, "h8i9\n");
    assert!(main_line.errors.contains("only the main line"));
}

#[test]
fn no_file_is_lost() {
    let folder = folder_with(&[("game.sgf", TREE), ("old.psq", "old"), ("puzzle", "(;AW[aa])")]);
    let content = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(run_in(&folder, "convert game.sgf -o ./game.sgf").errors.contains("is an input"));
    assert_eq!(content("game.sgf"), TREE);
    let run = run_in(&folder, "convert puzzle -o old.psq");
    assert!(!run.succeeded && run.errors.contains("only SGF can record"));
    assert_eq!(content("old.psq"), "old");
    assert!(run_in(&folder, "convert game.sgf -o old.psq").succeeded);
    assert!(content("old.psq").starts_with("Piskvorky"));
}

#[test]
fn a_named_encoding_overrides_the_files_own() {
    let folder = folder_with(&[]);
    fs::write(folder.path().join("game"), b"(;CA[latin1]PB[\xb3\x5c];B[hh])").unwrap();
    let out = run_in(&folder, "convert game --to sgf --encoding Big5").out;
    assert!(out.contains("PB[許]") && out.contains(";B[hh]"), "{out}");
    assert!(run_in(&folder, "judge game --encoding big6").errors.contains("'big6' is no encoding"));
}
