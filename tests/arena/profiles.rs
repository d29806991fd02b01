//! `shisan bench` with engines.

use std::process::Command;

use serde_json::json;

use crate::{Desk, assert_refused, mock, stdout, summary};

fn bench(desk: &Desk, habits: &[&str], options: &str) -> Command {
    let mut command = desk.shisan(&format!("bench --openings book --tolerance 60s {options}"));
    command.args(habits.iter().map(|it| mock(it)));
    command
}

#[test]
fn ratios_are_the_first_engines_figures_over_the_others() {
    let habits = ["speed=600 depth=12 think=20", "speed=200 depth=8", "weak"];
    let profile = summary(bench(&Desk::new(), &habits, "--json --threads 2 --positions 3"));
    let [first, second, silent] = [0, 1, 2].map(|engine| &profile["engines"][engine]);
    let steady = |value: f64| json!({"median": value, "low": value, "high": value, "count": 3});
    assert_eq!([&first["nodes_per_second"], &first["scaling"]], [&steady(600e3), &steady(2.0)]);
    assert_eq!(second["ratios"]["nodes_per_second"], steady(3.0));
    assert_eq!(second["ratios"]["depth"], steady(1.5));
    assert_eq!(profile["timed_depth"], 7);
    assert!(first["ms_to_depth"]["low"].as_f64().unwrap() >= 20.0);
    assert!(silent["depth"].is_null() && silent["ratios"]["nodes_per_second"].is_null());
}

#[test]
fn silence_and_failures_are_named() {
    let text = stdout(bench(&Desk::new(), &["weak", "crash"], "--name 1:shy --name 2:frail"));
    assert!(text.contains("shy reports nothing"), "{text}");
    assert!(text.contains("frail failed in 2 searches") && text.contains("out of cheese"));
}

#[test]
fn our_engine_reports_all_that_is_asked() {
    let desk = Desk::new();
    let options = "--json --positions 2 --turn-time 1m --info max_depth=4 --depth 3 --keep-table";
    let profile = summary(desk.shisan(&format!("bench pbrain-shisan {options}")));
    for key in ["nodes_per_second", "depth", "ms_to_depth"] {
        assert_eq!(profile["engines"][0][key]["count"], 2, "{key}");
    }
}

#[test]
fn bad_requests_name_their_cause() {
    let desk = Desk::new();
    assert_refused(bench(&desk, &["refuse"], ""), "mock refused to start: ERROR unsupported size");
    assert_refused(desk.shisan("bench ./none"), "cannot start './none'");
    assert_refused(desk.shisan("bench pbrain-shisan --portable"), "cannot be used with");
    for option in ["--rule renju", "--pause 1ms"] {
        assert_refused(desk.shisan(&format!("bench {option}")), "<ENGINE>");
    }
}
