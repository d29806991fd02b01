//! Requests of every kind, with some of their values changed.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::App;
use crate::fuzzing::{self, Edit, edits, mutant};
use crate::search::Control;

const TOKENS: &str =
    "B|W|!|h8|z26|a0|black|ten|9|x|(;|)|[|]|\\|;B[]|;W[hh]|AB[aa:oo]|XR[rif]|XA[2]|黑";
const WORDS: &str = "|B|W|Bh8|Wi9|Bo15|Wa1|!black|!white|!two|!ten|!3|!g7|h8|5|26|5x26|freestyle\
    |standard|renju|caro|rif|yamaguchi|soosorv8|taraguchi10|swap2|pro|sgf|psq|pos|lib|vcf|vct|gbk\
    |AB|AE|PL|SZ|RU|LB|C|aa:oo|hh";

/// What becomes of one value of a request.
#[derive(Clone, Debug)]
enum Change {
    /// A text becomes this one, and a number that one.
    Replace(&'static str, u64),
    /// It becomes another value of the request, of any type.
    Borrow(Index),
    Garble(Vec<Edit>),
    /// A list takes in a copy of one of its items, in place of so many others.
    Splice(Index, Index, usize),
}

fn changes() -> impl Strategy<Value = Vec<(Index, Change)>> {
    let numbers = select(vec![0, 1, 2, 4, 10, 11, 255, u32::MAX.into(), u64::MAX]);
    let change = prop_oneof![
        4 => (select(WORDS.split('|').collect::<Vec<_>>()), numbers).prop_map(|(a, b)| Change::Replace(a, b)),
        1 => any::<Index>().prop_map(Change::Borrow),
        1 => edits(TOKENS).prop_map(Change::Garble),
        1 => (any::<[Index; 2]>(), 0..3usize).prop_map(|([a, b], c)| Change::Splice(a, b, c)),
    ];
    prop::collection::vec((any::<Index>(), change), 1..4)
}

/// The JSON pointers of `value` and of all that it holds.
fn places(value: &Value, path: String) -> Vec<String> {
    let inner = |(key, value): (String, _)| places(value, format!("{path}/{key}"));
    let mut all: Vec<_> = match value {
        Value::Array(items) => {
            (0..).map(|it: u32| it.to_string()).zip(items).flat_map(inner).collect()
        }
        Value::Object(fields) => {
            fields.keys().cloned().zip(fields.values()).flat_map(inner).collect()
        }
        _ => Vec::new(),
    };
    all.push(path);
    all
}

fn apply(request: &mut Value, place: Index, change: Change) {
    let (places, before) = (places(request, String::new()), request.clone());
    match (request.pointer_mut(place.get::<String>(&places)).unwrap(), change) {
        (Value::Number(number), Change::Replace(_, new)) => *number = new.into(),
        (value @ (Value::String(_) | Value::Null), Change::Replace(new, _)) => *value = new.into(),
        (value, Change::Borrow(from)) => {
            *value = before.pointer(from.get::<String>(&places)).unwrap().clone();
        }
        (Value::String(text), Change::Garble(edits)) => {
            *text = String::from_utf8_lossy(&mutant(text.as_bytes(), edits)).into_owned();
        }
        (Value::Array(items), Change::Splice(from, to, count)) if !items.is_empty() => {
            let (copy, to) = (from.get(items).clone(), to.index(items.len()));
            items.splice(to..items.len().min(to + count), [copy]);
        }
        _ => {}
    }
}

/// The result, or `None` for an error. Only progress may come before either.
fn answer(app: &App, ask: &Value, control: &Control) -> Option<Value> {
    let (request, mut replies) = (json!({ "version": 1, "ask": ask }), Vec::<Value>::new());
    app.answer(&request.to_string(), control, &mut |it| replies.push(it.parse().unwrap()));
    let mut last = replies.pop().unwrap();
    assert!(replies.iter().all(|reply| reply.get("progress").is_some()), "{replies:?}");
    let result = last.get_mut("result").map(Value::take);
    assert!(result.is_some() || last["error"].as_str().is_some_and(|it| !it.is_empty()), "{last}");
    result
}

fn requests(app: &App) -> Vec<Value> {
    let ask = |ask: &Value| answer(app, ask, &Control::default()).unwrap();
    let new = |opening: Option<&str>, setup: &[&str], moves: &str| {
        let moves: Vec<_> = moves.split(' ').collect();
        json!({ "new": { "rule": "renju", "size": "15", "opening": opening, "setup": setup, "moves": moves } })
    };
    let games = [
        new(None, &["Bh8", "Wa1"], "Bi8 Wa3 Bj9 Wa6 Bj10 Wo1"),
        new(Some("soosorv8"), &[], "Bh8 Wh9 Bi9 !white Wj10 !2 !black !i8"),
    ];
    let sgf = "(;RU[0]SZ[9]AB[aa]PL[W]C[a];W[ee]LB[bb:x](;B[];W[cc])(;B[dd]))";
    let mut requests = games.to_vec();
    requests.push(json!({ "tree": { "sgf": sgf } }));
    let lines: Vec<_> = requests.iter().map(ask).collect();
    let proof = ask(&json!({ "prove": { "line": lines[0], "kind": "vct", "time": 600_000 } }));
    for line in &lines {
        requests.extend([
            json!({ "view": { "line": line } }),
            json!({ "write": { "tree": line, "format": "sgf" } }),
            json!({ "analyse": { "line": line, "lines": 2, "excluded": ["b2"] } }),
            json!({ "choose": { "line": line, "level": 3, "seed": 1, "time": 1, "timeLeft": 9, "increment": 0 } }),
            json!({ "review": { "line": line, "time": 1 } }),
            json!({ "prove": { "line": line, "kind": "vcf", "time": 1 } }),
        ]);
    }
    let data = BASE64_STANDARD.encode(sgf);
    requests.extend([
        json!({ "followProof": { "line": lines[0], "proof": proof["proof"] } }),
        json!({ "read": { "data": data, "rule": null, "size": null, "format": null, "encoding": null } }),
        json!({ "openBook": { "name": "empty", "data": BASE64_STANDARD.encode([0; 4]) } }),
    ]);
    requests
}

#[test]
fn every_request_ends_with_a_result_or_an_error() {
    let app = App::new(1, 16 << 20);
    fuzzing::run(&(select(requests(&app)), changes()), |(mut request, changes)| {
        for (place, change) in changes {
            apply(&mut request, place, change);
        }
        // An analysis would never end by itself.
        answer(&app, &request, &Control::asking(|| true)).is_some()
    });
}
