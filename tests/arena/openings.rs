//! Opening files, read and written.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::{Desk, SHISAN, assert_refused, mock, points, stdout, summary};

#[test]
fn both_formats_of_generated_openings_give_the_same_games() {
    let desk = Desk::new();
    let board = "--rule caro --size 20x13";
    let [pos, offset] = ["pos", "offset"].map(|format| {
        let options = format!("{board} --count 3 --nodes 200 --format {format} --out {format}.txt");
        stdout(desk.shisan(&format!("openings {options}")));
        let options = format!("{board} --games 6 --openings {format}.txt --out {format}");
        assert_eq!(summary(desk.mocks(&["", "weak"], &options))["repeated_games"], 0);
        desk.games(format)
    });
    assert_ne!(desk.read("pos.txt"), desk.read("offset.txt"));
    assert!(pos.iter().map(points).eq(offset.iter().map(points)));
}

#[test]
fn a_match_generates_the_openings_that_are_not_shipped() {
    let desk = Desk::new();
    for shard in 1..=2 {
        let mut command =
            desk.shisan(&format!("match --size 13 --games 4 --shard {shard}/2 --out {shard}"));
        command.args([mock(""), mock("weak")]);
        stdout(command);
    }
    let merged = summary(desk.shisan("report 1 2 --json"));
    assert_eq!([&merged["games"], &merged["repeated_games"]], [4, 0]);
    assert!(desk.games("2")[0]["opening"].as_u64().unwrap() >= 3);
}

#[test]
fn comments_blank_lines_and_windows_habits_are_accepted() {
    let desk = Desk::new();
    fs::write(desk.path("book"), "\u{feff}# Mine\r\n\r\nH8 I7 # direct\r\n 0,0,  1,-1 \r\n")
        .unwrap();
    stdout(desk.mocks(&["", "weak"], "--games 4"));
    assert!(desk.games("out").iter().all(|game| points(game)[..2] == ["7,7", "8,6"]));
}

#[test]
fn a_bad_opening_is_named_by_its_line() {
    let cases = [
        ("h8\nh8h8", "line 2: move 2, 'h8', is on an occupied point"),
        ("0,0, 9,0", "off the 15x15 board"),
        ("0,0, 1", "no y"),
        ("a1a2b1b2c1c2d1d2e1", "move 9 ends the game"),
        ("\n", "holds no opening"),
    ];
    for (book, cause) in cases {
        let desk = Desk::new();
        fs::write(desk.path("book"), book).unwrap();
        assert_refused(desk.mocks(&["", "weak"], ""), cause);
    }
}

#[test]
fn the_program_alone_plays_a_match_against_itself() {
    let desk = Desk::new();
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let alone = folder.path().join(Path::new(SHISAN).file_name().unwrap());
    fs::hard_link(SHISAN, &alone).unwrap();
    let mut command = Command::new(alone);
    command
        .current_dir(desk.path(""))
        .args("match --json --tolerance 60s --draw-after 16".split(' '));
    let summary = summary(command);
    assert_eq!(summary["games"], 4);
    assert_eq!(summary["engines"][0]["name"], "shisan#1");
    assert_eq!(summary["engines"][0]["without_forfeits"]["pentanomial"], summary["pentanomial"]);
    assert_eq!(fs::read_dir(desk.path("matches")).unwrap().count(), 1);
}
