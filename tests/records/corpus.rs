//! Public games and files, in the folder that `SHISAN_CORPUS` names.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::{finish, piped, shisan};

fn corpus(folder: &str) -> PathBuf {
    Path::new(&std::env::var_os("SHISAN_CORPUS").expect("SHISAN_CORPUS names the test data"))
        .join(folder)
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.to_owned()];
    }
    fs::read_dir(path).unwrap().flat_map(|entry| files_under(&entry.unwrap().path())).collect()
}

/// The judge leaves out a foul, a crash and its own draw at 200 stones, so those stay pending.
#[test]
#[ignore = "needs SHISAN_CORPUS"]
fn every_game_ends_where_and_as_its_index_says() {
    let index = fs::read_to_string(corpus("games/index.tsv")).unwrap();
    let mut leagues: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for row in index.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        leagues.entry((fields[1], fields[2])).or_default().push(fields);
    }
    assert!(!leagues.is_empty());
    for ((rule, size), rows) in leagues {
        let mut judge = shisan();
        judge
            .current_dir(corpus("games"))
            .args(["judge", "--json", "--rule", rule, "--size", size]);
        let run = finish(judge.args(rows.iter().map(|row| row[0])));
        assert!(run.succeeded, "{}", run.errors);
        assert_eq!(run.json().len(), rows.len());
        for (row, found) in rows.iter().zip(run.json()) {
            let (stones, winner): (usize, _) = (row[3].parse().unwrap(), row[4]);
            let is_full = stones == size.parse::<usize>().unwrap().pow(2);
            let (result, reason, ended_at) = match row[5] {
                "five" => (winner, "five", Some(stones)),
                "illegal_move" => (winner, "illegal-move", Some(stones)),
                "draw" if is_full => ("draw", "full-board", Some(stones)),
                _ => ("pending", "unfinished", None),
            };
            let expected = json!({
                "file": row[0], "game": 1, "result": result, "reason": reason, "moves": stones,
                "ended_at": ended_at,
            });
            assert_eq!(found, expected);
        }
    }
}

#[test]
#[ignore = "needs SHISAN_CORPUS"]
fn every_line_of_every_file_reads_and_survives_conversion() {
    let files = ["formats", "openings", "balanced"].map(|folder| files_under(&corpus(folder)));
    assert!(files.iter().all(|files| !files.is_empty()));
    for file in files.concat() {
        let name = file.file_name().unwrap().to_string_lossy();
        let is_large = name.contains("freestyle20") || name.contains("20x20");
        let convert = |arguments: &[&str]| {
            let size = ["--size", "20"].into_iter().filter(|_| is_large);
            let run = finish(shisan().arg("convert").args(size).args(arguments).arg(&file));
            assert!(run.succeeded, "{}", run.errors);
            run.out
        };
        let lines = convert(&["--to", "pos", "--variations"]);
        assert!(lines.len() > 1, "{name}");
        assert_eq!(
            piped("convert --to pos --variations", &convert(&["--to", "sgf"])).out,
            lines,
            "{name}"
        );
    }
}
