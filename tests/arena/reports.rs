//! What a report says of each engine, and its page.

use std::fs;

use serde_json::json;

use crate::{Desk, assert_refused, chromium, stdout, summary, tally};

#[test]
fn each_engine_has_its_time_depth_speed_and_colours() {
    let desk = Desk::new();
    let habits = ["think=20 speed=300 depth=9", "weak"];
    let summary = summary(desk.mocks(&habits, "--games 3 --match-time 1:1h --turn-time 2:1s"));
    let [first, second] = [0, 1].map(|engine| &summary["engines"][engine]);
    assert_eq!([tally(&first["as_black"]), tally(&first["as_white"])], [[2, 0, 0], [1, 0, 0]]);
    assert_eq!([tally(&second["as_black"]), tally(&second["as_white"])], [[0, 1, 0], [0, 2, 0]]);

    let figure = |key: &str| first["usage"][key].as_f64().unwrap();
    assert_eq!([&first["usage"]["moves"], &first["usage"]["depth"]], [&json!(15), &json!(9.0)]);
    assert!((figure("nodes_per_second") - 300e3).abs() < 1.0);
    assert!((20.0..=figure("longest_move_ms")).contains(&figure("ms_per_move")));
    assert!((3_300_000.0..=3_599_900.0).contains(&figure("least_time_left_ms")));
    assert!(second["usage"]["least_time_left_ms"].as_i64().unwrap() < 1000);
    assert!(second["usage"]["depth"].is_null() && second["usage"]["nodes_per_second"].is_null());
    assert_eq!(first["usage"]["peak_memory"].is_u64(), cfg!(any(target_os = "linux", windows)));

    let text = stdout(desk.shisan("report out"));
    let row = text.lines().find_map(|line| line.strip_prefix("Nodes a second")).unwrap();
    assert!(row.split_whitespace().eq(["300,000", "-"]), "{text}");
}

#[test]
fn the_page_replaces_no_file_of_the_match() {
    let desk = Desk::new();
    stdout(desk.mocks(&["", "weak"], "--games 2 --html out/page.html --name 1:</script>"));
    assert_eq!(desk.read("out/page.html").matches("</script>").count(), 2);
    assert_refused(desk.shisan("report out --html out/games.jsonl"), "would be lost");
    assert_refused(desk.mocks(&["", "weak"], "--out new --html no/page"), "no such folder");
    assert!(desk.games("new").is_empty());
}

/// Replaces the page with a line for each thing that it showed.
const VISITOR: &str = r##"<script type="module">
const all = (selector) => [...document.querySelectorAll(selector)];
const text = (selector) => all(selector).map((node) => node.textContent).join("|");
const seen = [`markup ${all("b").length}`, text("header tr:nth-child(2) > *"), text("#verdict")];
seen.push(`course ${all(".curve")[0].points.length}`, text("#filter option"));
seen.push(`wood ${getComputedStyle(all(".wood")[0]).fill}`);
Object.assign(all("#list")[0], { selectedIndex: 1 }).dispatchEvent(new Event("change"));
for (const key of ["End", "Home", "ArrowRight"]) {
  document.dispatchEvent(new KeyboardEvent("keydown", { key }));
  seen.push(`${key}: ${all(".stone").length} stones, ${text("#status p")}`);
}
Object.assign(all("#filter")[0], { selectedIndex: 1 }).dispatchEvent(new Event("change"));
document.body.textContent = [...seen, text("#players")].join("\n");
</script>"##;

#[test]
#[ignore = "needs Chromium"]
fn the_page_shows_the_table_the_sprt_and_the_games() {
    let desk = Desk::new();
    stdout(desk.mocks(&["", "weak"], "--games 6 --sprt 0,10 --name 1:<b>x --name 2:low"));
    stdout(desk.shisan("report out --html page.html"));
    fs::write(desk.path("page.html"), desk.read("page.html") + VISITOR).unwrap();
    let dom = chromium::rendered(&desk.path(""), &desk.path("page.html"));
    for line in [
        "markup 0\n<b>x|+6 -0 =0|100.0%|",
        "undecided after 3 pairs\ncourse 4",
        "All games (6)|Lost by <b>x (0)|Lost by low (6)",
        "End: 12 stones, Game 2: low (black) – <b>x (white)|0–1: <b>x made five|12. white e15",
        "wood rgb(228, 194, 136)",
        "Home: 0 stones",
        "1. black h8, given\nNo game.",
    ] {
        assert!(dom.contains(line), "{line} in {}", dom.rsplit("<body>").next().unwrap());
    }
}
