//! The analysis board's JSON interface. tests/web has the page itself.
#![cfg(feature = "app")]

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};
use shisan::Control;
use shisan::app::App;
use shisan::record::{Document, ReadOptions};

thread_local! {
    static APP: App = App::new(1, 32 << 20);
}

fn last_reply(request: &str, control: &Control) -> Result<Value, String> {
    let mut last = String::new();
    APP.with(|app| app.answer(request, control, &mut |line| last = line));
    let mut reply: Value = serde_json::from_str(&last).unwrap();
    match reply["error"].as_str() {
        Some(error) => Err(error.to_owned()),
        None => Ok(reply["result"].take()),
    }
}

fn attempt(request: &Value) -> Result<Value, String> {
    last_reply(&json!({ "version": 1, "ask": request }).to_string(), &Control::default())
}

fn ask(request: &Value) -> Value {
    attempt(request).unwrap()
}

fn line(rule: &str, opening: Option<&str>, turns: &[impl AsRef<str>]) -> Value {
    let moves: Vec<_> = turns.iter().map(AsRef::as_ref).collect();
    ask(&json!({ "new": { "rule": rule, "size": "15", "opening": opening, "moves": moves } }))
}

fn view(line: &Value) -> Value {
    ask(&json!({ "view": { "line": line } }))
}

fn texts(list: &Value) -> Vec<String> {
    list.as_array().unwrap().iter().map(|it| it.as_str().unwrap().to_owned()).collect()
}

fn in_turn(points: &str) -> Vec<String> {
    points.split(' ').zip(["B", "W"].iter().cycle()).map(|(at, who)| [who, at].concat()).collect()
}

fn as_sgf(tree: &Value) -> String {
    let data = ask(&json!({ "write": { "tree": tree, "format": "sgf" } }));
    String::from_utf8(BASE64_STANDARD.decode(data.as_str().unwrap()).unwrap()).unwrap()
}

#[test]
fn a_bad_request_gets_its_cause() {
    let error = |request| last_reply(request, &Control::default()).unwrap_err();
    assert!(error(r#"{"version":2,"ask":{"later":{}}}"#).contains("of version 2"));
    assert!(error(r#"{"version":1,"ask":{"later":{}}}"#).contains("unknown variant `later`"));
    assert!(error("[").contains("not understood"));
    let mut knot = line("renju", None, &["Bh8"]);
    knot["parents"][1] = 1.into();
    let new = |opening: Option<&str>, size, moves| json!({ "new": { "rule": "renju", "size": size, "opening": opening, "moves": moves } });
    for (request, cause) in [
        (json!({ "view": { "line": knot } }), "no tree"),
        (new(None, "15", vec!["Bh8", "Wh8"]), "occupied"),
        (new(None, "9", vec!["Bj1"]), "no point of the 9x9 board"),
        (new(None, "15", vec!["é"]), "is no move"),
        (new(Some("rif"), "5", vec![]), "at least 9x9"),
        (new(Some("rif"), "15", vec!["Ba1"]), "in the centre"),
        (json!({ "read": { "data": "?" } }), "Base64"),
    ] {
        let error = attempt(&request).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_tree_keeps_what_the_page_does_not_read() {
    let body = "PB[Ann]AB[aa]C[a \\] b]\n;W[hh]LB[bb:x]QQ[1][2]\n(;B[];W[cc])\n(;B[zz]))\n";
    let tree = ask(&json!({ "tree": { "sgf": format!("(;RU[renju]{body}") } }));
    assert_eq!(tree["moves"], json!(["", "Wh8", "B", "Wc13", ""]));
    assert_eq!(tree["parents"], json!([0, 0, 1, 2, 1]));
    assert_eq!(as_sgf(&tree), format!("(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[4]{body}"));
}

#[test]
fn each_kind_of_file_shows_the_stones_that_the_library_reads() {
    let mut games = 0;
    for file in fs::read_dir("tests/records/kinds").unwrap().map(|it| it.unwrap().path()) {
        let bytes = fs::read(&file).unwrap();
        let rows = attempt(&json!({ "read": { "data": BASE64_STANDARD.encode(&bytes) } }));
        let document = Document::new(&bytes, &ReadOptions::default());
        for (index, record) in document.records().enumerate() {
            let Ok(record) = record else { continue };
            let tree = ask(&json!({ "tree": { "sgf": rows.as_ref().unwrap()[index]["sgf"] } }));
            let stone =
                |it: &(_, shisan::Colour)| json!([record.size().name(it.0), it.1.to_string()]);
            let expected: Vec<_> = record.position().stones().iter().map(stone).collect();
            let shown = view(&tree)["stones"].take();
            let shown =
                shown.as_array().unwrap().iter().map(|it| json!([it["point"], it["colour"]]));
            let shown: Vec<_> = shown.collect();
            let is_same =
                shown.len() == expected.len() && shown.iter().all(|it| expected.contains(it));
            assert!(is_same, "{}", file.display());
            games += 1;
        }
    }
    assert!(games > 20, "{games}");
}

#[test]
fn the_computer_gets_through_each_opening_rule_by_turns_that_the_view_allows() {
    for opening in ask(&json!({ "hello": {} }))["openingRules"].as_array().unwrap() {
        let (rule, name) = (opening["usualRule"].as_str().unwrap(), opening["name"].as_str());
        let mut turns = Vec::<String>::new();
        let current = |turns: &[String]| line(rule, name, turns);
        while view(&current(&turns))["stones"].as_array().unwrap().len() < 7 {
            let choice = json!({ "line": current(&turns), "level": 2, "seed": 1, "time": 60_000 });
            for turn in texts(&ask(&json!({ "choose": choice }))) {
                assert!(texts(&view(&current(&turns))["legal"]).contains(&turn), "{name:?} {turn}");
                turns.push(turn);
            }
        }
        let end = current(&turns);
        assert_eq!(view(&end)["step"], Value::Null, "{name:?}");
        assert_eq!(ask(&json!({ "tree": { "sgf": as_sgf(&end) } })), end);
    }
}

#[test]
fn long_work_that_is_stopped_ends() {
    let (line, control) = (line("freestyle", None, &in_turn("h8 i9 j8")), Control::asking(|| true));
    let stopped =
        |ask: Value| last_reply(&json!({ "version": 1, "ask": ask }).to_string(), &control);
    let analysis = stopped(json!({ "analyse": { "line": line, "lines": 2, "excluded": [] } }));
    assert_eq!(analysis.unwrap()["lines"].as_array().unwrap().len(), 2);
    let review = stopped(json!({ "review": { "line": line, "time": 3_600_000 } }));
    assert_eq!(review.unwrap_err(), "the review was stopped");
}

/// Tries every point as the first defence, and after it each defence that the proof lists.
fn assert_proof_wins(rule: &str, turns: &mut Vec<String>, proof: &Value, tries_all: bool) -> usize {
    let follow = |turns: &[String]| {
        texts(&ask(&json!({ "followProof": { "line": line(rule, None, turns), "proof": proof } })))
    };
    turns.push(format!("B{}", follow(turns)[0]));
    let after = view(&line(rule, None, turns));
    let mut games = 0;
    if after["ending"].is_null() {
        let mut defences = texts(&after["legal"]);
        if !tries_all {
            defences.truncate(1);
            defences.extend(follow(turns).iter().map(|point| format!("W{point}")));
        }
        for defence in defences.into_iter().filter(|it| it != "W") {
            turns.push(defence);
            games += assert_proof_wins(rule, turns, proof, false);
            turns.pop();
        }
    } else {
        assert_eq!(after["ending"]["winner"], "black", "{turns:?}");
    }
    turns.pop();
    games.max(1)
}

#[test]
fn a_proof_is_played_out_against_every_defence() {
    for rule in ["freestyle", "renju"] {
        let mut turns = in_turn("h8 a1 i8 a3 j9 a6 j10 o1");
        let search = json!({ "line": line(rule, None, &turns), "kind": "vct", "time": 600_000 });
        let proof = ask(&json!({ "prove": search }))["proof"].take();
        assert!(assert_proof_wins(rule, &mut turns, &proof, true) > 200);
        turns.push("Bo15".to_owned());
        let astray = json!({ "line": line(rule, None, &turns), "proof": proof });
        assert_eq!(ask(&json!({ "followProof": astray })), Value::Null);
    }
}

#[test]
fn an_opening_rule_puts_off_the_first_pass() {
    let may_pass = |opening| {
        texts(&view(&line("renju", opening, &in_turn("h8 h9 h12")))["legal"]).contains(&"W".into())
    };
    assert_eq!([None, Some("pro")].map(may_pass), [true, false]);
}
