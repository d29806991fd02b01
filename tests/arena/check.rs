//! `shisan check`.

use serde_json::{Value, json};

use crate::{Desk, assert_refused, mock};

/// The cases of a check that has time enough for the busiest machine, unless `options` say otherwise.
fn check(engine: &str, options: &str) -> Vec<Value> {
    let desk = Desk::new();
    let mut command = desk.shisan(&format!("check --json --turn-time 10ms {options}"));
    if !options.contains("--tolerance") {
        command.args(["--tolerance", "20s"]);
    }
    let output = command.arg(engine).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let cases = report["cases"].as_array().unwrap().clone();
    let passes = failed(&cases, "requirement").is_empty();
    assert_eq!((&report["passed"], output.status.code()), (&json!(passes), Some((!passes).into())));
    cases
}

fn failed<'a>(cases: &'a [Value], kind: &str) -> Vec<&'a str> {
    let failed = cases.iter().filter(|it| it["result"] == "failed" && it["kind"] == kind);
    failed.map(|it| it["case"].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_fails(cases: &[Value], name: &str, reason: &str) {
    let case = cases.iter().find(|it| it["case"] == name).unwrap();
    assert!(case["result"] == "failed" && case["reason"].to_string().contains(reason), "{case}");
}

#[test]
fn our_engine_passes_every_case() {
    let cases = check("pbrain-shisan", "");
    // Whether it needs the tolerance depends on the machine's load.
    let lapses = cases.iter().filter(|it| it["result"] != "passed" && it["case"] != "clock-grace");
    let has_memory = cfg!(any(target_os = "linux", windows));
    let lapses = lapses.filter(|it| has_memory || !it["case"].to_string().contains("memory"));
    assert_eq!(lapses.collect::<Vec<_>>(), [&Value::Null; 0]);
    assert!(cases.len() > 50);
}

#[test]
fn a_rule_is_required_only_if_it_is_claimed() {
    let options = "--info rule=0 --only renju-overline,standard";
    let claimed = check("pbrain-shisan", &format!("{options} --rule renju,standard"));
    assert_eq!(failed(&claimed, "requirement"), ["renju-overline", "standard-overline"]);
    assert_fails(&claimed, "renju-overline", "played 11,14, which is a foul: overline");
    let unclaimed = check("pbrain-shisan", options);
    assert_eq!(failed(&unclaimed, "advice"), ["standard-overline", "renju-overline"]);
}

#[test]
fn a_weak_engine_with_older_habits_gets_only_advice() {
    let cases = check(&mock("cr suggest"), "--only begin,board-full,size,freestyle,name");
    assert_eq!(failed(&cases, "requirement"), [""; 0]);
    assert_eq!(failed(&cases, "advice"), ["five", "name", "output-endings", "output-suggest"]);
}

#[test]
fn a_failure_shows_the_exchange_and_the_managers() {
    let desk = Desk::new();
    let mut command = desk.shisan("check --only board --tolerance 20s");
    let output = command.arg(mock("answer=7,7 echo")).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let (_, failure) = text.split_once("FAILED  board: ").unwrap();
    for part in ["7,7, but the point is occupied", "breaks Piskvork, the", "> DONE\n", " 7,7\n"] {
        assert!(failure.contains(part), "{part} in {text}");
    }
}

#[test]
fn untidy_output_is_named() {
    let cases = check(&mock("untidy"), "--only begin");
    assert_fails(&cases, "output-lines", "Mock engine 1.0");
    assert_fails(&cases, "begin", "ERROR no book");
    let cases = check(&mock("grumble"), "--only begin");
    assert_fails(&cases, "output-stderr", "loading");
    assert_fails(&cases, "output-moves", "0,0 '");
}

#[test]
fn no_engine_makes_it_hang() {
    let brief = "--tolerance 50ms --only";
    for (habit, options, name, reason) in [
        ("mute", "--startup-time 50ms", "start-15x15", "no OK in 50 ms"),
        ("refuse", "", "start-20x20", "unsupported size"),
        ("hang", &format!("{brief} clock-turn"), "clock-turn", "no move in 60 ms"),
        ("think=400", &format!("{brief} clock-left"), "clock-left", "no move in 60 ms"),
        ("think=100", &format!("{brief} clock-game"), "clock-game", " ms"),
        ("immortal", &format!("{brief} end"), "end", "still running"),
        ("crash", "--only begin", "begin", ": 3"),
        ("flood", "--only begin", "begin", "over 4 MB"),
        ("endless-line", "--only begin", "begin", "over 4 MB"),
    ] {
        assert_fails(&check(&mock(habit), options), name, reason);
    }
}

#[test]
#[cfg(any(target_os = "linux", windows))]
fn memory_is_measured() {
    let cases = check("pbrain-shisan", "--only memory --memory 1MB");
    assert_eq!(failed(&cases, "requirement"), ["memory"]);
}

#[test]
fn bad_requests_name_their_cause() {
    let desk = Desk::new();
    assert_refused(desk.shisan("check ./none"), "cannot start './none'");
    assert_refused(desk.shisan("check pbrain-shisan --only clok"), "no case begins with 'clok'");
}

#[test]
fn a_habit_brings_the_case_in_which_it_shows() {
    let cases = check(&mock(""), "--only clock-grace");
    assert!(cases.iter().any(|it| it["case"] == "clock-grace"), "{cases:?}");
}
