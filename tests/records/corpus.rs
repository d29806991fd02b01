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
            // The index does not name the opening.
            let expected = json!({
                "file": row[0], "game": 1, "result": result, "reason": reason, "moves": stones,
                "ended_at": ended_at, "opening": found["opening"],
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

/// The missed wins and losing moves of some games, and whether each is still a fault with five
/// times the nodes.
#[test]
#[ignore = "needs SHISAN_CORPUS"]
fn nine_grave_faults_in_ten_outlast_a_longer_review() {
    let index = fs::read_to_string(corpus("games/index.tsv")).unwrap();
    let rows = index.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let is_chosen = |row: &Vec<&str>| {
        row[0].starts_with("2021-renju/") && row[3].parse::<u32>().is_ok_and(|stones| stones <= 50)
    };
    let games: Vec<_> = rows.filter(is_chosen).map(|row| row[0]).take(60).collect();
    let [short, long] = ["10000", "50000"].map(|nodes| {
        let mut analyze = shisan();
        analyze.current_dir(corpus("games")).args(["analyze", "--review", "--json"]);
        let reviews =
            finish(analyze.args(["--rule", "renju", "--nodes", nodes]).args(&games)).json();
        assert_eq!(reviews.len(), games.len());
        let moves = reviews.iter().flat_map(|game| game["review"].as_array().unwrap());
        moves.map(|played| played["fault"].clone()).collect::<Vec<_>>()
    });
    let grave = short.iter().zip(&long).filter(|it| it.0 == "missed-win" || it.0 == "losing-move");
    let (stated, vanished) = (grave.clone().count(), grave.filter(|it| it.1.is_null()).count());
    println!("{vanished} of {stated} vanish");
    assert!(stated > 0 && 10 * vanished <= stated);
}
