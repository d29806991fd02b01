//! Matches that are given more games.

use std::fs;

use serde_json::Value;

use crate::{Desk, assert_refused, mock, points, stdout, summary, untimed};

/// With our own openings.
fn play(desk: &Desk, options: &str) -> Value {
    let mut command = desk.shisan(&format!("match --json --tolerance 60s {options}"));
    command.args([mock(""), mock("weak")]);
    untimed(summary(command))
}

#[test]
fn a_match_that_grows_is_the_longer_match() {
    let desk = Desk::new();
    play(&desk, "--games 3 --out grown");
    let log = desk.read("grown/games.jsonl");
    let grown = play(&desk, "--games 8 --out grown");
    assert!(desk.read("grown/games.jsonl").starts_with(&log));
    assert_eq!(grown, play(&desk, "--games 8 --out whole"));
    assert_eq!(desk.read("grown/match.json"), desk.read("whole/match.json"));
    assert!(desk.games("grown").iter().map(points).eq(desk.games("whole").iter().map(points)));
}

#[test]
fn it_finds_its_folder_without_out() {
    let desk = Desk::new();
    let folders = || fs::read_dir(desk.path("matches")).unwrap().count();
    for games in [2, 4, 4, 6] {
        assert_eq!(play(&desk, &format!("--games {games}"))["games"], games);
    }
    assert_eq!(folders(), 1);
    play(&desk, "--games 6 --seed 1");
    assert_eq!(folders(), 2);
}

#[test]
fn it_cannot_shrink_or_renumber_its_games() {
    let desk = Desk::new();
    let engines = ["", "weak", "weak"];
    stdout(desk.mocks(&engines, "--games 3"));
    assert_refused(desk.mocks(&engines, "--games 2"), "games is 3, not 2");
    assert_refused(desk.mocks(&engines, "--games 4"), "cannot grow from an odd number");
}

#[test]
fn a_folder_of_the_first_release_goes_on() {
    let desk = Desk::new();
    // An argument that is a script now, and was not looked at then.
    let engines = ["bot.py", "weak"];
    stdout(desk.mocks(&engines, "--games 2"));
    let old_line = |mut game: Value| {
        game.as_object_mut().unwrap().remove("extremes").unwrap();
        game.to_string() + "\n"
    };
    let log: String = desk.games("out").into_iter().map(old_line).collect();
    fs::write(desk.path("out/games.jsonl"), &log).unwrap();
    fs::write(desk.path("bot.py"), "").unwrap();
    assert_eq!(summary(desk.mocks(&engines, "--games 4"))["wins"], 4);
    assert!(desk.read("out/games.jsonl").starts_with(&log));
    fs::write(desk.path("bot.py"), "edited").unwrap();
    assert_refused(desk.mocks(&engines, "--games 4"), "the script of engine 1 differs");
}
