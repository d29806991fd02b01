//! Engines that misbehave.

use serde_json::json;

use crate::{Desk, assert_refused, summary, tally};

/// The faulty engine would win both games if it behaved.
#[track_caller]
fn assert_forfeits(habits: &str, options: &str, cause: &str, reason: &str) {
    let desk = Desk::new();
    let summary = summary(desk.mocks(&[habits, "weak"], &format!("--games 2 {options}")));
    assert_eq!(tally(&summary), [0, 2, 0]);
    assert_eq!(summary["engines"][0]["forfeits"], json!({ cause: 2 }));
    assert_eq!(summary["engines"][1]["forfeits"], json!({}));
    assert_eq!(tally(&summary["engines"][0]["without_forfeits"]), [0, 0, 0]);
    for game in desk.games("out") {
        assert!(game["reason"].as_str().unwrap().contains(reason), "{game}");
    }
}

#[test]
fn a_crash_forfeits() {
    assert_forfeits("crash", "", "crash", ": 3 after 'out of cheese'");
}

#[test]
fn a_hang_forfeits() {
    assert_forfeits("hang", "--turn-time 1:50ms --tolerance 1:20ms", "time", "no move in 70 ms");
    assert_forfeits("mute", "--startup-time 1:50ms", "time", "no OK in 50 ms");
}

#[test]
fn the_match_clock_runs_out() {
    assert_forfeits("think=40", "--match-time 1:100ms --tolerance 1:0s", "time", "no move in");
}

#[test]
fn a_flood_forfeits() {
    assert_forfeits("flood", "", "flood", "over 4 MB");
    assert_forfeits("endless-line", "", "flood", "over 4 MB");
}

#[test]
fn an_illegal_move_forfeits() {
    assert_forfeits("answer=7,7", "", "illegal_move", "7,7, but the point is occupied");
    assert_forfeits("answer=15,0", "", "illegal_move", "off the board");
    assert_forfeits("answer=-1,3", "", "illegal_move", "off the board");
    assert_forfeits("answer=SWAP", "", "illegal_move", "could not swap");
}

#[test]
fn a_refusal_to_start_forfeits() {
    assert_forfeits("refuse", "", "refusal", "unsupported size");
}

#[test]
#[cfg(any(target_os = "linux", windows))]
fn passing_the_memory_limit_forfeits() {
    assert_forfeits("hog", "--memory 50MB", "memory", "a limit of 52428800");
    if cfg!(target_os = "linux") {
        assert_forfeits("wrapped hog", "--memory 50MB", "memory", "a limit of 52428800");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn pages_that_processes_share_count_once() {
    let desk = Desk::new();
    let fill = "text=$(head -c 8000000 /dev/zero | tr '\\0' x)";
    let fork = "for child in $(seq 20); do (sleep 120; :) & done";
    std::fs::write(desk.path("forks"), format!("{fill}\n{fork}\n{}", crate::mock(""))).unwrap();
    let mut command = desk.mocks(&["weak"], "--games 1 --memory 100MB");
    command.arg("sh forks");
    let summary = summary(command);
    assert_eq!(summary["engines"][1]["forfeits"], json!({}));
    assert!(summary["engines"][1]["usage"]["peak_memory"].as_u64().unwrap() > 8_000_000);
}

#[test]
fn older_habits_are_legal() {
    for habit in ["cr", "suggest"] {
        let summary = summary(Desk::new().mocks(&[habit, "weak"], "--games 2"));
        assert_eq!(tally(&summary["engines"][0]["without_forfeits"]), [2, 0, 0], "{habit}");
    }
}

#[test]
fn an_untidy_engine_just_plays() {
    let summary = summary(Desk::new().mocks(&["untidy immortal", "weak"], "--games 2"));
    assert_eq!(tally(&summary["engines"][0]["without_forfeits"]), [2, 0, 0]);
    assert_eq!(summary["engines"][0]["first_error"], "ERROR no book");
}

#[test]
fn a_command_that_cannot_start_is_named_before_any_game() {
    let desk = Desk::new();
    let mut command = desk.mocks(&["", "weak"], "");
    command.arg("./no-such-engine --fast");
    assert_refused(command, "cannot start engine 3, './no-such-engine --fast'");
    assert!(!desk.path("out").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_outlives_the_runner() {
    use std::fs;

    use crate::{spawn, wait_until};

    for is_killed in [false, true] {
        let desk = Desk::new();
        fs::create_dir(desk.path("ids")).unwrap();
        let habits = ["wrapped register=ids hang", "wrapped register=ids weak immortal"];
        let options = if is_killed { "--games 1" } else { "--games 1 --tolerance 1:0s" };
        let mut runner = spawn(desk.mocks(&habits, options));
        let running = || {
            let ids = fs::read_dir(desk.path("ids")).unwrap().map(|it| it.unwrap().file_name());
            // A process that has died but is not yet reaped has no executable.
            ids.filter(|id| fs::read_link(format!("/proc/{}/exe", id.display())).is_ok()).count()
        };
        if is_killed {
            wait_until(|| running() == 4);
            runner.kill().unwrap();
        }
        assert_eq!(runner.wait().unwrap().success(), !is_killed);
        assert!(fs::read_dir(desk.path("ids")).unwrap().count() >= 4);
        wait_until(|| running() == 0);
    }
}

#[test]
fn a_setting_that_our_engine_refuses_is_reported() {
    let options = "--games 2 --nodes 50 --info 1:weights=missing";
    let summary = summary(Desk::new().mocks(&[], options));
    let complaint = summary["engines"][0]["first_error"].as_str().unwrap();
    assert!(complaint.contains("weights is unchanged"), "{complaint}");
    assert!(summary["engines"][1]["first_error"].is_null());
}
