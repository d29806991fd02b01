//! Resuming, sharding and merging.

use std::fs;
use std::process::{Child, Command};

use crate::{
    Desk, SHISAN, assert_refused, points, spawn, stdout, summary, tally, untimed, wait_until,
};

const ENGINES: [&str; 2] = ["think=5 hang-while=gate", "weak"];
const OPTIONS: &str = "--games 40 --concurrency 2";

/// A match that has saved some games, and cannot finish while the file `gate` exists.
fn stalled_match(desk: &Desk) -> Child {
    let runner = spawn(desk.mocks(&ENGINES, OPTIONS));
    wait_until(|| fs::read(desk.path("out/games.jsonl")).is_ok_and(|log| log.contains(&b'\n')));
    fs::write(desk.path("gate"), "").unwrap();
    runner
}

fn assert_resumes(desk: &Desk, saved: &str) {
    fs::remove_file(desk.path("gate")).unwrap();
    let summary = summary(desk.mocks(&ENGINES, OPTIONS));
    assert_eq!(tally(&summary["engines"][0]["without_forfeits"]), [40, 0, 0]);
    assert!(desk.read("out/games.jsonl").starts_with(saved));
    assert!(desk.games("out").iter().map(|game| game["game"].as_u64().unwrap()).eq(1..=40));
    assert_eq!(fs::read_dir(desk.path("out/games")).unwrap().count(), 80);
}

#[test]
fn a_killed_match_resumes_even_from_half_a_line() {
    let desk = Desk::new();
    let mut runner = stalled_match(&desk);
    assert_refused(desk.mocks(&ENGINES, OPTIONS), "another match is running");
    runner.kill().unwrap();
    runner.wait().unwrap();
    let saved = desk.read("out/games.jsonl");
    fs::write(desk.path("out/games.jsonl"), saved.clone() + r#"{"version":1,"game":"#).unwrap();
    fs::write(desk.path("out/games/.tmpAbCdEf.partial"), "(;FF[4]").unwrap();
    assert_eq!(summary(desk.shisan("report out --json"))["games"], saved.lines().count());
    assert_resumes(&desk, &saved);
}

#[test]
#[cfg(unix)]
fn an_interrupted_match_resumes_without_forfeits() {
    let desk = Desk::new();
    let mut runner = stalled_match(&desk);
    let mut interrupt = Command::new("sh");
    interrupt.args(["-c", &format!("kill -s INT {}", runner.id())]);
    stdout(interrupt);
    assert_eq!(runner.wait().unwrap().code(), Some(130));
    assert_resumes(&desk, &desk.read("out/games.jsonl"));
}

#[test]
fn different_settings_are_refused() {
    let desk = Desk::new();
    stdout(desk.mocks(&["", "weak"], "--games 2"));
    let log = desk.read("out/games.jsonl");
    fs::write(desk.path("other"), "a1").unwrap();
    let changes = [
        ("--rule renju", r#"rule is "freestyle", not "renju""#),
        ("--turn-time 2:1s", "engine 2 turn_ms is 200, not 1000"),
        ("--shard 1/2", "shard is"),
        ("--openings other", "the openings differ"),
    ];
    for (change, cause) in changes {
        assert_refused(desk.mocks(&["", "weak"], &format!("--games 2 {change}")), cause);
    }
    assert_eq!(desk.read("out/games.jsonl"), log);

    stdout(desk.mocks(&["", "weak"], "--games 2 --rule renju --out renju"));
    assert_refused(desk.shisan("report out renju"), "different settings (rule is");
}

#[test]
fn a_damaged_or_newer_folder_is_named_and_left_alone() {
    let desk = Desk::new();
    stdout(desk.mocks(&["", "weak"], "--games 2"));
    let log = desk.read("out/games.jsonl");
    let damages = [
        (r#""game":2"#, r#""game":3"#, "line 2 of"),
        (r#""version":1"#, r#""version":2"#, "version 2"),
        ("mock#1", "other", "wrong engines"),
    ];
    for (old, new, cause) in damages {
        fs::write(desk.path("out/games.jsonl"), log.replace(old, new)).unwrap();
        assert_refused(desk.mocks(&["", "weak"], "--games 2"), cause);
        assert_eq!(desk.read("out/games.jsonl"), log.replace(old, new));
    }
    assert_refused(desk.shisan("report nowhere"), "nowhere holds no match");
}

pub(crate) const NODE_LIMITED: &str =
    "match --games 8 --openings book --nodes 1:300 --nodes 2:100 --draw-after 60 --json";

pub(crate) fn assert_shards_give_the_whole(desk: &Desk) {
    let whole = summary(desk.shisan(&format!("{NODE_LIMITED} --out whole")));
    assert_eq!(whole["engines"][0]["without_forfeits"]["pentanomial"], whole["pentanomial"]);
    assert_eq!(untimed(summary(desk.shisan("report --json s1 s2 s3 s1"))), untimed(whole));
    let mut sharded = ["s1", "s2", "s3"].map(|folder| desk.games(folder)).concat();
    sharded.sort_by_key(|game| game["game"].as_u64());
    assert!(sharded.iter().map(points).eq(desk.games("whole").iter().map(points)));
    let part = summary(desk.shisan("report --json s1"));
    assert_eq!([&part["games"], &part["scheduled"]], [4, 8]);
}

#[test]
fn shards_play_the_very_games_of_the_whole_match() {
    let desk = Desk::new();
    for shard in 1..=3 {
        stdout(desk.shisan(&format!("{NODE_LIMITED} --shard {shard}/3 --out s{shard}")));
    }
    assert_shards_give_the_whole(&desk);
}

#[test]
#[ignore = "needs GNU parallel"]
fn shards_run_under_gnu_parallel() {
    let desk = Desk::new();
    let mut parallel = Command::new("parallel");
    parallel.current_dir(desk.path("")).args(["--quote", SHISAN]);
    parallel.args(format!("{NODE_LIMITED} --shard {{}}/3 --out s{{}} ::: 1 2 3").split(' '));
    stdout(parallel);
    assert_shards_give_the_whole(&desk);
}

#[test]
#[cfg(unix)]
fn a_suspended_match_goes_on_without_forfeits() {
    let desk = Desk::new();
    let mut runner = spawn(desk.mocks(&["think=50", "weak"], "--games 4 --tolerance 3s"));
    wait_until(|| fs::read(desk.path("out/games.jsonl")).is_ok_and(|log| log.contains(&b'\n')));
    let mut suspend = Command::new("sh");
    let script = format!("sleep 0.1; kill -s STOP {0}; sleep 4; kill -s CONT {0}", runner.id());
    suspend.args(["-c", &script]);
    stdout(suspend);
    assert!(runner.wait().unwrap().success());
    assert!(desk.games("out").iter().all(|game| game["cause"] == "five"));
}

#[test]
#[cfg(unix)]
fn an_engine_that_is_rebuilt_stops_the_match() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new();
    let script = format!("#!/bin/sh\necho >> rebuilt\nexec {}\n", crate::mock(""));
    fs::write(desk.path("rebuilt"), script).unwrap();
    fs::set_permissions(desk.path("rebuilt"), fs::Permissions::from_mode(0o755)).unwrap();
    assert_refused(desk.mocks(&["weak"], "--games 8 ./rebuilt"), "rebuilt has changed");
}

#[test]
#[cfg(unix)]
fn a_script_that_is_edited_is_refused_but_a_log_is_not() {
    let desk = Desk::new();
    let script = format!("echo started >> \"$1\"\nexec {}\n", crate::mock(""));
    fs::write(desk.path("bot"), &script).unwrap();
    let play = |options| {
        let mut command = desk.mocks(&["weak"], options);
        command.arg("sh bot log");
        command
    };
    stdout(play("--games 2"));
    stdout(play("--games 2"));
    fs::write(desk.path("bot"), format!("echo >> bot\n{script}")).unwrap();
    assert_refused(play("--games 2"), "the script of engine 2 differs");
    assert_refused(play("--games 8 --out other"), "the script of sh has changed");
}

#[test]
fn a_shard_alone_reaches_no_verdict() {
    let desk = Desk::new();
    let moves = (1..=15).flat_map(|row| ["g", "h", "i"].map(|column| format!("{column}{row}\n")));
    fs::write(desk.path("many"), moves.skip(15).collect::<String>()).unwrap();
    let options = "--games 60 --sprt 0,400 --shard 2/2 --openings many";
    let summary = summary(desk.mocks(&["", "weak"], options));
    assert_eq!((tally(&summary), summary["sprt"]["verdict"].as_str()), ([30, 0, 0], None));
}

#[test]
fn the_page_never_replaces_the_openings() {
    assert_refused(Desk::new().mocks(&["", "weak"], "--games 1 --html book"), "would be lost");
}

#[test]
fn only_a_real_limit_on_the_search_lifts_the_usual_turn_time() {
    for (nodes, turn_ms) in [("0", 200), ("-1", 200), ("9", 60_000)] {
        let desk = Desk::new();
        summary(desk.mocks(&["", "weak"], &format!("--games 1 --info max_node={nodes}")));
        let settings: serde_json::Value = desk.read("out/match.json").parse().unwrap();
        assert_eq!(settings["engines"][0]["turn_ms"], turn_ms);
    }
}
